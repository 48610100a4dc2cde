"""A vampire is sent into torpor and woken, on three separate devices."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, latest, option, pick, shows_track
from tests.client import Campaign

NAME = "Lucasta Vane"


def test_a_vampire_is_sent_into_torpor_and_woken(server, open_page):
    game = Campaign(server, "masquerade")
    lucasta = game.add(NAME, sheet={"blood": 3})
    game.add("The Sheriff", sheet={"bashing": 3})
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play", game.seat(lucasta)), PHONE)

    def all_show(status, track, blood):
        for page in (console, tv, phone):
            expect(card(page, NAME)).to_have_attribute("data-status", status)
            shows_track(page, NAME, track)
            expect(card(page, NAME).get_by_role("img", name=f"Blood {blood} of 10")).to_be_visible()

    pick(console, NAME)
    choose(console, "Levels", "6")
    apply(console)
    all_show("active", "XXXXXX..", 3)
    expect(phone.get_by_text("You lose ties")).to_be_visible()
    expect(phone.get_by_text("A challenge risks 2 Traits.")).to_be_visible()

    choose(console, "Levels", "3")
    apply(console)
    expect(tv.locator(".moment")).to_have_text(f"{NAME} falls into torpor")
    all_show("torpor", "XXXXXXXX", 3)
    expect(card(tv, NAME)).to_contain_text("May wake in 7 days")
    expect(phone.get_by_text("You may try to wake in 7 days")).to_be_visible()

    button(console, "Pass time").click()
    choose(console, "For", "1 week")
    choose(console, "Blood", "They feed meanwhile")
    apply(console)
    expect(card(tv, NAME)).to_contain_text("May wake now")
    expect(button(phone, "Try to wake")).to_be_visible()

    begin(console, "Torpor", "Try to wake")
    choose(console, "The throw", "Tied")
    apply(console)
    expect(latest(console)).to_contain_text(f"{NAME} wakes from torpor")
    all_show("incapacitated", "XXXXXXXX", 2)

    button(phone, "Blood").click()
    apply(phone)
    all_show("active", "XXXXXXX.", 1)


def test_a_player_takes_back_a_fatal_slip_without_scrolling(server, open_page):
    game = Campaign(server, "masquerade")
    lucasta = game.add(NAME, sheet={"lethal": 7})
    phone = open_page(game.url("play", game.seat(lucasta)), PHONE)

    button(phone, "Damage").click()
    choose(phone, "Kind", "Aggravated")
    choose(phone, "Levels", "2")
    apply(phone)
    expect(card(phone, NAME)).to_have_attribute("data-status", "final_death")
    undo = button(phone, "Undo")
    expect(undo).to_be_in_viewport(ratio=1)
    undo.click()
    shows_track(phone, NAME, "XXXXXXX.")
    expect(undo).to_have_count(0)

    button(phone, "More").click()
    expect(phone.locator("dialog .notices p")).to_have_count(0)
    expect(button(phone, "Apply")).to_have_count(0)
    button(phone, "Enter torpor").click()
    expect(option(phone, "What to do", "Torpor")).to_be_in_viewport(ratio=0.9)

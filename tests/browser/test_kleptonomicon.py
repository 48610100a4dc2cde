"""Kleptonomicon: a fall, caught."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, latest, option, pick
from tests.client import Campaign


def shows_gauges(page, name, *spoken):
    for words in spoken:
        expect(card(page, name).get_by_role("img", name=words, exact=True)).to_be_visible()


def test_a_fall_is_caught_and_its_damage_shared(server, open_page):
    game = Campaign(server, "kleptonomicon")
    game.add("Wren")
    game.add("Moss", sheet={"armor": 2})
    game.do("shield", character="Wren", amount=5)
    game.do("start_encounter", order=["Moss", "Wren"])
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play", game.seat("Wren")), PHONE)

    pick(console, "Wren")
    expect(option(console, "Minor type", "Sharp")).to_contain_text("dagger")
    choose(console, "Amount", "2")
    apply(console)
    for page in (tv, phone):
        shows_gauges(page, "Wren", "Health 12 of 12, Shield 3", "Vitality 4 of 4", "Beats 0 of 3")

    begin(console, "Fall")
    choose(console, "Units", "20")
    apply(console)
    for page in (tv, phone):
        expect(card(page, "Wren")).to_contain_text("Falling, 20 units")
    expect(card(tv, "Wren")).to_contain_text("2 Beats in the air")
    expect(phone.get_by_text("Landing would cost you 3 Shield, 12 Health and 2 Vitality")).to_be_visible()

    begin(console, "Falling", "Catch")
    choose(console, "Catcher", "Moss")
    apply(console)
    expect(latest(console)).to_contain_text("Wren is caught by Moss")
    for page in (tv, phone):
        shows_gauges(page, "Wren", "Health 5 of 12", "Vitality 3 of 4")
        expect(card(page, "Wren")).not_to_contain_text("Falling")
    shows_gauges(tv, "Moss", "Health 4 of 12", "Vitality 4 of 4", "Beats 3 of 3")

    button(console, "End encounter").click()
    expect(latest(console)).to_contain_text("The encounter ends")
    expect(card(tv, "Moss")).not_to_contain_text("Beats")

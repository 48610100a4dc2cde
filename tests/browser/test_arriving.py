"""The start page, and addresses that lead nowhere."""

from playwright.sync_api import expect

from tests.browser.acts import (
    LOBBY,
    LOCKED,
    MISSING,
    OLD_SEAT,
    PHONE,
    TV,
    another_tab,
    button,
    card,
    pick,
    plays,
    says,
    shows_track,
)
from tests.client import Campaign


def test_a_wrong_code_says_what_to_do_on_every_page(server, open_page):
    page = open_page("about:blank")
    for path in ("gm/AAAAAA", "screen/AAAAAA", "overlay/AAAAAA", "play/no-such-code"):
        page.goto(f"{server.url}/{path}")
        says(page, MISSING)
    page.get_by_role("link", name="Enter another code").click()
    page.get_by_label("The code on the shared screen").fill("AAAAAA")
    button(page, "Join as a player").click()
    expect(page.locator(".notices")).to_contain_text("There is no campaign with that code")


def test_a_dead_key_says_what_to_do(game, open_page):
    page = open_page(game.url("gm", "dead"))
    says(page, LOCKED)
    page.get_by_role("link", name="Join as a player").click()
    says(page, LOBBY)
    phone = open_page(game.url("play", "dead"), PHONE)
    expect(phone.get_by_text(OLD_SEAT)).to_be_visible()
    button(phone, "Ilse").click()
    plays(phone, "Ilse")


def test_a_dead_link_does_not_displace_a_key_that_works(game, console):
    pick(console, "Wren")
    expect(card(another_tab(console, game.url("gm", "dead")), "Wren")).to_be_visible()


def test_an_empty_campaign_says_what_to_do_on_every_page(server, open_page):
    game = Campaign(server)
    console, tv, phone = (open_page(game.url(page)) for page in ("gm", "screen", "play"))
    button(console.get_by_role("dialog", name="Add a character"), "Close").click()
    for page in (console, tv):
        says(page, "Nobody is here yet")
    expect(phone.get_by_text("No character is waiting yet.")).to_be_visible()
    game.add("Ilse")
    for page in (console, tv, phone):
        expect(card(page, "Ilse")).to_be_visible()


def test_the_start_page_reopens_a_campaign_that_this_browser_knows(console):
    console.get_by_role("link", name="Home").click()
    known = console.get_by_role("link", name="The Drowned Library")
    expect(known).to_contain_text("Game master")
    known.click()
    pick(console, "Wren")


def test_the_start_page_joins_by_a_code_in_any_letter_case(server, game, open_page):
    phone, tv = open_page(server.url, PHONE), open_page(server.url, TV)
    for page, label in ((phone, "Join as a player"), (tv, "Be the shared screen")):
        page.get_by_label("The code on the shared screen").fill(f" {game.code.lower()} ")
        button(page, label).click()
    expect(tv).to_have_url(game.url("screen"))
    button(phone, "Ilse").click()
    plays(phone, "Ilse")
    phone.goto(server.url)
    phone.get_by_role("link", name="The Drowned Library").click()
    plays(phone, "Ilse")


def test_a_campaign_deleted_under_open_pages_is_gone_from_them_all(server, game, console, sit, open_page):
    others = [sit("Ilse"), open_page(game.url("screen"), TV), open_page(game.url("gm"))]
    for page in others:
        shows_track(page, "Wren", ".......")
    button(console, "Campaign").click()
    console.get_by_text("Delete this campaign").click()
    name = console.get_by_label("The name of the campaign to delete")
    name.fill("The Drowned")
    button(console, "Delete for good").click()
    expect(console.locator("dialog .notices")).to_contain_text("type its name exactly")
    name.fill("The Drowned Library")
    button(console, "Delete for good").click()
    for page in others:
        says(page, MISSING)
    expect(console).to_have_url(f"{server.url}/")
    expect(button(console, "Try the demo")).to_be_enabled()
    expect(console.locator(".known li")).to_have_count(0)

    phone = others[0]
    button(phone, "Take it off this device's list").click()
    expect(button(phone, "Try the demo")).to_be_enabled()
    expect(phone.locator(".known li")).to_have_count(0)
    expect(button(others[1], "Take it off this device's list")).to_have_count(0)

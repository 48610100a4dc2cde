"""A storyteller's key, their console on a small phone, and the start of a live game."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, LOCKED, another_tab, apply, button, card, choose, insist, says, shows_track
from tests.browser.test_the_console import COUNT_INPUTS
from tests.client import Campaign

SMALL_PHONE = (320, 568)


def test_a_storyteller_is_added_works_with_one_thumb_and_has_their_key_ended(server, open_page):
    game = Campaign(server, "masquerade")
    game.add("Ghoul", count=30)
    game.add("Beckett")
    console = open_page(game.url("gm"), LAPTOP)
    console.get_by_role("button", name="Share").click()
    name = console.get_by_label("Name of a new member of staff")
    name.fill("Marta")
    button(console, "Add to staff").click()
    link = console.get_by_role("textbox", name="Private link").input_value()
    expect(name).to_have_value("")

    phone = open_page(link, SMALL_PHONE, has_touch=True, is_mobile=True)
    expect(phone.get_by_text("Staff: Marta")).to_be_in_viewport()
    button(phone, "Find a character").tap()
    phone.keyboard.type("beck")
    expect(phone.locator(".combatant")).to_have_count(1)
    card(phone, "Beckett").tap()
    expect(phone.locator(".panel h2")).to_be_in_viewport()
    choose(phone, "Levels", "2")
    apply(phone)
    shows_track(phone, "Beckett", "XX......")
    game.hit("Ghoul 1")
    game.do("call_staff", game.seat("Ghoul 2"), text="To the garden")
    expect(button(phone, "1 waiting")).to_be_in_viewport(ratio=1)
    undo = phone.get_by_role("button", name="Undo your latest: Beckett takes 2")
    expect(undo).to_be_in_viewport(ratio=1)
    undo.tap()
    shows_track(phone, "Beckett", "........")
    button(phone, "Prepare").tap()
    expect(phone.locator(".side")).to_have_count(0)
    button(phone, "1 waiting").tap()
    expect(phone.locator(".side").get_by_text("To the garden").first).to_be_in_viewport()
    expect(phone.locator(".side .entry[data-undone] .author")).to_contain_text("Marta")

    more = phone.locator(".thumb-bar summary")
    more.tap()
    button(phone, "Announce").tap()
    phone.get_by_label("What everyone should read").fill("Court at ten")
    button(phone, "Announce to everyone").tap()
    expect(console.locator(".side .announced")).to_contain_text("Court at ten")
    more.tap()
    phone.get_by_role("button", name="Share").tap()
    expect(button(phone, "Carry the console to another device")).to_be_visible()
    for owners_alone in ("Add to staff", "New game master's key", "Revoke printed cards", "Release all seats"):
        expect(button(phone, owners_alone)).to_have_count(0)
        expect(button(console, owners_alone)).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]

    # A game master who tries the link keeps their own key.
    tried = another_tab(console, link)
    expect(tried.get_by_text("Staff: Marta")).to_be_visible()
    button(tried, "Campaign").click()
    expect(button(tried, "Export the campaign")).to_be_visible()
    expect(tried.get_by_text("Delete this campaign")).to_have_count(0)
    assert tried.evaluate(f"localStorage['healthweb:gm:{game.code}']") == game.key
    tried.close()

    insist(button(console, "End key: Marta"))
    says(phone, LOCKED)
    expect(phone.get_by_text("The key that it had has been ended.")).to_be_visible()
    key = game.call("POST", "/staff", json={"name": "Marta"}).json()["staff_key"]
    phone.goto(game.url("gm", key))
    expect(phone.get_by_text("Staff: Marta")).to_be_visible()
    assert phone.evaluate(f"localStorage['healthweb:gm:{game.code}']") == key


def test_a_game_that_can_be_played_live_asks_which_and_costs_a_table_no_click(server, open_page):
    console, inputs = open_page("about:blank", LAPTOP), []
    console.expose_function("counted", inputs.append)
    console.add_init_script(COUNT_INPUTS)
    console.goto(server.url)
    expect(console.get_by_role("group", name="Masquerade")).to_contain_text("At a table, or a live game?")
    button(console, "Masquerade: At a table").click()
    expect(console.get_by_label("Name", exact=True)).to_be_focused()
    console.keyboard.type("Lucita")
    button(console.locator("dialog"), "Add").click()
    choose(console, "Levels", "2")
    apply(console)
    shows_track(console, "Lucita", "XX......")
    assert inputs == ["click"] * 4  # the fifth opens the screen
    expect(console.get_by_text("Private game")).to_have_count(0)

    console.goto(server.url)
    button(console, "Masquerade: A live game").click()
    expect(console.get_by_text("Private game")).to_be_visible()
    expect(console.locator(".panel").get_by_role("link", name="Printable cards")).to_be_visible()


def test_once_there_are_characters_the_panel_stops_asking_for_some(server, open_page):
    game = Campaign(server, "masquerade")
    console = open_page(game.url("gm"), LAPTOP)
    expect(console.locator(".panel h2")).to_have_text("Nobody is here yet")
    game.add("Lucita")
    expect(console.locator(".panel h2")).to_have_text("Pick a character")
    expect(console.locator(".panel")).not_to_contain_text("Add")

"""Keys that are pressed before the page shows what the last ones did mean what they would have meant afterwards."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button, card, shows_track
from tests.browser.relay import Relay


@pytest.fixture
def relay(server):
    with Relay(server, delay=0.15) as relay:
        yield relay


@pytest.fixture
def console(game, relay, open_page):
    page = open_page(relay.to(game.url("gm")), LAPTOP)
    expect(card(page, "Ilse")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("html")).to_have_attribute("data-connection", "live")
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def initiative(page, name):
    return page.get_by_label(f"Initiative: {name}")


def hurt(game):
    return [character["name"] for character in game.view()["characters"] if character["facts"]["track"].strip(".")]


def test_initiatives_go_to_whoever_was_picked_by_then(game, console):
    game.do("start_encounter", order=["Ilse", "Wren"])
    expect(initiative(console, "Wren")).to_be_visible()
    press(console, "ArrowDown Shift+I 1 3 Backspace 2 Enter x Shift+I 7 Enter")
    expect(initiative(console, "Wren")).to_have_attribute("placeholder", "12")
    expect(initiative(console, "Ilse")).to_have_attribute("placeholder", "7")


def test_an_initiative_typed_while_the_fight_starts_is_not_taken_for_a_hit(game, console):
    press(console, "n")
    expect(console.locator("dialog")).to_be_visible()
    press(console, "Enter Shift+I 9 9 Enter")
    expect(initiative(console, "Ilse")).to_have_attribute("placeholder", "99")
    assert hurt(game) == []


def test_an_arrow_pressed_while_a_dialog_closes_picks_who_takes_the_hit(game, console):
    press(console, "t")
    expect(console.locator("dialog")).to_be_visible()
    press(console, "1 h Enter ArrowDown l 9 Enter")
    expect(card(console, "Wren")).to_have_attribute("data-status", "dead")
    assert hurt(game) == ["Wren"]


def test_a_search_typed_while_a_dialog_closes_is_not_taken_for_hotkeys(game, console):
    game.add("Thug", count=12)
    expect(console.locator("[data-search]")).to_be_visible()
    press(console, "?")
    expect(console.locator("dialog")).to_be_visible()
    press(console, "Escape / w r e")
    expect(console.locator("[data-search]")).to_have_value("wre")
    expect(console.locator(".combatant .name")).to_have_text(["Wren"])


def test_keys_that_waited_for_an_answer_that_was_lost_are_dropped(game, relay, console):
    game.do("start_encounter", order=["Ilse", "Wren"])
    expect(initiative(console, "Wren")).to_be_visible()
    relay.swallow_everything()
    press(console, "ArrowDown Shift+I 5 Enter")
    relay.cut()
    expect(console.locator("html")).to_have_attribute("data-connection", "lost")
    relay.mend()
    expect(console.locator("html")).to_have_attribute("data-connection", "live")
    press(console, "ArrowDown Shift+I 8 Enter")
    expect(initiative(console, "Wren")).to_have_attribute("placeholder", "8")
    assert list(game.view()["encounter"]["initiative"].values()) == [8]


def test_a_request_is_allowed_by_keyboard_and_the_open_form_is_left_alone(game, console):
    hit = {"action": "damage", "character": "Wren", "kind": "lethal", "amount": 2}
    game.do("request", key=game.seat("Ilse"), command=hit)
    expect(button(console, "Allow")).to_be_visible()
    press(console, "l 3 Shift+W Enter")
    shows_track(console, "Wren", "XX.....")
    assert hurt(game) == ["Wren"]


def test_a_name_typed_while_its_dialog_opens_is_kept_whole(game, console):
    press(console, "+ G r u b Enter")
    expect(card(console, "Grub")).to_be_visible()
    assert [character["name"] for character in game.view()["characters"]] == ["Ilse", "Wren", "Grub"]


def test_an_announcement_typed_while_its_dialog_opens_is_kept_whole(console):
    press(console, "Shift+A D a w n")
    expect(console.locator("dialog :focus")).to_have_value("Dawn")

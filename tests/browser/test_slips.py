"""Slips that a tired game master makes, and news that they must not miss."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    LOBBY,
    PHONE,
    apply,
    begin,
    button,
    card,
    choose,
    insist,
    latest,
    option,
    pick,
    says,
    shows_track,
)


def scrolled_to_the_oldest(game, console):
    for _ in range(25):
        game.do("horror", character="Wren", roll={"successes": 1})
    expect(console.locator(".side .entry")).to_have_count(27)
    console.locator(".side").hover()
    console.mouse.wheel(0, 5000)
    expect(latest(console)).not_to_be_in_viewport()


def test_the_log_stays_put_while_it_is_read_and_returns_to_the_top_at_the_next_hit(game, console):
    scrolled_to_the_oldest(game, console)
    game.hit("Wren")
    expect(latest(console)).to_contain_text("Wren takes 1 lethal")
    expect(latest(console)).not_to_be_in_viewport()
    pick(console, "Ilse")
    choose(console, "Levels", "2")
    apply(console)
    expect(latest(console)).to_contain_text("Ilse takes 2 lethal")
    expect(latest(console)).to_be_in_viewport()


def test_a_request_for_a_seat_shows_over_a_scrolled_log(game, console, open_page):
    game.seat("Ilse")
    scrolled_to_the_oldest(game, console)
    card(open_page(game.url("play"), PHONE), "Ilse").click()
    expect(button(console, "Let them in")).to_be_in_viewport(ratio=1)


def test_faces_typed_straight_away_go_into_their_box(game, console):
    pick(console, "Ilse")
    choose(console, "Kind", "Bashing")
    choose(console, "Levels", "3")
    choose(console, "Soak", "Faces")
    console.keyboard.type("7 0")
    expect(console.locator(".preview")).to_contain_text("7 and 10 at difficulty 6")
    console.keyboard.press("Enter")
    shows_track(console, "Ilse", "/......")


def test_on_a_phone_nothing_covers_the_faces_as_they_are_typed(sit):
    phone = sit("Ilse")
    button(phone, "Damage").click()
    choose(phone, "Kind", "Bashing")
    choose(phone, "Levels", "3")
    choose(phone, "Soak", "Faces")
    phone.keyboard.type("7.2")
    expect(phone.locator(".gist")).to_contain_text("takes 2 bashing")
    box, bar = phone.get_by_placeholder("Faces, as in").bounding_box(), phone.locator(".go-bar").bounding_box()
    assert box["y"] + box["height"] <= bar["y"]


def test_after_healing_one_the_next_character_opens_on_damage(game, console):
    game.hit("Ilse", 2)
    game.hit("Wren", 2)
    pick(console, "Ilse")
    begin(console, "Heal", "Remove marks")
    choose(console, "Levels", "1")
    apply(console)
    shows_track(console, "Ilse", "X......")
    pick(console, "Wren")
    expect(option(console, "What to do", "Damage")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("joins", [True, False])
def test_foes_added_mid_fight_join_the_order_unless_told_not_to(game, console, joins):
    game.do("start_encounter", order=["Ilse", "Wren"])
    button(console, "Add a character").click()
    console.get_by_label("Name", exact=True).fill("Thug")
    console.get_by_label("Numbered copies").fill("2")
    console.get_by_label("Joins the encounter").set_checked(joins)
    button(console, "Add").click()
    expect(console.locator(".panel h2")).to_have_text("Thug 1")
    assert len(game.view()["encounter"]["order"]) == (4 if joins else 2)


def test_an_older_question_can_be_answered_first(game, console):
    game.hit("Ilse", 5)
    game.hit("Wren", 5)
    older = console.locator(".prompt", has_text="Ilse")
    expect(console.locator(".prompt", has_text="Wren")).to_be_visible()
    expect(older).to_be_hidden()
    console.get_by_text("Older questions: 1").click()
    button(older, "Wave off").click()
    expect(console.locator(".prompt")).to_contain_text(["Wren"])
    expect(older).to_have_count(0)


def test_a_double_click_releases_no_seats(game, console):
    key = game.seat("Ilse")
    button(console, "Share").click()
    button(console, "Release all seats").dblclick()
    expect(console.get_by_role("alert").filter(has_text="Every phone will lose its seat")).to_be_visible()
    button(console, "Close").click()
    expect(console.locator("dialog")).to_have_count(0)
    assert game.call("GET", key=key).status_code == 200


@pytest.mark.parametrize("way", ["button", "key"])
def test_closing_over_a_ticked_house_rule_warns_once(console, way):
    button(console, "Campaign").click()
    console.get_by_label("Cinematic damage").check()
    close = console.locator("[data-close]").click if way == "button" else lambda: console.keyboard.press("Escape")
    close()
    expect(console.get_by_text("Not saved yet.")).to_be_visible()
    close()
    expect(console.locator("dialog")).to_have_count(0)


def test_a_name_tapped_by_mistake_is_given_back(game, sit):
    phone = sit("Ilse")
    insist(button(phone, "That is not me"))
    says(phone, LOBBY)
    expect(card(phone, "Ilse")).to_have_text("Ilse")
    assert game.call("POST", "/seats", None, json={"character": "Ilse"}).status_code == 201

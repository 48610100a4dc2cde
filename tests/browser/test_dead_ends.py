"""What only a browser shows of getting to the table: searches, the Enter key, and where errors are drawn."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, another_tab, begin, button, card, plays, says

COVERED = """() => {
  const error = document.querySelector(".notices [data-bad]");
  const strip = error.getBoundingClientRect();
  return [...document.querySelectorAll(".go-bar button, .dock button, .desk > footer > *, [type=submit]")]
    .filter((control) => control.closest("dialog") === error.closest("dialog"))
    .filter((control) => {
      const box = control.getBoundingClientRect();
      return box.bottom > strip.top && box.top < strip.bottom;
    })
    .map((control) => control.textContent);
}"""


def shows_an_error_that_covers_nothing(page):
    expect(page.locator(".notices [data-bad]")).to_be_in_viewport(ratio=1)
    assert page.evaluate(COVERED) == []


def test_enter_in_the_name_box_leads_on_to_the_games(server, open_page):
    page = open_page(server.url, LAPTOP)
    page.get_by_label("Name it").fill("Night Shift")
    page.get_by_label("Name it").press("Enter")
    expect(page.locator(".game").first).to_be_focused()
    expect(page.get_by_text("Now pick its game.")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".top h1")).to_have_text("Night Shift")


def test_a_second_wrong_code_is_answered_too_and_join_stays_clear(server, open_page):
    page = open_page(server.url, (320, 330))
    page.get_by_label("The code on the shared screen").fill("AAAAAA")
    for _ in range(2):
        button(page, "Join as a player").click()
        expect(page.locator(".notices p")).to_be_visible()
        shows_an_error_that_covers_nothing(page)
        page.locator(".notices p").evaluate("error => error.getAnimations().forEach((leaving) => leaving.finish())")
        expect(page.locator(".notices p")).to_be_hidden()


@pytest.mark.parametrize("size", [PHONE, (320, 480)])
def test_an_error_leaves_join_clear_in_a_dialog(game, open_page, size):
    game.do("set_joining", mode="create")
    phone = open_page(game.url("play"), size)
    button(phone, "Make my own character").click()
    phone.get_by_label("Name", exact=True).fill("Ilse")
    button(phone, "Join").click()
    shows_an_error_that_covers_nothing(phone)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_an_error_leaves_the_consoles_buttons_clear(game, open_page, size):
    console = open_page(game.url("gm"), size)
    begin(console, "Damage")
    console.locator(".desk > footer").evaluate("(foot) => foot.scrollIntoView()")
    console.locator(".go-bar .go").click()
    shows_an_error_that_covers_nothing(console)


def test_the_lobby_finds_a_name_without_its_accents_and_says_when_nobody_matches(game, open_page):
    game.do("add_character", name="Extra", count=12)
    game.add("José")
    game.add("Søren")
    phone = open_page(game.url("play"), PHONE)
    for typed, found in (("jose", ["José"]), (" SOREN", ["Søren"]), ("zzz", [])):
        phone.get_by_label("Find your name").fill(typed)
        expect(phone.locator(".seats .name:visible")).to_have_text(found)
        expect(phone.get_by_text("Nobody matches.")).to_have_count(0 if found else 1)


def test_a_closed_lobby_invites_only_the_tap_that_reaches_the_game_master(game, open_page):
    game.seat("Ilse")
    game.do("set_joining", mode="closed")
    waiting, phone = open_page(game.url("play"), PHONE), open_page(game.url("play"), PHONE)
    expect(card(phone, "Wren")).to_be_disabled()
    expect(card(phone, "Wren")).to_contain_text("Needs a card or a link")
    card(waiting, "Ilse").click()
    says(waiting, "Ask the game master")


def test_a_link_opened_again_on_its_own_phone_keeps_the_seat_and_seats_no_other(console, open_page):
    button(console, "Share").click()
    button(console, "New link: Ilse").click()
    link = console.get_by_label("Private link", exact=True).input_value()
    phone = open_page(link, PHONE)
    plays(phone, "Ilse")
    expect(open_page(link, PHONE).get_by_text("its link has been used")).to_be_visible()
    plays(another_tab(phone, link), "Ilse")


def test_share_shows_a_request_and_the_waiting_phone_takes_the_seat_once_it_is_freed(game, console, open_page):
    game.seat("Ilse")
    button(console, "Share").click()
    phone = open_page(game.url("play"), PHONE)
    card(phone, "Ilse").click()
    expect(button(console.locator("dialog"), "Let them in")).to_be_in_viewport()
    button(console, "Release: Ilse").click()
    says(phone, "The seat is free")
    button(phone, "Take the seat").click()
    plays(phone, "Ilse")
    game.do("edit_character", character="Ilse", visibility="hidden")
    says(phone, "You are hidden from the table")
    phone.reload()
    plays(phone, "Ilse")

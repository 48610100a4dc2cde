"""Links, seats, keys and printed cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    LOBBY,
    LOCKED,
    OLD_SEAT,
    PHONE,
    TV,
    another_tab,
    button,
    card,
    choose,
    insist,
    pick,
    plays,
    says,
    shows_track,
)
from tests.browser.camera import scan


@pytest.fixture
def share(console):
    """The console, with its Share dialog open."""
    console.get_by_role("button", name="Share").click()
    expect(console.get_by_label("For players", exact=True)).to_be_visible()
    return console


def address(share, label):
    return share.get_by_label(label, exact=True).input_value()


def seats_read(share, *states):
    expect(share.locator("dialog li .chip")).to_have_text(list(states))


def test_the_shared_links_open_their_pages_and_hold_no_key(game, share, open_page):
    links = [address(share, label) for label in ("For players", "For the TV", "For a stream")]
    assert links == [game.url("play"), game.url("screen"), game.url("overlay")]
    assert scan(share.get_by_alt_text("A QR code to join")) == links[0]
    phone, tv, overlay = map(open_page, links)
    says(phone, LOBBY)
    shows_track(overlay, "Ilse", ".......")
    assert scan(tv.get_by_alt_text("A QR code to join")) == links[0]


def test_share_shows_who_is_online(share, sit):
    seats_read(share, "Free", "Free")
    phone = sit("Ilse")
    seats_read(share, "Online", "Free")
    phone.close()
    seats_read(share, "Seated", "Free")


def test_a_reissued_seat_moves_to_the_new_link(share, sit, open_page):
    old = sit("Ilse")
    button(share, "New link: Ilse").click()
    link = address(share, "Private link")
    assert scan(share.get_by_alt_text("A QR code of the private link")) == link
    expect(old.get_by_text(OLD_SEAT)).to_be_visible()
    new = open_page(link, PHONE)
    plays(new, "Ilse")
    assert "key" not in new.url
    plays(another_tab(new, new.url), "Ilse")


def test_seats_are_released_one_at_a_time_or_all_at_once(share, sit):
    first, second = sit("Ilse"), sit("Wren")
    button(share, "Release: Ilse").click()
    says(first, LOBBY)
    seats_read(share, "Free", "Online")
    button(first, "Ilse").click()
    plays(first, "Ilse")
    insist(button(share, "Release all seats"))
    seats_read(share, "Free", "Free")
    for phone in (first, second):
        says(phone, LOBBY)


def test_the_console_is_carried_to_another_device_until_a_new_key_locks_it_at_once(game, share, open_page):
    button(share, "Carry the console to another device").click()
    tablet = open_page(address(share, "Private link"))
    pick(tablet, "Wren")
    assert "key" not in tablet.url

    insist(button(share, "New game master's key"))
    says(tablet, LOCKED)
    expect(tablet.locator("[data-character]")).to_have_count(0)
    assert game.call("GET").status_code == 401
    expect(share.get_by_text("This console has a new key.")).to_be_visible()
    share.wait_for_function("old => hw.key() !== old", arg=game.key)
    pick(another_tab(share, share.url), "Wren")


def test_joining_can_be_closed_or_opened_to_players_own_characters(game, share, open_page):
    phone, tv = open_page(game.url("play"), PHONE), open_page(game.url("screen"), TV)
    expect(tv.locator(".qr")).to_be_visible()
    expect(button(phone, "Ilse")).to_be_visible()
    expect(button(phone, "Make my own character")).to_have_count(0)

    choose(share, "Joining", "Closed")
    expect(tv.locator(".qr")).to_have_count(0)
    expect(card(phone, "Ilse")).to_be_disabled()
    expect(phone.get_by_text("closed to new players. Scan your character's card")).to_be_visible()

    choose(share, "Joining", "Also make their own")
    button(phone, "Make my own character").click()
    phone.get_by_label("Name", exact=True).fill("ILSE")
    phone.get_by_label("Stamina", exact=True).fill("4")
    button(phone, "Join").click()
    expect(phone.locator("dialog .notices")).to_contain_text(re.compile("ilse", re.IGNORECASE))
    phone.get_by_label("Name", exact=True).fill("Odile")
    button(phone, "Join").click()
    plays(phone, "Odile")
    expect(phone.locator(".notices [data-bad=true]")).to_have_count(0)
    shows_track(tv, "Odile", ".......")
    assert game.character("Odile")["sheet"]["stamina"] == 4


def ask_for(game, open_page, console, name):
    phone = open_page(game.url("play"), PHONE)
    card(phone, name).click()
    says(phone, "Ask the game master")
    expect(console.locator(".asks-of-gm")).to_contain_text(f"{phone.locator('.code').inner_text()} asks to play {name}")
    return phone


def test_a_phone_that_lost_its_key_is_let_back_in_with_one_tap(game, console, sit, open_page):
    old = sit("Ilse")
    new = ask_for(game, open_page, console, "Ilse")
    new.reload()
    says(new, "Ask the game master")
    plays(old, "Ilse")
    button(console, "Let them in").click()
    plays(new, "Ilse")
    says(old, LOBBY)
    expect(button(console, "Let them in")).to_have_count(0)


def test_a_refused_phone_is_told_so_and_the_seat_stays_where_it_is(game, console, open_page):
    key = game.seat("Ilse")
    phone = ask_for(game, open_page, console, "Ilse")
    button(console, "Refuse").click()
    says(phone, LOBBY)
    expect(phone.locator(".notices")).to_contain_text("was not let in")
    expect(phone.get_by_text(OLD_SEAT)).to_have_count(0)
    assert "sheet" in game.character("Ilse", key)


def test_a_request_made_by_mistake_leaves_the_console_when_it_is_taken_back(game, console, open_page):
    game.seat("Ilse")
    phone = ask_for(game, open_page, console, "Ilse")
    button(phone, "That is not me").click()
    says(phone, LOBBY)
    expect(button(console, "Let them in")).to_have_count(0)
    expect(phone.locator(".notices p")).to_have_count(0)


def test_printed_cards_unseat_nobody_until_scanned_and_can_be_revoked(game, share, sit, open_page):
    game.add("Thug", npc=True)
    seated = sit("Ilse")
    with share.expect_popup() as opened:
        share.get_by_role("link", name="Printable cards").click()
    cards = opened.value
    button(cards, "Make the cards").click()
    expect(cards.locator(".invitations h2")).to_have_text(["Ilse", "Wren"])
    ilse, wren = (scan(cards.get_by_alt_text(f"A QR code for {name}")) for name in ("Ilse", "Wren"))
    game.hit("Ilse")
    shows_track(seated, "Ilse", "X......")
    plays(seated, "Ilse")

    scanner = open_page(ilse, PHONE)
    plays(scanner, "Ilse")
    says(seated, LOBBY)

    insist(button(share, "Revoke printed cards"))
    expect(share.get_by_text("Printed cards no longer work.")).to_be_visible()
    says(open_page(wren, PHONE), LOBBY)
    scanner.reload()
    plays(scanner, "Ilse")


@pytest.mark.parametrize("page", ["screen", "overlay"])
def test_a_screen_in_the_game_masters_own_browser_gets_only_the_public_view(game, console, page):
    game.add("Thug", npc=True)
    game.add("Lurker", npc=True, visibility="hidden")
    game.do("edit_character", character="Ilse", gm_notes="Secretly a traitor")
    expect(card(console, "Lurker")).to_be_visible()
    tv, frames = another_tab(console, "about:blank"), []
    tv.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    tv.goto(game.url(page, game.key))
    shows_track(tv, "Ilse", ".......")
    expect(card(tv, "Thug").locator(".box")).to_have_count(0)
    heard = "".join(frames)
    assert "Ilse" in heard
    assert not [secret for secret in ("Lurker", "traitor", game.key) if secret in heard]

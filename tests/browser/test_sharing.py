"""Links, seats, keys, printed cards, the start page and portraits."""

import io
import re
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, button, card, choose, latest, pick, shows_track
from tests.browser.camera import scan
from tests.browser.relay import Relay
from tests.client import Campaign

LOCKED, MISSING, LOBBY = "This browser has no key to this console", "No campaign has this code", "Who are you?"
OLD_SEAT = "Your old seat no longer works"


@pytest.fixture
def game(server):
    game = Campaign(server, name="The Drowned Library")
    game.add("Ilse")
    game.add("Wren")
    return game


@pytest.fixture
def console(game, open_page):
    return open_page(game.url("gm"), LAPTOP)


@pytest.fixture
def share(console):
    """The console, with its Share dialog open."""
    console.get_by_role("button", name="Share").click()
    expect(console.get_by_label("For players", exact=True)).to_be_visible()
    return console


@pytest.fixture
def sit(game, open_page):
    def sit(name):
        phone = open_page(game.url("play"), PHONE)
        button(phone, name).click()
        plays(phone, name)
        return phone

    return sit


def plays(phone, name):
    expect(phone.locator(".mine .name")).to_have_text(name)


def says(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()


def address(share, label):
    return share.get_by_label(label, exact=True).input_value()


def seats_read(share, *states):
    expect(share.locator("dialog li .chip")).to_have_text(list(states))


def another_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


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
    button(share, "Release all seats").click()
    seats_read(share, "Free", "Free")
    for phone in (first, second):
        says(phone, LOBBY)


def test_the_console_is_carried_to_another_device_until_a_new_key_locks_it_at_once(game, share, open_page):
    button(share, "Carry the console to another device").click()
    tablet = open_page(address(share, "Private link"))
    pick(tablet, "Wren")
    assert "key" not in tablet.url

    button(share, "New game master's key").click()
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

    choose(share, "Players may", "Closed")
    expect(tv.locator(".qr")).to_have_count(0)
    button(phone, "Ilse").click()
    expect(phone.locator(".notices")).to_contain_text("closed this campaign to new players")

    choose(share, "Players may", "Also make their own")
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

    button(share, "Revoke printed cards").click()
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


def phone_photo():
    """Twelve megapixels, stored on its side. Upright, it is red above and blue below."""
    stored = Image.new("RGB", (4032, 3024), "blue")
    stored.paste("red", (0, 0, 2016, 3024))
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.blend(stored, Image.effect_noise(stored.size, 60).convert("RGB"), 0.2).save(
        jpeg, "JPEG", exif=exif, quality=95
    )
    return jpeg.getvalue()


HEIC = Path(__file__).with_name("red_above_blue.heic").read_bytes()
CORNERS = """image => {
    const canvas = new OffscreenCanvas(256, 256).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const pixels = [[8, 8], [248, 8], [8, 248], [248, 248]].map(([x, y]) => canvas.getImageData(x, y, 1, 1).data);
    return pixels.map(([red, , blue]) => (red > blue ? "red" : "blue"));
}"""


def upload(console, name, content):
    button(console, "Sheet").click()
    console.get_by_label("Add a portrait").set_input_files({"name": name, "mimeType": "", "buffer": content})


def shows_portrait(where):
    image = where.locator("img[data-portrait]")
    expect(image).to_have_js_property("naturalWidth", 256)
    assert image.evaluate(CORNERS) == ["red", "red", "blue", "blue"]


@pytest.mark.parametrize("name", ["photo.jpg", "photo.heic"])
def test_a_phone_photo_is_shown_upright_on_tv_and_phone_and_can_be_undone(game, console, sit, open_page, name):
    tv, phone = open_page(game.url("screen"), TV), sit("Ilse")
    upload(console, name, phone_photo() if name == "photo.jpg" else HEIC)
    for where in (console.locator("dialog"), card(tv, "Ilse"), card(phone, "Ilse")):
        shows_portrait(where)
    button(console, "Close").click()
    latest(console).get_by_role("button", name="Undo").click()
    for page in (tv, phone):
        expect(card(page, "Ilse").locator(".face")).to_have_text("I")
    button(console, "Redo").click()
    shows_portrait(card(tv, "Ilse"))


def test_a_file_that_is_no_picture_is_refused_in_plain_words(game, console):
    revision = game.view()["revision"]
    upload(console, "photo.jpg", b"Stamina 3, Willpower 6")
    expect(console.locator(".file-status")).to_contain_text("That is not a picture that can be read.")
    assert game.view()["revision"] == revision


def test_a_hidden_characters_portrait_is_the_consoles_alone_until_they_are_revealed(game, console, open_page):
    game.add("Lurker", npc=True, visibility="hidden")
    tv = open_page(game.url("screen"), TV)
    pick(console, "Lurker")
    upload(console, "photo.heic", HEIC)
    shows_portrait(console.locator("dialog"))
    portrait = game.character("Lurker")["portrait"]
    for key in (None, game.seat("Ilse")):
        assert game.call("GET", f"/portraits/{portrait}", key).status_code == 404
    shows_track(tv, "Ilse", ".......")
    assert portrait not in tv.content()
    button(console, "Close").click()
    button(console, "Reveal").click()
    shows_portrait(card(tv, "Lurker"))


def test_a_portrait_that_failed_to_load_is_fetched_again_when_the_connection_returns(server, game, open_page):
    with Relay(server) as relay:
        tv = open_page(relay.to(game.url("screen")), TV)
        shows_track(tv, "Ilse", ".......")
        tv.route("**/portraits/*", lambda route: route.abort(), times=1)
        with tv.expect_event("requestfailed"):
            assert game.call("PUT", "/characters/Ilse/portrait", content=HEIC).is_success
        relay.mend()
        shows_portrait(card(tv, "Ilse"))

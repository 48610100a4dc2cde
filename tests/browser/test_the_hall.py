"""A live game's screen, announcements, a phone out of range, and cards on paper."""

import re

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, button, card, plays
from tests.browser.relay import Relay
from tests.client import Campaign
from tests.parties import AWKWARD, LONG_ANNOUNCEMENT, live_game, names

ANNOUNCEMENT_FITS = """() => {
  const text = document.querySelector(".proclaimed p");
  const [box, room] = [text, text.parentElement].map((element) => element.getBoundingClientRect());
  return box.height <= room.height + 1 && box.top >= 0 && box.bottom <= innerHeight;
}"""
TEXT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def bottom(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def test_a_private_screen_has_the_time_the_code_and_the_whole_announcement(server, open_page):
    game = live_game(server, names(8))
    game.do("advance", minutes=30)
    tv = open_page(game.url("screen"), TV)
    expect(tv.locator(".time")).to_contain_text("20:30Next dusk in 21 h 30 min")
    expect(tv.locator("footer")).to_have_text(f"Scan your own card to take your seat{game.code}")
    expect(tv.locator("[data-character]")).to_have_count(0)
    for privacy, least in (("private", 40), ("open", 26)):
        game.do("set_table", privacy=privacy)
        for text in ("W" * 500, LONG_ANNOUNCEMENT):
            game.do("announce", text=text)
            expect(tv.locator(".proclaimed")).to_have_text(text)
            tv.evaluate("document.fonts.ready.then(hw.layOut)")
            assert tv.evaluate(ANNOUNCEMENT_FITS)
        assert tv.locator(".proclaimed p").evaluate(TEXT_SIZE) >= least
    expect(card(tv, "Wren Quill")).to_be_visible()


def test_a_new_announcement_is_in_view_wherever_a_phone_is_scrolled_until_it_is_put_aside(server, open_page):
    game = live_game(server, names(20))
    phone = open_page(game.url("play", game.seat("Ilse Marrow")), PHONE)
    button(phone, "That is not me").scroll_into_view_if_needed()
    announcement = phone.locator("[aria-live] .announcement")
    game.do("announce", text="<b>Court</b> is in session")
    expect(announcement).to_contain_text("<b>Court</b> is in session")
    expect(announcement).to_be_in_viewport(ratio=1)
    button(phone, "Got it").click()
    expect(announcement).not_to_be_in_viewport()
    phone.reload()
    expect(announcement).to_be_visible()
    expect(button(phone, "Got it")).to_have_count(0)
    game.do("announce")
    expect(announcement).to_have_count(0)
    game.do("announce", text="<b>Court</b> is in session")
    expect(button(phone, "Got it")).to_be_in_viewport()


def test_a_phone_out_of_range_says_since_when_and_keeps_its_sheet_counting_down(server, open_page):
    game = live_game(server, names(2))
    game.hit("Ilse Marrow", 8)
    game.do("set_clock", running=True)
    game.do("announce", text="Court is in session")
    with Relay(server) as relay:
        phone = open_page("about:blank", PHONE, timezone_id="UTC")
        phone.clock.install(time="2030-01-01T21:14:05Z")
        phone.goto(relay.to(game.url("play", game.seat("Ilse Marrow"))))
        plays(phone, "Ilse Marrow")
        relay.cut()
        banner, countdown = phone.locator(".page > .lost"), phone.locator(".mine [data-at]")
        expect(banner).to_be_visible()
        expect(countdown).to_have_text(re.compile(r"^(10|9):"))
        phone.clock.fast_forward("05:00")
        expect(countdown).to_have_text(re.compile(r"^4:"))
        expect(banner).to_contain_text("Out of range since 21:14")
        assert bottom(banner) <= phone.locator(".announcement").bounding_box()["y"] + 1
        assert bottom(phone.locator(".announcement")) <= phone.locator("[data-clock]").bounding_box()["y"]
        button(phone, "Got it").click()
        expect(button(phone, "Got it")).to_have_count(0)
        expect(phone.locator("html")).to_have_css("--announced", "0px")
        assert bottom(banner) <= phone.locator("[data-clock]").bounding_box()["y"]


def test_a_form_can_be_closed_out_of_range_to_read_the_sheet_and_stays_closed(server, open_page):
    game = live_game(server, names(2))
    with Relay(server) as relay:
        phone = open_page(relay.to(game.url("play", game.seat("Ilse Marrow"))), PHONE)
        phone.locator(".thumb button").first.click()
        expect(phone.locator("dialog")).to_be_visible()
        relay.cut()
        expect(phone.locator("dialog .lost")).to_be_visible()
        button(phone, "Close").click()
        expect(phone.locator("dialog")).to_be_hidden()
        relay.mend()
        expect(phone.locator("dialog")).to_have_count(0)


def test_cards_are_printed_with_their_tracks_as_they_stand_at_that_moment(server, open_page):
    game = Campaign(server, "masquerade")
    for name in AWKWARD:
        game.add(name)
    page = open_page(game.url("cards"), LAPTOP)
    button(page, "Make the cards").click()
    button(page, "With tracks, to mark in pencil").click()
    expect(page.locator(".pencil")).to_have_count(len(AWKWARD))
    game.hit("Zoë", 3)
    page.evaluate(
        "() => { window.print = () => (window.printed = document.querySelectorAll('[data-pencil=X]').length) }"
    )
    button(page, "Print").click()
    page.wait_for_function("window.printed !== undefined")
    assert page.evaluate("window.printed") == 3
    game.hit("Zoë", 1)
    button(page, "Print").click()
    page.wait_for_function("window.printed === 4")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2
    button(page, "With tracks, to mark in pencil").click()
    expect(page.locator(".pencil")).to_have_count(0)

"""Fit, weight and accessibility."""

import re
from functools import partial
from itertools import chain

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from healthweb.rules import rule_sets
from tests.browser.acts import LAPTOP, PHONE, TABLET, TV, button, card
from tests.parties import AWKWARD, LONG_ANNOUNCEMENT, busy_night, names, party

OVERFLOWING = """() => {
  const beyond = (inner, outer) => inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
  const root = document.documentElement;
  const screen = { right: innerWidth, bottom: innerHeight };
  const found = root.scrollWidth > innerWidth || root.scrollHeight > innerHeight ? ["the page"] : [];
  for (const card of document.querySelectorAll("[data-shown] .card")) {
    const box = card.getBoundingClientRect();
    const parts = [...card.querySelectorAll(".name, .gauge > *, .level-line > *, .overlay .chips")];
    if (beyond(box, screen) || parts.some((part) => beyond(part.getBoundingClientRect(), box))) {
      found.push(card.innerText);
    }
  }
  return found;
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, .pick, summary, input")]
  .filter((one) => one.checkVisibility() && !one.matches("[type=checkbox], .pick *"))
  .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML)"""
SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, dialog")]
  .some((one) => one.scrollWidth > one.clientWidth)"""


@pytest.fixture(scope="module")
def crowd(server):
    return party(server, names(300))


@pytest.fixture(scope="module")
def eight(server):
    return party(server, names(8))


@pytest.mark.parametrize(
    "cast", [*map(names, (1, 2, 5, 8, 13, 24)), AWKWARD], ids=lambda cast: f"{len(cast)} {cast[0]}"
)
def test_the_screen_fits_without_scrolling(server, open_page, cast):
    tv = open_page(party(server, cast).url("screen"), TV)
    expect(tv.locator("[data-character]:visible")).to_have_count(len(cast))
    for width, height in (TV, LAPTOP, TABLET, PHONE):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("document.fonts.ready.then(hw.layOut)")
        assert tv.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize("privacy", ["open", "private"])
def test_the_screen_fits_with_the_longest_announcement(server, open_page, privacy):
    game = party(server, names(8))
    game.do("set_table", privacy=privacy)
    game.do("announce", text=LONG_ANNOUNCEMENT)
    tv = open_page(game.url("screen"), TV)
    expect(tv.locator(".proclaimed")).to_have_text(LONG_ANNOUNCEMENT)
    for width, height in (TV, LAPTOP, TABLET, PHONE):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("document.fonts.ready.then(hw.layOut)")
        assert tv.evaluate(OVERFLOWING) == []
        for part in (".proclaimed p", ".join", "[data-clock]"):
            expect(tv.locator(part)).to_be_in_viewport(ratio=0.99)


def test_with_eight_on_a_tv_names_are_36_pixels_or_more(eight, open_page):
    tv = open_page(eight.url("screen"), TV)
    expect(tv.locator(".card .name:visible")).to_have_count(8)
    assert (
        min(tv.locator(".card .name").evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))"))
        >= 36
    )


def test_a_crowd_is_counted_and_paged_through(crowd, open_page):
    tv = open_page(crowd.url("screen"), TV)
    expect(tv.locator("[data-character]")).to_have_count(300)
    expect(tv.locator(".crowd")).to_contain_text("In danger: Wren Quill")
    assert sum(map(int, tv.locator("[data-count]").all_inner_texts())) == 300
    assert tv.evaluate(OVERFLOWING) == []
    number = tv.locator("[data-page-number]")
    expect(number).not_to_have_text(number.inner_text())


@pytest.mark.parametrize(("motion", "shown"), [("no-preference", "grid"), ("reduce", "none")])
def test_a_death_is_a_moment_unless_motion_is_unwelcome(server, open_page, motion, shown):
    game = party(server, names(2), "mage")
    tv = open_page(game.url("screen"), TV, reduced_motion=motion)
    expect(card(tv, "Wren Quill")).to_be_visible()
    game.hit("Wren Quill", 20)
    expect(tv.locator(".moment")).to_have_text("Wren Quill dies")
    expect(tv.locator(".moment")).to_have_css("display", shown)


def test_the_overlay_is_a_strip_on_a_transparent_ground(eight, open_page):
    overlay = open_page(eight.url("overlay"), TV)
    expect(overlay.locator("[data-character]:visible")).to_have_count(7)  # the eighth is not of the party
    for element in ("html", "body"):
        expect(overlay.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert overlay.locator("main").bounding_box()["height"] < TV[1] / 6
    expect(card(overlay, "Lucasta Okafor").get_by_text("Pinned")).to_be_visible()
    assert overlay.evaluate(OVERFLOWING) == []


def test_the_start_page_draws_each_track_as_its_game_does(server, open_page):
    start = open_page(server.url, LAPTOP)
    expect(start.locator(".game:has([data-stepped]) > b")).to_have_text(["House Games"])


@pytest.mark.parametrize("cast", ["eight", "crowd"])
def test_a_phone_loads_under_250_kb_and_nothing_from_elsewhere(request, cast, open_page):
    game = request.getfixturevalue(cast)
    phone, requests, frames = open_page("about:blank", PHONE), [], []
    phone.on("request", lambda one: requests.append(one))
    phone.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    phone.goto(game.url("play", game.seat("Ilse Marrow")))
    expect(button(phone, "Damage")).to_be_visible()
    phone.wait_for_load_state("networkidle")  # which may have been reached before the page had any text
    phone.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")
    assert all(one.url.startswith(game.server.url) for one in requests)
    # Fetched again as a phone would: over plain HTTP, a browser does not ask for brotli.
    answers = [httpx.get(one.url, headers={"Accept-Encoding": "gzip"}, trust_env=False) for one in requests]
    assert any(answer.url.path.endswith(".woff2") for answer in answers)
    weight = sum(answer.num_bytes_downloaded for answer in answers) + sum(map(len, frames))
    print(f"The phone's page weighs {weight:,} bytes.")
    assert weight < 250_000


@pytest.mark.parametrize(
    ("name", "parts"),
    [("Zoë Søren", ["-common"]), ("Łódź", ["-common"]), ("Þóra", ["-common", "-rare"])],
)
def test_a_phone_fetches_only_the_parts_of_the_font_that_its_name_needs(server, open_page, name, parts):
    game, phone, fetched = party(server, [name]), open_page("about:blank", PHONE), []
    phone.on("request", lambda request: fetched.extend(re.findall(r"eb-garamond(.*)\.woff2", request.url)))
    phone.goto(game.url("play", game.seat(name)))
    expect(phone.locator(".mine .name")).to_be_visible()
    phone.evaluate("document.fonts.ready.then(() => {})")
    assert sorted(fetched) == parts


def go_to(page, address, ready):
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator(ready).first).to_be_visible()
    return address


def every_live_page(server, page):
    """The same for a live game, with something of each kind waiting."""
    game, keys = busy_night(server)
    visit = partial(go_to, page)
    for name in ("screen", "overlay"):
        yield visit(game.url(name), ".proclaimed p")
    visit(game.url("play", keys["asked"]), ".asked")
    yield "a phone with requests"
    button(page, "Got it").click()
    button(page, "Act on Wren Quill").click()
    expect(page.locator("dialog")).to_be_visible()
    yield "a phone acting on another"
    visit(game.url("play", keys["challenged"]), ".open-challenge")
    yield "a phone with a challenge"
    visit(game.url("gm", keys["staff"]), ".asked")
    yield "the staff's console"
    visit(game.url("cards"), "button.go")
    for name in ("Make the cards", "With tracks, to mark in pencil"):
        button(page, name).click()
    expect(page.locator(".pencil").first).to_be_visible()
    yield "cards with tracks"


def every_page(game, page):
    """Visits each page and dialog in turn, and yields its name."""
    visit = partial(go_to, page)
    yield visit(game.server.url, ".game:enabled")
    page.get_by_text("More games").click()
    yield "more games"
    yield visit(f"{game.server.url}/rules", "table")
    yield visit(f"{game.server.url}/nowhere", "text=no such page")
    yield visit(f"{game.server.url}/play/AAAAAA", "text=No campaign has this code")
    yield visit(game.url("gm", "wrong"), "text=no key")
    for name in ("screen", "overlay", "play"):
        yield visit(game.url(name), "[data-character]")
    visit(game.url("cards"), "button.go")
    button(page, "Make the cards").click()
    expect(page.locator(".qr").first).to_be_visible()
    yield "cards"
    for name in names(len(rule_sets())):
        yield visit(game.url("play", game.seat(name)), ".thumb")
        page.locator(".thumb button").first.click()
        expect(page.locator("dialog .action")).to_be_visible()
        yield f"{name} acting"
    visit(game.url("gm"), "[data-character]")
    page.keyboard.press("9")
    expect(page.locator(".fatal")).to_be_visible()
    yield "console"
    for opener in (
        "Add a character",
        "Import",
        "Sheet",
        "Pass time",
        "Order",
        "Share",
        "Keys",
        "Campaign",
        "Earlier entries",
    ):
        button(page, opener).click()
        expect(page.locator("dialog")).to_be_visible()
        yield f"dialog {opener}"
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(("theme", "size"), [("dark", LAPTOP), ("light", (320, 640))])
def test_every_page_is_accessible_and_plain(eight, open_page, theme, size):
    """320 pixels is also a 640-pixel window at 200% zoom."""
    page, faults = open_page("about:blank", size, color_scheme=theme, reduced_motion="reduce"), []
    elsewhere = []
    page.on("request", lambda request: eight.server.url in request.url or elsewhere.append(request.url))
    for name in chain(every_page(eight, page), every_live_page(eight.server, page)):
        found = Axe().run(page).response["violations"]
        faults += [
            (name, one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
        ]
        faults += [(name, "small", one) for one in page.evaluate(SMALL_TARGETS)]
        faults += [
            (name, "unplain", one)
            for one in re.findall(r"\w+_\w+|undefined|null\b|NaN|[0-9a-f]{12}", page.inner_text("body"))
        ]
        if page.evaluate(SCROLLS_SIDEWAYS):
            faults.append((name, "scrolls sideways"))
    assert (faults, elsewhere) == ([], [])

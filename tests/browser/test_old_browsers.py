"""Old browsers and strict ones, played by today's Chromium with things taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, button, card, plays, says, shows_track

TV = (1920, 1080)
OLD_SCRIPTS = """
for (const [owner, names] of [
  [Object, "hasOwn groupBy"], [Promise, "any withResolvers"], [String.prototype, "at replaceAll"],
  [Array.prototype, "at findLast findLastIndex toSorted toReversed with"], [Element.prototype, "replaceChildren"],
  [window, "structuredClone WeakRef AggregateError HTMLDialogElement"], [Crypto.prototype, "randomUUID"],
  [HTMLDialogElement.prototype, "showModal show close"], [Navigator.prototype, "wakeLock"],
]) for (const name of names.split(" ")) delete owner[name];
"""
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("No", "SecurityError"); } });
}
Object.defineProperty(document, "cookie", { get: () => "", set() {} });
"""
NEW_STYLES = r"(?<![\w-])(container-type|aspect-ratio|inset)(?=:)|(?<=\d)(dvh|cqw|cqh)|color-mix|(?<=@)container"


def without_new_styles(route):
    """Misspells them, so that they are dropped as an old browser drops them, and `@supports` says no."""
    answer = route.fetch()
    route.fulfill(content_type="text/css", body=re.sub(NEW_STYLES, r"x\g<0>", answer.text()))


@pytest.fixture
def open_with(open_page):
    def open_with(script, url, size):
        page = open_page("about:blank", size)
        page.add_init_script(script)
        if script == OLD_SCRIPTS:
            page.route(re.compile(r"\.css"), without_new_styles)
        page.goto(url)
        return page

    return open_with


@pytest.mark.parametrize("name", ["screen", "overlay"])
def test_an_old_tv_follows_a_hit_and_fits_its_cards(game, open_with, name):
    tv = open_with(OLD_SCRIPTS, game.url(name), TV)
    shows_track(tv, "Ilse", ".......")
    game.hit("Ilse", 2)
    shows_track(tv, "Ilse", "XX.....")
    ilse = card(tv, "Ilse")
    whole, box = ilse.bounding_box(), ilse.locator(".box").last.bounding_box()
    assert whole["y"] + whole["height"] <= TV[1]
    assert box["height"] == pytest.approx(box["width"], abs=1)
    assert box["width"] > whole["width"] / 12
    assert ilse.evaluate("card => card.scrollHeight <= card.clientHeight")


def test_a_phone_without_dialogs_opens_and_closes_a_form(game, open_with):
    phone = open_with(OLD_SCRIPTS, game.url("play", game.seat("Ilse")), PHONE)
    button(phone, "Damage").click()
    expect(button(phone, "Apply")).to_be_in_viewport()
    phone.locator("dialog [data-close]").click()
    expect(phone.locator("dialog")).to_have_count(0)


def test_a_browser_below_the_floor_gets_one_sentence(game, open_with):
    tv = open_with("CSS.supports = () => false", game.url("screen"), TV)
    assert re.fullmatch(r"This browser is too old for Healthweb[^.]*\.", tv.inner_text("body").strip())
    assert tv.evaluate("typeof hw") == "undefined"


def test_a_new_browser_loads_no_polyfill(game, open_page):
    tv = open_page(game.url("screen"), TV)
    shows_track(tv, "Ilse", ".......")
    loaded = tv.evaluate("performance.getEntriesByType('resource').map(entry => entry.name).join(' ')")
    assert "browser.js" in loaded
    assert not re.search("polyfills|older", loaded)


def test_every_page_works_with_storage_refused(game, open_with):
    phone = open_with(NO_STORAGE, game.url("play"), PHONE)
    button(phone, "Ilse").click()
    plays(phone, "Ilse")
    game.hit("Ilse", 1)
    for name in ("screen", "overlay", "gm"):
        shows_track(open_with(NO_STORAGE, game.url(name), LAPTOP), "Ilse", "X......")
    expect(phone.locator(".mine .level-line")).to_contain_text("Bruised")
    phone.goto(game.server.url)
    expect(phone.locator(".game:enabled").first).to_be_visible()
    phone.goto(f"{game.server.url}/nowhere")
    says(phone, "There is no such page")


def test_a_screen_without_a_wake_lock_plays_a_silent_video(game, open_with):
    tv = open_with("delete Navigator.prototype.wakeLock", game.url("screen"), TV)
    shows_track(tv, "Ilse", ".......")
    tv.wait_for_function("document.querySelector('video')?.currentTime > 0")
    assert tv.locator("video").evaluate("video => video.muted && video.loop && !video.paused")

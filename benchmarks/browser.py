"""From a click to the change in a page, in Chromium."""

import asyncio
from collections.abc import AsyncIterator

from playwright.sync_api import sync_playwright

from benchmarks.stage import Timings, healthweb, live_game
from tests.browser.acts import LAPTOP, PHONE, TV, begin, button, option
from tests.browser.conftest import launch
from tests.browser.relay import Relay

NOW = "performance.timeOrigin + performance.now()"
NOTE_CLICKS = f"addEventListener('click', () => window.clicked = {NOW}, true)"
NOTE_CHANGE = f"""id => {{
  window.changed = null;
  const card = document.querySelector(`[data-character="${{id}}"]`);
  new MutationObserver(() => window.changed ??= {NOW}).observe(card, {{ subtree: true, characterData: true }});
}}"""
NOTE_CHOICE = f"""button => {{
  window.shown = window.previewed = null;
  const afterPaint = (name) => () => requestAnimationFrame(() => setTimeout(() => window[name] ??= {NOW}));
  const watch = (element, name, what) => new MutationObserver((_, observer) => {{
    observer.disconnect();
    afterPaint(name)();
  }}).observe(element, what);
  watch(button, "shown", {{ attributeFilter: ["aria-pressed"] }});
  watch(button.form.querySelector(".go-bar"), "previewed", {{ subtree: true, childList: true, characterData: true }});
}}"""
DELAY = 0.1


def _clicks(characters: int) -> Timings:
    with healthweb() as server, sync_playwright() as playwright, launch(playwright.chromium) as browser:
        game, _ = live_game(server, characters, seats=0)
        console, tv = (browser.new_page(viewport={"width": wide, "height": high}) for wide, high in (LAPTOP, TV))
        console.goto(game.url("gm"))
        tv.goto(game.url("screen"))
        console.evaluate(NOTE_CLICKS)
        begin(console, "Spend Blood")
        tv.wait_for_selector("[data-character]", state="attached")
        first, seconds = game.view()["characters"][0]["id"], []
        for _ in range(45):
            console.locator(".field button").first.click()
            tv.evaluate(NOTE_CHANGE, first)
            console.wait_for_timeout(150)
            console.locator(".action .go").click()
            changed = tv.wait_for_function("window.changed", polling=100).json_value()
            seconds.append((changed - console.evaluate("window.clicked")) / 1000)
        return Timings(seconds[5:])


async def click_to_tv() -> AsyncIterator[str]:
    for characters in (8, 300):
        took = await asyncio.to_thread(_clicks, characters)
        yield f"Click on the console to the TV's DOM, {characters} characters: {took}."


def _choices() -> tuple[Timings, Timings]:
    """From a tap on an amount or a kind until it is painted as chosen, and until its preview is."""
    with (
        healthweb() as server,
        Relay(server, DELAY) as relay,
        sync_playwright() as playwright,
        launch(playwright.chromium) as browser,
    ):
        game, [seat] = live_game(server, 8, seats=1)
        phone = browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
        phone.goto(relay.to(game.url("play", seat.key)))
        phone.evaluate(NOTE_CLICKS)
        button(phone, "Damage").click()
        shown, previewed = [], []
        for field, label in (("Levels", "1"), ("Kind", "Aggravated"), ("Levels", "2"), ("Kind", "Lethal")) * 11:
            choice = option(phone, field, label)
            choice.evaluate(NOTE_CHOICE)
            choice.click()
            times = phone.wait_for_function("shown && previewed && [clicked, shown, previewed]", polling=100)
            clicked, first, second = times.json_value()
            shown.append((first - clicked) / 1000)
            previewed.append((second - clicked) / 1000)
        return Timings(shown[4:]), Timings(previewed[4:])


async def slow_link() -> AsyncIterator[str]:
    shown, previewed = await asyncio.to_thread(_choices)
    yield f"With {DELAY * 1000:.0f} ms of delay each way, a choice shows in: {shown}. Its preview: {previewed}."

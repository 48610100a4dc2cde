"""From a click on the console to the change in the TV's page, in Chromium."""

import asyncio
from collections.abc import AsyncIterator

from playwright.sync_api import sync_playwright

from benchmarks.stage import Timings, healthweb, live_game
from tests.browser.acts import LAPTOP, TV, begin
from tests.browser.conftest import launch

NOW = "performance.timeOrigin + performance.now()"
NOTE_CLICKS = f"addEventListener('click', () => window.clicked = {NOW}, true)"
NOTE_CHANGE = f"""id => {{
  window.changed = null;
  const card = document.querySelector(`[data-character="${{id}}"]`);
  new MutationObserver(() => window.changed ??= {NOW}).observe(card, {{ subtree: true, characterData: true }});
}}"""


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

"""A tapped choice is shown before the server has answered, and the server has the last word."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, apply, begin, button, choose, option, plays, shows_track
from tests.browser.relay import Relay


def pressed(page, field):
    return page.get_by_role("group", name=field, exact=True).locator("[aria-pressed=true]")


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture(params=["console", "phone"])
def page(request, game, relay, open_page):
    if request.param == "console":
        page = open_page(relay.to(game.url("gm")), LAPTOP)
        begin(page, "Damage")
    else:
        page = open_page(relay.to(game.url("play", game.seat("Ilse"))), PHONE)
        plays(page, "Ilse")
        button(page, "Damage").click()
    choose(page, "Kind", "Bashing")
    choose(page, "Levels", "1")
    return page


def test_an_amount_and_a_kind_show_with_no_answer_and_lost_ones_are_taken_back(page, relay):
    relay.swallow_everything()
    for field, label in (("Levels", "4"), ("Levels", "3"), ("Kind", "Lethal")):
        option(page, field, label).click()
        expect(pressed(page, field)).to_contain_text([label])
        expect(pressed(page, field)).to_have_count(1)
    expect(page.locator(".go-bar")).to_have_attribute("aria-busy", "true")

    relay.mend()
    expect(pressed(page, "Kind")).to_contain_text("Bashing")
    expect(pressed(page, "Levels")).to_have_text("1")
    expect(page.locator(".go-bar")).to_have_attribute("aria-busy", "false")


def test_quick_taps_on_a_slow_link_never_flicker_back(server, game, open_page):
    with Relay(server, delay=0.15) as relay:
        console = open_page(relay.to(game.url("gm")), LAPTOP)
        choose(console, "Kind", "Lethal")
        shown = console.get_by_role("group", name="Levels", exact=True).evaluate(
            """async (row) => {
              const shown = [];
              const note = () => shown.push(row.querySelector("[aria-pressed=true]").textContent);
              const observer = new MutationObserver(note);
              observer.observe(row, { subtree: true, attributeFilter: ["aria-pressed"] });
              const pause = () => new Promise((resolve) => setTimeout(resolve, 30));
              for (const amount of [3, 4, 3, 2]) {
                row.querySelector(`[data-value="${amount}"]`).click();
                await pause();
              }
              while (hw.state.tapped) await pause();
              observer.disconnect();
              return shown;
            }"""
        )
        assert shown == ["3", "4", "3", "2"]
        apply(console)
        shows_track(console, "Ilse", "XX.....")

"""Seats and keys outlive a browser's storage, which Safari clears and a home-screen icon starts without."""

import pytest
from playwright.sync_api import expect

from healthweb.api.spare_keys import PAGE_HEADER, PATH
from tests.browser.acts import LOBBY, OLD_SEAT, another_tab, card, insist, pick, plays, says


def spares(page):
    """The browser's cookies, once its requests so far have been answered."""
    page.evaluate("hw.sparesSettled()")
    return page.context.cookies()


@pytest.fixture
def month_later(open_page):
    """The same browser, with its cookies and nothing else."""
    return lambda page, url: open_page(url, storage_state={"cookies": spares(page), "origins": []})


def test_a_seat_outlives_storage(game, sit, month_later):
    plays(month_later(sit("Ilse"), game.url("play")), "Ilse")


def test_the_game_masters_key_and_list_outlive_storage(server, game, console, month_later):
    pick(console, "Wren")
    pick(month_later(console, game.url("gm", "")), "Wren")
    pick(month_later(console, game.url("gm", "dead")), "Wren")
    start = month_later(console, server.url)
    start.get_by_role("link", name="The Drowned Library").click()
    pick(start, "Wren")


def test_the_shared_screen_in_the_game_masters_browser_shows_no_secret(game, console, month_later):
    game.add("Lurker", visibility="hidden")
    pick(console, "Lurker")
    for address in (game.url("screen"), game.url("overlay")):
        screen = month_later(console, address)
        expect(card(screen, "Wren")).to_be_visible()
        assert "Lurker" not in screen.content()
        assert game.key not in screen.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")


def test_a_seat_given_up_does_not_come_back(game, sit, month_later):
    phone = sit("Ilse")
    assert len(spares(phone)) == 1
    insist(phone.get_by_role("button", name="That is not me"))
    says(phone, LOBBY)
    phone.wait_for_function("!hw.key()")
    assert spares(phone) == []
    later = month_later(phone, game.url("play"))
    says(later, LOBBY)
    expect(later.get_by_text(OLD_SEAT)).to_be_hidden()


def test_two_tabs_keep_two_seats_and_the_later_one_lasts(game, sit, month_later):
    first = sit("Ilse")
    second = another_tab(first, game.url("play", game.seat("Wren")))
    plays(second, "Wren")
    first.reload()
    plays(first, "Ilse")
    plays(month_later(first, game.url("play")), "Wren")


def test_a_seat_link_lasts_in_the_game_masters_browser_too(game, console):
    pick(console, "Wren")
    for name in ("Ilse", "Wren"):
        plays(another_tab(console, game.url("play", game.seat(name))), name)
    plays(another_tab(console, game.url("play")), "Wren")


@pytest.mark.parametrize("visited", ["start", "console"])
def test_a_key_that_is_only_in_storage_gains_a_spare(server, game, open_page, month_later, visited):
    stored = {"origin": server.url, "localStorage": [{"name": f"healthweb:gm:{game.code}", "value": game.key}]}
    address = server.url if visited == "start" else game.url("gm", "")
    page = open_page(address, storage_state={"cookies": [], "origins": [stored]})
    expect(page.locator(".known li, [data-character]").first).to_be_visible()
    pick(month_later(page, game.url("gm", "")), "Wren")


def test_a_page_on_another_port_cannot_read_or_remove_a_spare(server, own_server, console):
    pick(console, "Wren")
    before = spares(console)
    neighbour = console.context.new_page()
    neighbour.route("**/plain", lambda route: route.fulfill(body="A page with no policy", content_type="text/html"))
    neighbour.goto(f"{own_server.url}/plain")
    neighbour.unroute("**/plain")  # while it intercepts, Playwright answers preflights itself
    attempt = """([url, method, headers]) =>
        fetch(url, {method, headers, credentials: "include"}).then(() => "read", () => "blocked")"""
    assert neighbour.evaluate(attempt, [own_server.url + PATH, "POST", {}]) == "read"
    for method, headers in (("POST", {}), ("POST", {PAGE_HEADER: "1"}), ("DELETE", {PAGE_HEADER: "1"})):
        assert neighbour.evaluate(attempt, [server.url + PATH, method, headers]) == "blocked"
    assert before
    assert spares(console) == before

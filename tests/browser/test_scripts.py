"""Where the pages' scripts meet React and Reflex."""

import dataclasses
import re

import pytest
from playwright.sync_api import expect

from healthweb.site.paths import ROOT
from healthweb.ui.components.browser_state import BROWSER, BrowserState, publish
from healthweb.ui.pages import PAGE_SCRIPTS, SCRIPTS
from tests.browser.acts import PHONE, button, plays
from tests.browser.relay import Relay

SOURCES = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "assets/scripts").glob("*.js")}


def test_every_script_is_loaded_by_some_page():
    in_the_head = {*SCRIPTS, *(name for names in PAGE_SCRIPTS.values() for name in names)}
    assert in_the_head | {"older"} == SOURCES.keys()


def test_the_scripts_publish_the_fields_of_the_browser_state_and_no_others():
    published = set(re.findall(r'hw\.publish(?:For)?\([^\n]*?"(\w+)",', "".join(SOURCES.values())))
    assert published | {"seat_search"} == {field.name for field in dataclasses.fields(BrowserState)}


@pytest.mark.parametrize(
    "use", [lambda: BROWSER.warnign, lambda: BROWSER.file_status.txet, lambda: publish("seat_serach", "")]
)
def test_a_misspelt_field_of_the_browser_state_is_refused(use):
    with pytest.raises(AttributeError):
        use()


def test_only_one_script_uses_a_private_name():
    used = {(script, name) for script, source in SOURCES.items() for name in re.findall(r"\b_\w+", source)}
    assert used == {("connection", "__reflex_otel")}


def test_reflex_tells_a_page_when_its_socket_closes_and_opens(server, open_page):
    with Relay(server) as relay:
        root = open_page(relay.url).locator("html")
        expect(root).to_have_attribute("data-connection", "live")
        relay.cut()
        expect(root).to_have_attribute("data-connection", "lost")
        relay.mend()
        expect(root).to_have_attribute("data-connection", "live")


def test_the_import_dialog_opens_clean_each_time(console):
    def open_import():
        button(console, "Add a character").click()
        button(console.locator("dialog"), "Import a roster").click()
        expect(console.get_by_label("Rows to import")).to_be_focused()

    open_import()
    console.get_by_label("Rows to import").fill("name\nOdile")
    expect(console.get_by_text("Ready to add: 1")).to_be_visible()
    button(console, "Close").click()
    open_import()
    expect(console.locator("[data-understood]")).to_be_empty()
    expect(button(console, "Add them")).to_have_count(0)


def test_a_warning_does_not_outlast_its_dialog(game, console):
    key = game.seat("Ilse")
    for _ in range(2):
        button(console, "Share").click()
        release = console.get_by_role("button", name="Release all seats")
        expect(release).to_have_text("Release all seats")
        release.click()
        expect(release.get_by_role("alert")).to_be_visible()
        button(console, "Close").click()
        expect(console.locator("dialog")).to_have_count(0)
    assert game.call("GET", key=key).status_code == 200


def test_dropped_changes_are_not_warned_of_again(console):
    close = console.locator("[data-close]")
    button(console, "Campaign").click()
    console.get_by_label("Cinematic damage").check()
    close.click()
    expect(close.get_by_role("alert")).to_be_visible()
    close.click()
    button(console, "Campaign").click()
    close.click()
    expect(console.locator("dialog")).to_have_count(0)


def test_a_long_list_of_seats_is_narrowed_by_typing(game, open_page):
    for number in range(12):
        game.add(f"Guest {number}")
    phone = open_page(game.url("play"), PHONE)
    seats = phone.locator(".seats li:visible")
    expect(seats).to_have_count(14)
    phone.get_by_label("Find your name").fill("'\"`${")
    expect(seats).to_have_count(0)
    phone.get_by_label("Find your name").fill(" iLS")
    expect(seats).to_have_text(["Ilse"])
    button(phone, "Ilse").click()
    plays(phone, "Ilse")

"""Undoing an entry with what rests on it, and opening a long entry."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button, choose, latest, shows_track
from tests.client import Campaign


def test_an_entry_goes_with_what_rests_on_it_and_one_redo_brings_both_back(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.hit("Ilse", 1, "aggravated")
    game.hit("Ilse", 2, "lethal")
    console = open_page(game.url("gm"), LAPTOP)
    console.locator(".side").get_by_role("button", name="Undo: Ilse takes 1 aggravated").click()
    expect(console.locator(".resting li")).to_have_count(2)
    console.keyboard.press("Enter")
    shows_track(console, "Ilse", ".......")
    button(console, "Redo").click()
    shows_track(console, "Ilse", "*XX....")


def test_a_long_preview_and_its_entry_lead_with_a_death_and_open(server, open_page):
    game = Campaign(server)
    game.add("Thug", count=20, sheet={"bashing": 3})
    game.add("Wren", sheet={"lethal": 4})
    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Pass time").click()
    choose(console, "For", "1 week")
    dialog = console.locator("dialog")
    expect(dialog.locator(".reasons p").nth(1)).to_contain_text("dies")
    dialog.get_by_role("button", name="more lines").click()
    expect(dialog.locator(".unfolded")).to_contain_text("Thug 20 heals")
    button(dialog, "Apply").click()
    expect(latest(console).get_by_text("dies")).to_be_visible()
    expect(latest(console)).not_to_contain_text("Thug 20 heals")
    latest(console).get_by_text("Why").click()
    latest(console).get_by_role("button", name="more lines").click()
    expect(latest(console)).to_contain_text("Thug 20 heals")

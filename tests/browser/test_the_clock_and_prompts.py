import contextlib
import sqlite3

from playwright.sync_api import expect

from healthweb.rules import rule_sets
from tests.browser.acts import LAPTOP, TV, apply, button, card, choose, latest
from tests.client import Campaign


def test_the_running_clock_reaches_every_open_page_once(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    console = open_page(game.url("gm"), LAPTOP)
    screens = [open_page(game.url("screen"), TV) for _ in range(2)]
    game.do("add_condition", character="Ilse", name="Dazed", until={"turns": 1})
    for tv in screens:
        expect(card(tv, "Ilse")).to_contain_text("Dazed")
    button(console, "Pass time").click()
    button(console, "Follow real time").click()
    for tv in screens:
        expect(card(tv, "Ilse")).not_to_contain_text("Dazed")
    assert [entry["action"] for entry in game.view()["log"]].count("clock") == 1


def test_after_a_week_with_the_laptop_shut_the_console_asks(own_server, open_page):
    game = Campaign(own_server)
    game.add("Ilse")
    game.hit("Ilse", 3)
    game.do("set_clock", running=True)
    own_server.stop()
    with contextlib.closing(sqlite3.connect(own_server.data / "healthweb.sqlite")) as database, database:
        database.execute("UPDATE campaigns SET anchor = anchor - 7 * 86400")
    console = open_page(own_server.start() and game.url("gm"), LAPTOP)
    expect(console.get_by_text("this computer was away for 7 days")).to_be_visible()
    button(console, "No, carry on").click()
    expect(console.get_by_text("Real time", exact=True)).to_be_visible()
    assert game.facts("Ilse")["track"] == "XXX...."


def test_a_prompt_is_written_into_the_notes_or_waved_off(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.hit("Ilse", 5)
    console = open_page(game.url("gm"), LAPTOP)
    console.get_by_label("Does it leave a scar?").fill("A white line across one palm")
    button(console, "Write it down").click()
    expect(console.locator(".panel")).to_contain_text("Scar: A white line across one palm")
    game.do("horror", character="Ilse", roll={"botch": True})
    button(console, "Wave off").click()
    expect(latest(console)).to_contain_text("Waved off")
    assert (game.view()["prompts"], game.character("Ilse")["notes"]) == ([], "Scar: A white line across one palm")


def test_an_explanation_links_to_its_rule(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.hit("Ilse", 8, "bashing")
    console = open_page(game.url("gm"), LAPTOP)
    latest(console).get_by_text("Why").click()
    with console.expect_popup() as opened:
        latest(console).get_by_role("link").last.click()
    rules = opened.value
    expect(rules.get_by_role("heading", name="A full track").first).to_be_in_viewport()
    expect(rules.get_by_text("Healthweb is unofficial")).to_be_attached()
    for one in rule_sets().values():
        expect(rules.get_by_text(f"Follows {one.game}.")).to_be_attached()


def test_the_demo_mixes_every_game(server, open_page):
    console = open_page(server.url, LAPTOP)
    button(console, "Try the demo").click()
    for rules in rule_sets().values():
        expect(card(console, rules.demo[0].name)).to_be_visible()


def test_a_short_countdown_is_in_the_games_own_rounds(server, open_page):
    game = Campaign(server, "fifth-edition")
    game.add("Odile")
    game.do("add_condition", character="Odile", name="Blessed", until={"minutes": 1})
    game.do("advance", rounds=5)
    console, tv = open_page(game.url("gm")), open_page(game.url("screen"))
    for page in (console, tv):
        expect(card(page, "Odile")).to_contain_text("Blessed · 5 rounds")
    button(console, "Pass time").click()
    choose(console, "Or until", "The next thing happens")
    expect(console.locator("dialog")).to_contain_text("Pass 5 rounds")
    apply(console)
    expect(latest(console)).to_contain_text("Time passes: 5 rounds")

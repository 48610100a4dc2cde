"""A dying character is stabilised, on three separate devices."""

import re

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, latest, pick, shows_track
from tests.client import Campaign


def test_a_dying_character_is_stabilised(server, open_page):
    game = Campaign(server, "house-games")
    game.add("Tobias")
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play"), PHONE)
    button(phone, "Tobias").click()
    pick(console, "Tobias")

    def do(group, action, field, label, said):
        begin(console, group, action)
        choose(console, field, label)
        apply(console)
        expect(latest(console)).to_contain_text(said)

    def everyone_sees(text):
        for page in (tv, phone):
            expect(card(page, "Tobias")).to_contain_text(text)

    do("Damage", None, "Damage", "7", "is Incapacitated")
    do("Damage", None, "Damage", "2", "is dying")
    shows_track(tv, "Tobias", "XXXXXXX")
    everyone_sees("20 turns")
    game.do("advance", turns=6)
    everyone_sees("14 turns")

    do("Stabilise", None, "Wits + Medicine", "2", "is still dying")
    everyone_sees("2 of 5 successes to stabilise")
    do("Stabilise", None, "Wits + Medicine", "3", "is stabilised")
    everyone_sees("Treated")
    for page in (tv, phone):
        expect(card(page, "Tobias")).to_have_attribute("data-status", "incapacitated")
        expect(card(page, "Tobias")).not_to_contain_text("turns")

    expect(phone.locator(".ladder li")).to_have_count(7)
    expect(phone.locator(".ladder li[aria-current=true]")).to_contain_text("Incapacitated")
    for way in ("295 days, free", "146 days, free", "57 days, $100,000"):
        expect(phone.locator(".advice", has_text=way)).to_be_visible()
    do("Care", None, "Care", "Excellent", "has excellent care")
    everyone_sees("Excellent care")


def test_undo_stays_under_the_pointer_for_a_second_click(server, open_page):
    game = Campaign(server, "house-games")
    game.add("Tobias")
    game.do("damage", character="Tobias", amount=2)
    console = open_page(game.url("gm"), LAPTOP)
    top = console.locator(".top")
    expect(button(top, "Redo")).to_be_disabled()
    console.evaluate("document.fonts.ready")
    undo = top.get_by_role("button", name="Undo")
    expect(undo).to_have_accessible_name(re.compile("Tobias takes"))
    place = undo.bounding_box()
    undo.click()
    expect(button(top, "Redo")).to_be_enabled()
    assert undo.bounding_box() == place

"""A hero is overwhelmed and unmasked."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, latest, option, pick, shows_track
from tests.client import Campaign

HERO = "Captain Meridian"


def test_a_hero_is_overwhelmed_and_unmasked(server, open_page):
    game = Campaign(server, "scale")
    game.add(HERO, sheet={"scale": 3})
    game.add("Worldbreaker", npc=True, sheet={"scale": 5})
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play", game.seat(HERO)), PHONE)

    pick(console, HERO)
    choose(console, "Margin", "3")
    choose(console, "Condition", "Pinned")
    apply(console)
    for page in (tv, phone):
        shows_track(page, HERO, "X...")
    expect(card(tv, HERO)).to_contain_text("Pinned")

    button(phone, "Dice pool").click()
    choose(phone, "Dice", "7")
    choose(phone, "Conditions that apply", "Pinned")
    expect(phone.get_by_text(f"{HERO} rolls 5 dice.")).to_be_in_viewport()
    phone.keyboard.press("Escape")

    choose(console, "Attacker", "Worldbreaker")
    expect(option(console, "Attack's Scale", "5")).to_have_attribute("aria-pressed", "true")
    apply(console)
    expect(latest(console)).to_contain_text(f"{HERO} is overwhelmed.")
    expect(console.get_by_text("What does that mean?")).to_be_visible()
    expect(tv.get_by_text(f"{HERO} is overwhelmed.")).to_be_visible()

    begin(console, "Choose a fate")
    choose(console, "Fate", "Unmasked")
    apply(console)
    expect(tv.locator(".moment")).to_have_text(f"{HERO} is unmasked")
    for page in (tv, phone):
        shows_track(page, HERO, "XXXX")
    expect(phone.get_by_text("You are unmasked")).to_be_visible()

    button(phone, "Tell the story").click()
    phone.get_by_role("textbox", name="How it happened").fill("The mask tore on live television.")
    apply(phone)
    expect(tv.get_by_text("The mask tore on live television.")).to_be_visible()

"""The picked character's track and form, in a fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import PHONE, apply, begin, button, card, choose, option, pick, shows_track
from tests.client import Campaign

PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}
COUNT_INPUTS = """() => {
  window.inputs = 0;
  for (const kind of ["click", "keydown"]) addEventListener(kind, (event) => (window.inputs += event.isTrusted), true);
}"""
IS_UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => document.elementFromPoint((left + right) / 2, y) === element);
}"""


@pytest.fixture
def game(server):
    game = Campaign(server)
    game.add("Voss", npc=True, attacks=[PISTOL])
    game.add("Ilse", sheet={"armor": {"lethal": 2}})
    game.add("Wren")
    game.do("start_encounter", order=["Voss", "Ilse", "Wren"])
    return game


def inputs_for(console, game, *steps):
    """Takes the steps and applies the form. Returns how many inputs that was, and the entry that it made."""
    before = console.locator(".side .entry").count()
    console.evaluate("window.inputs = 0")
    for step in steps:
        step()
    apply(console)
    expect(console.locator(".side .entry")).to_have_count(before + 1)
    return console.evaluate("window.inputs"), str(game.view()["log"][-1])


def test_a_hit_and_a_saved_attack_take_three_inputs_and_a_condition_four(game, console):
    expect(card(console, "Wren")).to_be_visible()
    console.evaluate(COUNT_INPUTS)

    def hit():
        choose(console, "Levels", "2")
        expect(button(console, "Apply")).to_have_accessible_name("Apply: Deal 2 lethal to Wren")

    inputs, entry = inputs_for(console, game, lambda: pick(console, "Wren"), hit)
    assert inputs == 3 and "Voss" in entry
    shows_track(console, "Wren", "XX.....")

    inputs, entry = inputs_for(
        console, game, lambda: pick(console, "Ilse"), lambda: choose(console, "From Voss", "Pistol")
    )
    assert inputs == 3
    assert "Pistol" in entry and "A pool of 4 dice shows" in entry and "Soak with" in entry

    steps = (
        lambda: pick(console, "Wren"),
        lambda: begin(console, "Add a condition"),
        lambda: choose(console, "Condition", "Dazed"),
    )
    inputs, entry = inputs_for(console, game, *steps)
    assert inputs == 4 and "Wren is Dazed until their next turn ends" in entry


def test_a_tap_on_a_box_chooses_the_harm_that_reaches_it_and_the_track_previews_it(game, console):
    game.hit("Ilse", 2)
    pick(console, "Ilse")
    begin(console, "Heal")
    track = console.locator(".panel .track")
    track.locator(".box").nth(4).click()
    expect(option(console, "Levels", "3")).to_have_attribute("aria-pressed", "true")
    expect(track).to_contain_text("Hurt → Mauled")
    expect(track.locator('[data-fresh="1"]')).to_have_count(3)
    expect(button(console, "Apply")).to_have_accessible_name("Apply: Deal 3 lethal to Ilse, no soak")
    apply(console)
    shows_track(console, "Ilse", "XXXXX..")


def test_a_saved_attack_and_a_condition_by_keyboard_alone(game, console):
    expect(console.locator(".panel h2")).to_have_text("Voss")
    console.keyboard.press("ArrowDown")
    console.keyboard.press(option(console, "From Voss", "Pistol").locator("kbd").text_content())
    console.keyboard.press("Enter")
    expect(console.locator(".side .entry")).to_have_count(5)
    assert "Pistol" in str(game.view()["log"][-1])
    begin(console, "Add a condition")
    for field, label in (("Condition", "Prone"), ("Lasts", "Rounds")):
        console.keyboard.press(option(console, field, label).locator("kbd").text_content())
    console.keyboard.press("2")
    console.keyboard.press("Enter")
    expect(console.locator(".panel .conditions")).to_contain_text("Prone 2 rounds")


def test_a_counter_is_raised_and_lowered_by_a_tap_and_the_picked_go_off_stage(game, console):
    game.do("add_condition", character="Voss", name="Frightened", value=2, note="No closer")
    game.do("edit_character", character="Voss", alias="A grey suit")
    held = console.locator(".panel .conditions")
    expect(held).to_contain_text("No closer")
    expect(console.locator(".panel header")).to_contain_text("As “A grey suit”")
    for step, counter in (("Raise", "3"), ("Lower", "2"), ("Lower", "1")):
        button(held, f"{step} Frightened").click()
        expect(held.locator("output")).to_have_text(counter)
    button(console.locator(".panel"), "Off stage").click()
    expect(button(console.locator(".panel"), "Bring on")).to_be_visible()
    assert game.character("Voss")["off_stage"]


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024), PHONE])
def test_a_death_is_in_view_whenever_apply_is(game, open_page, size):
    for number in range(6):
        game.do("add_condition", character="Ilse", name=f"Trouble {number}", value=1, note="It makes the panel scroll")
    if size == PHONE:
        page = open_page(game.url("play", game.seat("Ilse")), size, has_touch=True)
        button(page, "Damage").click()
    else:
        page = open_page(game.url("gm"), size, has_touch=True)
        pick(page, "Ilse")
    page.get_by_label("Levels: Other").fill("20")
    expect(page.locator(".fatal")).to_have_text("This kills Ilse.")
    for top in (0, 100, 10_000):
        page.locator(".panel, dialog[open]").evaluate("(element, top) => element.scrollTo(0, top)", top)
        expect(button(page, "Apply")).to_be_in_viewport()
        assert page.locator(".fatal").evaluate(IS_UNCOVERED)


def test_whoever_rolls_is_shown_the_result(game, console, open_page):
    phone = open_page(game.url("play", game.seat("Ilse")), PHONE)
    button(phone, "Roll dice").click()
    begin(console, "Roll dice")
    for page in (phone, console):
        choose(page, "Dice", "5")
        apply(page)
        expect(page.locator(".result .dice i")).to_have_count(5)
        expect(page.locator(".result b")).to_have_text(re.compile(r"^(\d success(es)?|Failure|Botch)$"))
        expect(page.locator(".result b")).to_be_in_viewport()

"""Starting, running and ending a fight at the console's table, and how few inputs that takes."""

import pytest
from playwright.sync_api import expect

from healthweb.rules import rule_sets
from tests.browser.acts import LAPTOP, button, card, latest, shows_track
from tests.browser.test_the_console import COUNT_INPUTS
from tests.client import Campaign
from tests.parties import names, party

ROWS_IN_VIEW = """() => {
  const frame = document.querySelector(".rows").getBoundingClientRect();
  const inside = (part) => {
    const box = part.getBoundingClientRect();
    return box.height > 0 && box.top >= frame.top - 1 && box.bottom <= Math.min(frame.bottom, innerHeight) + 1;
  };
  return [...document.querySelectorAll(".combatant")]
    .filter((row) => inside(row) && inside(row.querySelector(".gauges")))
    .map((row) => row.offsetHeight);
}"""


@pytest.fixture
def docks(game):
    game.do("save_foe", name="Thug", initiative="1d10+20")
    game.do("save_encounter", name="The docks", foes=[{"foe": "Thug", "count": 5}])
    return game


def order(game):
    named = {character["id"]: character["name"] for character in game.view()["characters"]}
    return [named[key] for key in game.view()["encounter"]["order"]]


def shows_order(console, *cast):
    expect(console.locator('[data-group="fight"] .name')).to_have_text(list(cast))


def test_three_inputs_reach_round_1_of_a_prepared_fight_and_two_clear_five_foes(docks, open_page):
    console, inputs = open_page("about:blank", LAPTOP), []
    console.expose_function("counted", inputs.append)
    console.add_init_script(COUNT_INPUTS)
    console.goto(docks.url("gm"))
    button(console, "Start a fight").click()
    console.locator("dialog").get_by_role("button", name="The docks").click()
    expect(button(console, "Begin round 1")).to_contain_text("rolling for 2 more")
    button(console, "Begin round 1").click()
    expect(console.locator(".round")).to_have_text("Round 1")
    encounter = docks.view()["encounter"]
    numbers = [encounter["initiative"][key] for key in encounter["order"]]
    assert (len(inputs), len(numbers), numbers) == (3, 7, sorted(numbers, reverse=True))
    shows_order(console, *order(docks))
    expect(button(console, "Next turn")).to_contain_text("Thug 2")

    docks.hit("Thug 4", 9)
    docks.hit("Thug 5", 9)
    button(console, "End encounter").click()
    button(console, "End and clear the foes").click()
    expect(console.get_by_text("Off stage: 3")).to_be_visible()
    expect(console.locator(".combatant:visible .name")).to_have_text(["Ilse", "Wren"])
    assert (len(inputs), docks.view()["encounter"]) == (5, None)


def test_a_prepared_fight_from_start_to_clearing_by_keyboard_alone(docks, console):
    def press(*keys):
        for key in keys:
            console.keyboard.press(key)

    thugs = [f"Thug {number}" for number in range(1, 6)]
    expect(card(console, "Ilse")).to_have_attribute("aria-pressed", "true")
    press("n", "Enter")
    shows_order(console, *thugs, "Ilse", "Wren")
    press("Shift+I", "9", "9", "Enter")
    shows_order(console, "Ilse", *thugs, "Wren")
    press("n")
    expect(card(console, "Ilse")).to_have_attribute("aria-current", "true")
    press("ArrowDown", "l", "9", "Enter")
    expect(card(console, "Thug 1")).to_have_attribute("data-status", "dead")
    press("n")
    expect(card(console, "Thug 2")).to_have_attribute("aria-current", "true")
    press("Alt+ArrowUp")
    shows_order(console, "Thug 1", "Ilse", *thugs[1:], "Wren")
    press("ArrowUp", "Shift+F")
    expect(console.locator('[data-group="apart"] .name')).to_have_text(["Wren"])
    press("Shift+R")
    shows_order(console, *thugs[1:], "Ilse", "Thug 1")
    press("Shift+E", "Enter")
    expect(console.get_by_text("Off stage: 4")).to_be_visible()
    assert [character["name"] for character in docks.view(key=None)["characters"]] == ["Ilse", "Wren"]


@pytest.mark.parametrize("system", rule_sets())
def test_sixteen_combatants_are_in_view_with_their_tracks_and_twelve_on_a_touch_screen(server, open_page, system):
    game = party(server, names(16), system)
    for touch, sizes, fewest, lowest in ((False, [LAPTOP], 16, 36), (True, [LAPTOP, (1024, 768), (768, 1024)], 12, 44)):
        console = open_page(game.url("gm"), LAPTOP, has_touch=touch)
        expect(console.locator(".combatant")).to_have_count(16)
        for width, height in sizes:
            console.set_viewport_size({"width": width, "height": height})
            heights = console.evaluate(ROWS_IN_VIEW)
            assert len(heights) >= fewest and min(heights) >= lowest, (width, heights)


def test_the_table_follows_the_turn_and_reminds_of_its_bearers_conditions(server, open_page):
    game = Campaign(server)
    game.add("Thug", count=24)
    game.do("start_encounter", order=[f"Thug {number}" for number in range(1, 25)])
    game.do("add_condition", character="Thug 24", name="Burning", value=2, note="3 fire each turn")
    console = open_page(game.url("gm"), LAPTOP)
    expect(card(console, "Thug 1")).to_be_in_viewport()
    expect(card(console, "Thug 24")).not_to_be_in_viewport()
    for _ in range(23):
        game.do("next_turn")
    expect(card(console, "Thug 24")).to_be_in_viewport(ratio=0.9)
    expect(console.locator(".reminders")).to_contain_text("3 fire each turn")
    expect(console.locator(".side .entry").nth(1)).to_contain_text("Burning")
    button(console, "Next turn").click()
    expect(card(console, "Thug 1")).to_be_in_viewport(ratio=0.9)
    expect(console.locator(".reminders")).to_have_count(0)


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_row_is_dragged_by_mouse_or_finger_and_keeps_whoever_joined_meanwhile(game, open_page):
    game.add("Tobias")
    game.do("start_encounter", order=["Ilse", "Wren", "Tobias"])
    console = open_page(game.url("gm"), LAPTOP, has_touch=True)
    console.mouse.move(*centre(card(console, "Ilse")))
    console.mouse.down()
    console.mouse.move(*centre(card(console, "Tobias")), steps=4)
    game.add("Ravi", joins=True)
    shows_order(console, "Ilse", "Wren", "Tobias", "Ravi")
    console.mouse.up()
    shows_order(console, "Wren", "Tobias", "Ilse", "Ravi")

    finger = console.context.new_cdp_session(console)
    for kind, name in (("touchStart", "Ravi"), ("touchMove", "Tobias"), ("touchMove", "Wren")):
        x, y = centre(card(console, name).locator(".face"))
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    shows_order(console, "Ravi", "Wren", "Tobias", "Ilse")


def test_initiative_is_typed_or_rolled_in_a_row_and_anyone_is_put_in_or_out(game, console):
    game.add("Thug", npc=True, initiative="1d1+40")
    game.do("start_encounter", characters=["Ilse", "Wren"])
    box = console.get_by_label("Initiative: Wren")
    box.fill("high")
    box.press("Enter")
    expect(console.get_by_text("Initiative is a whole number")).to_be_visible()
    box.fill("30")
    button(console, "Roll for Ilse").click()
    expect(box).to_have_attribute("placeholder", "30")
    expect(button(console, "Roll for Ilse")).to_be_hidden()
    button(console, "Into the fight: Thug").click()
    shows_order(console, "Thug", "Wren", "Ilse")
    box.click()
    button(console, "Out of the fight: Wren").click()
    shows_order(console, "Thug", "Ilse")


def test_an_entry_is_one_line_with_its_credit_and_its_reasons_a_tap_away(game, console, sit):
    game.hit("Ilse", 2, "bashing")
    game.hit("Ilse", 3, by="Wren", cause="Shotgun")
    shows_track(console, "Ilse", "XXX//..")
    expect(latest(console).locator(".credit")).to_have_text("by Wren: Shotgun")
    reason = latest(console).get_by_text("push the bashing down")
    expect(reason).to_be_hidden()
    latest(console).get_by_text("Why").click()
    expect(reason).to_be_visible()
    expect(sit("Ilse").locator(".credit")).to_have_text("by Wren: Shotgun")

"""What the game master or a player needs is not cut short, crowded out, or left on another tab."""

from playwright.sync_api import expect

from tests.browser.acts import button, card, choose, latest

IS_WHOLE = """(shown) => shown.scrollWidth <= shown.clientWidth
  && shown.getBoundingClientRect().right <= shown.parentElement.getBoundingClientRect().right + 1"""


def test_an_alias_and_a_conditions_end_are_shown_whole(game, console, sit):
    game.add("Voss", npc=True, alias="A tall man in a grey suit")
    game.add("Bartholomew the Unready")
    game.hit("Voss", 4)
    game.do("start_encounter", order=["Voss", "Wren", "Ilse", "Bartholomew the Unready"])
    game.do("add_condition", character="Wren", name="Frightened", until={"turn_start": "Bartholomew the Unready"})
    assert card(console, "Voss").locator(".alias").evaluate(IS_WHOLE)
    for page in (console, sit("Ilse")):
        chip = card(page, "Wren").locator(".chip")
        expect(chip).to_contain_text("Bartholomew")
        assert chip.evaluate(IS_WHOLE)


def test_the_table_tab_counts_a_request_that_comes_while_another_is_open(game, console, sit):
    game.hit("Wren", 2)
    ilse = sit("Ilse")
    button(console, "Prepare").click()
    button(ilse, "Act on Wren").click()
    choose(ilse, "Ask to", "Heal")
    choose(ilse, "Levels", "1")
    button(ilse, "Apply").click()
    expect(button(console, "Table")).to_have_accessible_description("1 to answer")
    button(console, "Table").click()
    expect(console.locator(".sections .chip")).to_have_count(0)
    button(console, "Allow").click()
    expect(latest(console).locator(".credit")).to_have_text("by Ilse")


def test_a_chosen_length_of_time_has_the_dialog_for_its_preview(console):
    button(console, "Pass time").click()
    expect(button(console, "End the scene")).to_be_visible()
    choose(console, "For", "1 day")
    expect(button(console, "End the scene")).to_have_count(0)
    expect(console.locator("dialog .preview")).to_contain_text("Time passes: 1 day")

"""A downtime scene is offered only where it would do something."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button, card


def test_it_comes_with_the_first_character_who_heals_by_it(game, open_page):
    game.add("Moss", system="cairn")
    console = open_page(game.url("gm"), LAPTOP)
    expect(card(console, "Moss")).to_be_visible()
    button(console, "Pass time").click()
    expect(button(console, "End the scene")).to_be_visible()
    expect(button(console, "Downtime scene")).to_have_count(0)

    game.add("Comet", system="scale")
    game.do("edit_character", character="Comet", sheet={"wounds": 2})
    button(console, "Downtime scene").click()
    expect(card(console, "Comet")).to_contain_text("1 Wound")

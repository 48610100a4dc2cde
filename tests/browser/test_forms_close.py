from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, begin, button, choose, pick, plays
from tests.client import Campaign


def test_a_form_whose_action_is_no_longer_on_offer_closes_and_says_why(server, open_page):
    game = Campaign(server, "masquerade")
    game.add("Lucasta", sheet={"blood": 6, "lethal": 2})
    game.add("Marius")
    phone, console = open_page(game.url("play", game.seat("Lucasta")), PHONE), open_page(game.url("gm"), LAPTOP)
    plays(phone, "Lucasta")
    button(phone, "Blood").click()
    choose(phone, "How", "Feed")
    choose(phone, "Blood gained", "4")
    begin(console, "Remove marks")
    choose(console, "Levels", "2")

    game.do("feed", character="Lucasta", amount=4)
    pick(console, "Marius")
    for page, label in ((phone, "Feed"), (console, "Remove marks")):
        expect(page.locator(".closed")).to_contain_text(f"“{label}” is closed.")
        expect(button(page, "Apply")).to_have_count(0)

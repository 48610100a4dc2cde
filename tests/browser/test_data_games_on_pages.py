"""Games that are data, on the start page, the cards and the page of rules."""

from playwright.sync_api import expect

from healthweb.data_games.shipped import shipped
from healthweb.rules import rule_sets
from healthweb.ui.present.sheets import on_for_foes
from tests.awkward_game import data_party
from tests.browser.acts import LAPTOP, PHONE, TV, apply, button, card, latest
from tests.client import Campaign

OUTSIDE_ITS_CARD = """[...document.querySelectorAll(".card :is(.gauge, .gauge > *, .level-line)")].filter((part) => {
  const [inner, outer] = [part, part.closest(".card")].map((element) => element.getBoundingClientRect());
  return inner.right > outer.right || inner.bottom > outer.bottom;
}).map((part) => part.outerHTML)"""


def test_a_game_shipped_as_data_is_one_step_away_and_is_played(server, open_page):
    page, chosen = open_page(server.url, LAPTOP), next(iter(shipped().values()))
    expect(page.locator(".game:visible")).to_have_count(5)
    page.get_by_text("More games").click()
    expect(page.get_by_role("link", name="Your own game")).to_have_attribute("href", "/build")
    page.locator(".game").filter(has_text=chosen.blurb).click()
    page.get_by_label("Name", exact=True).fill("Ilse")
    expect(button(page, chosen.label)).to_have_attribute("aria-pressed", "true")
    button(page.locator("dialog"), "Add").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("2")
    apply(page)
    expect(latest(page)).to_contain_text("Ilse takes 2")


def test_an_awkward_game_fits_its_cards_and_a_player_is_led_to_its_rules(server, open_page):
    game = data_party(server, "salt", ["Ilse", "Wren"])
    page = open_page(game.url("screen"), TV)
    marks = card(page, "Ilse").locator(".gauge").first.locator(".box:not([data-mark='.'])")
    expect(marks).to_have_count(4)
    assert len(set(marks.evaluate_all("boxes => boxes.map(box => getComputedStyle(box, '::after').maskImage)"))) == 4
    assert page.evaluate(OUTSIDE_ITS_CARD) == []
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.goto(game.url("play", game.seat("Ilse")))
    expect(page.locator(".mine .gauge")).to_have_count(8)
    assert page.evaluate(OUTSIDE_ITS_CARD) == []
    address = page.locator("a.rule").first.get_attribute("href")
    page.goto(server.url + address)
    expect(page.locator(f"h3#{address.partition('#')[2]}")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Salt <i>and</i> Iron")).to_be_attached()


def test_a_switch_for_foes_follows_the_side_and_can_be_unticked(server, open_page):
    rules = next(rules for rules in rule_sets().values() if on_for_foes(rules))
    column, game = on_for_foes(rules)[0], Campaign(server, rules.name)
    console = open_page(game.url("gm"), LAPTOP)
    switch = console.get_by_role("checkbox", name=column.label)
    console.get_by_label("Name", exact=True).fill("Ogre")
    expect(switch).not_to_be_checked()
    console.get_by_role("radio", name="A foe").check()
    expect(switch).to_be_checked()
    switch.uncheck()
    button(console.locator("dialog"), "Add").click()
    expect(card(console, "Ogre")).to_be_visible()
    assert game.character("Ogre")["sheet"][column.name] is False

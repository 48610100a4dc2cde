"""Forms and bars fit the screens that they are most used on."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, button, option, pick
from tests.client import Campaign

IS_ABOVE_THE_PREVIEW = """(last) =>
  last.getBoundingClientRect().bottom <= document.querySelector(".panel .go-bar").getBoundingClientRect().top"""


@pytest.mark.parametrize(
    ("system", "field", "label"), [("fifth-edition", "Saved for half", "Yes"), ("kleptonomicon", "Amount", "10")]
)
def test_a_hits_form_shows_whole_on_a_laptop_in_a_fight(server, open_page, system, field, label):
    game = Campaign(server, system)
    game.add("Thorgrim", sheet={"resistances": ["poison" if system == "fifth-edition" else "fire"]})
    game.add("Wight", npc=True)
    if system == "fifth-edition":
        game.do("concentrate", character="Thorgrim", name="Bless")
    game.do("start_encounter", order=["Wight", "Thorgrim"])
    console = open_page(game.url("gm"), LAPTOP)
    pick(console, "Thorgrim")
    console.evaluate("document.fonts.ready")
    assert option(console, field, label).evaluate(IS_ABOVE_THE_PREVIEW)


@pytest.mark.parametrize(
    ("system", "hit", "field", "label"),
    [
        ("fifth-edition", {"action": "damage", "amount": 10}, "Critical hit", "Yes"),
        ("scale", {"action": "attack", "scale": 1, "margin": 3}, "Lasts", "Days"),
    ],
)
def test_so_does_that_of_someone_already_hit(server, open_page, system, hit, field, label):
    game = Campaign(server, system)
    game.add("Thorgrim")
    game.add("Wight", npc=True)
    game.do("start_encounter", order=["Wight", "Thorgrim"])
    game.do("add_condition", character="Thorgrim", name="Cursed")
    game.call("POST", "/commands", json={"character": "Thorgrim", **hit}).raise_for_status()
    console = open_page(game.url("gm"), LAPTOP)
    pick(console, "Thorgrim")
    expect(option(console, field, label)).to_be_visible()
    console.evaluate("document.fonts.ready")
    assert console.locator(".panel").evaluate("(panel) => panel.scrollHeight - panel.clientHeight") == 0


def test_a_notice_rests_on_the_dock_however_tall_that_is(server, open_page):
    game = Campaign(server, "masquerade")
    game.add("Lucita")
    phone = open_page(game.url("play", game.seat("Lucita")), PHONE)
    button(phone, "Call the game master").click()
    phone.get_by_label("Your message").fill("In the crypt")
    button(phone, "Send").click()
    expect(phone.locator(".phone > .notices")).to_have_text("Your request is sent.")
    expect(button(phone, "Challenge")).to_be_visible()
    assert phone.evaluate("""() => document.querySelector(".phone > .notices").getBoundingClientRect().bottom
      <= document.querySelector(".dock").getBoundingClientRect().top""")


@pytest.mark.parametrize("size", [PHONE, (320, 640)])
def test_long_labels_under_the_thumb_do_not_widen_the_phones_page(server, open_page, size):
    game = Campaign(server, "fifth-edition")
    game.add("Thorgrim")
    game.do("concentrate", character="Thorgrim", name="Bless")
    phone = open_page(game.url("play", game.seat("Thorgrim")), size)
    expect(button(phone, "More")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_typing_in_the_dock_leaves_the_phones_page_where_it_was(game, open_page):
    game.do("start_encounter", characters=[shown["id"] for shown in game.view()["characters"]])
    phone = open_page(game.url("play", game.seat("Ilse")), (360, 560))
    box = phone.locator(".dock input")
    box.focus()
    phone.keyboard.type("12")
    expect(box).to_have_value("12")
    assert phone.evaluate("[scrollY, document.documentElement.scrollHeight > innerHeight]") == [0, True]


@pytest.mark.parametrize("width", [768, 1024, 1280, 1366, 1600])
def test_the_top_bar_holds_a_date_a_name_and_every_button_for_staff(server, open_page, width):
    game = Campaign(server, "masquerade", name="The Long Night")
    game.add("Lucita")
    game.do("set_table", privacy="private")
    game.do("set_calendar", date="1999-09-22")
    key = game.call("POST", "/staff", json={"name": "Marta"}).json()["staff_key"]
    console = open_page(game.url("gm", key), (width, 768))
    expect(console.locator(".top .now")).to_contain_text("September")
    console.evaluate("document.fonts.ready")
    expect(console.locator(".top .lead")).to_be_in_viewport(ratio=1)
    assert console.locator(".top h1").evaluate("(name) => name.scrollWidth <= name.clientWidth")

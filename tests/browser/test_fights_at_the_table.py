"""A fight, on the shared screen, the phones and the overlay."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, button, card, plays, shows_track
from tests.browser.test_every_page import OVERFLOWING, SCROLLS_SIDEWAYS, SMALL_TARGETS
from tests.parties import fight, names, party

NOTE_VIBRATIONS = "() => { window.vibrations = []; navigator.vibrate = (pattern) => vibrations.push(pattern); }"
SMALL_TEXT = """() => {
  const small = [], walker = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const holder = node.parentElement, size = parseFloat(getComputedStyle(holder).fontSize);
    if (size < 26 && holder.checkVisibility() && !holder.closest(".theme, .face")) small.push([node.data, size]);
  }
  return small;
}"""
# React tells its developer tools of each commit. What it rendered is a new fiber, with the lowest flag set.
COUNT_RENDERS = """
let before = new Set();
window.rendered = 0;
window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject: () => 1, onCommitFiberRoot(_, root) {
  const now = new Set();
  const visit = (fiber) => { for (; fiber; fiber = fiber.sibling) { now.add(fiber); visit(fiber.child); } };
  visit(root.current);
  for (const fiber of now) if (!before.has(fiber) && fiber.flags & 1) rendered += 1;
  before = now;
} };
"""


def faults_of(page):
    found = Axe().run(page).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")]


def laid_out(tv, size):
    tv.set_viewport_size({"width": size[0], "height": size[1]})
    tv.evaluate("document.fonts.ready.then(hw.layOut)")
    return tv


def test_two_phones_give_their_initiative_and_end_their_turns(game, open_page):
    game.add("Thug", npc=True, side="foe", visibility="vague", initiative="1d1+49")
    game.do("add_condition", character="Ilse", name="Burning", value=2, note="3 fire each turn")
    ilse, wren = (open_page(game.url("play", game.seat(name)), PHONE) for name in ("Ilse", "Wren"))
    tv = open_page(game.url("screen"), TV)
    plays(ilse, "Ilse")
    ilse.evaluate(NOTE_VIBRATIONS)
    game.do("start_encounter", characters=["Ilse", "Wren", "Thug"])
    expect(tv.locator(".now")).to_have_text("Roll for initiative Waiting for Ilse and Wren")

    button(ilse, "Roll for me 1d10").click()
    expect(tv.locator(".now")).to_have_text("Roll for initiative Waiting for Wren")
    rolled = game.view()["encounter"]["initiative"][game.character("Ilse")["id"]]
    expect(ilse.locator(".whose")).to_contain_text(f"You have {rolled}")
    expect(card(wren, "Ilse").locator(".number")).to_have_text(f"Initiative {rolled}")

    wren.get_by_label("I threw").fill("lots")
    button(wren, "Send").click()
    expect(wren.locator(".notices")).to_contain_text("Type the whole number")
    wren.get_by_label("I threw").fill("6")
    button(wren, "Send").click()
    wren.get_by_label("Change it to").fill("60")
    wren.keyboard.press("Enter")
    expect(wren.locator(".whose")).to_contain_text("You have 60")

    game.do("next_turn")
    expect(tv.locator(".now")).to_have_text("Wren then Thug then Ilse")
    expect(card(ilse, "Thug").locator(".number")).to_have_count(0)
    expect(ilse.locator(".lead button")).to_have_count(0)
    button(wren, "End turn").dblclick()
    expect(ilse.get_by_role("status").filter(has_text="Thug's turn You are next")).to_be_visible()
    expect(ilse.locator(".reminders")).to_have_text("")

    game.do("next_turn")
    expect(ilse.get_by_role("status").filter(has_text="Your turn")).to_be_in_viewport()
    expect(ilse.get_by_label("Reminders")).to_have_text("Burning 2: 3 fire each turn")
    assert ilse.evaluate("vibrations") == [80, 80, [200, 100, 200]]
    button(ilse, "End turn").click()
    expect(wren.locator(".whose")).to_have_text("Your turn")
    expect(tv.locator(".clock")).to_contain_text("Round 2")
    expect(tv.locator(".latest p").last).to_have_text("An encounter begins.")


def test_a_player_off_stage_keeps_their_character_and_is_told(game, sit):
    phone = sit("Ilse")
    game.do("edit_character", character="Ilse", off_stage=True)
    expect(phone.get_by_text("You are off stage")).to_be_visible()
    expect(phone.get_by_text("You are hidden")).to_have_count(0)
    shows_track(phone, "Ilse", ".......")


def test_the_screen_is_dark_until_light_is_chosen_and_shows_its_qr_code_while_a_seat_is_free(game, open_page):
    tv = open_page(game.url("screen"), TV, color_scheme="light")
    game.seat("Ilse")
    expect(tv.locator(".qr")).to_be_visible()
    expect(tv.locator("html")).to_have_attribute("data-theme", "dark")
    game.seat("Wren")
    expect(tv.locator(".qr")).to_have_count(0)
    expect(tv.locator(".join")).to_contain_text(game.code)
    game.do("release_seat", character="Wren")
    expect(tv.locator(".qr")).to_be_visible()
    button(tv, "Switch between dark and light").click()
    tv.reload()
    expect(tv.locator("html")).to_have_attribute("data-theme", "light")


def test_foes_are_apart_and_a_vague_one_shows_a_bar_of_its_word(game, open_page):
    thug = game.add("Thug 1", npc=True, side="foe", visibility="vague")
    tv, overlay = (open_page(game.url(page), TV) for page in ("screen", "overlay"))
    row = tv.get_by_label("Foes").locator(".card")
    filled = "steps => steps.filter(step => getComputedStyle(step).backgroundColor === 'rgb(255, 122, 112)').length"
    for amount, word, steps in ((1, "Hurt", 1), (1, "Hurt", 1), (3, "Badly hurt", 2)):
        game.hit(thug, amount)
        expect(row).to_have_text(f"1Thug 1{word}")
        assert row.locator(".steps i").evaluate_all(filled) == steps
    expect(overlay.locator(".name")).to_have_text(["Ilse", "Wren"])
    game.hit(thug, 20)
    expect(row).to_have_count(0)
    expect(tv.locator(f'.fallen [data-character="{thug}"]')).to_have_text("Thug 1")


@pytest.mark.parametrize(("many", "foes"), [(8, 0), (8, 4), (14, 6)])
def test_with_up_to_eight_cards_no_text_is_under_26_pixels(server, open_page, many, foes):
    tv = open_page(fight(server, many, foes=foes).url("screen"), TV)
    expect(tv.locator(".large .card")).to_have_count(many - foes)
    assert laid_out(tv, TV).evaluate(SMALL_TEXT) == []
    assert tv.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize(("many", "foes"), [(1, 1), (16, 7), (24, 20), (60, 30)])
def test_a_fight_never_scrolls_and_the_overlay_keeps_to_a_fifth(server, open_page, many, foes):
    game = fight(server, many + 1, foes=foes)
    tv, overlay = (open_page(game.url(page), TV) for page in ("screen", "overlay"))
    expect(tv.locator("[data-character]")).to_have_count(many + 1)
    expect(overlay.locator("[data-character]")).to_have_count(many + 1 - foes)
    for size in (TV, LAPTOP, (1920, 400), (768, 1024)):
        assert (size, laid_out(tv, size).evaluate(OVERFLOWING)) == (size, [])
        assert laid_out(overlay, size).evaluate(OVERFLOWING) == []
        assert overlay.locator("main").bounding_box()["height"] <= size[1] / 5 + 0.1


def test_a_fight_is_accessible_on_the_screen_and_a_narrow_phone(server, open_page):
    game = fight(server, 10, foes=6)
    tv = open_page(game.url("screen"), TV, reduced_motion="reduce")
    phone = open_page(game.url("play", game.seat(names(1)[0])), (320, 640), color_scheme="light")
    expect(button(phone, "End turn")).to_be_in_viewport()
    expect(tv.locator(".fallen")).to_be_visible()
    assert faults_of(tv) + faults_of(phone) == []
    game.do("end_encounter")
    game.do("start_encounter", characters=names(2))
    expect(button(phone, "Send")).to_be_in_viewport()
    assert faults_of(phone) + phone.evaluate(SMALL_TARGETS) == []
    assert not phone.evaluate(SCROLLS_SIDEWAYS)


def test_a_hit_renders_no_more_among_a_hundred_than_among_a_few(server, open_page):
    counts = []
    for extras in (25, 99):
        game = party(server, ["Ilse"], "masquerade")
        game.add("Wren", system="mage")
        game.add("Extra", count=extras)
        tv = open_page("about:blank", TV)
        tv.add_init_script(COUNT_RENDERS)
        tv.goto(game.url("screen"))
        shows_track(tv, "Wren", ".......")
        tv.evaluate("rendered = 0")
        game.hit("Wren")
        shows_track(tv, "Wren", "X......")
        counts.append(tv.evaluate("rendered"))
    assert 0 < counts[1] < counts[0] + 10

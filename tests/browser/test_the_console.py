"""How little it takes to run a fight."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, TV, apply, button, card, choose, latest, option, pick, shows_track
from tests.client import Campaign
from tests.parties import names, party

COUNT_INPUTS = """
for (const kind of ["click", "keydown"]) addEventListener(kind, (event) => {
  const typing = kind === "keydown" && event.target.matches("input") && event.key.length === 1;
  if (event.isTrusted && !typing) window.counted(kind);
}, true);
"""


def test_five_clicks_to_a_first_hit_on_the_screen_and_three_inputs_to_the_next(server, open_page):
    console, inputs = open_page("about:blank", LAPTOP), []
    console.expose_function("counted", inputs.append)
    console.add_init_script(COUNT_INPUTS)
    console.goto(server.url)
    expect(console.get_by_label("Name it")).to_be_focused()
    console.keyboard.type("The Drowned Library")
    console.get_by_role("button", name="Mage: the Ascension").click()
    expect(console.get_by_label("Name", exact=True)).to_be_focused()
    console.keyboard.type("Ilse")
    button(console.locator("dialog"), "Add").click()
    choose(console, "Levels", "2")
    apply(console)
    with console.expect_popup() as opened:
        console.get_by_role("link", name="Screen").click()
    shows_track(opened.value, "Ilse", "XX.....")
    expect(opened.value.get_by_role("heading", name="The Drowned Library")).to_be_visible()
    assert inputs == ["click"] * 5

    pick(console, "Ilse")
    console.keyboard.press("1")
    console.keyboard.press("Enter")
    shows_track(opened.value, "Ilse", "XXX....")
    assert inputs[5:] == ["click", "keydown", "keydown"]


def tab_to(page, name):
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate("(document.activeElement.ariaLabel ?? document.activeElement.innerText).trim()") == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_whole_fight_with_no_mouse(server, open_page):
    game = Campaign(server)
    console = open_page(game.url("gm"), LAPTOP)
    dialog, keys = console.locator("dialog"), console.keyboard

    def press(*pressed):
        for key in pressed:
            keys.press(key)

    for name in ("Ilse", "Thug"):
        expect(console.get_by_label("Name", exact=True)).to_be_focused()
        keys.type(f"{name}\n")
        expect(console.locator(".panel h2")).to_have_text(name)
        press("+" if name == "Ilse" else "n")
    expect(button(console, "Roll initiative")).to_be_focused()
    tab_to(console, "Start in this order")
    press("Enter")
    expect(dialog).to_have_count(0)

    press("b", "5", "r", "2", "Enter", "n", "ArrowUp", "l", "3", "Enter")
    shows_track(console, "Thug", "///....")
    shows_track(console, "Ilse", "XXX....")
    expect(card(console, "Thug")).to_have_attribute("aria-current", "true")

    press("x", "1", "2")
    expect(console.locator(".fatal")).to_have_text("This kills Thug.")
    press("Enter", "z")
    expect(latest(console)).to_contain_text("Undone")
    press("y")
    expect(card(console, "Thug")).to_have_attribute("data-status", "dead")

    press("ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight", "1", "Enter")
    expect(latest(console)).to_contain_text("Ilse is stabilised")
    press("Shift+O")
    expect(dialog).to_be_visible()
    press("Escape")
    expect(dialog).to_have_count(0)
    tab_to(console, "End encounter")
    press("Enter")
    expect(latest(console)).to_contain_text("The encounter ends")
    press("t")
    expect(dialog).to_be_visible()
    press("h", "Enter")
    shows_track(console, "Ilse", ".......")

    press("?")
    expect(dialog).to_contain_text("Next turn")
    press("Escape")
    expect(dialog).to_have_count(0)


def test_a_preview_shows_the_track_and_the_reasons_and_changes_nothing(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.hit("Ilse", 2, "bashing")
    console, revision = open_page(game.url("gm"), LAPTOP), game.view()["revision"]
    choose(console, "Levels", "3")
    preview = console.get_by_role("status", name="What this would do")
    expect(preview).to_contain_text("Hurt → Mauled")
    expect(preview).to_contain_text("push the bashing down")
    expect(preview.locator('[data-fresh="1"]')).to_have_count(3)
    assert game.view()["revision"] == revision

    game.hit("Ilse", 5)
    expect(preview).to_contain_text("This kills Ilse.")


def test_several_targets_each_soak_for_themselves_in_one_entry(server, open_page):
    game = Campaign(server)
    game.add("Thug", npc=True, count=3)
    console = open_page(game.url("gm"), LAPTOP)
    card(console, "Thug 3").click(modifiers=["Shift"])
    choose(console, "Kind", "Bashing")
    choose(console, "Levels", "3")
    choose(console, "Soak, Thug 3", "2")
    apply(console)
    shows_track(console, "Thug 3", "/......")
    assert [one["facts"]["track"] for one in game.view()["characters"]] == ["///....", ".......", "/......"]
    expect(option(console, "Kind", "Bashing")).to_have_attribute("aria-pressed", "true")
    latest(console).get_by_role("button", name="Undo").click()
    shows_track(console, "Thug 1", ".......")
    shows_track(console, "Thug 3", ".......")


def test_hiding_and_revealing_reach_the_screen(server, open_page):
    game = Campaign(server)
    game.add("Lurker", npc=True)
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    expect(card(tv, "Lurker")).to_be_visible()
    button(console, "Hide").click()
    expect(tv.get_by_text("Nobody is here yet")).to_be_visible()
    assert "Lurker" not in tv.content()
    button(console, "Reveal").click()
    expect(card(tv, "Lurker")).to_contain_text("Unhurt")


def test_passing_time_says_first_who_would_die(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.hit("Ilse", 6)
    console = open_page(game.url("gm"), LAPTOP)
    expect(console.locator(".coming")).to_contain_text("Ilse worsens in 24 hours")
    button(console, "Pass time").click()
    choose(console, "For", "1 week")
    expect(console.locator("dialog")).to_contain_text("This kills Ilse.")
    choose(console, "Or until", "The next thing happens")
    apply(console)
    expect(console.locator(".coming")).to_contain_text("Ilse dies in 24 hours")


def test_a_long_roster_is_searched_and_filtered(server, open_page):
    game = party(server, names(30), "masquerade")
    asleep = [one for one in game.view()["characters"] if one["facts"]["status"] == "torpor"]
    console = open_page(game.url("gm"), LAPTOP)
    rows = console.locator("[data-character]")
    expect(rows).to_have_count(30)
    console.get_by_text("Filter", exact=True).click()
    console.get_by_role("button", name="In torpor").click()
    expect(rows).to_have_count(len(asleep))
    console.get_by_label("Find by name").fill(asleep[-1]["name"].upper())
    expect(rows).to_have_count(1)


def test_the_log_goes_back_to_its_beginning(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.add("Wren")
    game.hit("Wren", 1, "aggravated")
    for _ in range(35):
        game.do("horror", character="Ilse", roll={"successes": 1})
    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Earlier entries").click()
    console.locator("dialog").get_by_role("button", name="Undo: Wren takes 1 aggravated").click()
    shows_track(console, "Wren", ".......")


def test_dusk_comes_to_everyone_as_one_entry(server, open_page):
    game = Campaign(server, "masquerade")
    game.add("Vampire", count=30, sheet={"blood": 1})
    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Pass time").click()
    choose(console, "Or until", "Dusk")
    apply(console)
    console.get_by_text("Filter", exact=True).click()
    expect(button(console, "Out of Blood 30")).to_be_visible()
    assert [entry["action"] for entry in game.view()["log"]] == ["add_character", "advance"]


def test_undoing_a_roll_withdraws_the_question_that_it_raised(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.do("horror", character="Ilse", roll={"botch": True})
    console = open_page(game.url("gm"), LAPTOP)
    latest(console).get_by_role("button", name="Undo").click()
    expect(latest(console)).to_contain_text("Undone")
    expect(console.locator(".prompt")).to_have_count(0)

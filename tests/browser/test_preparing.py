from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button
from tests.client import Campaign

PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}
COUNT_INPUTS = """() => {
  window.inputs = 0;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => window.inputs++, true);
}"""


def save(console):
    button(console.locator("dialog"), "Save").click()
    expect(console.locator("dialog")).to_have_count(0)


def names(game):
    return [character["name"] for character in game.view()["characters"]]


def test_a_fight_is_prepared_from_nothing_and_four_more_foes_take_four_inputs(game, console):
    button(console, "Prepare").click()
    button(console, "Make your first foe").click()
    expect(console.get_by_label("Name", exact=True)).to_be_focused()
    console.keyboard.type("Enforcer")
    console.get_by_label("Initiative").fill("1d10+5")
    button(console, "Add an attack").click()
    expect(console.get_by_label("What the attack is called")).to_be_focused()
    console.keyboard.type("Pistol")
    console.get_by_label("Levels").fill("2d")
    console.keyboard.press("Enter")
    expect(console.locator(".notices")).to_contain_text("must be dice written like 2d6+3")
    console.get_by_label("Levels").fill("pool 4")
    save(console)
    assert game.view()["foes"][0]["attacks"] == [PISTOL]

    game.add("Voss", npc=True, off_stage=True)
    button(console, "Prepare an encounter").click()
    console.locator("dialog").get_by_label("Name").first.fill("The loading dock")
    button(console.locator("dialog"), "Enforcer").click()
    button(console, "One more").click()
    expect(console.get_by_label("How many")).to_have_value("2")
    button(console.locator("dialog"), "Hidden").click()
    button(console.locator("dialog"), "Enforcer").click()
    button(console.locator("dialog"), "Voss").click()
    expect(console.locator(".groups")).to_contain_text("3 foes and 1 character")
    save(console)
    button(console, "Start The loading dock").click()
    expect(button(console, "Table")).to_have_attribute("aria-pressed", "true")
    assert [game.character(f"Enforcer {number}")["visibility"] for number in (1, 2, 3)] == ["hidden", "hidden", "vague"]
    assert len(game.view()["encounter"]["order"]) == 6

    game.do("next_turn")
    console.evaluate(COUNT_INPUTS)
    button(console, "Add a character").click()
    console.get_by_role("radio", name="Enforcer").click()
    console.get_by_role("radio", name="4", exact=True).click()
    button(console, "Add from the library").click()
    expect(console.locator("dialog")).to_have_count(0)
    assert console.evaluate("inputs") == 4
    assert names(game)[-4:] == [f"Enforcer {number}" for number in (4, 5, 6, 7)]
    assert len(game.view()["encounter"]["order"]) == 10


def test_the_library_is_searched_copied_undone_and_taken_to_another_campaign(server, game, console, open_page):
    game.do("save_foe", name="Enforcer", tags=["Syndicate"], attacks=[PISTOL])
    game.do("save_foe", name="Hound")
    button(console, "Prepare").click()
    listed = console.locator(".library li b")
    console.get_by_label("Find a foe by name or tag").fill("syndic")
    expect(listed).to_have_text(["Enforcer"])
    button(console, "Copy Enforcer").click()
    save(console)
    expect(listed).to_have_text(["Enforcer", "Enforcer 2"])
    button(console, "Delete Enforcer").click()
    console.get_by_role("button", name="Undo the latest: Enforcer is deleted from the library").click()
    expect(listed).to_have_count(2)
    button(console, "Import or export").click()
    with console.expect_download() as saved:
        button(console, "CSV").click()

    other = Campaign(server, "scale")
    other.add("Wren")
    elsewhere = open_page(other.url("gm"), LAPTOP)
    button(elsewhere, "Prepare").click()
    button(elsewhere, "Import or export").click()
    elsewhere.get_by_label("Choose files").set_input_files(saved.value.path())
    button(elsewhere, "Keep them in the library").click()
    expect(elsewhere.locator(".library li")).to_have_count(3)
    assert (other.view()["foes"], names(other)) == (game.view()["foes"], ["Wren"])


def test_a_search_never_moves_the_choice_to_another_foe(game, console):
    game.call("POST", "/import?into=library", content="name\n" + "\n".join(f"Foe {number}" for number in range(1, 12)))
    button(console, "Add a character").click()
    console.get_by_role("radio", name="Foe 2").click()
    console.get_by_label("Find in the library").fill("1")
    expect(console.get_by_role("radio", name="Foe 2")).to_have_count(0)
    expect(console.locator("[name=foe]:checked")).to_have_count(0)
    console.get_by_role("radio", name="Foe 11").click()
    console.keyboard.press("Enter")
    expect(console.locator("dialog")).to_have_count(0)
    assert names(game)[-1] == "Foe 11"


def test_a_new_foes_attack_takes_the_boxes_of_the_game_that_is_chosen(game, console):
    button(console, "Prepare").click()
    button(console, "Make your first foe").click()
    console.get_by_label("Name", exact=True).fill("Golem")
    button(console, "Add an attack").click()
    console.get_by_role("radio", name="Psychic").click()
    button(console, "Kleptonomicon").click()
    console.get_by_label("Full Health").fill("30")
    console.get_by_label("What the attack is called").fill("Slam")
    console.get_by_role("textbox", name="Amount").fill("2d6+3")
    save(console)
    (golem,) = game.view()["foes"]
    assert (golem["name"], golem["system"], golem["sheet"]) == ("Golem", "kleptonomicon", {"max_health": 30})
    assert golem["attacks"] == [{"name": "Slam", "action": "damage", "amount": "2d6+3", "major": "solid"}]


def test_a_foe_is_added_by_its_side_and_kept_from_its_sheet(game, console):
    button(console, "Add a character").click()
    console.get_by_label("Name", exact=True).fill("Voss")
    console.get_by_role("radio", name="A foe").click()
    console.get_by_text("Alias, tags, initiative").click()
    console.get_by_label("Alias").fill("A grey suit")
    game.hit("Ilse")
    button(console.locator("dialog"), "Add").click()
    expect(console.locator("dialog")).to_have_count(0)
    assert [game.character("Voss")[field] for field in ("side", "npc", "alias")] == ["foe", True, "A grey suit"]
    button(console, "Sheet").click()
    button(console, "Keep in the library").click()
    expect(console.locator(".notices")).to_contain_text("Voss is kept in the library")
    assert game.view()["foes"][0]["alias"] == "A grey suit"

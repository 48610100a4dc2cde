"""The forms of the library and of prepared encounters, when someone else has changed the same thing meanwhile."""

import pytest

from healthweb.engine.fields import specs
from healthweb.rules import rule_sets
from healthweb.ui.states.console import Console
from healthweb.ui.states.joining import Joining
from healthweb.ui.states.preparing import Preparing
from healthweb.ui.states.roster import Roster
from tests.pages import Page, hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio

PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}
KNIFE = {"name": "Knife", "action": "damage", "amount": 1}


@pytest.fixture
async def game(tmp_path):
    table = Table()
    table.do("save_foe", name="Thug", attacks=[PISTOL], sheet={"stamina": 4})
    table.do("save_foe", name="Hound")
    table.do("save_encounter", name="Dock", foes=[{"foe": "Thug", "count": 2}])
    async with hosted_game(tmp_path, table) as hosted:
        yield hosted


def as_sent(boxes, prefix=""):
    """A switch that is off is not sent."""
    return {
        prefix + box["name"]: box.get("value", "") for box in boxes if box["kind"] != "switch" or box["value"] == "yes"
    }


def attack_as_sent(row, prefix):
    chosen = next(action["name"] for action in row["actions"] if action.get("on"))
    own = {"name": row.get("name", ""), "was": row.get("name", ""), "action": chosen}
    boxes = [box for action in row["actions"] for box in action["inputs"]]
    return as_sent(boxes, prefix) | {prefix + name: text for name, text in own.items()}


def untouched(page):
    sheet = page.store["sheet"]
    sent = as_sent(box for section in sheet["sections"] + sheet["folded"] for box in section["inputs"])
    for place, row in enumerate(sheet["attacks"].get("saved", [])):
        sent |= attack_as_sent(row, f"attack.{place}.")
    sent |= attack_as_sent(sheet["attacks"]["blank"], "new_attack.0.")
    return sent | {"name": sheet.get("name", ""), "was": sheet.get("was", ""), "system": sheet["attacks"]["system"]}


async def foe(game, name):
    return next(kept for kept in (await game.view())["foes"] if kept["name"] == name)


@pytest.mark.parametrize("system", rule_sets())
async def test_a_foe_of_any_game_is_made_with_an_attack_and_saved_again_unchanged(game, system):
    console = await game.console()
    await console.call(Preparing.open_foe, name="", as_copy=False)
    await console.call(Roster.choose_game, game=system)
    sent = untouched(console)
    first_box = next(name for name in sent if name.endswith((".amount", ".margin")))
    await console.call(Preparing.save_foe, sent=sent | {"name": "Boss", "new_attack.0.name": "Blow", first_box: "2"})
    made = await foe(game, "Boss")
    ticked = {spec.name: True for spec in specs(rule_sets()[system].sheet) if spec.style.on_for_foes}
    assert (made["system"], made["sheet"], made["attacks"][0][first_box.rpartition(".")[2]]) == (system, ticked, 2)
    await console.call(Preparing.open_foe, name="Boss", as_copy=False)
    await console.call(Preparing.save_foe, sent=untouched(console))
    assert (await foe(game, "Boss"), console.notice) == (made, "Boss is changed in the library.")


async def test_a_stale_foe_form_changes_only_what_was_edited(game):
    console = await game.console()
    await console.call(Preparing.open_foe, name="Thug", as_copy=False)
    theirs = {"tags": ["dock"], "sheet": {"stamina": 5}, "attacks": [KNIFE, PISTOL | {"kind": "bashing"}]}
    await game.do("save_foe", name="Thug", **theirs)
    edits = {"sheet.willpower": "7", "attack.0.damage.amount": "2d6"}
    await console.call(Preparing.save_foe, sent=untouched(console) | edits)
    saved = await foe(game, "Thug")
    assert (saved["tags"], saved["sheet"]) == (["dock"], {"stamina": 5, "willpower": 7})
    assert saved["attacks"] == [KNIFE, PISTOL | {"kind": "bashing", "amount": "2d6"}]


async def test_a_foe_deleted_meanwhile_is_saved_whole(game):
    console = await game.console()
    await console.call(Preparing.open_foe, name="Thug", as_copy=False)
    before = await foe(game, "Thug")
    await game.do("delete_encounter", name="Dock")
    await game.do("delete_foe", name="Thug")
    await console.call(Preparing.save_foe, sent=untouched(console))
    assert await foe(game, "Thug") == before


async def test_a_stale_sheet_removes_its_own_attack_and_keeps_anothers(game):
    console = await game.console()
    await game.do("edit_character", character="a", attacks=[PISTOL])
    await console.call(Roster.pick, character=game.id_of("a"), adding=False)
    await console.call(Console.open, dialog="edit")
    await game.do("edit_character", character="a", attacks=[PISTOL, KNIFE], alias="Red")
    await console.call(Roster.save, sent=untouched(console) | {"attack.0.removed": "yes", "off_stage": "yes"})
    character = (await game.view())["characters"][0]
    assert (character["attacks"], character["alias"], character["off_stage"]) == ([KNIFE], "Red", True)


async def test_a_new_name_reaches_the_encounters_in_one_entry_and_takes_nobody_elses(game):
    console, before = await game.console(), game.saved.campaign.settings
    await console.call(Preparing.open_foe, name="Thug", as_copy=False)
    await console.call(Preparing.save_foe, sent=untouched(console) | {"name": "hound"})
    assert ("already has a foe" in console.notice, game.saved.campaign.settings) == (True, before)
    await console.call(Preparing.save_foe, sent=untouched(console) | {"name": "Enforcer"})
    settings = game.saved.campaign.settings
    assert ([kept.name for kept in settings.foes], settings.prepared[0].foes[0].foe) == (
        ["Enforcer", "Hound"],
        "Enforcer",
    )
    await game.do("undo")
    assert game.saved.campaign.settings == before


async def test_a_stale_encounter_form_keeps_what_another_added(game):
    console = await game.console()
    await console.call(Preparing.open_encounter, name="Dock")
    await console.call(Preparing.plan_step, place=0, step=1)
    await game.do("save_encounter", name="Dock", foes=[{"foe": "Thug", "count": 2}, {"foe": "Hound"}], characters=["a"])
    await console.call(Preparing.save_encounter, sent={"name": "Pier", "count.0": "many"})
    assert "How many of “Thug”?" in console.notice
    await console.call(Preparing.save_encounter, sent={"name": "Pier", "count.0": "3"})
    (saved,) = game.saved.campaign.settings.prepared
    assert (saved.name, saved.characters) == ("Pier", (game.id_of("a"),))
    assert [(group.foe, group.count) for group in saved.foes] == [("Thug", 3), ("Hound", 1)]


async def test_an_unsaved_encounter_outlasts_a_reconnect(game):
    console = await game.console()
    await console.call(Preparing.open_encounter, name="Dock")
    await console.call(Preparing.plan_foe, name="Hound")
    again = Page(game)
    await again.call(
        Joining.join, hello={"page": "gm", "code": game.gm.code, "key": game.gm.key, "tab": console.store["tab"]}
    )
    await again.call(Preparing.save_encounter, sent={"name": "Dock"})
    assert [group.foe for group in game.saved.campaign.settings.prepared[0].foes] == ["Thug", "Hound"]


async def test_a_saved_foe_can_change_its_game_and_change_back_before_saving(game):
    console, kept = await game.console(), await foe(game, "Thug")
    await console.call(Preparing.open_foe, name="Thug", as_copy=False)
    await console.call(Roster.choose_game, game="house-games")
    await console.call(Roster.choose_game, game="mage")
    await console.call(Preparing.save_foe, sent=untouched(console))
    assert await foe(game, "Thug") == kept

    await game.do("save_foe", name="Thug", attacks=[PISTOL], sheet={"stamina": 4}, alias="A shape", tags=["dock"])
    await console.call(Preparing.open_foe, name="Thug", as_copy=False)
    await console.call(Roster.choose_game, game="house-games")
    await console.call(Preparing.save_foe, sent=untouched(console) | {"sheet.stamina": "3"})
    changed = await foe(game, "Thug")
    assert (changed["system"], changed["sheet"], changed["attacks"]) == ("house-games", {"stamina": 3}, [])
    assert (changed["alias"], changed["tags"]) == ("A shape", ["dock"])


async def test_a_copy_can_have_a_name_an_alias_and_a_side_of_its_own(game):
    console = await game.console()
    for own in ({"name": " ", "alias": "", "side": ""}, {"name": "Big Lou", "alias": "A docker", "side": "other"}):
        await console.call(Console.open, dialog="add")
        await console.call(Roster.add_copies, sent={"foe": "Thug", **own})
    copies = (await game.view())["characters"][1:]
    assert [(copy["name"], copy["alias"] or "", copy["side"], copy["sheet"]["stamina"]) for copy in copies] == [
        ("Thug", "", "foe", 4),
        ("Big Lou", "A docker", "other", 4),
    ]

"""The library of foes, and prepared encounters."""

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.commands import library
from healthweb.campaign.commands.roster import set_portrait
from healthweb.campaign.dispatch import work
from healthweb.campaign.draft import Draft
from healthweb.rules import rule_sets
from tests.random_play import played
from tests.table import Table

CLUB = {"name": "Club", "action": "damage", "kind": "bashing", "amount": "1d4"}


@pytest.fixture
def table():
    table = Table(b=None)
    table.do("save_foe", name="Thug", sheet={"stamina": 4}, initiative="1d1000", attacks=[CLUB], alias="A tough")
    return table


def names(table):
    return [character.name for character in table.campaign.present]


def test_copies_are_vague_foes_with_all_that_was_saved(table):
    table.do("add_character", foe="thug", count=2)
    copy = table.view()["characters"][-1]
    wanted = {"name": "Thug 2", "alias": "A tough 2", "side": "foe", "npc": True, "visibility": "vague"}
    assert copy | wanted | {"attacks": [CLUB], "initiative": "1d1000"} == copy and copy["sheet"]["stamina"] == 4


def test_copies_are_numbered_on_from_those_in_the_campaign(table):
    table.do("add_character", foe="Thug")
    table.do("add_character", foe="Thug", count=2)
    table.do("remove_character", character="Thug 2")
    table.do("add_character", foe="Thug")
    assert names(table)[2:] == ["Thug", "Thug 3", "Thug 4"]


def test_the_same_name_replaces_a_foe_and_only_the_game_master_sees_any(table):
    table.do("save_foe", name="THUG", sheet={"stamina": 1})
    table.do("save_encounter", name="Docks", foes=[{"foe": "thug", "count": 2}])
    assert [(foe["name"], foe["sheet"]) for foe in table.view()["foes"]] == [("THUG", {"stamina": 1})]
    assert table.view()["prepared"] == [{"name": "Docks", "foes": [{"foe": "THUG", "count": 2}], "characters": []}]
    for viewer in (TABLE, table.player()):
        assert "thug" not in str(table.view(viewer)).lower() and "prepared" not in table.view(viewer)


@pytest.mark.parametrize("game", rule_sets())
def test_a_foe_kept_from_a_character_is_unhurt(game):
    hurt = 0
    for seed in range(15):
        table = played(seed, game, commands=40)
        hurt += Draft(table.campaign).word(table.character().id) != "Unhurt"
        table.do("save_foe", name="Kept", character="a")
        (copy,) = table.do("add_character", foe="Kept").result["characters"]
        assert Draft(table.campaign).word(copy) == "Unhurt" and not table.facts("Kept")["conditions"]
    assert hurt


def test_a_foe_that_an_encounter_uses_cannot_be_deleted_or_undone_away(table):
    saved = table.campaign.last_entry
    table.do("save_encounter", name="Docks", foes=[{"foe": "Thug"}])
    assert "“Docks”" in table.refuses("delete_foe", name="Thug")
    table.refuses("undo", "undo_conflict", entry=saved)
    dropped = table.do("delete_encounter", name="docks").entry
    table.do("delete_foe", name="Thug")
    table.refuses("undo", "undo_conflict", entry=dropped)


def test_what_is_unknown_or_past_a_limit_is_refused_by_name(table, monkeypatch):
    assert "“Ogre”" in table.refuses("add_character", "not_found", foe="Ogre")
    assert "“Ogre”" in table.refuses("save_encounter", "not_found", name="Docks", foes=[{"foe": "Ogre"}])
    assert "“Roof”" in table.refuses("start_encounter", "not_found", prepared="Roof")
    assert "Stamina" in table.refuses("save_foe", "invalid", name="Ogre", sheet={"stamina": 101})
    assert "1,000" in table.refuses("save_encounter", "invalid", name="Horde", foes=[{"foe": "Thug", "count": 600}] * 2)
    table.do("save_encounter", name="Horde", foes=[{"foe": "Thug", "count": 500}, {"foe": "Thug", "count": 499}])
    assert "1,000 characters" in table.refuses("start_encounter", prepared="Horde")
    monkeypatch.setattr(library, "MOST_FOES", 1)
    assert "at most" in table.refuses("save_foe", name="Ogre")


def test_a_prepared_fight_begins_in_one_entry_with_the_living_party_on_stage(table):
    table.do("add_character", name="Fallen", sheet={"dead": True})
    table.do("add_character", name="Absent", off_stage=True)
    table.do("add_character", name="Barman", npc=True)
    table.do("add_character", name="Voss", npc=True, side="foe", off_stage=True)
    foes = [{"foe": "Thug", "count": 2}, {"foe": "Thug", "visibility": "hidden"}]
    table.do("save_encounter", name="Docks", foes=foes, characters=["Voss"])
    before = names(table)
    assert len(table.do("start_encounter", prepared="Docks").written) == 1
    encounter, name_of = table.view()["encounter"], {one.id: one.name for one in table.campaign.present}
    numbers = {name_of[key]: number for key, number in encounter["initiative"].items()}
    assert (encounter["round"], encounter["turn"], encounter["name"]) == (0, None, "Docks")
    assert [name_of[key] for key in encounter["order"]] == ["Thug 1", "Thug 2", "Thug 3", "Voss", "a", "b"]
    assert numbers.keys() == {"Thug 1", "Thug 2", "Thug 3", "Voss"}
    assert numbers["Thug 1"] == numbers["Thug 2"] == numbers["Thug 3"]
    public = table.view(TABLE)["encounter"]
    assert (len(public["order"]), public["initiative"], "name" in public) == (5, {}, False)
    table.do("undo")
    assert names(table) == before and table.character("Voss").off_stage


def test_clearing_removes_dead_foes_and_sends_living_ones_off_stage(table):
    table.do("add_character", name="Barman", npc=True, sheet={"dead": True})
    table.do("add_character", foe="Thug", count=3)
    table.do("start_encounter", characters=["a", "Barman", "Thug 1", "Thug 2"])
    table.do("damage", character="Thug 1", kind="lethal", amount=20)
    table.do("end_encounter", clear=True)
    staged = {character.name: character.off_stage for character in table.campaign.present}
    assert staged == {"a": False, "b": False, "Barman": False, "Thug 2": True, "Thug 3": False}


def test_a_foe_saved_again_by_name_keeps_its_portrait(table):
    table.commit(work(table.campaign, GM, "portrait", lambda draft: set_portrait(draft, "a", "0" * 32), None))
    table.do("save_foe", name="Thug", character="a")
    table.do("save_foe", name="Thug", sheet={"stamina": 1})
    assert table.view()["foes"][0]["portrait"] == "0" * 32

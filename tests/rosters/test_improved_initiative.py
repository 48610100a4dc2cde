import json

import pytest

from tests.rosters.files import FIXTURES, described, gives, imported, refusal, warnings

ODILE = {"Name": "Odile", "Player": "player", "HP": {"Value": 22}, "AC": {"Value": 16}, "Abilities": {"Dex": 9}}
WIGHT = {
    "Name": "Wight",
    "Player": "",
    "HP": {"Value": 45, "Notes": "(6d8+18)"},
    "AC": {"Value": "14", "Notes": "studded leather"},
    "Abilities": {"Dex": 14, "Con": 16},
    "InitiativeModifier": 1,
    "DamageResistances": ["bludgeoning", " piercing", "and slashing from nonmagical weapons"],
    "DamageImmunities": ["Poison"],
}
RAT = {"Name": "Rat", "HP": {"Value": 1}}


def combatant(block, **more):
    return {
        "StatBlock": block,
        "Alias": "",
        "CurrentHP": block["HP"]["Value"],
        "TemporaryHP": 0,
        "Hidden": False,
    } | more


EXPORT = {
    "Creatures": ["w"],
    "Creatures.w": WIGHT,
    "PersistentCharacters.o": {"Id": "o", "Name": "Odile", "CurrentHP": 14, "Notes": "Owes a debt", "StatBlock": ODILE},
    "SavedEncounters.e": {
        "Name": "The crypt",
        "Combatants": [
            *[combatant(WIGHT)] * 2,
            combatant(WIGHT, Alias="The abbot", CurrentHP=30, TemporaryHP=5),
            combatant(RAT, Hidden=True),
            combatant(ODILE, PersistentCharacterId="o"),
        ],
    },
    "Spells.s": {"Name": "Light"},
}
OLDER = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in EXPORT.items()}


def test_the_sample():
    found = described(imported((FIXTURES / "improved-initiative.json").read_bytes())[0])["Odile"]
    assert (found["system"], found["hp"], found["max_hp"]) == ("fifth-edition", 14, 22)


@pytest.mark.parametrize("export", [EXPORT, OLDER], ids=["newer", "older"])
def test_characters_creatures_and_encounters_each_go_to_their_place(export):
    campaign, said = imported(json.dumps(export))
    gives(json.dumps(export), "Odile", hp=14, armor_class=16, initiative="1d20-1", npc=False, gm_notes="Owes a debt")
    wight, abbot, rat = campaign.settings.foes
    assert wight.initiative == "1d20+3"
    assert wight.sheet == {
        "max_hp": 45,
        "armor_class": 14,
        "hit_dice": 6,
        "hit_die": 8,
        "constitution": 3,
        "monster": True,
        "resistances": ["bludgeoning", "piercing", "slashing"],
        "immunities": ["poison"],
    }
    assert "from nonmagical weapons" in wight.gm_notes
    assert (abbot.alias, abbot.sheet["hp"], abbot.sheet["temp_hp"]) == ("The abbot", 30, 5)
    (crypt,) = campaign.settings.prepared
    assert [(group.foe, group.count, group.visibility) for group in crypt.foes] == [
        ("Wight", 2, None),
        (abbot.name, 1, None),
        (rat.name, 1, "hidden"),
    ]
    assert (crypt.name, crypt.characters) == ("The crypt", (campaign.present[0].id,))
    assert all(part in " ".join(said) for part in ("“Wight” (“from nonmagical weapons”)", "“Spells”", "foe of its own"))
    again, _ = imported(json.dumps(export), into=campaign)
    assert (again.settings, again.characters) == (campaign.settings, campaign.characters)


def test_the_library_takes_no_players_character():
    campaign, said = imported(json.dumps(EXPORT), for_library=True)
    assert (campaign.present, len(campaign.settings.foes), len(campaign.settings.prepared)) == ([], 3, 1)
    assert "no foe: “Odile”" in " ".join(said)


def test_what_does_not_fit_is_named():
    export = {
        "Creatures.a": {"Name": "Titan", "HP": {"Value": 5000}},
        "Creatures.b": {"Name": "titan", "HP": {"Value": 0}},
        "Creatures.c": {"Name": ""},
        "PersistentCharacters.d": {"Name": "Odile", "CurrentHP": -3, "StatBlock": ODILE},
    }
    said = warnings(json.dumps(export))
    assert all(part in said for part in ("5,000 to 1,000", "0 to 1", "-3 to 0", "“titan 2”", "has no name"))


@pytest.mark.parametrize(
    ("export", "said"),
    [
        ({"Creatures": []}, "no characters, creatures or saved encounters"),
        ({"Creatures.a": "{cut"}, "“Creatures.a”: It is not as Improved Initiative writes it"),
        ({"Creatures.a": {"Name": "Rat", "HP": {"Value": "few"}}}, "“Rat”, HP.Value: It must be a whole number"),
        ({"PersistentCharacters.a": {"Name": "Odile"}}, "no stat block"),
    ],
)
def test_what_is_wrong_is_named(export, said):
    assert said in refusal(json.dumps(export))

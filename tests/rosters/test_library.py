"""The library as a roster file, and the columns that a character shares with a foe."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign.cast import harming_actions
from healthweb.engine.errors import Refusal
from healthweb.engine.typed_attacks import attack_fields, attacks_from_text, attacks_to_text
from healthweb.rosters.writing import FORMATS, as_csv, library_grid, roster_grid
from healthweb.rules import rule_set, rule_sets
from tests.parties import AWKWARD
from tests.rosters.files import characters, described, gives, imported, refusal, warnings
from tests.table import Table

NAMES = [*AWKWARD, 'Hook, "rusty"; x: y', "-2", "@a", "damage", "lethal", '"']
ANSWERS = {
    "mage": [
        {"kind": "lethal", "amount": {"pool": 4}, "soak": {}},
        {"amount": "2d6+3", "soak": {"pool": 3, "difficulty": 7, "specialty": True}},
        {"amount": 0, "soak": {"dice": [7]}},
    ],
    "house-games": [{"amount": "1d6-1", "avenue": 'a; b, "c"'}, {"amount": 3, "avenue": "4"}],
    "kleptonomicon": [{"major": "true", "minor": "solid", "amount": 12}],
    "scale": [
        {"scale": 3, "margin": 1, "until": "scene"},
        {"condition": "Pinned", "until": {"hours": 1, "minutes": 5}},
    ],
    "masquerade": [{"kind": "aggravated", "amount": 2}],
    "fifth-edition": [{"amount": "2d6+3", "type": "fire"}, {"amount": 4, "type": "a; b", "knock_out": True}],
}
SHEETS = {
    "mage": {"stamina": 4, "armor": {"lethal": 2}, "awakened": False},
    "house-games": {"stamina": 4},
    "kleptonomicon": {"max_health": 30, "resistances": ["fire"], "weaknesses": {"ice": 2}},
    "scale": {"scale": 4},
    "masquerade": {"physical": 7, "kindred": False},
    "fifth-edition": {"max_hp": 45, "monster": True, "resistances": ["fire", "cold"], "constitution": -1},
}
each_format = pytest.mark.parametrize("write", [write for write, _ in FORMATS.values()], ids=FORMATS)
each_game = pytest.mark.parametrize("system", ANSWERS)


def everything(system):
    action, answers = next(iter(harming_actions(rule_set(system)))), [*ANSWERS[system], {}]
    attacks = [{"name": name, "action": action, **answers[at % len(answers)]} for at, name in enumerate(NAMES)]
    cast = {"side": "other", "visibility": "hidden", "alias": "=A grey suit", "tags": NAMES, "initiative": "2d6-1"}
    return cast | {"attacks": attacks, "sheet": SHEETS[system], "notes": "One\nTwo", "gm_notes": "+A traitor"}


def kept(data, into=None):
    """The campaign afterwards, and the warnings."""
    return imported(data, into=into, for_library=True)


def test_every_game_has_its_examples_here():
    assert set(ANSWERS) == set(rule_sets())


@each_format
@each_game
def test_the_library_reaches_another_campaign_whole(write, system):
    table = Table(system)
    table.do("save_foe", name="=Boss", **everything(system))
    table.do("save_foe", name="Plain")
    table.do("save_foe", name="Stranger", system="scale")
    again, warned = kept(write(library_grid(table.campaign.settings.foes)))
    assert (again.settings.foes, warned) == (table.campaign.settings.foes, [])


@each_format
@each_game
def test_a_roster_carries_side_alias_tags_stage_initiative_and_attacks(write, system):
    table = Table(system)
    table.do("add_character", name="Voss", off_stage=True, **everything(system))
    again, warned = imported(write(roster_grid(table.campaign)))
    assert (described(again), warned) == (described(table.campaign), [])


@each_game
def test_every_harming_action_comes_back_with_each_of_its_fields(system):
    harming = harming_actions(rule_set(system))
    samples = {"amount": 2, "switch": False, "text": "damage", "character": "Ilse", "words": ["a, b", "c"], "roll": {}}
    samples["until"] = {"turn_end": "Ilse"}
    attacks = [
        {"name": f"Saved {name}", "action": name}
        | {
            spec.name: next(iter(spec.choices), None) if spec.kind == "choice" else samples[spec.kind]
            for spec in attack_fields(action)
        }
        for name, action in harming.items()
    ]
    assert attacks_from_text(harming, attacks_to_text(harming, attacks)) == attacks


def test_no_cell_of_the_library_can_run_as_a_formula():
    table = Table()
    table.do("save_foe", name="=1", alias="+1", tags=["@a"], attacks=[{"name": "-x", "action": "damage"}])
    _, row = csv.reader(io.StringIO(as_csv(library_grid(table.campaign.settings.foes)).decode("utf-8-sig")))
    assert {"'=1", "'+1", "'@a", "'-x: damage"} <= set(row)


@given(st.text(' ,;:="ab4', min_size=1).map(str.strip).filter(bool))
def test_any_name_or_text_in_an_attack_comes_back(text):
    harming = harming_actions(rule_set("house-games"))
    attacks = [{"name": text, "action": "damage", "avenue": text}] * 2
    assert attacks_from_text(harming, attacks_to_text(harming, attacks)) == attacks


def test_attacks_are_read_as_a_person_types_them():
    campaign, _ = kept('name,attacks\nThug,"Pistol: Lethal, 4 dice\nKnife : levels 2; Bomb: 2D6 + 3, soak: 1;"')
    assert library_grid(campaign.settings.foes)[1][8] == (
        "Pistol: pool 4, lethal; Knife: 2; Bomb: 2D6 + 3, soak successes 1"
    )


@pytest.mark.parametrize(
    ("header", "ours", "theirs"),
    [
        ("Initiative", "1d10", "first"),
        ("Side", "Other", "Camarilla"),
        ("Attacks", "Bite: 2", "Claws and teeth"),
        ("Attacks", "Bite: 2", "Sword: +5"),
        ("Attacks", "Bite: 2", "Sword: 1d8 slashing"),
        ("Off stage", "yes", "since March"),
        ("Alias", "Red", "x" * 61),
        ("Tags", "a", "#REF!"),
    ],
)
def test_someones_own_column_is_left_out_whole_with_a_warning(header, ours, theirs):
    data = f"name,{header}\nIlse,{ours}\nWren,{theirs}"
    assert characters(data) == characters("name\nIlse\nWren")
    assert f"column “{header}”. Row 3" in warnings(data)
    with pytest.raises(Refusal, match=f"Row 3, column “{header}”"):
        kept(data)


def test_two_columns_of_one_heading_are_both_left_out():
    gives("name,side,side\nIlse,foe,other", "Ilse", side="party")


def test_a_column_that_may_have_meant_something_else_is_read_with_a_warning():
    data = "name,alias,attacks\nIlse,Red,Bite: 2"
    gives(data, "Ilse", alias="Red")
    assert "only name that players see" in warnings(data)
    assert "became saved attacks" in warnings(data)


def test_a_slip_in_one_of_our_own_files_is_refused():
    assert "Row 2, column “initiative”" in refusal("name,side,alias,tags,initiative,attacks\nIlse,,,,2d,")


def test_the_same_name_replaces_a_foe_and_a_repeat_is_numbered():
    campaign, warned = kept("name,stamina\nTHUG,5\nHound,1\nHound,3", kept("name,stamina\nThug,1")[0])
    assert {foe.name: foe.sheet["stamina"] for foe in campaign.settings.foes} == {"THUG": 5, "Hound": 1, "Hound 2": 3}
    assert "Replaced, since the library already has them: “THUG”." in warned


def test_a_file_that_would_overfill_the_library_is_refused():
    with pytest.raises(Refusal, match="500 foes at most"):
        kept("name\n" + "\n".join(f"Foe {number}" for number in range(501)))

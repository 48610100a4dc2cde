"""Kleptonomicon: the sheet, hits, healing, and what the pages show of them."""

import re

import pytest

from healthweb.campaign.draft import Draft
from healthweb.engine.words import slug
from healthweb.rules.kleptonomicon import RULES
from healthweb.rules.kleptonomicon.card import face
from tests.table import Table

TOUGH = {"max_health": 100, "max_vitality": 20}


def game(sheet=None, **house):
    return Table("kleptonomicon", sheet, house=house, b={})


def hit(table, kind, amount):
    major, _, minor = kind.partition("/")
    return table.do("damage", major=major, amount=amount, **({"minor": minor} if minor else {}))


def look(table):
    return Draft(table.campaign).look(table.character().id)


def test_a_blank_sheet_starts_full_with_no_shield_or_defences():
    table = game()
    wanted = {"max_health": 12, "max_vitality": 4, "armor": 0, "sealed": False}
    wanted |= {"resistances": [], "immunities": [], "weaknesses": {}}
    assert wanted.items() <= table.character().sheet.written().items()
    table.shows(status="active", shield=0, health=12, vitality=4, beats=0, airborne=0, fall_beats=0)
    table.shows(trap="none", trap_advantage=False)


@pytest.mark.parametrize("major", ["solid", "fluid", "ethereal"])
def test_a_paired_major_needs_a_minor_and_any_word_will_do(major):
    table = game()
    table.refuses("damage", "invalid", major=major, amount=1)
    hit(table, f"{major}/glitter", 1)
    table.shows(health=11)


@pytest.mark.parametrize("major", ["true", "vital"])
def test_true_and_vital_take_no_minor_and_no_defence_names_them(major):
    table = game()
    table.refuses("damage", "invalid", major=major, minor="fire", amount=1)
    for sheet in ({"resistances": [major]}, {"immunities": [f"{major}/ice"]}, {"weaknesses": {major.upper(): 1}}):
        table.refuses("add_character", "invalid", name="c", sheet=sheet)
        table.refuses("edit_character", "invalid", sheet=sheet)


def test_a_pair_written_backwards_is_refused():
    assert "major type first" in game().refuses("edit_character", "invalid", sheet={"immunities": ["fire/fluid"]})


@pytest.mark.parametrize(
    ("sheet", "kind", "lost"),
    [
        ({"immunities": ["fluid"]}, "fluid/fire", 0),
        ({"immunities": ["FIRE"]}, "solid/Fire", 0),
        ({"immunities": ["Fluid / fire"]}, "fluid/fire", 0),
        ({"immunities": ["fluid/fire"]}, "solid/fire", 7),
        ({"immunities": ["fluid/fire"]}, "fluid/ice", 7),
        ({"immunities": ["fluid"]}, "solid/fluid", 7),
        ({"immunities": ["ice"], "weaknesses": {"solid": 5}}, "solid/ice", 0),
        ({"weaknesses": {"solid": 1, "ice": 4, "solid/ice": 2, "fire": 9}}, "solid/ice", 11),
        ({"armor": 2}, "solid/ice", 5),
        ({"armor": 2}, "fluid/ice", 7),
        ({"armor": 2, "sealed": True}, "fluid/ice", 5),
        ({"armor": 2, "sealed": True}, "ethereal/ice", 7),
        ({"armor": 30}, "solid/ice", 0),
        ({"resistances": ["solid", "ice", "solid/ice"]}, "solid/ice", 3),
        ({"weaknesses": {"ice": 6}, "armor": 2, "resistances": ["solid"]}, "solid/ice", 5),
        ({"armor": 5, "sealed": True, "immunities": ["solid", "fluid", "ethereal"]}, "true", 7),
    ],
)
def test_defences_apply_in_order_to_the_types_that_they_name(sheet, kind, lost):
    table = game(TOUGH | sheet)
    hit(table, kind, 7)
    table.shows(health=100 - lost)


@pytest.mark.parametrize(("amount", "vitality"), [(10, 4), (11, 3), (20, 3), (21, 2)])
def test_each_full_ten_past_the_defences_costs_a_vitality_whatever_the_shield(amount, vitality):
    table = game({"armor": 1, "shield": 50})
    hit(table, "solid/blunt", amount)
    table.shows(shield=51 - amount, health=12, vitality=vitality)


def test_the_shield_goes_first_and_what_is_left_after_health_is_dropped():
    table = game({"health": 2, "shield": 3})
    hit(table, "solid/sharp", 9)
    table.shows(shield=0, health=0, vitality=4, status="active")


@pytest.mark.parametrize(("amount", "usually", "by_house_rule"), [(3, 20, 20), (4, 19, 19), (8, 19, 15), (10, 18, 12)])
def test_at_no_health_what_passes_the_shield_costs_vitality(amount, usually, by_house_rule):
    for full, vitality in ((False, usually), (True, by_house_rule)):
        table = game(TOUGH | {"health": 0, "shield": 3}, full_damage_at_zero=full)
        hit(table, "fluid/ice", amount)
        table.shows(shield=0, vitality=vitality)


@pytest.mark.parametrize(
    ("health", "house", "vitality"),
    [
        (8, {}, 16),
        (0, {}, 8),
        (8, {"true_damage_stops": True}, 19),
        (0, {"true_damage_stops": True}, 18),
        (0, {"true_damage_stops": True, "full_damage_at_zero": True}, 8),
    ],
)
def test_true_damage_passes_the_shield_and_spills_into_vitality_unless_the_house_stops_it(health, house, vitality):
    table = game(TOUGH | {"health": health, "shield": 30}, **house)
    hit(table, "true", 11)
    table.shows(shield=30, health=0, vitality=vitality)


def test_vital_damage_comes_off_vitality_and_nothing_more():
    table = game(TOUGH | {"shield": 5})
    hit(table, "vital", 10)
    table.shows(shield=5, health=100, vitality=10)


def test_an_amount_of_nothing_changes_nothing_even_with_a_weakness():
    table = game({"weaknesses": {"fire": 5}, "health": 0, "shield": 1})
    before = table.character().sheet
    hit(table, "fluid/fire", 0)
    table.do("shield", amount=0)
    table.do("heal", pool="health", amount=0)
    table.do("fall", distance=0)
    table.do("trap", name="Gas", major="fluid", minor="fire", amount=0)
    assert table.character().sheet == before


def test_at_no_vitality_they_are_dead_until_the_sheet_is_corrected():
    table = game()
    assert "dies" in table.told(hit(table, "vital", 9))
    table.refuses("heal", pool="vitality", amount=1)
    table.do("end_story")
    table.shows(status="dead", vitality=0)
    assert not table.questions()
    table.do("edit_character", sheet={"vitality": 1})
    table.shows(status="active")


def test_lost_vitality_offers_a_lasting_condition():
    table = game()
    hit(table, "solid/sharp", 9)
    assert not table.questions()
    hit(table, "vital", 1)
    assert "lasting condition" in table.questions()[0]


def test_the_higher_shield_stands():
    table = game()
    for amount, shield in ((4, 4), (2, 4), (6, 6)):
        table.do("shield", amount=amount)
        table.shows(shield=shield)


def test_healing_restores_one_pool_up_to_its_maximum():
    table = game({"health": 1, "vitality": 1})
    table.do("heal", pool="health", amount=4)
    table.shows(health=5, vitality=1)
    table.do("heal", pool="vitality", amount=50)
    table.shows(health=5, vitality=4)


def test_time_heals_nothing_but_the_end_of_an_episode_heals_all_and_ends_the_shield():
    table = game({"health": 1, "vitality": 1, "shield": 6})
    table.do("advance", years=1)
    table.shows(health=1, vitality=1, shield=6)
    table.do("end_story")
    table.shows(health=12, vitality=4, shield=0)


def test_a_lower_maximum_takes_the_pool_down_with_it():
    table = game()
    table.refuses("edit_character", "invalid", sheet={"max_health": 5, "vitality": 9})
    table.do("edit_character", sheet={"max_health": 5})
    assert {"health": 5, "vitality": 4}.items() <= table.character().sheet.written().items()


def test_defences_are_explained_to_their_owner_and_nobody_else():
    table = game({"armor": 2, "weaknesses": {"ice": 5}})
    step = hit(table, "solid/ice", 4)
    assert "Armour stops 2, leaving 7" in table.told(step, table.player())
    assert table.told(step, table.player("b")) == "a is hit by solid/ice damage and loses 7 Health."


@pytest.mark.parametrize(
    ("sheet", "word", "level", "tone"),
    [
        ({}, "Unhurt", "Unhurt", ""),
        ({"health": 7}, "Hurt", "Hurt", ""),
        ({"health": 3}, "Badly hurt", "Badly hurt", ""),
        ({"health": 0}, "Badly hurt", "No Health left", "danger"),
        ({"vitality": 1}, "Badly hurt", "Last Vitality", "danger"),
        ({"max_vitality": 1}, "Unhurt", "Unhurt", ""),
        ({"vitality": 0}, "Dead", "Dead", "dead"),
    ],
)
def test_the_word_and_the_card_follow_both_pools(sheet, word, level, tone):
    table = game(sheet)
    card = face(table.facts())
    assert (RULES.word(look(table)), card.level, card.tone) == (word, level, tone)


def test_the_picker_has_an_example_for_each_pair_and_no_minor_for_true_or_vital():
    seen, hints = look(game({"resistances": ["fluid/Sonic"]})), RULES.action["damage"].hints
    minors = ["blunt", "sharp", "shock", "fire", "ice", "caustic", "planar"]
    examples = {hints(seen, {"major": a})["minor"].examples[b] for a in ("solid", "fluid", "ethereal") for b in minors}
    assert len(examples) == 21
    assert hints(seen, {})["minor"].options == [*minors, "sonic"]
    assert all(hints(seen, {"major": major})["minor"].hidden for major in ("true", "vital"))


def test_an_explanation_points_into_the_reference():
    assert RULES.reference
    headings = re.findall("^## (.*)", RULES.reference.read_text(encoding="utf-8"), re.MULTILINE)
    table = game(TOUGH | {"armor": 1, "health": 3})
    steps = (hit(table, "solid/ice", 12), hit(table, "true", 1), table.do("fall", distance=4, catcher="b"))
    cited = {line.rule for step in steps for line in step.lines if line.audience != "vague"}
    assert cited <= {f"kleptonomicon-{slug(heading)}" for heading in headings}

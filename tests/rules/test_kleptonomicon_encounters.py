"""Kleptonomicon: Beats, falls and traps."""

import pytest

from healthweb.campaign.draft import Draft
from healthweb.rules.kleptonomicon import RULES
from healthweb.rules.kleptonomicon.card import face
from tests.table import Table

TOUGH = {"max_health": 200, "max_vitality": 30}
DARTS = {"name": "Darts", "major": "solid", "minor": "sharp", "amount": 5}


def game(order="", sheet=TOUGH, b=TOUGH, **house):
    table = Table("kleptonomicon", sheet, house=house, b=b)
    if order:
        table.do("start_encounter", order=list(order))
    return table


def turns(table, number):
    for _ in range(number):
        table.do("next_turn")


def trapped(order=""):
    table = game(order)
    table.do("trap", **DARTS)
    return table


# Beats


@pytest.mark.parametrize(("spent", "next_turn"), [(0, 4), (2, 4), (3, 3), (4, 2), (5, 1)])
def test_a_turn_brings_three_beats_plus_one_kept_less_any_borrowed(spent, next_turn):
    table = game("ab")
    table.shows("b", beats=0)
    table.do("spend_beats", amount=spent)
    table.shows(beats=3 - spent)
    turns(table, 2)
    table.shows(beats=next_turn)


def test_two_beats_can_be_borrowed_in_all_even_off_turn():
    table = game("ba")
    table.do("spend_beats", amount=2)
    table.refuses("spend_beats", amount=1)
    assert [chip.text for chip in face(table.facts()).chips] == ["2 Beats borrowed"]


def test_house_rules_set_both_limits():
    table = game("a", beats_kept=0, beats_borrowed=4)
    turns(table, 1)
    table.refuses("spend_beats", amount=8)
    table.do("spend_beats", amount=7)
    turns(table, 1)
    table.shows(beats=-1)


def test_beats_belong_to_those_in_the_order():
    table = game("b")
    table.refuses("spend_beats", amount=1)
    assert [gauge.label for gauge in face(table.facts()).gauges] == ["Health", "Vitality"]
    assert face(table.facts("b")).gauges[2].spoken == "Beats 3 of 3"


def test_everyone_ends_an_encounter_with_no_beats_even_the_dead():
    table = game("ab")
    table.do("spend_beats", character="b", amount=1)
    table.do("damage", major="vital", amount=30)
    table.do("end_encounter")
    table.shows(beats=0)
    table.shows("b", beats=0)


# Falling


@pytest.mark.parametrize(("distance", "lost"), [(1, 0), (2, 0), (3, 3), (57, 57), (100, 100), (101, 100)])
def test_past_two_units_a_fall_does_its_whole_distance_up_to_a_hundred(distance, lost):
    table = game()
    table.do("fall", distance=distance)
    table.shows(airborne=0, health=200 - lost, vitality=30 - lost // 10)


def test_a_fall_is_solid_and_blunt():
    table = game(sheet={"armor": 2, "resistances": ["solid/blunt"]})
    table.do("fall", distance=10)
    table.shows(health=8, vitality=4)


def test_forty_units_kill_an_ordinary_adventurer():
    table = game(sheet={})
    table.do("fall", distance=40)
    table.shows(status="dead")


def test_someone_outside_the_order_lands_at_once():
    table = game("b")
    table.do("fall", distance=25)
    table.shows(airborne=0, health=175)


def test_a_faller_hangs_until_their_turn_and_drops_when_it_ends():
    table = game("ba")
    table.do("fall", distance=29)
    table.refuses("fall", distance=5)
    table.refuses("steer_fall", distance=5)
    turns(table, 1)
    table.shows(airborne=29, fall_beats=2, health=200)
    turns(table, 1)
    table.shows(airborne=0, fall_beats=0, health=171)


def test_they_drop_when_the_allowance_is_spent_and_keep_the_other_beats():
    table = game("ab")
    table.do("fall", distance=29)
    table.do("spend_beats", amount=1)
    table.shows(airborne=29, fall_beats=2, fall_beats_left=1)
    table.refuses("spend_beats", amount=2)
    table.do("spend_beats", amount=1)
    table.shows(airborne=0, health=171, beats=1)
    table.do("spend_beats", amount=1)


def test_beats_spent_before_the_fall_or_off_turn_are_not_spent_in_the_air():
    table = game("ab")
    table.do("spend_beats", amount=2)
    table.do("fall", distance=10)
    table.do("fall", character="b", distance=10)
    table.do("spend_beats", character="b", amount=2)
    table.shows(airborne=10)
    turns(table, 1)
    table.shows("b", airborne=10, fall_beats_left=1)


def test_with_no_allowance_they_drop_as_soon_as_it_is_their_turn():
    table = game("ba")
    table.do("fall", distance=9)
    table.shows(airborne=9)
    turns(table, 1)
    table.shows(airborne=0, health=191, beats=3)
    table.do("fall", distance=4)
    table.shows(airborne=0, health=187)


def test_a_long_fall_drops_a_hundred_units_once_a_turn():
    table = game("ab", beats_borrowed=20)
    table.do("fall", distance=215)
    table.shows(fall_beats=10)
    table.do("spend_beats", amount=10)
    table.shows(airborne=115)
    table.refuses("spend_beats", amount=1)
    table.do("steer_fall", distance=105)
    turns(table, 2)
    table.shows(airborne=105, fall_beats_left=10)
    turns(table, 1)
    table.shows(airborne=5, health=200)
    turns(table, 1)
    table.shows(airborne=0, health=100)


def test_steering_sets_the_distance_and_its_allowance_binds_at_once():
    table = game("ab")
    table.do("fall", distance=20)
    table.do("spend_beats", amount=1)
    table.do("steer_fall", distance=60)
    table.shows(airborne=60, fall_beats=6)
    table.do("steer_fall", distance=19)
    table.shows(airborne=0, health=181)


def test_steering_does_not_undo_what_has_been_fallen():
    table = game("a")
    table.do("fall", distance=150)
    turns(table, 1)
    table.do("steer_fall", distance=0)
    table.shows(airborne=0, health=100)


def test_a_catcher_takes_half_rounded_down_and_each_half_is_its_own_hit():
    table = game("ba", b={"armor": 3})
    table.do("fall", distance=25)
    table.do("catch", catcher="b")
    table.shows(airborne=0, health=187, vitality=29)
    table.shows("b", health=3, vitality=4)


def test_a_fall_with_a_catcher_lands_at_once_and_is_capped_before_it_is_shared():
    table = game("ba")
    table.do("fall", distance=300, catcher="b")
    table.shows(airborne=0, health=150)
    table.shows("b", health=150)


def test_a_catcher_is_someone_else_whom_a_player_cannot_harm():
    table = game("ba")
    table.do("fall", distance=20)
    table.refuses("catch", catcher="a")
    table.refuses("catch", "forbidden", by=table.player(), catcher="b")


def test_a_broken_fall_does_no_harm_and_leaves_nothing_to_catch_steer_or_break():
    table = game("ab")
    table.do("fall", distance=80)
    table.do("break_fall")
    table.shows(airborne=0, health=200, vitality=30)
    table.refuses("break_fall")
    table.refuses("catch", catcher="b")
    table.refuses("steer_fall", distance=3)


@pytest.mark.parametrize(("action", "fields"), [("end_encounter", {}), ("set_order", {"order": ["b"]})])
def test_leaving_the_encounter_lands_a_faller(action, fields):
    table = game("ba")
    table.do("fall", distance=350)
    table.do(action, **fields)
    table.shows(airborne=0, health=100)


def test_death_ends_a_fall_and_a_trap():
    table = trapped("ba")
    table.do("fall", distance=50)
    table.do("damage", major="vital", amount=30)
    table.shows(airborne=0, trap="none", health=200)


def test_a_player_is_told_when_the_landing_would_kill():
    table = game("ba", sheet={})
    table.do("fall", distance=40)
    (advice,) = RULES.advice(Draft(table.campaign).look(table.character().id))
    assert advice.danger
    assert "would kill you" in advice.text


# Traps


def test_a_trap_needs_a_whole_damage_type_and_a_victim_who_is_in_no_other():
    table = trapped()
    table.refuses("trap", **DARTS)
    table.refuses("trap", "invalid", character="b", name="Gas", major="fluid", amount=2)


def test_a_closing_trap_springs_as_the_victims_next_turn_begins_and_the_save_waits_for_it():
    table = trapped("ab")
    turns(table, 1)
    table.shows(trap="closing")
    table.refuses("trap_save", passed=True)
    turns(table, 1)
    table.shows(trap="sprung", health=200)
    table.do("trap_save", passed=True)


def test_an_instant_trap_leaves_only_the_save():
    table = game("ab")
    table.do("trap", **DARTS, instant=True)
    table.shows(trap="sprung", health=200)
    table.refuses("escape_trap")
    table.refuses("help_trap", helper="b", how="escape")


@pytest.mark.parametrize(("passed", "health"), [(True, 200), (False, 195)])
def test_the_final_save_ends_the_trap_either_way(passed, health):
    table = trapped()
    table.do("help_trap", helper="b", how="advantage", saved=True)
    table.shows(trap="closing", trap_advantage=True)
    table.do("trap_save", passed=passed)
    table.shows(trap="none", trap_advantage=False, health=health)
    table.refuses("trap_save", passed=passed)


def test_the_victim_can_escape_a_closing_trap():
    table = trapped()
    table.do("escape_trap")
    table.shows(trap="none", health=200)
    table.refuses("escape_trap")


def test_a_helper_is_someone_else_and_needs_the_save_only_outside_an_encounter():
    table = trapped()
    table.refuses("help_trap", helper="a", how="escape", saved=True)
    table.refuses("help_trap", helper="b", how="escape")
    table.do("start_encounter", order=["b", "a"])
    table.do("help_trap", by=table.player(), helper="b", how="escape")
    table.shows(trap="none")


@pytest.mark.parametrize(
    ("score", "victim", "helper"),
    [
        ({"score": "high"}, "none", "none"),
        ({"score": "mixed"}, "none", "closing"),
        ({}, "none", "closing"),
        ({"score": "low"}, "closing", "closing"),
    ],
)
def test_a_push_goes_by_its_score_and_passes_on_no_advantage(score, victim, helper):
    table = trapped("ba")
    table.do("help_trap", helper="b", how="advantage")
    table.do("help_trap", helper="b", how="push", **score)
    table.shows(trap=victim)
    table.shows("b", trap=helper, trap_advantage=False)


def test_a_push_cannot_put_a_helper_in_a_second_trap_nor_a_player_put_them_in_one():
    table = trapped("ba")
    table.refuses("help_trap", "forbidden", by=table.player(), helper="b", how="push")
    table.do("trap", character="b", **DARTS)
    table.refuses("help_trap", helper="b", how="push")


def test_a_fall_and_a_trap_survive_storage_and_a_correction():
    table = trapped("ba")
    table.do("fall", distance=30)
    table.do("edit_character", sheet={"weaknesses": {"fire": 2}})
    table.shows(trap="closing", airborne=30)
    sheet = table.character().sheet
    assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet

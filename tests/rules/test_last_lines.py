"""Minions, optional rules, hindered treatment, bills, nets and Conditions that pass."""

import pytest

from healthweb.engine.time import DAY, HOUR, MINUTE, YEAR, duration
from healthweb.rules import rule_set
from healthweb.ui.present.forms import fill
from healthweb.ui.present.panel import offered
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of

NET = {"name": "Net", "major": "solid", "minor": "blunt", "amount": 0, "condition": "Tangled", "instant": True}


def face(table):
    return table.character().rules.face(table.facts())


def form(table, action, **answers):
    view, character = view_of(table), table.character()
    state = TabState(selected=(character.id,), action=action, answers=answers)
    return fill(view, character.rules.action[action], [view.character(character.id)], state)


def on_offer(table):
    view = view_of(table)
    return [action.about.name for action in offered(view, [view.character(table.character().id)])]


@pytest.mark.parametrize(("extra", "lightest"), [(-1, "Hurt"), (-2, "Injured"), (-3, "Wounded"), (-4, "Mauled")])
def test_a_minion_loses_boxes_from_the_light_end(extra, lightest):
    table = Table("mage", {"extra_boxes": extra})
    table.shows(track="." * (7 + extra), level="Unhurt", worsening=False)
    assert [rung.label for rung in face(table).ladder][:: 6 + extra] == [lightest, "Incapacitated"]
    table.do("damage", kind="lethal", amount=1)
    table.shows(level=lightest, worsening=extra <= -2)
    table.refuses("edit_character", "invalid", sheet={"extra_boxes": -5})


@pytest.mark.parametrize(("rule", "action"), [("no_horror", "horror"), ("no_patching_up", "patch_up")])
def test_an_optional_rule_that_is_left_out_is_neither_offered_nor_accepted(rule, action):
    table = Table("mage", {"stamina": 3, "lethal": 1})
    assert action in on_offer(table)
    table.do("set_house_rules", house_rules={rule: True})
    assert action not in on_offer(table)
    assert "house rule" in table.refuses(action, roll={"successes": 1})


@pytest.mark.parametrize("soak", [{"botch": True}, {"dice": [1, 2]}])
def test_a_soak_cannot_botch(soak):
    table = Table("mage")
    told = table.told(table.do("damage", kind="bashing", amount=2, soak=soak))
    assert "0 successes" in told and "botch" not in told
    table.shows(track="//.....")


@pytest.mark.parametrize(
    ("level", "pool", "hinder", "rolled"),
    [(1, 6, True, 6), (5, 6, True, 4), (7, 8, True, 3), (8, 8, True, 3), (8, 2, True, 1), (8, 8, False, 8)],
)
def test_wounds_come_off_a_healers_pool_by_house_rule(level, pool, hinder, rolled):
    sheet = {"wound_level": level, "penalty_relief": 2}
    hindered, plain = (
        Table("house-games", sheet, house={"wounds_hinder_treatment": hinder}),
        Table("house-games", sheet),
    )
    told = hindered.told(hindered.do("stabilize", roll={"pool": pool}))
    assert told.startswith(plain.told(plain.do("stabilize", roll={"pool": rolled})))
    assert (f"from {pool} to {rolled}" in told) == (rolled != pool)


def test_the_form_says_how_many_dice_to_leave_out_and_the_tables_own_roll_stands():
    table = Table("house-games", {"wound_level": 8}, house={"wounds_hinder_treatment": True})
    assert "leave out 5 dice" in form(table, "stabilize").form.rows[0].note
    table.do("stabilize", roll={"dice": [7, 8, 9]})
    table.shows(successes=3)
    assert "leave out" not in form(Table("house-games", {"wound_level": 8}), "stabilize").form.rows[0].note


def test_excellent_care_is_billed_as_each_month_begins_while_the_patient_is_hurt():
    table = Table("house-games", {"wound_level": 7})
    assert "$50,000 in all" in table.told(table.do("set_care", care="excellent"))
    table.do("set_care", care="excellent")
    table.do("advance", days=29)
    table.shows(care_paid=50_000)
    assert "$100,000 in all" in table.told(table.do("advance", days=1))
    table.do("advance", days=200)
    table.shows(level="Unhurt", care_paid=100_000)


def test_care_that_has_ended_or_is_not_needed_is_not_billed():
    table = Table("house-games", {"wound_level": 7}, b={})
    table.do("set_care", characters=["a", "b"], care="excellent")
    table.do("set_care", care="mediocre")
    table.do("advance", days=100)
    assert (table.facts()["care_paid"], table.facts("b")["care_paid"]) == (50_000, 0)


@pytest.mark.parametrize(
    ("amount", "passed", "health", "conditions"),
    [(0, False, 12, ["Tangled"]), (3, False, 9, ["Tangled"]), (3, True, 12, [])],
)
def test_a_failed_save_gives_a_traps_condition(amount, passed, health, conditions):
    table = Table("kleptonomicon")
    assert "Tangled" not in table.told(table.do("trap", **NET | {"amount": amount}), table.player())
    table.do("trap_save", passed=passed)
    table.shows(health=health, conditions=conditions, trap="none")


def test_a_trap_with_neither_damage_nor_a_condition_is_not_set():
    table = Table("kleptonomicon")
    table.do("trap", **NET | {"condition": None})
    table.shows(trap="none")


def test_a_traps_form_starts_with_no_condition_and_can_go_back_to_none():
    table = Table("kleptonomicon")
    assert form(table, "trap", name="Net", amount="0", condition="Tangled").command["condition"] == "Tangled"
    filled = form(table, "trap", name="Net", amount="0", condition="")
    assert "condition" not in filled.command
    assert next(row for row in filled.form.rows if row.name == "condition").options[0].label == "None"


def test_an_attacks_condition_lasts_as_long_as_it_says():
    table = Table("scale")
    table.do("attack", scale=1, margin=1)
    table.do("attack", scale=1, margin=1, condition="Pinned", until="scene")
    table.do("attack", scale=1, margin=1, condition="Blinded", until={"turns": 2})
    table.do("advance", turns=2)
    table.shows(conditions=["Rattled", "Pinned"])
    table.do("end_scene")
    table.shows(conditions=["Rattled"])
    table.refuses("attack", "invalid", scale=1, margin=1, until={})


def test_an_attacks_form_starts_on_the_scene():
    table = Table("scale")
    assert form(table, "attack", margin="1").command["until"] == "scene"
    assert "until" not in form(table, "attack", margin="1", until="").command
    assert "until" not in [row.name for row in form(table, "attack", margin="0").form.rows]


def test_a_wounded_vampires_card_says_first_that_ties_are_lost():
    card = face(Table("masquerade", {"lethal": 6}))
    assert (card.level, card.aside, card.chips[0].text) == ("Wounded", "loses ties", "Risks 2 Traits")


def test_a_suggested_house_rule_is_not_the_default():
    assert rule_set("house-games").suggested_house == {"wounds_hinder_treatment": True}
    assert not rule_set("house-games").house().wounds_hinder_treatment


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (2 * DAY - 3, "2 days"),
        (DAY + 4 * HOUR + 29 * MINUTE, "1 day 4 hours"),
        (DAY + 4 * HOUR + 30 * MINUTE, "1 day 5 hours"),
        (DAY - 3, "1 day"),
        (YEAR - MINUTE, "1 year"),
        (YEAR + 23 * HOUR, "1 year 1 day"),
        (HOUR + 57, "1 hour 1 minute"),
        (HOUR - 3, "59 minutes 57 seconds"),
        (57, "19 turns"),
    ],
)
def test_durations_are_rounded_to_the_nearest(seconds, said):
    assert duration(seconds) == said

"""Fifth edition: damage, dying, wearing down and rests."""

import pytest

from healthweb.campaign.access import TABLE
from healthweb.engine.time import HOUR
from tests.table import Table


def game(sheet=None, **cast):
    return Table("fifth-edition", {"max_hp": 20} | (sheet or {}), **cast)


def dying(**sheet):
    return game({"hp": 0} | sheet)


@pytest.mark.parametrize(
    ("sheet", "hit", "lost"),
    [
        ({}, {"critical": True}, 7),
        ({"immunities": ["Fire"]}, {"type": "FIRE"}, 0),
        ({"immunities": ["all"]}, {}, 0),
        ({"immunities": ["fire"]}, {}, 7),
        ({"resistances": ["ALL", "fire"]}, {"type": "fire"}, 3),
        ({"resistances": ["all"]}, {"half": True}, 1),
        ({"vulnerabilities": ["all"]}, {"half": True}, 6),
        ({"resistances": ["silver"], "vulnerabilities": ["silver"]}, {"type": "Silver"}, 6),
    ],
)
def test_a_save_then_resistance_then_vulnerability_change_a_hit_of_7(sheet, hit, lost):
    table = game(sheet)
    table.do("damage", amount=7, **hit)
    table.shows(hp=20 - lost)


def test_being_petrified_is_one_resistance_with_any_other():
    table = game({"resistances": ["fire"]})
    table.do("add_condition", name="petrified")
    table.do("damage", amount=8, type="fire")
    table.do("damage", amount=8)
    table.shows(hp=12)


def test_the_table_is_not_told_of_a_resistance():
    table = game({"resistances": ["fire"]})
    step = table.do("damage", amount=8, type="fire")
    assert table.told(step, TABLE) == "a takes 4 fire damage: 16 of 20."
    assert "resistance halves it to 4" in table.told(step, table.player())


@pytest.mark.parametrize(
    ("sheet", "hit", "facts"),
    [
        ({}, {"amount": 39}, {"status": "dying", "failures": 0, "conditions": []}),
        ({}, {"amount": 40}, {"status": "dead"}),
        ({"temp_hp": 1}, {"amount": 40}, {"status": "dying"}),
        ({"drained": 5}, {"amount": 30}, {"status": "dead"}),
        ({"monster": True}, {"amount": 20}, {"status": "dead"}),
        ({"monster": True}, {"amount": 99, "knock_out": True}, {"hp": 1, "conditions": ["Unconscious"]}),
        ({}, {"amount": 19, "knock_out": True}, {"hp": 1, "conditions": []}),
        ({"hp": 0}, {"amount": 1, "knock_out": True}, {"status": "dying", "failures": 1}),
        ({"hp": 0, "failures": 2}, {"amount": 1, "critical": True}, {"status": "dead", "failures": 3}),
        ({"hp": 0, "temp_hp": 5}, {"amount": 24}, {"status": "dying", "failures": 1}),
        ({"hp": 0, "temp_hp": 5}, {"amount": 25}, {"status": "dead"}),
        ({"hp": 0, "temp_hp": 9, "failures": 2}, {"amount": 1}, {"status": "dead", "temp_hp": 0}),
        ({"hp": 0, "stable": True}, {"amount": 1, "half": True}, {"status": "stable", "failures": 0}),
        ({"hp": 0, "stable": True}, {"amount": 1}, {"status": "dying", "failures": 1, "wakes_at": None}),
    ],
)
def test_what_a_hit_does_at_and_near_0(sheet, hit, facts):
    table = game(sheet)
    table.do("damage", **hit)
    table.shows(**facts)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("heal", {"amount": 1}),
        ("short_rest", {}),
        ("long_rest", {}),
        ("advance", {"hours": 1}),
        ("damage", {"amount": 1}),
    ],
)
def test_what_ends_a_knock_out_leaves_any_other_unconsciousness(action, fields):
    table = game()
    table.do("damage", amount=20, knock_out=True)
    table.do("temporary", amount=0)
    table.do("heal", amount=0)
    table.shows(conditions=["Unconscious"])
    table.do(action, **fields)
    table.shows(conditions=[])
    asleep = game({"hp": 5})
    asleep.do("add_condition", name="Unconscious")
    asleep.do(action, **fields)
    asleep.shows(conditions=["Unconscious"])


@pytest.mark.parametrize(
    ("sheet", "face", "facts"),
    [
        ({}, 10, {"successes": 1, "failures": 0}),
        ({}, 9, {"successes": 0, "failures": 1}),
        ({}, 1, {"failures": 2}),
        ({"exhaustion": 1}, 3, {"failures": 1}),
        ({"exhaustion": 5}, 19, {"failures": 1}),
        ({"exhaustion": 5, "failures": 2, "successes": 1}, 20, {"hp": 1, "failures": 0, "successes": 0}),
        ({"failures": 2}, 1, {"status": "dead", "failures": 3}),
        ({"failures": 2, "successes": 2}, 10, {"status": "stable", "failures": 0, "successes": 0}),
    ],
)
def test_a_death_save(sheet, face, facts):
    table = dying(**sheet)
    table.do("death_save", d20=face)
    table.shows(**facts)


def test_the_server_rolls_what_is_left_out_but_never_in_a_preview():
    table = dying()
    assert table.preview("death_save").result == {}
    assert 1 <= table.do("death_save").result["d20"] <= 20
    table = dying()
    hours = table.do("stabilize").result["hours"]
    table.shows(wakes_at=table.campaign.clock + hours * HOUR)
    table.refuses("death_save", d20=10)
    table.refuses("stabilize")
    table.do("advance", hours=hours)
    table.shows(status="active", hp=1)


def test_concentration_saves_wait_in_order_between_10_and_30_and_a_failure_clears_them():
    table = game({"max_hp": 200})
    table.do("concentrate", name="Fly")
    for amount in (99, 1, 23, 5):
        table.do("damage", amount=amount)
    for dc, passed in ((30, True), (10, True), (11, False)):
        table.shows(concentration_dc=dc, concentrating="Fly")
        table.do("concentration_save", passed=passed)
    table.shows(concentration_dc=None, concentrating=None)
    table.refuses("concentration_save", passed=True)


@pytest.mark.parametrize(
    ("action", "fields", "spell"),
    [
        ("add_condition", {"name": "stunned"}, None),
        ("damage", {"amount": 30, "knock_out": True}, None),
        ("exhaust", {"amount": 9}, None),
        ("drain", {"amount": 20}, None),
        ("edit_character", {"sheet": {"hp": 0}}, None),
        ("stop_concentrating", {}, None),
        ("concentrate", {"name": "Hex"}, "Hex"),
    ],
)
def test_the_end_of_concentration_clears_what_waits(action, fields, spell):
    table = game()
    table.do("concentrate", name="Fly")
    table.do("damage", amount=1)
    table.do("add_condition", name="Prone")
    table.shows(concentration_dc=10)
    table.do(action, **fields)
    table.shows(concentrating=spell, concentration_dc=None)


def test_exhaustion_kills_at_6_and_reviving_takes_off_a_level_and_any_drain():
    table = game({"temp_hp": 4, "drained": 3})
    table.refuses("revive")
    table.do("exhaust", amount=7)
    table.shows(status="dead", exhaustion=6, hp=0, temp_hp=0)
    table.refuses("revive", "forbidden", by=table.player())
    table.do("revive")
    table.shows(status="active", hp=1, max_hp=20, exhaustion=5, penalty=-10)


def test_restoring_a_maximum_gives_no_hit_points():
    table = game()
    table.do("drain", amount=12)
    table.shows(hp=8, max_hp=8, bloodied=False)
    table.do("restore")
    table.shows(hp=8, max_hp=20, bloodied=True)


def test_hit_dice_are_faces_or_a_count_and_must_be_there():
    table = game({"hp": 1, "hit_dice": 3, "hit_die": 6, "constitution": 1})
    table.refuses("short_rest", dice=[7])
    table.refuses("short_rest", dice=4)
    for wrong in ([0], -1, "2", True):
        table.refuses("short_rest", "invalid", dice=wrong)
    assert "from 4 to 14" in table.told(table.preview("short_rest", dice=2))
    faces = table.do("short_rest", dice=2).result["dice"]
    table.shows(hp=1 + sum(faces) + 2, hit_dice=1)


def test_a_second_long_rest_within_16_hours_is_allowed_with_a_warning():
    table = game({"exhaustion": 2, "temp_hp": 3})
    assert "forbid" not in table.told(table.do("long_rest"))
    table.shows(exhaustion=1, temp_hp=0)
    table.do("advance", hours=15)
    assert "forbid" in table.told(table.preview("long_rest"))
    assert "forbid" in table.told(table.preview("advance", rest="long_rest"))
    table.do("advance", hours=1)
    assert "forbid" not in table.told(table.preview("advance", rest="long_rest"))


def test_the_party_rests_in_one_entry_without_its_foes_or_those_at_0():
    table = game({"hp": 2}, b={"hp": 0, "stable": True}, c={"hp": 0}, d={"dead": True})
    table.do("add_character", name="foe", npc=True, side="foe", sheet={"hp": 3})
    table.do("add_character", name="mage", system="mage")
    before = table.campaign
    step = table.do("advance", rest="long_rest")
    assert (step.entry, table.campaign.clock) == (before.last_entry + 1, before.clock + 8 * HOUR)
    assert [table.facts(name)["hp"] for name in ("a", "b", "c", "d", "foe")] == [20, 1, 0, 0, 3]
    assert "b needs at least 1 hit point" in table.told(step)
    table.do("undo")
    assert (table.campaign.clock, table.facts()["hp"]) == (before.clock, 2)


def test_in_the_partys_short_rest_each_spends_the_dice_given_for_them():
    table = game({"hp": 2}, b={"hp": 2}, c={"hp": 0})
    table.refuses("advance", rest="short_rest", resting=[{"character": "a", "dice": 2}])
    table.refuses("advance", rest="short_rest", resting=[{"character": "c", "dice": 1}])
    table.refuses("advance", "invalid", rest="short_rest", resting=[{"character": "a", "die": 1}])
    table.refuses("advance", "invalid", rest="short_rest", hours=1)
    table.refuses("advance", "invalid", resting=[{"character": "a"}])
    table.refuses("advance", rest="nap")
    table.do("advance", rest="short_rest", resting=[{"character": "a", "dice": [5]}])
    table.shows(hp=7, hit_dice=0)
    table.shows("b", hp=2, hit_dice=1)


def test_off_stage_the_dying_wake_and_then_rest_once_a_day():
    table = dying(exhaustion=2)
    table.do("edit_character", off_stage=True)
    table.shows(status="stable")
    table.do("advance", hours=12)
    table.shows(hp=20, exhaustion=1)
    table.do("advance", hours=24)
    table.shows(exhaustion=0)
    assert table.campaign.due is None


@pytest.mark.parametrize(
    ("sheet", "typed", "facts"),
    [
        ({"hp": 15}, {"max_hp": 30}, {"hp": 25}),
        ({"hp": 2}, {"max_hp": 10}, {"hp": 1}),
        ({"hp": 0}, {"max_hp": 30}, {"status": "dying"}),
        ({"hp": 0}, {"monster": True}, {"status": "dead"}),
        ({"hp": 0, "failures": 2}, {"hp": 3}, {"status": "active", "failures": 0}),
        ({"hp": 0, "failures": 3}, {"dead": False}, {"status": "dying", "failures": 0}),
        ({"hp": 0, "monster": True}, {"hp": 4}, {"status": "active", "hp": 4}),
        ({"drained": 20}, {"max_hp": 25}, {"status": "dead", "hp": 0}),
    ],
)
def test_a_correction_keeps_the_sheet_consistent(sheet, typed, facts):
    table = game(sheet)
    table.do("edit_character", sheet=typed)
    table.shows(**facts)


def test_hit_points_above_the_maximum_are_refused():
    assert "maximum is 20" in game().refuses("edit_character", "invalid", sheet={"hp": 21})


@pytest.mark.parametrize(("rest", "kept"), [("short_rest", "Hex"), ("long_rest", None)])
def test_concentration_lasts_through_a_short_rest_but_not_through_sleep(rest, kept):
    table = game()
    table.do("concentrate", name="Hex")
    table.do(rest)
    assert table.facts()["concentrating"] == kept

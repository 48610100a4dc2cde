"""Conditions that end with a turn, and their counters and reminders."""

import pytest

from healthweb.campaign.access import GM, TABLE
from tests.table import Table
from tests.views import view_of


@pytest.fixture
def table():
    """It is b's turn, between a's and c's."""
    table = Table(b=None, c=None)
    table.do("start_encounter", order=["a", "b", "c"])
    table.do("next_turn")
    return table


def daze(table, until=None, **more):
    return table.do("add_condition", name="Dazed", until=until, **more)


def turns_until_clear(table):
    return next(count for count in range(1, 20) if table.do("next_turn") and not table.facts()["conditions"])


def carried(table, viewer=GM):
    return table.view(viewer)["characters"][0]["conditions"]


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ({"rounds": 1}, 3),
        ({"rounds": 2}, 6),
        ({"turn_start": "c"}, 1),
        ({"turn_start": "a"}, 2),
        ({"turn_start": "b"}, 3),
        ({"turn_end": "c"}, 2),
        ({"turn_end": "a"}, 3),
        ({"turn_end": "b"}, 4),
    ],
)
def test_it_ends_with_the_right_turn_and_never_the_one_in_progress(table, until, turns):
    daze(table, until)
    assert turns_until_clear(table) == turns


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("end_encounter", {}),
        ("set_order", {"order": ["a", "b"]}),
        ("remove_character", {"character": "c"}),
        ("edit_character", {"character": "c", "off_stage": True}),
    ],
)
def test_it_ends_when_the_one_named_will_have_no_more_turns(table, action, fields):
    daze(table, {"turn_end": "c"})
    assert "a is no longer Dazed" in table.told(table.do(action, **fields))


def test_it_ends_where_a_dead_characters_turn_would_have_come(table):
    daze(table, {"turn_end": "c"})
    table.do("damage", character="c", kind="lethal", amount=20)
    assert turns_until_clear(table) == 1


def test_it_needs_a_turn_to_end_with():
    table = Table(b=None)
    assert "nobody's turn" in table.refuses("add_condition", name="Dazed", until={"rounds": 1})
    table.do("start_encounter", order=["a"])
    assert "no place in a turn order" in table.refuses("add_condition", name="Dazed", until={"turn_end": "b"})
    assert "Rounds" not in table.refuses("add_condition", "invalid", name="Dazed", until={"rounds": 1, "turns": 1})


def test_undo_cannot_bring_back_one_whose_turn_has_gone_by(table):
    daze(table, {"turn_start": "c"})
    cleared = table.do("clear_condition", name="Dazed").entry
    table.do("end_encounter")
    table.refuses("undo", "undo_conflict", entry=cleared)


def test_one_that_ends_with_a_hidden_turn_names_nobody(table):
    table.do("edit_character", character="c", visibility="hidden")
    step = daze(table, {"turn_end": "c"})
    assert (table.told(step), table.told(step, TABLE)) == ("a is Dazed until c's next turn ends.", "a is Dazed.")
    assert carried(table, TABLE) == [{"name": "Dazed", "until": None}]
    assert carried(table) == [{"name": "Dazed", "until": {"turn_end": table.character("c").id}}]


def test_a_counter_is_raised_and_lowered_and_ends_it_at_nothing(table):
    daze(table, value=2)
    table.do("adjust_condition", name="dazed", change=1)
    assert carried(table, TABLE)[0]["value"] == 3 and table.facts()["conditions"] == ["Dazed"]
    assert "1,000" in table.refuses("adjust_condition", name="Dazed", change=1000)
    table.do("adjust_condition", name="Dazed", change=-3)
    assert "no condition" in table.refuses("adjust_condition", name="Dazed", change=1)


def test_a_reminder_comes_up_as_its_bearers_turn_begins_for_them_and_the_game_master(table):
    daze(table, note="3 fire each turn")
    others, own = table.do("next_turn"), table.do("next_turn")
    assert "fire" not in table.told(others) + table.told(own, TABLE) + str(table.view(TABLE))
    assert "a is Dazed: 3 fire each turn" in table.told(own, table.player())


def test_conditions_used_before_are_offered_again_but_never_anothers_to_a_player(table):
    table.do("add_condition", character="b", name="Dominated")
    table.do("remove_character", character="b")
    daze(table)
    table.do("clear_all_conditions")
    assert set(view_of(table, GM).past_conditions) == {"Dominated", "Dazed"}
    assert view_of(table, table.player()).past_conditions == ["Dazed"]

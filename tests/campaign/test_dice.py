"""Rolls, in each of the forms that a table can give them."""

from random import Random

import pytest

from healthweb.engine.dice import Roll, resolve
from healthweb.engine.parsing import parse
from tests.table import Table


def counted(**roll):
    rolled = resolve(parse(Roll, roll), 6, None, None)
    return "botch" if rolled.botch else rolled.successes


def test_a_face_at_or_above_the_difficulty_is_a_success():
    assert counted(dice=[2, 5, 6, 10]) == 2


def test_a_difficulty_inside_the_roll_overrides_the_actions_own():
    assert counted(dice=[2, 5, 6, 10], difficulty=2) == 4
    assert counted(dice=[9, 10], difficulty=10) == 1


def test_each_one_cancels_a_success_and_the_count_stops_at_zero():
    assert counted(dice=[8, 8, 8, 1]) == 2
    assert counted(dice=[8, 1, 1, 1]) == 0


def test_a_botch_is_a_one_with_no_face_at_the_difficulty():
    assert counted(dice=[5, 1]) == "botch"
    assert counted(dice=[5, 2]) == 0


def test_a_specialty_counts_each_ten_twice():
    assert counted(dice=[10, 10, 9, 1], specialty=True) == 4


def test_willpower_adds_a_success_that_nothing_cancels():
    assert counted(dice=[1, 1], willpower=True) == 1
    assert counted(dice=[7, 1, 1], willpower=True) == 1
    assert counted(dice=[7, 7], willpower=True) == 3


def test_a_roll_can_be_given_already_counted():
    assert [counted(successes=4), counted(successes=0), counted(botch=True)] == [4, 0, "botch"]


def test_the_server_rolls_the_pool_given_or_else_the_sheets_and_shows_the_faces():
    rolled = resolve(Roll(pool=100), 6, 3, Random(1))
    assert (len(rolled.faces), set(rolled.faces)) == (100, set(range(1, 11)))
    rolled = resolve(Roll(), 6, 2, Random(1))
    assert str(rolled).startswith("{} and {} at difficulty 6".format(*rolled.faces))


def test_an_empty_roll_is_invalid_where_the_sheet_gives_no_pool():
    Table().refuses("stabilize", "invalid", roll={})


def test_faces_are_never_checked_against_the_sheets_pool():
    assert Table().do("damage", kind="bashing", amount=200, soak={"dice": [9] * 100}).result["soaked"] == 100


def test_a_preview_rolls_nothing():
    table = Table()
    assert "not rolled yet" in table.told(table.preview("damage", kind="bashing", amount=2, soak={}))


@pytest.mark.parametrize(
    "roll",
    [
        {"dice": []},
        {"dice": [0]},
        {"dice": [11]},
        {"dice": [6] * 101},
        {"pool": 101},
        {"successes": -1},
        {"dice": [6], "difficulty": 1},
        {"dice": [6], "difficulty": 11},
        {"dice": [6], "successes": 1},
        {"faces": [6]},
        3,
    ],
)
def test_a_malformed_roll_is_invalid(roll):
    Table().refuses("horror", "invalid", roll=roll)

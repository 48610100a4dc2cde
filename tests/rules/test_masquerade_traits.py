"""Masquerade: the Traits that a challenge costs, and their return."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.engine.time import MINUTE
from tests.table import Table


def game(b=None, **sheet):
    return Table("masquerade", sheet, b=b)


def thrown(table, own, other, category="physical"):
    """A challenge from "a" to "b". Returns its id, and the winner's name."""
    challenge = table.do("offer_challenge", character="a", opponent="b", category=category).result["challenge"]
    table.do("throw", challenge=challenge, character="a", hand=own)
    winner = table.do("throw", challenge=challenge, character="b", hand=other).result["winner"]
    return challenge, winner and table.character(winner).name


def loses(table, category="physical"):
    table.do("accept", challenge=thrown(table, "rock", "paper", category)[0])


def lost(table, name="a"):
    sheet = table.character(name).sheet
    return sheet.lost_physical, sheet.lost_social, sheet.lost_mental


def test_the_loser_alone_loses_traits_and_only_of_the_kind_in_play():
    table = game()
    loses(table, "social")
    assert (lost(table), lost(table, "b")) == ((0, 1, 0), (0, 0, 0))


def test_a_wounded_loser_loses_two():
    table = game(lethal=6)
    loses(table)
    assert lost(table) == (2, 0, 0)


def test_a_defender_loses_no_more_than_they_have():
    table = game({"physical": 1, "lethal": 6})
    table.do("accept", challenge=thrown(table, "paper", "rock")[0])
    assert lost(table, "b") == (1, 0, 0)


def test_with_none_left_there_is_no_challenge_of_that_kind_until_dusk():
    table = game(physical=1)
    loses(table)
    assert "too few left" in table.refuses("offer_challenge", character="a", opponent="b", category="physical")
    table.do("advance", days=1)
    loses(table)


@pytest.mark.parametrize("sheet", [{}, {"kindred": False}, {"torpor": True}, {"blood": 0}])
def test_lost_traits_return_at_dusk_and_not_a_minute_before(sheet):
    table = game(lost_physical=1, lost_social=2, lost_mental=3, **sheet)
    table.do("advance", minutes=(table.character().sheet.dusk_at - table.campaign.clock) // MINUTE - 1)
    assert lost(table) == (1, 2, 3)
    assert "a's lost Traits return" in table.told(table.do("advance", minutes=1), table.player())
    assert lost(table) == (0, 0, 0)


def test_a_mortal_waits_for_dusk_only_while_traits_are_lost():
    table = game(kindred=False)
    assert table.character().due is None
    loses(table)
    assert table.character().due is not None
    table.do("advance", days=1)
    assert (lost(table), table.character().due) == ((0, 0, 0), None)


def test_falling_into_torpor_does_not_keep_lost_traits_from_returning_and_costs_no_blood():
    table = game(blood=4)
    loses(table)
    table.do("damage", kind="lethal", amount=9)
    table.do("advance", days=1)
    assert lost(table) == (0, 0, 0)
    table.shows(status="torpor", blood=4)


def test_a_tie_compares_the_traits_that_are_left_however_it_was_thrown():
    table = game({"physical": 5}, physical=6)
    for winner, reported in (("a", "self"), (None, "neither"), ("b", "opponent")):
        challenge, won = thrown(table, "rock", "rock")
        table.do("withdraw_challenge", challenge=challenge)
        assert won == winner
        assert table.do("challenge", opponent="b", category="physical", throw="tie").result["winner"] == reported
        loses(table)


def test_traits_that_are_only_at_risk_still_count_in_a_tie():
    table = game({"physical": 5}, physical=6)
    thrown(table, "rock", "paper")
    assert thrown(table, "rock", "rock")[1] == "a"


@given(
    st.sampled_from([{}, {"kindred": False}, {"torpor": True}, {"blood": 1, "lethal": 6}]),
    st.lists(st.integers(1, 40), min_size=2, max_size=6),
)
def test_one_long_advance_equals_many_short_ones(sheet, hours):
    long, short = (game(lost_physical=2, lost_mental=1, **sheet) for _ in range(2))
    long.do("advance", hours=sum(hours))
    for some in hours:
        short.do("advance", hours=some)
    assert long.character().sheet == short.character().sheet


@pytest.mark.parametrize(("gone", "status"), [(0, "active"), (1, "torpor")])
def test_a_tied_throw_to_wake_counts_the_mental_traits_that_are_left(gone, status):
    table = game(torpor=True, mental=4)
    table.do("advance", days=7)
    table.do("edit_character", character="a", sheet={"lost_mental": gone})
    table.do("wake", throw="tie")
    table.shows(status=status)

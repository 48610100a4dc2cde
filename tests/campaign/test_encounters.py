"""Rounds, turns, and changes to the order."""

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.engine.time import START
from tests.table import Table


def fight(order="abc", turns=0):
    table = Table(b={}, c={}, d={})
    table.do("start_encounter", order=list(order))
    for _ in range(turns):
        table.do("next_turn")
    return table


def now(table, viewer=GM):
    """Whose turn, and the round: "b2"."""
    encounter = table.view(viewer)["encounter"]
    return f"{table.campaign.characters[encounter['turn']].name if encounter['turn'] else '-'}{encounter['round']}"


def played(table, turns, viewer=GM):
    """This turn and the next few."""
    seen = [now(table, viewer)]
    for _ in range(turns):
        table.do("next_turn")
        seen.append(now(table, viewer))
    return " ".join(seen)


def kill(table, *names):
    table.do("damage", characters=list(names), kind="lethal", amount=8)


def test_turns_follow_the_order_and_each_round_after_the_first_takes_three_seconds():
    table = fight("cab")
    assert (played(table, 2), table.campaign.clock) == ("c1 a1 b1", START)
    assert (played(table, 4), table.campaign.clock) == ("b1 c2 a2 b2 c3", START + 6)


def test_there_is_one_encounter_at_a_time_and_no_turns_outside_it():
    table = fight()
    table.refuses("start_encounter", order=["d"])
    table.do("end_encounter")
    assert table.view()["encounter"] is None
    table.refuses("next_turn")
    table.refuses("end_encounter")
    table.refuses("set_order", order=["a"])


def test_wounds_outlast_the_encounter():
    table = fight()
    table.do("damage", kind="lethal", amount=2)
    table.do("end_encounter")
    table.shows(track="XX.....")


@pytest.mark.parametrize(("order", "error"), [([], "invalid"), (["a", "A"], "invalid"), (["a", "z"], "not_found")])
def test_an_order_names_real_characters_once_each(order, error):
    Table().refuses("start_encounter", error, order=order)


def test_the_dead_are_passed_over_but_the_incapacitated_are_not():
    table = fight("abcd", 1)
    kill(table, "a", "d")
    table.do("damage", character="c", kind="bashing", amount=7)
    assert played(table, 3) == "b1 c1 b2 c2"


def test_with_everyone_dead_it_is_nobodys_turn():
    table = fight("ab")
    kill(table, "a", "b")
    table.do("next_turn")
    assert now(table).startswith("-")


@pytest.mark.parametrize(
    ("order", "turns"),
    [("abdc", "b1 d1 c1 a2 b2"), ("abcd", "b1 c1 d1 a2 b2"), ("dabc", "b1 c1 d2 a2 b2"), ("adbc", "b1 c1 a2 d2 b2")],
)
def test_a_newcomer_acts_this_round_only_if_placed_after_the_current_turn(order, turns):
    table = fight(turns=1)
    table.do("set_order", order=list(order))
    assert played(table, 4) == turns


@pytest.mark.parametrize(("order", "turns"), [("cba", "b1 c1 c2 b2 a2"), ("bac", "b1 c1 b2 a2 c2")])
def test_reordering_neither_skips_nor_repeats_a_turn(order, turns):
    table = fight(turns=1)
    table.do("set_order", order=list(order))
    assert played(table, 4) == turns


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize(
    ("taken", "leaver", "turns"),
    [(1, "a", "b1 c1 b2"), (1, "b", "c1 a2 c2"), (1, "c", "b1 a2 b2"), (2, "c", "a2 b2 a3")],
)
def test_leaving_skips_nobody_and_passes_on_the_leavers_own_turn(removed, taken, leaver, turns):
    table = fight(turns=taken)
    if removed:
        table.do("remove_character", character=leaver)
    else:
        table.do("set_order", order=[name for name in "abc" if name != leaver])
    assert played(table, 2) == turns
    assert table.campaign.clock == START + 3 * (int(turns[-1]) - 1)


def test_leaving_and_coming_back_earns_no_second_turn():
    table = fight(turns=1)
    table.do("set_order", order=["b", "c"])
    table.do("set_order", order=["b", "c", "a"])
    assert played(table, 2) == "b1 c1 b2"


def test_an_emptied_order_waits_for_someone_to_join():
    table = fight("a")
    table.do("remove_character")
    assert table.view()["encounter"] == {"round": 1, "order": [], "turn": None, "initiative": {}}
    table.do("set_order", order=["d"])
    assert now(table) == "d1"


@pytest.mark.parametrize(("hidden", "turns"), [("b", "a1 a1 c1 a2 a2"), ("a", "-1 b1 c1 c1 b2")])
def test_a_hidden_turn_leaves_the_public_marker_where_it_was(hidden, turns):
    table = fight()
    table.do("edit_character", character=hidden, visibility="hidden")
    assert played(table, 4, TABLE) == turns
    assert table.character(hidden).id not in str(table.view(TABLE))

"""Initiative, and ending one's own turn."""

import pytest

from healthweb.campaign.access import GM, TABLE
from tests.table import Table


@pytest.fixture
def table():
    """Round 0, with the Ogre on 12."""
    table = Table(b=None, c=None)
    table.do("add_character", name="Ogre", npc=True, side="foe", initiative="1d1+11")
    table.do("start_encounter", characters=["a", "b", "c", "Ogre"])
    return table


def order(table, viewer=GM):
    return [table.campaign.characters[key].name for key in table.view(viewer)["encounter"]["order"]]


def turn(table, viewer=GM):
    encounter = table.view(viewer)["encounter"]
    return encounter["round"], encounter["turn"] and table.campaign.characters[encounter["turn"]].name


def give(table, **numbers):
    for name, value in numbers.items():
        table.do("set_initiative", character=name, value=value)


def turns(table, many):
    return [turn(table.do("next_turn") and table)[1] for _ in range(many)]


def test_the_order_is_highest_first_with_the_party_first_in_a_tie(table):
    table.do("set_initiative", by=table.player("b"), value=12)
    give(table, c=-2)
    assert order(table) == ["b", "Ogre", "c", "a"] and turn(table) == (0, None)


def test_the_first_next_turn_rolls_for_whoever_is_left_and_passes_no_time(table):
    table.do("edit_character", initiative="1d1+19")
    clock = table.campaign.clock
    assert table.told(table.do("next_turn")).startswith("Round 1: a's turn.")
    assert (turn(table), table.campaign.clock, len(table.view()["encounter"]["initiative"])) == ((1, "a"), clock, 4)


def test_a_roll_is_within_the_characters_dice_and_a_preview_rolls_nothing(table):
    table.do("edit_character", initiative="2d3+10")
    rolled = {table.do("set_initiative", by=table.player()).result["initiative"] for _ in range(80)}
    assert rolled == {12, 13, 14, 15, 16}
    assert table.preview("set_initiative", by=table.player()).result == {}


def test_numbers_are_shown_only_where_facts_are(table):
    give(table, a=7)
    assert table.view(TABLE)["encounter"]["initiative"] == {table.character().id: 7}
    assert "12" not in str(table.view(TABLE)["log"])


def test_a_new_number_mid_round_skips_and_repeats_nobody(table):
    give(table, a=20, b=15, c=5)
    assert turns(table, 2) == ["a", "b"]
    give(table, a=1, c=30)
    assert order(table) == ["c", "b", "Ogre", "a"]
    assert turns(table, 6) == ["c", "Ogre", "c", "b", "Ogre", "a"]


def test_a_new_number_leaves_a_dragged_row_where_it_was_put(table):
    give(table, a=20, b=15, c=5)
    table.do("set_order", order=["b", "a", "Ogre", "c"])
    give(table, c=13)
    assert order(table) == ["b", "a", "c", "Ogre"] and turn(table) == (0, None)


def test_rolling_again_plays_this_round_out_and_orders_the_next(table):
    for name, number in {"a": 1, "b": 2, "c": 30}.items():
        table.do("edit_character", character=name, initiative=f"1d1+{number}")
    give(table, a=20, b=15, c=5)
    assert turns(table, 1) == ["a"]
    table.do("roll_initiative")
    assert turns(table, 7) == ["b", "Ogre", "c", "c", "Ogre", "b", "a"]


def test_reinforcements_take_their_kinds_number_and_its_place(table):
    table.do("save_foe", name="Rat", initiative="1d1000+100")
    table.do("add_character", foe="Rat", joins=True)
    table.do("next_turn")
    table.do("add_character", foe="Rat", count=2, joins=True)
    assert order(table)[:3] == ["Rat", "Rat 2", "Rat 3"] and turns(table, 2) == ["Rat 2", "Rat 3"]


def test_a_player_gives_only_their_own_number_and_ends_only_their_own_turn(table):
    table.refuses("set_initiative", "forbidden", table.player(), character="b", value=1)
    give(table, a=20, b=15, c=5)
    assert "not a's turn" in table.refuses("end_turn", by=table.player())
    table.do("next_turn")
    table.refuses("end_turn", "forbidden", table.player("b"), character="a")
    table.do("end_turn", by=table.player())
    assert turn(table) == (1, "b") and "not a's turn" in table.refuses("end_turn", by=table.player())


def test_a_players_end_of_turn_may_end_the_round_and_others_conditions(table):
    give(table, a=1, b=15, c=5)
    turns(table, 4)
    table.do("add_condition", character="b", name="Dazed", until={"turns": 1})
    table.do("end_turn", by=table.player())
    assert turn(table) == (2, "b") and not table.facts("b")["conditions"]


def test_ending_a_turn_that_went_on_to_someone_hidden_is_not_refused_and_skips_nobody(table):
    table.do("edit_character", character="Ogre", visibility="hidden")
    give(table, a=20, b=5, c=1)
    turns(table, 2)
    assert (turn(table), turn(table, TABLE)) == ((1, "Ogre"), (1, "a"))
    table.do("end_turn", by=table.player())
    assert (turn(table), turn(table, TABLE)) == ((1, "Ogre"), (1, None))


def test_the_end_of_a_hidden_turn_does_not_bring_the_marker_back(table):
    table.do("edit_character", characters=["Ogre", "b"], visibility="hidden")
    give(table, a=20, b=5, c=1)
    table.do("next_turn")
    table.do("end_turn", by=table.player())
    table.do("end_turn", character="Ogre")
    assert (turn(table), turn(table, TABLE)) == ((1, "b"), (1, None))


def test_a_fight_begins_in_just_one_way():
    table = Table()
    for given in ({}, {"order": ["a"], "characters": ["a"]}):
        assert "just one" in table.refuses("start_encounter", "invalid", **given)
    assert "no encounter" in table.refuses("set_initiative", character="a")


def test_time_can_pass_in_rounds():
    table = Table()
    assert table.do("advance", rounds=4).campaign.clock - Table().campaign.clock == 12

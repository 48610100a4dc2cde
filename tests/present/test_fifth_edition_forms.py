"""Owed saves on a phone, an answer for each of a group, and the party's rests."""

from healthweb.ui.present.panel import action_form, carried_over
from healthweb.ui.present.phone import seated_own
from healthweb.ui.present.time_form import time_form
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def asked_for(table):
    pressing = seated_own(view_of(table, table.player()), TabState()).me.pressing
    return pressing and pressing.value


def test_a_phone_asks_for_one_death_save_as_each_turn_begins():
    table = Table("fifth-edition", {"hp": 0}, b={})
    assert asked_for(table) == "death_save"
    table.do("start_encounter", order=["b", "a"])
    assert asked_for(table) is None
    table.do("next_turn")
    assert asked_for(table) == "death_save"
    table.do("death_save", d20=12, by=table.player())
    assert asked_for(table) is None


def test_a_phone_asks_for_a_concentration_save_while_one_waits():
    table = Table("fifth-edition")
    table.do("concentrate", name="Fly")
    assert asked_for(table) is None
    table.do("damage", amount=1)
    assert asked_for(table) == "concentration_save"


def test_a_passed_save_is_chosen_for_each_of_a_group_and_goes_to_nobody_else():
    table = Table("fifth-edition", b={})
    a, b = table.character().id, table.character("b").id
    state = TabState(selected=(a, b), action="damage", answers={"amount": "8", f"half@{b}": "yes"})
    command = action_form(view_of(table), state).command
    table.do(command.pop("action"), **command)
    assert (table.facts()["hp"], table.facts("b")["hp"]) == (2, 6)
    alone = TabState(selected=(a,), action="damage", answers={"amount": "8", "half": "yes"})
    assert carried_over(view_of(table), alone, [b]) == {"amount": "8"}


def test_a_short_rest_asks_about_hit_dice_only_for_those_who_can_use_them():
    table = Table("fifth-edition", {"hp": 1, "hit_dice": 2}, whole={}, down={"hp": 0})
    state = TabState(answers={"span": "short_rest", f"dice@{table.character().id}": "3, 4"})
    filled = time_form(view_of(table), state)
    assert [row.label for row in filled.form.rows if row.kind == "amount"] == ["Hit dice, a"]
    table.do(filled.command.pop("action"), **filled.command)
    table.shows(hp=8, hit_dice=0)


def test_a_button_is_so_many_hit_dice_for_the_server_to_roll():
    table = Table("fifth-edition", {"hp": 1, "hit_dice": 2})
    [row] = [row for row in time_form(view_of(table), TabState(answers={"span": "short_rest"})).form.rows if row.boxes]
    for option, dice in zip(row.options, (None, 1, 2), strict=True):
        command = time_form(view_of(table), TabState(answers={"span": "short_rest", row.name: option.value})).command
        assert command["resting"] == ([{"character": table.character().id, "dice": dice}] if dice else [])


def test_a_round_of_6_seconds_is_offered_and_told_as_a_round():
    table = Table("fifth-edition")
    clock, command = table.campaign.clock, time_form(view_of(table), TabState(answers={"span": "round"})).command
    assert table.told(table.do(command.pop("action"), **command)).startswith("Time passes: 1 round,")
    assert table.campaign.clock == clock + 6


def test_a_game_with_no_rests_is_offered_none():
    assert "rest" not in [row.name for row in time_form(view_of(Table("mage")), TabState()).form.rows]

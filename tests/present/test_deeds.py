"""What Apply says that it will do."""

import pytest

from healthweb.ui.present.panel import action_form
from healthweb.ui.tab_state import TabState
from tests.data_games.games import boxes, playing, pool
from tests.table import Table
from tests.views import view_of


def deed(table, action, **answers):
    state = TabState(selected=(table.character("a").id,), action=action, answers=answers)
    return action_form(view_of(table), state).form.deed


def test_a_track_is_named_as_the_place_and_not_as_a_kind_of_harm():
    table = playing(pool("guard", overflow="body"), boxes())
    assert deed(table, "damage", amount="3", mark="cut") == "Deal 3 cut to a's Guard"
    table.do("damage", amount=3)
    assert deed(table, "heal", amount="2") == "Heal a's Guard by 2"


def test_a_trap_is_not_said_to_deal_its_damage():
    assert deed(Table("kleptonomicon"), "trap", name="Darts", amount="6") == "Trap: a, Solid, sharp"


def test_a_type_of_damage_is_named_if_there_is_one():
    table = Table("fifth-edition")
    assert deed(table, "damage", amount="7", type="fire") == "Deal 7 fire to a"
    assert deed(table, "damage", amount="7") == "Deal 7 to a"


@pytest.mark.parametrize(("answer", "word"), [("yes", "Passed"), ("no", "Failed")])
def test_a_save_says_how_it_went(answer, word):
    table = Table("fifth-edition")
    table.do("concentrate", name="Bless")
    table.do("damage", amount=1)
    assert deed(table, "concentration_save", passed=answer) == f"Concentration save: a, {word}"

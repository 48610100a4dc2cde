"""What these two games show, and leave out."""

import pytest

from healthweb.ui.present.cards import card
from healthweb.ui.present.panel import action_form
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


@pytest.mark.parametrize(
    ("marks", "warning"),
    [
        ({"lethal": 6}, "Worsens in"),
        ({"lethal": 6, "bashing": 1}, "Worsens in"),
        ({"lethal": 5, "aggravated": 2}, "Dies in"),
    ],
)
def test_a_mages_card_says_when_the_next_worsening_kills(marks, warning):
    table = Table("mage", marks)
    assert card(view_of(table).character(table.character().id)).chips[0].text == warning
    table.do("advance", days=1)
    assert (table.facts()["status"] == "dead") == (warning == "Dies in")


@pytest.mark.parametrize("cheats_death", [[], ["mental"]])
def test_a_hit_asks_for_its_avenue_only_of_those_who_cheat_death(cheats_death):
    table = Table("house-games", {"cheats_death": cheats_death})
    filled = action_form(view_of(table), TabState(selected=(table.character().id,), answers={"amount": "2"}))
    assert any(row.name == "avenue" for row in filled.form.rows) == bool(cheats_death)
    assert filled.command["amount"] == 2


@pytest.mark.parametrize(
    ("sheet", "chips"), [({}, []), ({"wound_level": 2}, ["Willpower 3 of 3"]), ({"willpower": 1}, ["Willpower 1 of 3"])]
)
def test_willpower_is_on_a_card_once_there_is_a_wound_or_some_is_spent(sheet, chips):
    table = Table("house-games", sheet)
    assert [chip.text for chip in card(view_of(table).character(table.character().id)).chips] == chips


def test_a_hurt_mage_is_told_the_penalty_and_then_how_they_move():
    table = Table("mage", {"bashing": 4})
    view = view_of(table)
    first = view.advice(view.character(table.character().id))[0]
    assert (first.heading, first.text) == ("−2 dice on every roll but soak and Arete", "You can walk, but not run.")

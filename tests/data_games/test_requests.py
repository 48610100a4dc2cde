"""What a phone offers to ask of someone else, in a game that is data."""

import pytest

from healthweb.data_games.shipped import shipped
from healthweb.ui.present.favours import other, request_form
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def asking(table, favour="", **answers):
    return view_of(table, table.player()), TabState(other=table.character("b").id, editing=favour, answers=answers)


def favours(table):
    return [favour.label for favour in other(*asking(table)).favours]


def test_only_what_they_could_use_is_offered():
    table = Table("fate", b={})
    assert favours(table) == ["Attack"]
    table.do("damage", character="b", amount=2, take=["Mild"], name="Cut")
    assert favours(table) == ["Heal", "Treat", "Attack"]
    assert request_form(*asking(table, "treat")).command["command"]["name"] == "Cut"
    table.do("treat", character="b", name="Cut")
    assert favours(table) == ["Heal", "Attack"]


@pytest.mark.parametrize(
    ("game", "asked"), [("health-levels", ["Kind", "Amount"]), ("blades", ["Amount", "The injury"])]
)
def test_an_attack_asks_only_for_what_the_game_has(game, asked):
    rows = request_form(*asking(Table(game, b={}), "damage")).form.rows
    assert [row.label for row in rows if row.label] == asked


@pytest.mark.parametrize("visibility", ["full", "vague"])
@pytest.mark.parametrize("game", shipped())
def test_an_attack_and_a_healing_can_be_asked_for(game, visibility):
    table = Table(game, b={})
    table.do("edit_character", character="b", visibility=visibility)
    for favour, word in (("damage", "Hurt"), ("heal", "Unhurt")):
        held = request_form(*asking(table, favour, amount="1")).command["command"]
        table.do(held.pop("action"), **held)
        assert table.facts("b")["level"] in (word, "Bruised", "Lesser")
    table.shows("b", level="Unhurt")

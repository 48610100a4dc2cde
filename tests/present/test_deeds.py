"""What Apply says that it will do."""

from string import Formatter

import pytest

from healthweb.engine.fields import specs
from healthweb.rules import rule_sets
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
    assert deed(Table("kleptonomicon"), "trap", name="Darts", amount="6") == "Set off Darts on a"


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


@pytest.mark.parametrize(
    ("game", "action", "answers", "said"),
    [
        ("kleptonomicon", "fall", {"distance": "25"}, "Have a fall 25 units"),
        ("kleptonomicon", "fall", {"distance": "1"}, "Have a fall 1 unit"),
        ("kleptonomicon", "shield", {"amount": "4"}, "Give a a Shield of 4"),
        ("scale", "attack", {"scale": "2", "margin": "-1"}, "Attack a at Scale 2, margin \N{MINUS SIGN}1"),
        ("scale", "down_as", {"fate": "captured"}, "Put a Down: Captured"),
        ("fifth-edition", "exhaust", {"amount": "2"}, "Give a 2 levels of exhaustion"),
        ("fifth-edition", "concentrate", {"name": "{x}"}, "Have a concentrate on {x}"),
    ],
)
def test_an_action_with_words_of_its_own_names_its_numbers(game, action, answers, said):
    assert deed(Table(game), action, **answers) == said


def test_pain_is_dulled_in_plain_sentences():
    table = Table("house-games", b=None)
    table.do("damage", amount=3)
    assert deed(table, "ignore_pain") == "Spend 1 Willpower for a to ignore the pain"
    assert deed(table, "painkillers") == "Start painkillers for a"
    assert deed(table, "painkillers", on="no") == "Stop painkillers for a"
    for on in (True, False):
        table.do("request", by=table.player("b"), command={"action": "painkillers", "character": "a", "on": on})
    assert [request["summary"] for request in table.view()["requests"]] == [
        "b asks to treat a for pain: start painkillers.",
        "b asks to treat a for pain: stop painkillers.",
    ]


def test_a_favour_is_said_as_its_request_is():
    table = Table("fifth-edition")
    table.do("damage", amount=10)
    assert deed(table, "stabilize") == "Stabilise a"


@pytest.mark.parametrize("game", rule_sets())
def test_a_deed_names_only_fields_that_must_be_answered(game):
    for action in rule_sets()[game].actions:
        named = {name for _, name, _, _ in Formatter().parse(getattr(action, "deed", "")) if name}
        assert named <= {"who", *(spec.name for spec in specs(action) if spec.required)}

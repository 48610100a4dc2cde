"""What a form offers is accepted, and an action that is not offered says why."""

import pytest

from healthweb.campaign.access import GM
from healthweb.campaign.draft import Draft
from healthweb.engine.action import Action
from healthweb.rules import rule_sets
from healthweb.ui.present.panel import panel
from healthweb.ui.tab_state import TabState
from tests.random_play import play
from tests.table import Table
from tests.views import view_of


def opened(table, action, viewer=GM):
    return panel(view_of(table, viewer), TabState(selected=(table.character().id,), action=action, dialog="act"))


def choices(table, action, field, viewer=GM):
    rows = opened(table, action, viewer).form.rows
    return [option.label for row in rows if row.name == field for option in row.options]


@pytest.mark.parametrize(
    ("game", "sheet", "action", "reason"),
    [
        ("mage", {"stamina": 2, "lethal": 1}, "patch_up", "a is too frail to be patched up: it takes Stamina 3."),
        ("mage", {"stamina": 3, "lethal": 6}, "patch_up", "a is Crippled, and too badly hurt to be patched up."),
        ("masquerade", {}, "feed", "a is full of Blood."),
        ("masquerade", {"aggravated": 1, "blood": 2}, "blood_heal", "it takes to heal aggravated damage."),
    ],
)
def test_what_would_be_refused_is_closed_and_says_why(game, sheet, action, reason):
    shown = opened(Table(game, sheet), action)
    assert shown.form is None
    assert shown.closed.endswith(reason)


def test_only_those_fit_for_a_challenge_are_offered_as_opponents():
    table = Table("masquerade", asleep={"torpor": True}, down={"lethal": 8}, fit={})
    assert choices(table, "challenge", "opponent") == ["fit"]
    assert choices(table, "challenge", "opponent", table.player()) == ["fit"]


def test_only_those_with_blood_to_give_are_offered_as_donors():
    table = Table(
        "masquerade", {"torpor": True}, asleep={"torpor": True}, dry={"blood": 0}, man={"kindred": False}, fit={}
    )
    assert choices(table, "revive", "donor") == ["Nobody", "fit"]


def test_only_the_kinds_that_blood_can_pay_for_are_offered():
    table = Table("masquerade", {"lethal": 1, "aggravated": 1, "blood": 2})
    assert choices(table, "blood_heal", "kind") == ["Lethal"]


def test_the_unconscious_heal_nobody():
    table = Table("mage", {"bashing": 7, "life": 3, "medicine": 3}, b={"life": 3, "stamina": 3, "lethal": 1})
    assert choices(table, "life_magick", "healer") == ["Nobody", "b"]
    assert "unconscious" in table.refuses("life_magick", kind="bashing", amount=1, healer="a")
    assert "unconscious" in table.refuses("patch_up", character="b", roll={"successes": 1}, healer="a")


@pytest.mark.parametrize("game", rule_sets())
def test_every_action_that_is_not_offered_says_why(game):
    actions, explained = rule_sets()[game].action.values(), set()
    for table, *_ in (moment for seed in range(3) for moment in play(seed, game)):
        for character in table.campaign.present:
            look = Draft(table.campaign).look(character.id)
            for action in (action for action in actions if not action.offered(look)):
                assert action.why_not(look).endswith("."), action
                explained.add(action)
    assert len(explained) >= 5
    for action in actions:
        assert (action.offered.__func__ is Action.offered.__func__) == (
            action.why_not.__func__ is Action.why_not.__func__
        )

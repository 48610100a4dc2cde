"""Every game's harm and healing takes dice, its attacks can be saved, and its conditions can end with a turn."""

import pytest

from healthweb.campaign.access import TABLE
from healthweb.campaign.cast import harming_actions
from healthweb.campaign.state import Character
from healthweb.campaign.validate_export import check_character
from healthweb.rules import rule_sets
from tests.rules.folders import who_may
from tests.table import Table

ROLLED = [
    (rules.name, name)
    for rules in rule_sets().values()
    for name, action in rules.action.items()
    if action.rolls_amount()
]
MOST, NOTHING = "100d1000+1000", "1d1-5"


class Highest:
    def randint(self, _least, most):
        return most


def scratched(game):
    table, first = Table(game), rule_sets()[game].actions[0].about.name
    table.do(first, **who_may(game)[first]["fields"] | ({"margin": 3} if game == "scale" else {}))
    table.dice = Highest()
    return table


@pytest.mark.parametrize(
    ("game", "harming", "healing"),
    [
        ("mage", {"damage"}, {"heal", "life_magick"}),
        ("house-games", {"damage", "kill"}, {"heal"}),
        ("kleptonomicon", {"damage", "fall", "trap"}, {"heal"}),
        ("scale", {"attack"}, {"heal"}),
        ("masquerade", {"damage"}, {"heal", "blood_heal"}),
    ],
)
def test_each_game_says_what_harms_and_what_heals(game, harming, healing):
    rules = rule_sets()[game]
    assert set(harming_actions(rules)) == harming
    assert {name for name, action in rules.action.items() if action.about.heals} == healing


@pytest.mark.parametrize(("game", "action"), ROLLED)
def test_the_most_that_dice_can_give_leaves_a_sheet_that_can_be_restored(game, action):
    table, fields = scratched(game), who_may(game)[action]["fields"] | {"amount": MOST}
    before = table.character()
    assert table.preview(action, **fields).result["most"] == 101_000
    assert table.do(action, **fields).result["amount"] == 101_000
    after = table.character()
    assert after != before
    assert Character.model_validate_json(after.model_dump_json()) == after
    assert after.sheet.edited(after.sheet.written()) == after.sheet
    check_character(table.campaign, after)


@pytest.mark.parametrize(("game", "action"), ROLLED)
def test_a_roll_of_nothing_changes_nothing(game, action):
    table = scratched(game)
    before = table.character()
    step = table.do(action, **who_may(game)[action]["fields"] | {"amount": NOTHING})
    assert (step.result["amount"], table.character()) == (0, before)
    assert "made whole" not in table.told(step)


def test_a_trap_keeps_what_was_rolled_for_its_final_save():
    table = Table("kleptonomicon", {"max_vitality": 1000, "armor": 1000})
    table.dice = Highest()
    table.do("trap", name="Boulder", major="solid", minor="blunt", amount="2d1000")
    table.do("trap_save", passed=False)
    table.shows(vitality=900)


def test_a_scale_attacks_condition_can_end_with_a_turn():
    table = Table("scale", b={})
    table.do("start_encounter", order=["b", "a"])
    step = table.do("attack", scale=1, margin=1, until={"turn_end": "a"})
    assert "Rattled lasts until their next turn ends." in table.told(step)
    table.do("next_turn")
    table.shows(conditions=["Rattled"])
    table.do("next_turn")
    table.shows(conditions=[])


def test_a_scale_attack_that_ends_with_a_hidden_turn_reads_as_one_with_no_end():
    table = Table("scale", b={})
    table.do("edit_character", character="b", visibility="hidden")
    table.do("start_encounter", order=["b", "a"])
    bound, plain = (table.preview("attack", scale=1, margin=3, until=until) for until in ({"turn_start": "b"}, None))
    assert table.told(bound, TABLE) == table.told(plain, TABLE) == "a takes 1 Wound and is Rattled."


@pytest.mark.parametrize("game", rule_sets())
def test_a_condition_takes_a_counter_and_a_reminder(game):
    table = Table(game)
    table.do("add_condition", name="Burning", value=2, note="3 fire")
    table.do("adjust_condition", name="Burning", change=1)
    assert "a is Burning 3: 3 fire" in table.told(table.do("start_encounter", order=["a"]))

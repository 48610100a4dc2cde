"""A request reads as a sentence, in each game's own words."""

import pytest

from tests.table import Table

SENTENCES = [
    ("mage", "damage", {"kind": "lethal", "amount": 3, "cause": "Knife"}, "attack b: 3 lethal, with Knife"),
    ("mage", "damage", {"kind": "lethal", "amount": {"pool": 5}}, "attack b: 5 dice of lethal"),
    ("mage", "set_care", {"care": "none"}, "care for b: care set to none"),
    ("mage", "stabilize", {"roll": {"pool": 3}}, "stabilise b: Intelligence + Medicine (3 dice to roll)"),
    (
        "mage",
        "stabilize",
        {"roll": {"pool": 3, "difficulty": 2, "specialty": True, "willpower": False}},
        "stabilise b: Intelligence + Medicine (3 dice to roll, at difficulty 2, with a specialty)",
    ),
    (
        "mage",
        "stabilize",
        {"roll": {"successes": 0, "willpower": True}},
        "stabilise b: Intelligence + Medicine (0 successes, with Willpower)",
    ),
    ("house-games", "damage", {"amount": 3}, "attack b: 3 damage"),
    ("house-games", "heal", {"amount": 1}, "heal b: 1 level"),
    ("kleptonomicon", "damage", {"major": "solid", "minor": "sharp", "amount": 4}, "attack b: 4 solid sharp"),
    (
        "scale",
        "attack",
        {"scale": 2, "margin": 3, "condition": "Dazed"},
        "attack b: Scale 2, margin 3, leaving them Dazed",
    ),
    ("fifth-edition", "damage", {"amount": 7, "type": "fire", "half": False}, "attack b: 7 fire"),
    ("fifth-edition", "damage", {"amount": "2d6", "critical": True}, "attack b: 2d6 damage, critical hit"),
    ("fifth-edition", "heal", {"amount": 1}, "heal b: 1 hit point"),
    ("masquerade", "revive", {}, "give Blood to b"),
]


@pytest.mark.parametrize(("game", "action", "fields", "deed"), SENTENCES)
def test_a_request_says_what_is_asked_and_leaves_out_what_is_usual(game, action, fields, deed):
    table = Table(game, b=None)
    table.do("request", by=table.player("a"), command={"action": action, "character": "b", **fields})
    (request,) = table.view()["requests"]
    assert request["summary"] == f"a asks to {deed}."


def test_a_game_made_of_data_names_its_kind_of_mark_after_the_amount():
    table = Table("health-levels", b=None)
    table.do(
        "request", by=table.player("a"), command={"action": "damage", "character": "b", "mark": "lethal", "amount": 2}
    )
    assert table.view()["requests"][0]["summary"] == "a asks to attack b: 2 lethal."

"""Mage: the Ascension, 20th anniversary edition."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules.mage import card, clock, facts
from healthweb.rules.mage.actions import Damage, Horror
from healthweb.rules.mage.sheet import House, Mage
from healthweb.rules.mage.treatment import Heal, LifeMagick, PatchUp, SetCare, SetRest, Stabilize

RULES = RuleSet(
    name="mage",
    title="Mage",
    game="Mage: the Ascension, 20th anniversary edition",
    blurb="Seven boxes of bashing, lethal and aggravated marks. Soak, slow healing and Life magick.",
    sheet=Mage,
    house=House,
    actions=(Damage, Heal, LifeMagick, Stabilize, SetCare, PatchUp, SetRest, Horror),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    face=card.face,
    settle=clock.settle,
    due=clock.due,
    fall_due=clock.fall_due,
    events={"story_ends": clock.story_ends},
    coming=facts.coming,
    healed_at=facts.healed_at,
    advice=facts.advice,
    filters=facts.filters,
    demo=(
        Demo(
            "Ilse Marrow",
            {"stamina": 3, "willpower": 6, "life": 3, "quintessence": 4, "armor": {"bashing": 2, "lethal": 2}},
            (
                {"action": "damage", "kind": "bashing", "amount": 4, "soak": {"dice": [7, 2, 9, 4, 5]}},
                {"action": "damage", "kind": "aggravated", "amount": 1},
                {"action": "damage", "kind": "lethal", "amount": 3, "soak": {"successes": 1}},
            ),
        ),
        Demo("The Pale Courier", {"stamina": 4}, ({"action": "damage", "kind": "bashing", "amount": 4},), npc=True),
    ),
    reference=Path(__file__).with_name("reference.md"),
    place=1,
)

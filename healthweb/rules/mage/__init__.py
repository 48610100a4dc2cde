"""Mage: the Ascension, 20th anniversary edition."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, Remedy, RuleSet
from healthweb.engine.wounded_rolls import RollPool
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
    actions=(Damage, Heal, LifeMagick, Stabilize, SetCare, PatchUp, SetRest, RollPool, Horror),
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
    tends_off_stage=True,
    demo=(
        Demo(
            "Ilse Marrow",
            {"stamina": 3, "willpower": 6, "life": 3, "quintessence": 4, "armor": {"bashing": 2, "lethal": 2}},
            (
                {
                    "action": "damage",
                    "kind": "bashing",
                    "amount": 4,
                    "soak": {"dice": [7, 2, 9, 4, 5]},
                    "cause": "Baton",
                },
                {"action": "damage", "kind": "aggravated", "amount": 1, "cause": "Withering touch"},
                {"action": "damage", "kind": "lethal", "amount": 3, "soak": {"successes": 1}, "cause": "Pistol"},
            ),
            initiative="1d10+6",
            attacks=(
                {"name": "Shotgun", "action": "damage", "kind": "lethal", "amount": {"pool": 8}},
                {"name": "Force bolt", "action": "damage", "kind": "bashing", "amount": {"pool": 6}},
            ),
        ),
        Demo(
            "The Pale Courier",
            {"stamina": 4},
            ({"action": "damage", "kind": "bashing", "amount": 4, "cause": "Force bolt"},),
            npc=True,
            initiative="1d10+7",
            attacks=(
                {"name": "Withering touch", "action": "damage", "kind": "aggravated", "amount": {"pool": 3}},
                {"name": "Dread whisper", "action": "damage", "kind": "psychic", "amount": {"pool": 5}},
            ),
        ),
        Demo(
            "Hollow Man",
            {"awakened": False, "extra_boxes": -3},
            ({"action": "damage", "kind": "lethal", "amount": 5, "cause": "Shotgun"},),
            npc=True,
            initiative="1d10+4",
            attacks=(
                {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}},
                {"name": "Baton", "action": "damage", "kind": "bashing", "amount": {"pool": 5}},
            ),
        ),
        Demo(
            "Ambusher",
            {"stamina": 3, "awakened": False},
            npc=True,
            initiative="1d10+5",
            attacks=({"name": "Knife", "action": "damage", "kind": "lethal", "amount": {"pool": 4}},),
        ),
    ),
    reference=Path(__file__).with_name("reference.md"),
    place=1,
    leaves_mark=lambda heading: heading in ("Scar", "Flaw", "Mental Flaw", "Horror"),
    remedies=(
        Remedy("stabilize", "Stabilise", [{"action": "stabilize", "roll": {"successes": 1}}]),
        Remedy("care", "Give basic care", [{"action": "set_care", "care": "basic"}]),
    ),
    setback=facts.setback,
    why_unhealed=facts.why_unhealed,
)

"""Kleptonomicon: Shield, Health and Vitality."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules.kleptonomicon import card, events, facts
from healthweb.rules.kleptonomicon.actions import Damage, Heal, Shield
from healthweb.rules.kleptonomicon.beats import SpendBeats
from healthweb.rules.kleptonomicon.falling import BreakFall, Catch, Land, StartFall, SteerFall
from healthweb.rules.kleptonomicon.sheet import Adventurer, House
from healthweb.rules.kleptonomicon.traps import EscapeTrap, HelpTrap, SetTrap, TrapSave

# Offered only during a fall or in a trap, and then they belong under the player's thumb.
URGENT = (SteerFall, BreakFall, Catch, Land, TrapSave, EscapeTrap, HelpTrap)

RULES = RuleSet(
    name="kleptonomicon",
    title="Kleptonomicon",
    game="Kleptonomicon",
    blurb="Shield, Health and Vitality. Paired damage types, Beats, long falls and closing traps.",
    sheet=Adventurer,
    house=House,
    actions=(Damage, *URGENT, SpendBeats, Heal, Shield, StartFall, SetTrap),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    face=card.face,
    settle=events.settle,
    correct=events.correct,
    events={
        "turn_begins": events.turn_begins,
        "turn_ends": events.turn_ends,
        "leaves_encounter": events.leaves_encounter,
        "story_ends": events.story_ends,
    },
    advice=facts.advice,
    filters=facts.filters,
    tends_off_stage=True,
    demo=(
        Demo(
            "Wren",
            {"armor": 2, "resistances": ["ice"]},
            (
                {"action": "shield", "amount": 5},
                {"action": "damage", "major": "fluid", "minor": "fire", "amount": 10, "cause": "Burning oil"},
                {"action": "shield", "amount": 3},
                {"action": "fall", "distance": 30},
            ),
            attacks=({"name": "Sling", "action": "damage", "major": "solid", "minor": "blunt", "amount": "1d6+1"},),
        ),
        Demo(
            "Ink Eel",
            {"max_health": 8, "max_vitality": 2, "immunities": ["shock"]},
            npc=True,
            attacks=({"name": "Jolt", "action": "damage", "major": "fluid", "minor": "shock", "amount": "2d4"},),
        ),
    ),
    leaves_mark=lambda heading: heading == "Lasting condition",
    reference=Path(__file__).with_name("reference.md"),
    place=3,
)

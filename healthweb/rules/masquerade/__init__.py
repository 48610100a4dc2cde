"""Vampire: the Masquerade, played live."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules.masquerade import card, clock, facts
from healthweb.rules.masquerade.blood import BloodHeal, Feed, SpendBlood
from healthweb.rules.masquerade.challenges import Challenge
from healthweb.rules.masquerade.contest import CONTEST
from healthweb.rules.masquerade.sheet import House, Vampire
from healthweb.rules.masquerade.torpor import Revive, Torpor, Wake
from healthweb.rules.masquerade.wounds import Damage, Heal

RULES = RuleSet(
    name="masquerade",
    title="Masquerade",
    game="Vampire: the Masquerade, live action (Mind's Eye Theatre)",
    blurb="Live-action vampires. Wounds that decide ties, Blood spent at every dusk, and torpor.",
    sheet=Vampire,
    house=House,
    actions=(Damage, BloodHeal, SpendBlood, Feed, Wake, Revive, Torpor, Heal, Challenge),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    past_the_track=("Torpor", "Final Death", "Dead"),
    face=card.face,
    settle=clock.settle,
    correct=clock.correct,
    due=clock.due,
    fall_due=clock.fall_due,
    coming=facts.coming,
    advice=facts.advice,
    filters=facts.filters,
    contest=CONTEST,
    played_live=True,
    feeds=True,
    tends_off_stage=True,
    demo=(
        Demo(
            "Lucasta Vane",
            {"physical": 5, "social": 9, "mental": 7, "willpower": 4},
            (
                {"action": "damage", "kind": "bashing", "amount": 2},
                {"action": "spend_blood", "amount": 8},
                {"action": "damage", "kind": "aggravated", "amount": 1, "cause": "Withering touch"},
                {"action": "damage", "kind": "lethal", "amount": 6, "cause": "Pistol"},
            ),
            attacks=({"name": "Fangs", "action": "damage", "kind": "aggravated", "amount": 1},),
        ),
        Demo(
            "Ghoul",
            {"kindred": False, "physical": 6},
            npc=True,
            attacks=({"name": "Machete", "action": "damage", "kind": "lethal", "amount": 2},),
        ),
    ),
    setback=facts.setback,
    why_unhealed=facts.why_unhealed,
    reference=Path(__file__).with_name("reference.md"),
    place=5,
)

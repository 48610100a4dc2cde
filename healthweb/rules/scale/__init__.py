"""Superheroes: Conditions, Wounds and Scale."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules.scale import card, facts, wounds
from healthweb.rules.scale.attacks import Attack
from healthweb.rules.scale.conditions import AddHeroCondition, Pool
from healthweb.rules.scale.fates import ClearFate, DownAs, TellStory
from healthweb.rules.scale.recovery import Heal, Repair, downtime
from healthweb.rules.scale.sheet import Hero, House

RULES = RuleSet(
    name="scale",
    title="Superheroes",
    game="Superheroes: Conditions, Wounds and Scale",
    blurb="Four Wounds, Conditions that cost dice, and a Scale that decides who can hurt whom.",
    sheet=Hero,
    house=House,
    actions=(Attack, DownAs, ClearFate, Pool, TellStory, AddHeroCondition, Heal, Repair),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    face=card.face,
    settle=wounds.settle,
    events={"downtime": downtime},
    advice=facts.advice,
    filters=facts.filters,
    tends_off_stage=True,
    demo=(
        Demo(
            "Captain Meridian",
            {"scale": 3},
            (
                {"action": "attack", "scale": 3, "margin": 3, "condition": "Pinned", "cause": "Toppled shelves"},
                {"action": "attack", "scale": 3, "margin": 4, "condition": "Rattled"},
            ),
            attacks=({"name": "Haymaker", "action": "attack", "scale": 3, "condition": "Rattled"},),
        ),
        Demo(
            "Bronze Sentinel",
            {"scale": 3},
            npc=True,
            attacks=({"name": "Crushing grip", "action": "attack", "scale": 3, "condition": "Pinned"},),
        ),
    ),
    reference=Path(__file__).with_name("reference.md"),
    place=4,
)

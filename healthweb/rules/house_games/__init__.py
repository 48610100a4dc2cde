"""House Games, with its classic ladder of wound levels."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, Remedy, RuleSet
from healthweb.engine.wounded_rolls import RollPool
from healthweb.rules.house_games import card, clock, facts
from healthweb.rules.house_games.actions import Damage, Kill, Resurrect
from healthweb.rules.house_games.pain import IgnorePain, Painkillers
from healthweb.rules.house_games.sheet import SUCCESSES_TO_STABILISE, House, Survivor
from healthweb.rules.house_games.treatment import Heal, SetCare, Stabilize

_STABILISE = {"action": "stabilize", "roll": {"successes": SUCCESSES_TO_STABILISE}}

RULES = RuleSet(
    name="house-games",
    title="House Games",
    game="House Games' classic wound levels, from before its per-injury rules",
    blurb="The classic set: one ladder of wounds. The dying have turns to live, and good care is dear.",
    sheet=Survivor,
    house=House,
    suggested_house={"wounds_hinder_treatment": True},
    actions=(Damage, Stabilize, SetCare, IgnorePain, Painkillers, Heal, RollPool, Kill, Resurrect),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    past_the_track=("Dying", "Dead"),
    face=card.face,
    settle=clock.settle,
    correct=clock.correct,
    due=clock.due,
    fall_due=clock.fall_due,
    coming=facts.coming,
    healed_at=facts.healed_at,
    leaves_mark=lambda heading: heading in ("Scar", "Resurrection"),
    bills={"care_paid": "${:,} in care"},
    remedies=(
        Remedy("stabilize", "Stabilise", [_STABILISE]),
        Remedy("care", "Give mediocre care", [_STABILISE, {"action": "set_care", "care": "mediocre"}]),
    ),
    advice=facts.advice,
    filters=facts.filters,
    tends_off_stage=True,
    demo=(
        Demo(
            "Tobias Quill",
            {"stamina": 2, "willpower": 4, "permanent_willpower": 5},
            (
                {"action": "damage", "amount": 7, "cause": "Pistol"},
                {"action": "damage", "amount": 2, "cause": "Baton"},
                {"action": "stabilize", "roll": {"dice": [8, 3, 7, 5, 6]}},
            ),
            initiative="1d10+4",
            attacks=({"name": "Revolver", "action": "damage", "amount": {"pool": 6}},),
        ),
        Demo(
            "Drowned Porter",
            {"stamina": 3},
            npc=True,
            initiative="1d10+3",
            attacks=({"name": "Boathook", "action": "damage", "amount": {"pool": 5}},),
        ),
    ),
    reference=Path(__file__).with_name("reference.md"),
    place=2,
)

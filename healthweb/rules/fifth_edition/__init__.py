"""Fifth edition: the damage and healing rules of the System Reference Document 5.2.1."""

from pathlib import Path

from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules.fifth_edition import card, clock, corrections, facts
from healthweb.rules.fifth_edition.concentration import (
    AddCreatureCondition,
    Concentrate,
    ConcentrationSave,
    StopConcentrating,
)
from healthweb.rules.fifth_edition.damage import Damage
from healthweb.rules.fifth_edition.dying import DeathSave, Revive, Stabilize
from healthweb.rules.fifth_edition.healing import Heal, Temporary
from healthweb.rules.fifth_edition.rests import LongRest, ShortRest
from healthweb.rules.fifth_edition.sheet import Creature, House
from healthweb.rules.fifth_edition.wearing import Drain, Exhaust, Relieve, Restore

RULES = RuleSet(
    name="fifth-edition",
    title="Fifth edition",
    game="Fifth edition, by the System Reference Document 5.2.1",
    blurb="Hit points, resistances and death saves. Concentration, exhaustion, and short and long rests.",
    sheet=Creature,
    house=House,
    actions=(
        *(Damage, Heal, Temporary, DeathSave, Stabilize, ConcentrationSave, Concentrate, StopConcentrating),
        *(AddCreatureCondition, ShortRest, LongRest, Exhaust, Relieve, Drain, Restore, Revive),
    ),
    facts=facts.facts,
    word=facts.word,
    harm=facts.harm,
    past_the_track=("Dying", "Dead"),
    face=card.face,
    settle=corrections.settle,
    correct=corrections.correct,
    due=clock.due,
    fall_due=clock.fall_due,
    events={"turn_begins": clock.turn_begins, "turn_ends": clock.turn_ends, "leaves_encounter": clock.turn_ends},
    coming=facts.coming,
    healed_at=facts.healed_at,
    why_unhealed=lambda look: "dying" if look.sheet.status == "dying" else "healing takes a rest",
    advice=facts.advice,
    filters=facts.filters,
    round_seconds=6,
    initiative="1d20",
    tends_off_stage=True,
    demo=(
        Demo(
            "Brannoch Fell",
            {"max_hp": 38, "armor_class": 18, "hit_dice": 5, "constitution": 2, "resistances": ["poison"]},
            (
                {"action": "concentrate", "name": "Bless"},
                {"action": "damage", "amount": 22, "type": "necrotic", "cause": "Withering touch"},
                {"action": "temporary", "amount": 5},
            ),
            initiative="1d20+1",
            attacks=({"name": "Warhammer", "action": "damage", "type": "bludgeoning", "amount": "1d8+3"},),
        ),
    ),
    reference=Path(__file__).with_name("reference.md"),
    place=6,
)

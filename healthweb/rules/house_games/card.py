"""The House Games card: one ladder of ever taller steps, filled up to the present level."""

from healthweb.engine.card import Chip, Face, Facts, Rung
from healthweb.engine.gauges import boxes
from healthweb.engine.words import count, dice, signed
from healthweb.rules.house_games.sheet import SUCCESSES_TO_STABILISE, ladder_of


def face(facts: Facts) -> Face:
    status, length, level = facts["status"], facts["ladder_length"], facts["wound_level"]
    dead = status == "dead"
    crossed = length if dead else min(level, length)
    marks = ("X" * crossed).ljust(length, ".")
    return Face(
        level=facts["level"],
        aside=dice(facts["penalty"]) if facts["penalty"] else "",
        aside_at=facts["dies_at"],
        gauges=[boxes(marks, stepped=True, spoken=f"{crossed} of {length} wound levels")],
        chips=[] if dead else _dying_chips(facts) if status == "dying" else _chips(facts),
        tone="dead" if dead else "danger" if status != "active" and facts["worsening"] else "",
        moment="dies" if dead else "",
        ladder=[
            Rung(mark, rung.name, "out" if rung.penalty is None else signed(rung.penalty), number == level and not dead)
            for number, (mark, rung) in enumerate(zip(marks, ladder_of(length), strict=True), 1)
        ],
    )


def _dying_chips(facts: Facts) -> list[Chip]:
    steps = facts["wound_level"] - facts["ladder_length"]
    gathered = Chip(f"{facts['successes']} of {SUCCESSES_TO_STABILISE} successes to stabilise", danger=True)
    return [gathered, Chip(f"{count(steps, 'step')} past Incapacitated")] if steps > 1 else [gathered]


def _chips(facts: Facts) -> list[Chip]:
    care = {"mediocre": "Mediocre care", "excellent": "Excellent care"}.get(facts["care"])
    steps = facts["wound_level"] - facts["ladder_length"]
    willpower, permanent = facts["willpower"], facts["permanent_willpower"]
    out_of = f" of {permanent}" if willpower <= permanent else ""
    willpower_matters = facts["wound_level"] > 0 or willpower != permanent
    wording = {
        care or "Treated": facts["treated"] and facts["wound_level"] > 0,
        "Ignoring the pain": facts["ignoring_pain"] and facts["status"] == "active",
        f"{count(steps, 'step')} past Incapacitated": steps > 0,
        "Painkillers": facts["painkillers"],
        f"Willpower {willpower}{out_of}": facts["status"] == "active" and willpower_matters,
    }
    worsens = [Chip("Worsens in", facts["worsens_at"], danger=True)] if facts["worsening"] else []
    return worsens + [Chip(text) for text, shown in wording.items() if shown]

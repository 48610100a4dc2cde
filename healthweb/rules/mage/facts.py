"""What is known of a Mage character: to the table, to their player, and about what comes next."""

from typing import Any

from healthweb.engine.card import Facts
from healthweb.engine.ruleset import Advice, Coming, Harm, Word
from healthweb.engine.time import DAY, HOUR, duration, in_units
from healthweb.engine.words import dice
from healthweb.rules.mage.clock import convalesced_at
from healthweb.rules.mage.sheet import WOUNDED, MageLook
from healthweb.rules.mage.timers import (
    CARE,
    convalescence_left,
    convalescence_owed,
    heals_at,
    marks_time,
    prospect,
    recovery,
)

MOVEMENT = {
    "Injured": "You move at half speed.",
    "Wounded": "You can walk, but not run.",
    "Mauled": "You can hobble 3 yards a turn.",
    "Crippled": "You can crawl 1 yard a turn.",
}


def facts(look: MageLook) -> dict[str, Any]:
    sheet = look.sheet
    return {
        "status": "dead" if sheet.dead else "incapacitated" if sheet.full else "active",
        "track": sheet.drawn(len(sheet.boxes)),
        "level": sheet.level,
        "penalty": sheet.penalty,
        "worsening": sheet.worsening,
        "worsens_at": sheet.worsens_at,
        "impaired": sheet.impaired,
        "quintessence": sheet.quintessence,
        "recovery_hours": None if sheet.dead else in_units(recovery(sheet, look.now, sheet.care), HOUR),
        "stabilised": sheet.stable,
        "care": sheet.present_care,
        "resting": sheet.at_rest,
        "patched_up": sheet.patches > 0 or sheet.convalescence > 0,
        "long_term_effects": sheet.long_term_effects,
    }


def word(look: MageLook) -> Word:
    sheet = look.sheet
    if sheet.dead or sheet.full:
        return "Dead" if sheet.dead else "Down"
    return "Badly hurt" if sheet.reach(sheet.marks, WOUNDED) else "Hurt" if sheet.marks else "Unhurt"


def harm(look: MageLook) -> Harm:
    return Harm(look.sheet.marks / len(look.sheet.boxes), look.sheet.level)


def filters(look: MageLook) -> list[str]:
    return ["Worsening"] if look.sheet.worsening else []


def _worsenings_survived(look: MageLook) -> int:
    """By house rule a full track is fatal, so bashing counts unless a box of it heals in time."""
    sheet = look.sheet
    if look.house.lethal_overflow_kills:
        heals = heals_at(sheet)
        if heals is None or (sheet.full and heals > (sheet.worsens_at or heals)):
            return len(sheet.boxes) - sheet.marks
    return len(sheet.boxes) - sheet.deep


def coming(look: MageLook) -> list[Coming]:
    sheet = look.sheet
    events = (
        (heals_at(sheet), "heals a level", False),
        (convalesced_at(sheet), "ends convalescence", False),
        (sheet.worsens_at, "worsens" if _worsenings_survived(look) else "dies", True),
    )
    return [Coming(at, what, danger) for at, what, danger in events if at is not None]


def healed_at(look: MageLook) -> int | None:
    sheet = look.sheet
    if sheet.dead or sheet.worsening or not sheet.at_rest:
        return None
    seconds = max(marks_time(sheet, look.now, sheet.care), convalescence_left(sheet, look.now))
    return look.now + seconds if seconds else None


def why_unhealed(look: MageLook) -> str:
    return "" if look.sheet.worsening or look.sheet.at_rest else "not resting"


def setback(before: Facts, after: Facts) -> str:
    return "be left impaired" if after["impaired"] and not before["impaired"] else ""


def advice(look: MageLook) -> list[Advice]:
    sheet = look.sheet
    if sheet.dead:
        return []
    said = []
    if sheet.worsens_at:
        days = _worsenings_survived(look)
        fatal = f" Left alone, they kill you {duration(days * DAY)} after that." if days else ""
        heading = "Untreated: one more lethal level in" if days else "Untreated: death in"
        said.append(
            Advice(
                heading,
                f"Lethal and aggravated marks stay until someone stabilises you.{fatal}",
                sheet.worsens_at,
                True,
            )
        )
    if sheet.tended:
        untreated = " Back on stage, what has not healed may worsen." if sheet.but(off_stage=False).worsening else ""
        said.append(Advice("Looked after while off stage", f"You rest, and nothing worsens.{untreated}"))
    if sheet.full:
        said.append(Advice("You are unconscious", "You still soak bashing. More damage can kill you.", danger=True))
    elif sheet.penalty:
        moving = MOVEMENT.get(sheet.level, "You move normally.")
        said.append(Advice(f"{dice(sheet.penalty)} on every roll but soak and Arete", moving))
    if sheet.marks:
        said += _recovery_advice(look)
    if sheet.patches:
        said.append(
            Advice("Patched up", f"After this story you must convalesce for {duration(convalescence_owed(sheet))}.")
        )
    if at := convalesced_at(sheet):
        said.append(Advice("Convalescence ends in", "Until then the penalty is at least −1.", at))
    if sheet.impaired:
        said.append(Advice("Impaired", "A wound healed badly, with no care. Life magick mends it."))
    if sheet.long_term_effects:
        said.append(Advice("Long-term effects", "Patching up has left its mark, until Life magick."))
    return said


def _recovery_advice(look: MageLook) -> list[Advice]:
    sheet = look.sheet
    ways = "\n".join(
        f"{name.capitalize()}{' (as now)' if care == sheet.present_care else ''}: {prospect(sheet, look.now, care)}."
        for care, name in CARE.items()
        if care != "none" or not sheet.tended
    )
    whole = Advice("Your wounds heal" if sheet.patches or sheet.convalescence else "Full recovery", ways)
    if not sheet.at_rest:
        return [Advice("Not resting, so nothing heals"), whole]
    return [Advice("A level heals in", at=at), whole] if (at := heals_at(sheet)) else [whole]

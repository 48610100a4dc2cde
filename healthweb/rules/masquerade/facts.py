"""What is known of a vampire: to the table, to their player, and about what comes next."""

from typing import Any

from healthweb.engine.card import Facts
from healthweb.engine.ruleset import Advice, Coming, Harm, Word
from healthweb.engine.time import DAY, in_units
from healthweb.engine.words import count
from healthweb.rules.masquerade.challenges import CATEGORIES, OnTie, on_tie, traits_down, traits_risked
from healthweb.rules.masquerade.sheet import (
    INCAPACITATED,
    WOUNDED,
    VampireLook,
    band_of,
    bands,
    boxes,
    can_challenge,
    free_boxes,
    level,
    status,
)


def _out_until(look: VampireLook) -> int | None:
    """The ten minutes run on through torpor, unseen."""
    return None if look.sheet.torpor else look.sheet.out_until


def _may_wake_at(look: VampireLook) -> int | None:
    sheet = look.sheet
    return sheet.dusk_at if sheet.failed_to_wake_tonight else sheet.torpor_until


def facts(look: VampireLook) -> dict[str, Any]:
    sheet, now = look.sheet, look.now
    return {
        "status": status(look),
        "track": sheet.drawn(boxes(look)),
        "bands": list(bands(look)),
        "level": level(look),
        "blood": sheet.pool,
        "max_blood": sheet.max_blood if sheet.kindred else 0,
        "kindred": sheet.kindred,
        "willpower": sheet.willpower,
        "out_seconds": (_out_until(look) or now) - now,
        "out_ends_at": _out_until(look),
        "can_challenge": can_challenge(look),
        "torpor_days_left": in_units((sheet.torpor_until or now) - now, DAY) if sheet.torpor else None,
        "may_wake_at": _may_wake_at(look),
    }


def word(look: VampireLook) -> Word:
    sheet = look.sheet
    if sheet.dead or sheet.torpor:
        return "Dead" if sheet.dead else "Down"
    band = band_of(marks := sheet.marks, bands(look))
    return "Down" if band == INCAPACITATED else "Badly hurt" if band == WOUNDED else "Hurt" if marks else "Unhurt"


def harm(look: VampireLook) -> Harm:
    sheet, sizes = look.sheet, bands(look)
    marks = sheet.marks
    return Harm(marks / sum(sizes), level(look) if sheet.dead or sheet.torpor else band_of(marks, sizes))


def filters(look: VampireLook) -> list[str]:
    sheet = look.sheet
    headings = {
        "In torpor": sheet.torpor,
        "Out of Blood": sheet.kindred and not sheet.dead and not sheet.pool,
        "Out of play": _out_until(look) is not None,
    }
    return [heading for heading, listed in headings.items() if listed]


def coming(look: VampireLook) -> list[Coming]:
    sheet, events = look.sheet, []
    if at := _out_until(look):
        events.append(Coming(at, "may challenge" if free_boxes(look) else "may whisper"))
    if at := _may_wake_at(look):
        events.append(Coming(at, "may wake"))
    if sheet.dusk_at and sheet.pays_to_rise and not sheet.pool:
        events.append(Coming(sheet.dusk_at, "starves" if free_boxes(look) else "starves into torpor", danger=True))
    elif sheet.dusk_at:
        events.append(Coming(sheet.dusk_at, "sees dusk fall", everyone="Dusk"))
    return events


def setback(before: Facts, after: Facts) -> str:
    """Hunger is all that time does to a vampire."""
    if after["status"] == "torpor" != before["status"]:
        return "starve into torpor"
    return "starve" if after["track"] != before["track"] else ""


def why_unhealed(look: VampireLook) -> str:
    return "healing takes Blood" if look.sheet.kindred else ""


def advice(look: VampireLook) -> list[Advice]:
    sheet = look.sheet
    if sheet.dead:
        return []
    if sheet.torpor:
        return [_torpor_advice(look)]
    said = []
    if not free_boxes(look):
        said.append(_incapacitated_advice(look))
    elif sheet.out_until:
        said.append(Advice("You may challenge again in", "Healing does not shorten the ten minutes.", sheet.out_until))
    if free_boxes(look):
        said.append(_challenge_advice(look))
    if sheet.has_lost_traits:
        left = (f"{label} {sheet.traits_left(name)} of {getattr(sheet, name)}" for name, label in CATEGORIES.items())
        said.append(Advice("Lost Traits return in", f"Left tonight: {', '.join(left)}.", sheet.dusk_at))
    if sheet.kindred and not sheet.pool:
        price = "a lethal level" if free_boxes(look) else "torpor"
        if sheet.off_stage:
            said.append(Advice("No Blood", f"Off stage, dusk costs you nothing. Spending Blood now costs {price}."))
        else:
            text = "Feed before dusk. Spending Blood now costs the same."
            said.append(Advice(f"No Blood: {price} in", text, sheet.dusk_at, True))
    if sheet.aggravated and sheet.healed_aggravated_tonight:
        said.append(Advice("Another aggravated level can heal in", "Blood heals one a night.", sheet.dusk_at))
    return said


def _challenge_advice(look: VampireLook) -> Advice:
    down = " one Trait down" if traits_down(look) else " Traits"
    heading, detail = {
        OnTie.WINS: ("You win ties", f" Against a power like yours, you compare{down}."),
        OnTie.COMPARES: (f"On a tie you compare{down}", " An opponent's power or wounds can settle it first."),
        OnTie.LOSES: ("You lose ties", " Against someone who also loses them, you compare Traits."),
    }[on_tie(look)]
    overbid = " You may still overbid." if level(look) == WOUNDED else ""
    equal = " Equal Traits go to the defender." if look.house.defender_wins_equal else ""
    return Advice(heading, f"A challenge risks {count(traits_risked(look), 'Trait')}.{detail}{equal}{overbid}")


def _incapacitated_advice(look: VampireLook) -> Advice:
    sheet = look.sheet
    worse = "More lethal damage is torpor, and aggravated is Final Death."
    if not sheet.kindred:
        worse = "More lethal or aggravated damage kills you."
    text = f"No challenges until a level heals. {worse}"
    heading = "Out of play for" if sheet.out_until else "You cannot move, and can only whisper"
    return Advice(heading, text, sheet.out_until, danger=True)


def _torpor_advice(look: VampireLook) -> Advice:
    how = "Each try is a Mental challenge, and costs 1 Blood." if look.sheet.pool else "Someone must feed you first."
    text = f"{how} Another vampire's blood can rouse you at any time."
    if at := _may_wake_at(look):
        return Advice("You may try to wake in", text, at)
    return Advice("You may try to wake" if look.sheet.pool else "You have no Blood to wake with", text)

"""What is known of a creature: to the table, to their player, and about what comes next."""

from typing import Any

from healthweb.engine.ruleset import Advice, Coming, Harm, Word
from healthweb.engine.words import count
from healthweb.rules.fifth_edition.card import level
from healthweb.rules.fifth_edition.clock import next_long_rest_ends
from healthweb.rules.fifth_edition.dying import face_needed
from healthweb.rules.fifth_edition.life import hit_dice
from healthweb.rules.fifth_edition.sheet import Creature, CreatureLook
from healthweb.rules.fifth_edition.wearing import toll

UNCONSCIOUS_MEANS = (
    "You are Incapacitated and Prone, and drop what you hold. You cannot move or speak, and you fail Strength and "
    "Dexterity saves. Attacks on you have Advantage, and a hit from within 5 feet is critical. You wake still Prone."
)


def facts(look: CreatureLook) -> dict[str, Any]:
    sheet = look.sheet
    return {
        "status": sheet.status,
        "hp": sheet.points,
        "max_hp": sheet.maximum,
        "temp_hp": sheet.temp_hp,
        "bloodied": sheet.bloodied,
        "successes": sheet.successes,
        "failures": sheet.failures,
        "exhaustion": sheet.exhaustion,
        "penalty": sheet.penalty,
        "hit_dice": sheet.hit_dice_left,
        "concentrating": sheet.concentrating,
        "concentration_dc": next(iter(sheet.concentration_dcs), None),
        "drained": sheet.max_hp - sheet.maximum,
        "knocked_out": sheet.knocked_out,
        "death_save_due": sheet.save_owed,
        "wakes_at": sheet.wakes_at,
    }


def word(look: CreatureLook) -> Word:
    sheet = look.sheet
    if sheet.dead:
        return "Dead"
    if not sheet.points or sheet.knocked_out:
        return "Down"
    return "Badly hurt" if sheet.bloodied else "Hurt" if sheet.points < sheet.maximum else "Unhurt"


def harm(look: CreatureLook) -> Harm:
    sheet = look.sheet
    return Harm(1 - sheet.points / max(1, sheet.maximum), level(facts(look)))


def filters(look: CreatureLook) -> list[str]:
    sheet = look.sheet
    headings = {"Dying": sheet.status == "dying", "Concentrating": sheet.concentrating is not None}
    return [heading for heading, applies in headings.items() if applies]


def coming(look: CreatureLook) -> list[Coming]:
    events = ((look.sheet.wakes_at, "wakes"), (look.sheet.rests_at, "ends a long rest"))
    return [Coming(at, what) for at, what in events if at is not None]


def healed_at(look: CreatureLook) -> int | None:
    """Time alone heals only those off stage, who rest unasked."""
    sheet = look.sheet
    if not sheet.off_stage or sheet.points == sheet.maximum:
        return None
    if sheet.wakes_at is None:
        return sheet.rests_at
    return sheet.wakes_at if sheet.maximum == 1 else next_long_rest_ends(sheet, sheet.wakes_at)


def advice(look: CreatureLook) -> list[Advice]:
    sheet = look.sheet
    if sheet.dead:
        return []
    said = _while_down(sheet)
    if sheet.concentration_dcs:
        dc, *later = sheet.concentration_dcs
        more = f" After it: {count(len(later), 'more save')}." if later else ""
        text = f"Roll a Constitution save, or lose {sheet.concentrating}.{more}"
        said.append(Advice(f"Concentration save, DC {dc}", text, danger=True))
    if sheet.exhaustion:
        said.append(Advice(f"Exhaustion {sheet.exhaustion}", f"{toll(sheet)}. A long rest takes off a level. 6 kills."))
    if sheet.drained:
        said.append(Advice(f"Your maximum is drained by {sheet.drained:,}", "A long rest restores it."))
    if sheet.rests_at:
        said.append(Advice("Your long rest ends in", at=sheet.rests_at))
    elif 0 < sheet.points < sheet.maximum:
        dice = hit_dice(sheet.hit_dice_left)
        said.append(Advice(f"{dice} left", "Spend hit dice in a short rest. A long rest restores everything."))
    return said


def _while_down(sheet: Creature) -> list[Advice]:
    if sheet.status == "dying":
        heading = "Make your death save" if sheet.save_owed else "You are dying"
        text = (
            f"Roll a d20 as each of your turns begins: {face_needed(sheet)} or more succeeds. Three successes make "
            "you stable, and three failures kill. A hit is a failure, and any healing wakes you."
        )
        plight = Advice(heading, text, danger=True)
    elif sheet.stable:
        plight = Advice("Stable: you wake in", "You make no death saves, unless you are hit again.", sheet.wakes_at)
    elif sheet.knocked_out:
        plight = Advice("Knocked out: you wake in", "Healing or first aid wakes you sooner.", sheet.knocked_out_until)
    else:
        return []
    return [plight, Advice("You are unconscious", UNCONSCIOUS_MEANS)]

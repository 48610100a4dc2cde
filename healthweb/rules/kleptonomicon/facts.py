"""What is known of a Kleptonomicon character: to the table, and to their player."""

from typing import Any

from healthweb.engine.ruleset import Advice, Harm, Word
from healthweb.engine.words import count
from healthweb.rules.kleptonomicon.falling import impact, units
from healthweb.rules.kleptonomicon.hits import toll_of
from healthweb.rules.kleptonomicon.sheet import POOLS, Fall, KleptoLook, Trap


def facts(look: KleptoLook) -> dict[str, Any]:
    sheet = look.sheet
    fall, trap = sheet.fall, sheet.trap
    return {
        "status": "dead" if sheet.dead else "active",
        "shield": sheet.shield,
        "health": sheet.left("health"),
        "max_health": sheet.max_health,
        "vitality": sheet.left("vitality"),
        "max_vitality": sheet.max_vitality,
        "in_encounter": look.in_encounter,
        "beats": sheet.beats,
        "airborne": fall.to_ground if fall else 0,
        "fall_beats": fall.allowance if fall else 0,
        "fall_beats_left": fall.beats_left if fall else 0,
        "trap": "none" if trap is None else "sprung" if trap.sprung else "closing",
        "trap_name": trap.name if trap else None,
        "trap_advantage": trap is not None and trap.advantage,
    }


def word(look: KleptoLook) -> Word:
    """Nobody is ever "Down": they act until they die."""
    return "Dead" if look.sheet.dead else how_hurt(_share_left(look))


def how_hurt(share_left: float) -> Word:
    """By the emptier of Health and Vitality."""
    return "Badly hurt" if share_left <= 0.5 else "Hurt" if share_left < 1 else "Unhurt"


def harm(look: KleptoLook) -> Harm:
    return Harm(1 - _share_left(look), word(look))


def _share_left(look: KleptoLook) -> float:
    return min(look.sheet.left(pool) / look.sheet.most(pool) for pool in POOLS)


def filters(look: KleptoLook) -> list[str]:
    return [heading for heading, now in (("Falling", look.sheet.fall), ("In a trap", look.sheet.trap)) if now]


def advice(look: KleptoLook) -> list[Advice]:
    sheet = look.sheet
    if sheet.dead:
        return []
    said = []
    if sheet.fall:
        said.append(_fall_advice(look, sheet.fall))
    if sheet.trap:
        said.append(_trap_advice(look, sheet.trap))
    if sheet.health == 0:
        each = "point" if look.house.full_damage_at_zero else "hit"
        said.append(Advice("No Health left", f"You still act. Each {each} past a Shield costs Vitality.", danger=True))
    if sheet.vitality == 1 and sheet.missing("vitality"):
        said.append(Advice("Your last Vitality", "A hit of 10 kills you, even through a Shield.", danger=True))
    if sheet.beats < 0:
        said.append(Advice(f"You owe {count(-sheet.beats, 'Beat')}", "Your next turn starts that much shorter."))
    if sheet.hurt and not said:
        said.append(Advice("Time alone heals nothing", "Health and Vitality come back in full when the Episode ends."))
    return said


def _fall_advice(look: KleptoLook, fall: Fall) -> Advice:
    toll = toll_of(impact(fall.whole), look.sheet, look.house)
    fatal = toll.vitality == look.sheet.vitality
    landing = "kill you" if fatal else f"cost you {toll.losses or 'nothing'}"
    if look.sheet.off_stage:
        time = "The fall waits while you are off stage."
    elif not look.in_encounter:
        time = "Land, unless someone catches you or breaks the fall."
    elif not fall.beats_left:
        time = "You drop on your next turn."
    else:
        time = f"You have time for {count(fall.beats_left, 'Beat')} {'now' if look.on_turn else 'on your turn'}."
    danger = fatal and not look.sheet.off_stage
    return Advice(f"The ground is {units(fall.to_ground)} away", f"Landing would {landing}. {time}", danger=danger)


def _trap_advice(look: KleptoLook, trap: Trap) -> Advice:
    save = "the final Save" + (", with advantage" if trap.advantage else "")
    if look.sheet.off_stage:
        return Advice("The trap waits", "It does nothing until you are back on stage.")
    if trap.sprung:
        return Advice("The trap has sprung", f"Make {save}.", danger=True)
    otherwise = "or it springs as your next turn begins. Then comes" if look.in_encounter else "or make"
    return Advice("A trap is closing", f"Escape, get help, {otherwise} {save}.", danger=True)

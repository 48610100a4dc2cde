"""What is known of a hero: to the table, and to their player."""

from typing import Any

from healthweb.engine.conditions import names
from healthweb.engine.ruleset import Advice, Harm, Word
from healthweb.engine.words import dice, listed
from healthweb.rules.scale.conditions import COST
from healthweb.rules.scale.recovery import heals_fast
from healthweb.rules.scale.sheet import BOXES, HeroLook, level_of

WORDS: tuple[Word, ...] = ("Unhurt", "Hurt", "Hurt", "Badly hurt", "Down")
FATES = {
    "none": Advice("You are Down, not dead", "The game master chooses: captured, dying or unmasked."),
    "captured": Advice("You are captured", "Healing will not free you."),
    "dying": Advice("You are dying", "Healing one Wound saves you.", danger=True),
    "unmasked": Advice("You are unmasked", "Healing will not give you back your secret."),
}


def facts(look: HeroLook) -> dict[str, Any]:
    sheet = look.sheet
    return {
        "status": "down" if sheet.down else "active",
        "wounds": sheet.wounds,
        "fate": sheet.fate,
        "intact_gear": [piece.name for piece in sheet.intact],
        "ruined_gear": [piece.name for piece in sheet.ruined],
        "scale": sheet.scale,
        "story": sheet.story or None,
    }


def word(look: HeroLook) -> Word:
    return WORDS[look.sheet.wounds]


def harm(look: HeroLook) -> Harm:
    return Harm(look.sheet.wounds / BOXES, level_of(look.sheet.wounds))


def filters(look: HeroLook) -> list[str]:
    return [] if look.sheet.fate == "none" else [look.sheet.fate.capitalize()]


def advice(look: HeroLook) -> list[Advice]:
    sheet = look.sheet
    said = []
    if sheet.fate == "dying" and sheet.off_stage:
        said.append(
            Advice("You are dying, but looked after", "Nothing worsens off stage. Healing one Wound saves you.")
        )
    elif sheet.down or sheet.fate != "none":
        said.append(FATES[sheet.fate])
    if sheet.story:
        said.append(Advice("How it happened", sheet.story))
    if sheet.conditions:
        cost = "Each costs" if len(sheet.conditions) > 1 else "It costs"
        said.append(Advice(listed(names(sheet)), f"{cost} {dice(COST)}, but only on the rolls that it hinders."))
    if sheet.wounds:
        healed = "all your Wounds" if heals_fast(sheet) else "1 Wound"
        said.append(Advice(f"A downtime scene heals {healed}", "Wounds cost no dice."))
    return said

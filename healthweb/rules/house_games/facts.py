"""What is known of a House Games character: to the table, to their player, and about what comes next."""

from typing import Any

from healthweb.engine.ruleset import Advice, Coming, Harm, Word
from healthweb.engine.time import DAY, in_units, turns_in
from healthweb.engine.words import count, dice, listed
from healthweb.rules.house_games.sheet import CRIPPLED, SUCCESSES_TO_STABILISE, WOUNDED, Survivor, SurvivorLook
from healthweb.rules.house_games.timers import CARE, cost, heals_at, prospect, recovery


def facts(look: SurvivorLook) -> dict[str, Any]:
    sheet = look.sheet
    seconds = None if sheet.dead or sheet.dying else recovery(sheet, look.now, sheet.present_care)
    return {
        "status": sheet.status,
        "wound_level": sheet.wound_level,
        "ladder_length": sheet.length,
        "level": sheet.level,
        "penalty": sheet.penalty,
        "worsening": sheet.worsening,
        "worsens_at": sheet.worsens_at,
        "turns_left": None if sheet.dies_at is None else turns_in(sheet.dies_at - look.now),
        "dies_at": sheet.dies_at,
        "successes": sheet.successes,
        "treated": sheet.treated or sheet.tended,
        "care": sheet.present_care,
        "recovery_days": None if seconds is None else in_units(seconds, DAY),
        "care_cost": None if seconds is None else cost(seconds, sheet.care),
        "care_paid": sheet.care_paid,
        "painkillers": sheet.painkillers,
        "ignoring_pain": sheet.pain_returns_at is not None,
        "willpower": sheet.willpower,
        "permanent_willpower": sheet.permanent_willpower,
    }


def word(look: SurvivorLook) -> Word:
    sheet = look.sheet
    if sheet.status != "active":
        return "Dead" if sheet.dead else "Down"
    return "Badly hurt" if sheet.wound_level >= sheet.number_of(WOUNDED) else "Hurt" if sheet.wound_level else "Unhurt"


def harm(look: SurvivorLook) -> Harm:
    return Harm(look.sheet.wound_level / look.sheet.length, look.sheet.level)


def filters(look: SurvivorLook) -> list[str]:
    headings = {"Dying": look.sheet.dying, "Worsening": look.sheet.worsening}
    return [heading for heading, applies in headings.items() if applies]


def coming(look: SurvivorLook) -> list[Coming]:
    sheet = look.sheet
    too_late = sheet.dies_at is not None and sheet.dies_at <= (sheet.worsens_at or 0)
    events = (
        (heals_at(sheet), "heals a level", False),
        (sheet.pain_returns_at if sheet.status == "active" else None, "feels the pain again", False),
        (
            None if too_late else sheet.worsens_at,
            "starts dying" if sheet.status == "incapacitated" else "worsens",
            True,
        ),
        (sheet.dies_at, "cheats death" if sheet.cheats(sheet.avenue) else "dies", True),
    )
    by_turns = (sheet.dies_at, sheet.pain_returns_at)
    return [Coming(at, what, danger, in_turns=at in by_turns) for at, what, danger in events if at is not None]


def healed_at(look: SurvivorLook) -> int | None:
    sheet = look.sheet
    return None if heals_at(sheet) is None else look.now + recovery(sheet, look.now, sheet.present_care)


def advice(look: SurvivorLook) -> list[Advice]:
    sheet = look.sheet
    if sheet.dead or not sheet.wound_level:
        return []
    return [*_danger(sheet), *_pain(sheet), *_recovery(look)]


def _danger(sheet: Survivor) -> list[Advice]:
    if sheet.dying:
        needed = count(SUCCESSES_TO_STABILISE - sheet.successes, "more success", "more successes")
        cheat = " If time runs out, you cheat this death." if sheet.cheats(sheet.avenue) else ""
        text = f"It takes {needed} on Wits + Medicine to stabilise you. Another hit can cut your time.{cheat}"
        return [Advice("You are dying", text, danger=True)]
    said = []
    if sheet.worsening:
        text = "Nothing heals until you have first aid or care. Past Incapacitated, you are dying."
        said.append(Advice("Untreated: one level worse in", text, sheet.worsens_at, True))
    if sheet.tended:
        said.append(Advice("Looked after while off stage", f"Nothing worsens.{_on_return(sheet)}"))
    if sheet.status == "incapacitated":
        hit = "takes you a step nearer death" if sheet.tended else "leaves you dying"
        said.append(Advice("You are unconscious", f"Any hit {hit}, or worse."))
    return said


def _on_return(sheet: Survivor) -> str:
    if sheet.mortally_hurt:
        return " Come back before a level heals, and you are dying again."
    return " Back on stage, what has not healed may worsen." if sheet.but(off_stage=False).worsening else ""


def _pain(sheet: Survivor) -> list[Advice]:
    said = []
    if sheet.rung is CRIPPLED:
        said.append(Advice("You can barely move", "Anything but lying still takes a great effort of will."))
    if sheet.penalty:
        spend = " Spend 1 Willpower to ignore it for a turn." if sheet.willpower else ""
        text = f"Not on Willpower, or on what needs neither movement nor concentration.{_relief(sheet)}{spend}"
        said.append(Advice(f"{dice(sheet.penalty)} on most rolls", text))
    return said


def _relief(sheet: Survivor) -> str:
    """Why the penalty is not the one printed on the ladder."""
    if not sheet.rung or not sheet.rung.penalty or sheet.rung.penalty == sheet.penalty:
        return ""
    causes = ["your penalty relief"] if sheet.penalty_relief else []
    if sheet.painkillers:
        causes.append("painkillers")
    return f" It would be {dice(sheet.rung.penalty)} without {listed(causes)}."


def _recovery(look: SurvivorLook) -> list[Advice]:
    sheet = look.sheet
    ways = "\n".join(
        f"{name.capitalize()}{' (as now)' if care == sheet.present_care and not sheet.dying else ''}: "
        f"{prospect(sheet, look.now, care)}."
        for care, name in CARE.items()
        if care != "none" or not sheet.tended
    )
    if sheet.care_paid:
        ways += f"\nPaid for care so far: ${sheet.care_paid:,}."
    if sheet.worsening:
        return [Advice(f"Full recovery{', once you are stabilised' if sheet.dying else ''}", ways)]
    return [Advice("Full recovery", ways), Advice("A level heals in", at=heals_at(sheet))]

"""How long things take and what they cost, and keeping the sheet's deadlines true to its wounds."""

from healthweb.engine.recovery import next_worsening, row_under_care, time_to_heal
from healthweb.engine.time import MONTH, TURN, Stopwatch, duration, earliest, turns_in
from healthweb.engine.words import count
from healthweb.rules.house_games.sheet import (
    LEVELS,
    TURNS_PER_STAMINA,
    Care,
    Level,
    StepReached,
    Survivor,
    SurvivorPlay,
)

ROWS_UP: dict[Care, int] = {"none": 0, "mediocre": 1, "excellent": 2}
CARE: dict[Care, str] = {"none": "no care", "mediocre": "mediocre care", "excellent": "excellent care"}
DOLLARS_A_MONTH = 50_000


def level_time(level: Level, care: Care) -> int:
    return row_under_care(LEVELS, level, ROWS_UP[care]).heals_in


def heals_at(sheet: Survivor) -> int | None:
    return sheet.healing.reaches(level_time(sheet.rung, sheet.present_care)) if sheet.rung else None


def recovery(sheet: Survivor, now: int, care: Care) -> int:
    """The time until Unhurt under `care`, if nothing worsens. For the dying, from when they are stabilised."""
    return time_to_heal([level_time(level, care) for level in sheet.ladder[: sheet.wound_level]], sheet.healing, now)


def cost(seconds: int, care: Care) -> int:
    begun_months = -(-seconds // MONTH)
    return begun_months * DOLLARS_A_MONTH if care == "excellent" else 0


def prospect(sheet: Survivor, now: int, care: Care) -> str:
    """Time and money: "57 days, $100,000"."""
    if care == "none" and sheet.worsening and not sheet.dying:
        return "keeps worsening"
    seconds = recovery(sheet, now, sheet.at_least_tended(care))
    dollars = cost(seconds, care)
    return f"{duration(seconds)}, {f'${dollars:,}' if dollars else 'free'}"


def turns_to_live(sheet: Survivor) -> int:
    """A fresh countdown at the present step past Incapacitated."""
    return TURNS_PER_STAMINA[sheet.steps_past] * sheet.stamina


def sync_timers(play: SurvivorPlay, *, restart: bool = False) -> None:
    """Start and stop what should now be running. With `restart`, the level in progress begins again."""
    sheet, now = play.sheet, play.now
    mending = sheet.wound_level > 0 and not sheet.dead and not sheet.worsening
    play.update(
        healing=Stopwatch() if not mending else (Stopwatch() if restart else sheet.healing).run(True, now),
        worsens_at=next_worsening(sheet.worsening, sheet.worsens_at, now),
        next_bill_at=sheet.next_bill_at if _is_billed(sheet) else None,
        successes=sheet.successes if sheet.mortally_hurt else 0,
        died_at=(sheet.died_at or now) if sheet.dead else None,
        pain_returns_at=None if sheet.dead else sheet.pain_returns_at,
    )
    _sync_countdown(play)
    if sheet.worsening and not sheet.dying and sheet.worsens_at is None:
        play.say(f"Until treated, {play.who} does not heal, and drops a level every 24 hours.", "worsening")


def _sync_countdown(play: SurvivorPlay) -> None:
    sheet = play.sheet
    reached = steps_reached(sheet, play.now)
    if not sheet.dying:
        play.update(dies_at=None, steps_reached=())
    elif not reached or sheet.steps_past > reached[-1].step:
        play.update(steps_reached=(*reached, StepReached(step=sheet.steps_past, at=play.now)))
        cut_countdown(play)
    else:
        play.update(steps_reached=reached)


def cut_countdown(play: SurvivorPlay) -> None:
    """To what the present step allows, unless less is left already."""
    play.update(dies_at=earliest(play.sheet.dies_at, play.now + turns_to_live(play.sheet) * TURN))


def steps_reached(sheet: Survivor, now: int) -> tuple[StepReached, ...]:
    """A sheet stored before these were kept has only its deadline, so the start is counted back from that."""
    if sheet.steps_reached or sheet.dies_at is None or not sheet.dying:
        return sheet.steps_reached
    return (StepReached(step=sheet.steps_past, at=min(now, sheet.dies_at - turns_to_live(sheet) * TURN)),)


def rework_countdown(play: SurvivorPlay, before: Survivor) -> None:
    """As if the sheet had been right all along. Time that has passed still counts, but a turn is always left."""
    sheet, reached = play.sheet, steps_reached(before, play.now)
    if sheet.steps_past != before.steps_past:
        since = next((earlier.at for earlier in reached if earlier.step >= sheet.steps_past), play.now)
        lighter = (earlier for earlier in reached if earlier.step < sheet.steps_past)
        reached = (*lighter, StepReached(step=sheet.steps_past, at=since))
    deadline = min(earlier.at + TURNS_PER_STAMINA[earlier.step] * sheet.stamina * TURN for earlier in reached)
    play.update(steps_reached=reached, dies_at=max(deadline, play.now + TURN))


def _is_billed(sheet: Survivor) -> bool:
    return sheet.care == "excellent" and sheet.wound_level > 0


def bill_for_care(play: SurvivorPlay) -> None:
    """Pay for a month of excellent care, if one begins now."""
    if _is_billed(play.sheet) and play.sheet.next_bill_at in (None, play.now):
        play.update(care_paid=play.sheet.care_paid + DOLLARS_A_MONTH, next_bill_at=play.now + MONTH)
        bill = f"${DOLLARS_A_MONTH:,}, making ${play.sheet.care_paid:,} in all"
        play.say(f"A month of excellent care begins for {play.who}, and costs {bill}.", "care")


def tell_turns_left(play: SurvivorPlay) -> None:
    if play.sheet.dies_at and (left := turns_in(play.sheet.dies_at - play.now)):
        play.say(f"{play.who} has {count(left, 'turn')} to live, unless stabilised.", "dying")


def tell_countdown(play: SurvivorPlay) -> None:
    sheet = play.sheet
    if sheet.dies_at is None:
        return
    left, fresh = turns_in(sheet.dies_at - play.now), turns_to_live(sheet)
    tell_turns_left(play)
    each = count(TURNS_PER_STAMINA[sheet.steps_past], "turn")
    shorter = " The countdown already running is shorter, and it never grows." if left < fresh else ""
    play.explain(
        f"At {count(sheet.steps_past, 'step')} past Incapacitated, each point of Stamina gives {each}: "
        f"{fresh:,} for Stamina {sheet.stamina}.{shorter}",
        "dying",
    )


def tell_recovery(play: SurvivorPlay) -> None:
    sheet = play.sheet
    seconds = recovery(sheet, play.now, sheet.present_care)
    if seconds and not sheet.worsening:
        dollars = cost(seconds, sheet.care)
        price = f" and costs ${dollars:,}" if dollars else ""
        play.say(f"With {CARE[sheet.present_care]}, recovery takes {duration(seconds)}{price}.", "recovery")

"""What time and a correction by hand do to a House Games character."""

from collections.abc import Collection

from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import Passage
from healthweb.engine.time import DAY, TURN, earliest
from healthweb.rules.house_games.sheet import MOST_STEPS, Survivor, SurvivorPlay
from healthweb.rules.house_games.timers import (
    bill_for_care,
    heals_at,
    rework_countdown,
    sync_timers,
    tell_countdown,
    tell_turns_left,
)
from healthweb.rules.house_games.wounds import meet_death, mend, sink, state_phrase, tell_care_ended


def due(sheet: Survivor) -> int | None:
    return earliest(sheet.pain_returns_at, heals_at(sheet), sheet.dies_at, sheet.worsens_at, sheet.next_bill_at)


def fall_due(play: SurvivorPlay, _passage: Passage) -> None:
    if play.sheet.pain_returns_at == play.now:
        play.update(pain_returns_at=None)
        if play.sheet.penalty:
            play.say(f"{play.who} feels the pain again and {state_phrase(play.sheet)}.", "penalties")
    if heals_at(play.sheet) == play.now:
        mend(play, play.sheet.steps_past + 1)  # off stage, the steps of dying heal along with Incapacitated
        play.say(f"{play.who} heals a level and {state_phrase(play.sheet)}.", "recovery")
    if play.sheet.dies_at == play.now:
        meet_death(play, play.sheet.avenue, f"{play.who} runs out of time")
    if play.sheet.worsens_at == play.now:
        play.update(worsens_at=play.now + DAY)
        sink(play, play.sheet.wound_level + 1, f"Untreated for a day, {play.who} worsens", "worsening")
    bill_for_care(play)


def correct(play: SurvivorPlay, before: Survivor, typed: Collection[str]) -> None:
    """A worse level is new damage, which is untreated unless the same correction says otherwise."""
    if play.sheet.wound_level > before.wound_level:
        play.update(care="none", treated=play.sheet.treated and "treated" in typed)
        tell_care_ended(play, before)


def settle(play: SurvivorPlay, before: Survivor | None) -> None:
    play.update(wound_level=_fitted_level(play.sheet, before))
    sheet = play.sheet
    if sheet.mortally_hurt and sheet.treated and not (before and before.treated):
        raise Invalid(
            f"The dying cannot be marked as treated. Set the wound level to {sheet.length} as well.", "sheet.treated"
        )
    if sheet.dead or sheet.mortally_hurt or not sheet.treated:
        play.update(treated=False, care="none")
    if sheet.turns_left and not sheet.dying:
        but = ", and nobody is dying while off stage" if sheet.mortally_hurt else ""
        raise Invalid(f"Only the dying have turns to live{but}.", "sheet.turns_left")
    if before and before.present_care != sheet.present_care:
        play.update(healing=sheet.healing.lap(play.now))
    was_dying = before is not None and before.dying
    if (
        before
        and was_dying
        and sheet.dying
        and (before.stamina, before.steps_past) != (sheet.stamina, sheet.steps_past)
    ):
        rework_countdown(play, before)
    sync_timers(play, restart=before is None or (before.wound_level, before.rung) != (sheet.wound_level, sheet.rung))
    if sheet.turns_left:
        play.update(dies_at=play.now + sheet.turns_left * TURN, turns_left=None)
        tell_turns_left(play)
    elif not was_dying:
        tell_countdown(play)
    elif play.sheet.dies_at != sheet.dies_at:
        tell_turns_left(play)


def _fitted_level(sheet: Survivor, before: Survivor | None) -> int:
    """A change to the ladder alone never starts or ends dying; a level typed in beyond the last step is refused."""
    if before and before.wound_level == sheet.wound_level:
        return sheet.length + before.steps_past if before.steps_past else min(sheet.wound_level, sheet.length)
    if sheet.steps_past > MOST_STEPS:
        raise Invalid(
            f"This ladder has {sheet.length} levels, so the wound level can be {sheet.length + MOST_STEPS} at most.",
            "sheet.wound_level",
        )
    return sheet.wound_level

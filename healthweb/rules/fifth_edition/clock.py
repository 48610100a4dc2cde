"""What time, turns and being off stage do to a creature."""

from healthweb.engine.ruleset import Passage
from healthweb.engine.time import HOUR, earliest
from healthweb.rules.fifth_edition.life import (
    MOST_HOURS_TO_WAKE,
    become_stable,
    come_round,
    end_concentration,
    points_phrase,
    regain,
)
from healthweb.rules.fifth_edition.sheet import Creature, CreaturePlay

SHORT_REST = HOUR
LONG_REST = 8 * HOUR
BETWEEN_LONG_RESTS = 16 * HOUR


def due(sheet: Creature) -> int | None:
    return earliest(sheet.wakes_at, sheet.rests_at)


def fall_due(play: CreaturePlay, _passage: Passage) -> None:
    if play.sheet.wakes_at == play.now:
        regain(play, 1)
        play.say(f"{play.who} regains 1 hit point, and wakes.", "death-saves")
    if play.sheet.rests_at == play.now:
        finish_long_rest(play)
    look_after(play)


def finish_long_rest(play: CreaturePlay) -> None:
    before = play.sheet
    exhaustion = max(0, before.exhaustion - 1)
    play.update(drained=0, hp=before.max_hp, hit_dice_spent=0, temp_hp=0, exhaustion=exhaustion)
    play.update(rested_at=play.now, rests_at=None)
    eased = f" Exhaustion falls to {exhaustion}." if before.exhaustion else ""
    ended = " The temporary hit points are gone." if before.temp_hp else ""
    points = points_phrase(play.sheet)
    play.say(f"{play.who} finishes a long rest: {points}, with all hit dice.{eased}{ended}", "rests")
    come_round(play)
    end_concentration(play)  # a sleeper is Unconscious


def next_long_rest_ends(sheet: Creature, now: int) -> int:
    begins = now if sheet.rested_at is None else max(now, sheet.rested_at + BETWEEN_LONG_RESTS)
    return begins + LONG_REST


def look_after(play: CreaturePlay) -> None:
    """Off stage, the dying are stabilised, and whoever needs a long rest takes one as soon as the rules allow."""
    if play.sheet.off_stage and play.sheet.status == "dying":
        become_stable(play, MOST_HOURS_TO_WAKE, f"Looked after, {play.who}")
    sheet = play.sheet
    is_worn = sheet.points < sheet.max_hp or sheet.hit_dice_spent or sheet.exhaustion
    if sheet.off_stage and sheet.points and is_worn:
        play.update(rests_at=sheet.rests_at or next_long_rest_ends(sheet, play.now))
    elif sheet.rests_at:
        play.update(rests_at=None)


def turn_begins(play: CreaturePlay) -> None:
    if play.sheet.status == "dying":
        play.update(save_owed=True)
        play.say(f"{play.who} must make a death save.", "death-saves")


def turn_ends(play: CreaturePlay) -> None:
    if play.sheet.save_owed:
        play.update(save_owed=False)

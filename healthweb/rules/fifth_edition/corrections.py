"""Making a sheet consistent after it is written or corrected by hand."""

from collections.abc import Collection

from healthweb.engine.errors import Invalid
from healthweb.engine.time import HOUR
from healthweb.rules.fifth_edition.clock import look_after
from healthweb.rules.fifth_edition.life import MOST_HOURS_TO_WAKE, clear_dying, come_round, die, drop
from healthweb.rules.fifth_edition.sheet import FATAL_EXHAUSTION, SAVES_NEEDED, Creature, CreaturePlay


def correct(play: CreaturePlay, before: Creature, typed: Collection[str]) -> None:
    """A new maximum keeps the damage taken, and fells nobody. Hit points, or unticking Dead, bring the dead back."""

    def imply(**changes: object) -> None:
        play.update(**{name: value for name, value in changes.items() if name not in typed})

    if before.dead and play.sheet.points:
        imply(dead=False)
    sheet = play.sheet
    if not sheet.dead:
        imply(drained=min(sheet.drained, sheet.max_hp - 1))
    if before.dead and not sheet.dead:
        imply(drained=0, successes=0, failures=0, exhaustion=min(sheet.exhaustion, FATAL_EXHAUSTION - 1))
        imply(hp=1 if sheet.monster else 0)
    elif before.points:
        imply(hp=min(max(1, before.points + sheet.max_hp - before.max_hp), play.sheet.maximum))


def settle(play: CreaturePlay, before: Creature | None) -> None:
    sheet = play.sheet
    if sheet.points > sheet.maximum:
        raise Invalid(f"Hit points cannot be {sheet.points:,} while the maximum is {sheet.maximum:,}.", "sheet.hp")
    play.update(hp=sheet.points, hit_dice_spent=min(sheet.hit_dice_spent, sheet.hit_dice))
    if _is_dead(sheet):
        if not (before and before.dead and sheet.dead):
            die(play, f"{play.who} is dead.", "dropping-to-0")
        play.update(hp=0, temp_hp=0, stable=False)
    elif sheet.points:
        clear_dying(play)
        if before and sheet.points > before.points:
            come_round(play)
    else:
        _settle_at_zero(play, before)
    look_after(play)


def _is_dead(sheet: Creature) -> bool:
    has_fallen = not sheet.points and (sheet.monster or sheet.failures == SAVES_NEEDED)
    return sheet.dead or has_fallen or not sheet.maximum or sheet.exhaustion == FATAL_EXHAUSTION


def _settle_at_zero(play: CreaturePlay, before: Creature | None) -> None:
    sheet = play.sheet
    if sheet.stable:
        clear_dying(play)
        play.update(stable=True, wakes_at=sheet.wakes_at or play.now + MOST_HOURS_TO_WAKE * HOUR)
    else:
        play.update(wakes_at=None)
    if before and before.points:
        drop(play, f"{play.who} is at 0 hit points, and {sheet.status}.", "dropping-to-0")

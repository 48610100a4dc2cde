"""What time and a correction by hand do to a vampire."""

from collections.abc import Collection

from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import Passage
from healthweb.engine.time import DAY, earliest
from healthweb.engine.tracks import fit_marks
from healthweb.rules.masquerade.blood import blood_left
from healthweb.rules.masquerade.sheet import Vampire, VampirePlay, boxes, free_boxes
from healthweb.rules.masquerade.timers import begin_torpor, sync_timers
from healthweb.rules.masquerade.wounds import wound


def due(sheet: Vampire) -> int | None:
    return earliest(sheet.out_until, sheet.torpor_until, sheet.dusk_at)


def fall_due(play: VampirePlay, passage: Passage) -> None:
    if play.sheet.out_until == play.now:
        _end_minutes(play)
    if play.sheet.torpor_until == play.now:
        play.update(torpor_until=None)
        play.say(
            f"{play.who} has slept long enough, and may try to wake{'' if play.sheet.pool else ' once fed'}.", "waking"
        )
    if play.sheet.dusk_at == play.now:
        _dusk(play, passage)


def _end_minutes(play: VampirePlay) -> None:
    play.update(out_until=None)
    if not play.sheet.torpor:
        now = "may challenge again" if free_boxes(play) else "can only lie and whisper until a level heals"
        play.say(f"The ten minutes are up: {play.who} {now}.", "the-track")


def _dusk(play: VampirePlay, passage: Passage) -> None:
    """This dusk, and as many after it as go the same way."""
    if play.sheet.failed_to_wake_tonight:
        play.say(f"Dusk falls, and {play.who} may try again to wake{'' if play.sheet.pool else ' once fed'}.", "waking")
    play.update(healed_aggravated_tonight=False, failed_to_wake_tonight=False)
    if play.sheet.has_lost_traits:
        play.update(lost_physical=0, lost_social=0, lost_mental=0)
        play.explain(f"Dusk falls, and {play.who}'s lost Traits return.", "challenges")
    dusks = (passage.until - play.now) // DAY + 1
    if play.sheet.pays_to_rise and not passage.feeding:
        dusks = _rise(play, dusks) if play.sheet.pool else _starve(play, dusks)
    play.update(dusk_at=play.now + dusks * DAY)
    sync_timers(play)


def _rise(play: VampirePlay, dusks: int) -> int:
    """Pay for as many dusks as the Blood lasts, and return how many that was."""
    paid = min(dusks, play.sheet.pool)
    play.update(blood=play.sheet.pool - paid)
    play.say(f"{play.who} spends {paid:,} Blood to rise {_when(paid)}, and has {blood_left(play.sheet)}.", "dusk")
    return paid


def _starve(play: VampirePlay, dusks: int) -> int:
    """The last box and the level after it start timers, so each of those takes a dusk of its own."""
    starved = max(1, min(dusks, free_boxes(play) - 1))
    for night in range(starved if starved > 1 else 0):
        play.passes_through(play.now + night * DAY, lethal=play.sheet.lethal + night + 1)
    wound(play, "lethal", starved, f"Rising without Blood {_when(starved)}, {play.who} takes {starved} lethal")
    return starved


def _when(dusks: int) -> str:
    return "at dusk" if dusks == 1 else f"for {dusks:,} nights from this one"


def correct(play: VampirePlay, before: Vampire, typed: Collection[str]) -> None:
    """A raised maximum keeps the Blood that was spent, so a full vampire stays full."""
    sheet = play.sheet
    if before.kindred and sheet.kindred and "blood" not in typed and sheet.max_blood > before.max_blood:
        play.update(blood=before.pool + sheet.max_blood - before.max_blood)
        play.say(f"{play.who} now has {play.sheet.pool:,} of {sheet.max_blood:,} Blood.", "blood")


def settle(play: VampirePlay, before: Vampire | None) -> None:
    sheet = play.sheet
    newly_asleep = sheet.torpor and not (before and before.torpor)
    if newly_asleep and not sheet.kindred:
        raise Invalid("Only Kindred can be in torpor.", "sheet.torpor")
    fit_marks(play, boxes(play), before)
    play.update(blood=_fitted_blood(sheet, before), torpor=sheet.torpor and sheet.kindred)
    if newly_asleep:
        begin_torpor(play)
    sync_timers(play)


def _fitted_blood(sheet: Vampire, before: Vampire | None) -> int:
    """A lowered maximum spills the rest; too much typed in is refused."""
    if not sheet.kindred:
        return 0
    if sheet.blood is None:
        return sheet.max_blood
    if sheet.blood > sheet.max_blood and (before is None or before.blood != sheet.blood):
        raise Invalid(f"That is {sheet.blood:,} Blood, and the maximum is {sheet.max_blood:,}.", "sheet.blood")
    return min(sheet.blood, sheet.max_blood)

"""How long things take, and keeping the sheet's deadlines true to its state."""

from healthweb.engine.time import DAY, DUSK, MINUTE, YEAR
from healthweb.rules.masquerade.sheet import VampirePlay, free_boxes

OUT_OF_PLAY = 10 * MINUTE
TORPOR_BY_HUMANITY = ((10, 2 * DAY), (7, 7 * DAY), (5, YEAR), (3, 10 * YEAR), (1, 100 * YEAR), (0, 1000 * YEAR))
"""The least Humanity for each length of torpor."""


def torpor_time(humanity: int, *, voluntary: bool = False) -> int:
    whole = next(seconds for least, seconds in TORPOR_BY_HUMANITY if humanity >= least)
    return whole // 2 if voluntary else whole


def dusk_after(now: int) -> int:
    return now + DAY - (now - DUSK) % DAY


def begin_torpor(play: VampirePlay, *, voluntary: bool = False) -> None:
    play.update(torpor=True, torpor_until=play.now + torpor_time(play.sheet.humanity, voluntary=voluntary))
    sync_timers(play)


def sync_timers(play: VampirePlay) -> None:
    """Start and stop what should now be running."""
    full = not free_boxes(play)
    if full and not play.sheet.was_full:
        play.update(out_until=play.now + OUT_OF_PLAY)
    if play.sheet.dead:
        play.update(torpor=False, out_until=None, healed_aggravated_tonight=False)
    if not play.sheet.torpor:
        play.update(torpor_until=None, failed_to_wake_tonight=False)
    sheet = play.sheet
    dusk_matters = sheet.pays_to_rise or sheet.healed_aggravated_tonight or sheet.failed_to_wake_tonight
    dusk_matters |= sheet.has_lost_traits and not sheet.dead
    play.update(was_full=full, dusk_at=(sheet.dusk_at or dusk_after(play.now)) if dusk_matters else None)

"""How long things take, and keeping the sheet's deadlines true to its state."""

from typing import Any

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
    sheet, full = play.sheet, not free_boxes(play)
    timers: dict[str, Any] = {"was_full": full}
    if full and not sheet.was_full:
        timers["out_until"] = play.now + OUT_OF_PLAY
    if sheet.dead:
        timers |= {"torpor": False, "out_until": None, "healed_aggravated_tonight": False}
    if sheet.dead or not sheet.torpor:
        timers |= {"torpor_until": None, "failed_to_wake_tonight": False}
    dusk_matters = not sheet.dead and (
        sheet.pays_to_rise
        or sheet.healed_aggravated_tonight
        or sheet.has_lost_traits
        or (sheet.torpor and sheet.failed_to_wake_tonight)
    )
    play.update(**timers, dusk_at=(sheet.dusk_at or dusk_after(play.now)) if dusk_matters else None)

"""Passing over what repeats without end, so that a long advance costs no more than a short one.

Only worsening can go on for ever: on a full track it may change nothing, or spill into one that heals as fast.
"""

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Track
from healthweb.data_games.sheet import DataPlay
from healthweb.data_games.timers import DEATH, worsen, worsening_key
from healthweb.data_games.wounding import Blow
from healthweb.engine.errors import Refused
from healthweb.engine.ruleset import Passage

MOST_STEPS = 5000
"""For one character in one stretch of time, with no repeat found."""


def skip_repeats(play: DataPlay, passage: Passage) -> dict[str, int]:
    """The timers, moved on to where they would stand after all that is only more of the same."""
    body = Body(play.sheet)
    until = min(passage.until, body.timers.get(DEATH, passage.until + 1) - 1)
    groups = _groups(body) if not body.off_stage else []
    for tracks in groups:
        keys = [key for key in body.timers if key.rpartition(":")[0] in {track.name for track in tracks}]
        if any(body.timers[key] <= until for key in keys):
            _skip_idle(play, body, tracks, keys, until)
            _skip_cycles(play, passage, body, tracks, keys, until)
    return body.timers


def _groups(body: Body) -> list[list[Track]]:
    """The tracks that can affect each other, for each such group in which one is worsening."""
    groups: list[set[str]] = []
    for track in body.game.tracks:
        linked = {track.name, track.overflow, track.cleared_by}
        linked |= {track.when_full.harms, track.when_full.heals} if track.when_full else set()
        names = {other.name for other in body.game.tracks if other.name in linked}
        joined = names.union(*(group for group in groups if group & names))
        groups = [*(group for group in groups if not group & names), joined]
    worsening = {track.name for track in body.worsening}
    return [[track for track in body.game.tracks if track.name in group] for group in groups if group & worsening]


def _skip_idle(play: DataPlay, body: Body, tracks: list[Track], keys: list[str], until: int) -> None:
    """A worsening that has just changed nothing will change nothing until something else does."""
    idle = {}
    for track in tracks:
        if track.worsening and (key := worsening_key(track)) in keys:
            trial, span = Blow(Body(play.sheet)), track.worsening.every.seconds
            worsen(trial, track)
            is_idle = not trial.harmed and trial.body.fields() == Body(play.sheet).fields()
            is_asked = body.timers[key] == play.now + span  # it has just had its turn
            if is_idle and (is_asked or not trial.asks):
                idle[key] = span
    horizon = min([until + 1, *(body.timers[key] for key in keys if key not in idle)])
    for key, span in idle.items():
        body.timers[key] += max(0, -(-(horizon - body.timers[key]) // span)) * span


def _skip_cycles(
    play: DataPlay, passage: Passage, body: Body, tracks: list[Track], keys: list[str], until: int
) -> None:
    seen = passage.memory.setdefault((play.id, tracks[0].name), {})
    wounds = tuple((body.wounds(track), track.name in body.stable) for track in tracks)
    state = wounds, tuple((key, body.timers[key] - play.now) for key in keys), body.down, len(body.questions)
    if (earlier := seen.get(state)) is not None and (period := play.now - earlier):
        skipped = (until - play.now) // period * period
        for key in keys:
            body.timers[key] += skipped
        seen.clear()
    elif len(seen) > MOST_STEPS:
        raise Refused(f"{play.who} would go on worsening for too long to follow. Treat them, or pass less time.")
    else:
        seen[state] = play.now

"""Passing over what repeats without end, so that a long advance costs no more than a short one.

Only worsening can go on for ever: on a full track it may change nothing, or spill into one that heals as fast.
"""

from dataclasses import dataclass, field

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Track
from healthweb.data_games.sheet import DataPlay
from healthweb.data_games.timers import DEATH, worsen, worsening_key
from healthweb.data_games.wounding import Blow
from healthweb.engine.errors import Refused
from healthweb.engine.ruleset import Passage

MOST_STEPS = 5000
"""For one character in one stretch of time, with no repeat found."""


@dataclass
class _Watch:
    """What has been seen of one group of tracks, in one stretch of time."""

    seen: dict[object, int] = field(default_factory=dict)
    """Each state, with the time of the deadline that followed it."""
    period: int | None = None
    """Once it is known to repeat, and so never to kill."""


def skip_repeats(play: DataPlay, passage: Passage, latest: Blow) -> dict[str, int]:
    """The timers, moved on to where they would stand after all that is only more of the same."""
    body = Body(play.sheet)
    asked = passage.memory.setdefault((play.id, "ask"), set())  # no track has that name
    asked.update(latest.causes)
    until = min(passage.until, body.timers.get(DEATH, passage.until + 1) - 1)
    watched: list[tuple[_Watch, list[str]]] = []
    for tracks in _groups(body) if not body.off_stage else []:
        keys = [key for key in body.timers if key.rpartition(":")[0] in {track.name for track in tracks}]
        if any(body.timers[key] <= until for key in keys):
            _skip_idle(play, body, tracks, keys, until, asked)
            watch = passage.memory.setdefault((play.id, tracks[0].name), _Watch())
            watch.period = watch.period or _period(play, watch, body, tracks, keys)
            watched.append((watch, keys))
    # A group that does not yet repeat may kill, which would stop the others where they then stood.
    until = min([until, *(body.timers[key] - 1 for watch, keys in watched if not watch.period for key in keys)])
    for watch, keys in watched:
        if watch.period:
            cycles = max(0, (until + 1 - min(body.timers[key] for key in keys)) // watch.period)
            body.timers |= {key: body.timers[key] + cycles * watch.period for key in keys}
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


def _skip_idle(
    play: DataPlay, body: Body, tracks: list[Track], keys: list[str], until: int, asked: set[object]
) -> None:
    """A worsening that would change nothing, and ask nothing new, goes on so until something else happens."""
    idle = {}
    for track in tracks:
        if track.worsening and (key := worsening_key(track)) in keys:
            trial, span = Blow(Body(play.sheet)), track.worsening.every.seconds
            worsen(trial, track)
            is_idle = not trial.harmed and trial.body.fields() == Body(play.sheet).fields()
            if is_idle and asked.issuperset(trial.causes):
                idle[key] = span
    horizon = min([until + 1, *(body.timers[key] for key in keys if key not in idle)])
    for key, span in idle.items():
        body.timers[key] += max(0, -(-(horizon - body.timers[key]) // span)) * span


def _period(play: DataPlay, watch: _Watch, body: Body, tracks: list[Track], keys: list[str]) -> int | None:
    soonest = min(body.timers[key] for key in keys)
    wounds = tuple((body.wounds(track), track.name in body.stable) for track in tracks)
    state = wounds, tuple((key, body.timers[key] - soonest) for key in keys), body.down, len(body.questions)
    if len(watch.seen) > MOST_STEPS:
        raise Refused(f"{play.who} would go on worsening for too long to follow. Stabilise them, or pass less time.")
    return soonest - watch.seen.setdefault(state, soonest) or None

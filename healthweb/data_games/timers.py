"""Which spans are running, and what happens as each ends."""

from collections import Counter
from collections.abc import Collection

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Recovery, Track
from healthweb.data_games.wounding import Blow, can_mend, mend

DEATH = "dead"
"""The countdown's key among the timers. No track can have that name."""


def worsening_key(track: Track) -> str:
    return f"{track.name}:worse"


def timed_lines(track: Track) -> dict[str, Recovery]:
    return {f"{track.name}:{place}": line for place, line in enumerate(track.recovery) if line.every}


def sync_timers(body: Body, now: int, harmed: Collection[str] = ()) -> None:
    """Start and stop what should now be running. The tracks that were `harmed` are unstable, and count afresh."""
    game, is_dead = body.game, body.status == "dead"
    at_worsening = {track.name for track in game.tracks if body.is_at_worsening(track)}
    body.stable = (body.stable & at_worsening).difference(harmed)
    _forget_the_gone(body, is_dead=is_dead)
    worsening = {track.name for track in body.worsening} if not body.off_stage else set()
    running, timers = body.timers, {}
    for track in () if is_dead else game.tracks:
        if track.worsening and track.name in worsening:
            timers[worsening_key(track)] = running.get(worsening_key(track)) or now + track.worsening.every.seconds
            continue
        for key, line in timed_lines(track).items():
            if line.every and can_mend(body, track, line.mark):
                timers[key] = (track.name not in harmed and running.get(key)) or now + line.every.seconds
    if body.dies_in and not body.off_stage:
        timers[DEATH] = running.get(DEATH) or now + body.dies_in
    body.timers = timers


def _forget_the_gone(body: Body, *, is_dead: bool) -> None:
    if is_dead:
        body.down, body.stricken, body.dies_in, body.questions = False, False, None, []
    body.questions = [name for name in body.questions if (track := body.game.track(name)) and track.on_overflow]
    if body.treated:
        held = Counter(
            (track.name, row.name, name)
            for track in body.game.tracks
            for row, names in zip(track.rows, body.injuries.get(track.name, ()), strict=True)
            for name in names
            if row.clears
        )
        kept = []
        for treated in body.treated:
            if held[key := (treated.track, treated.row, treated.name)]:
                held[key] -= 1
                kept.append(treated)
        body.treated = kept


def recover(body: Body, track: Track, line: Recovery) -> bool:
    return mend(body, track, None if line.amount == "all" else line.amount, line.mark)


def worsen(blow: Blow, track: Track) -> None:
    """By one point of its worst mark there."""
    counts = blow.body.counts.get(track.name, ())
    there = [mark.name for mark, number in zip(track.kinds, counts, strict=False) if number]
    blow.land(track, 1, tuple(there[-1:]) if track.marks else ())


def run_due(body: Body, now: int) -> Blow:
    """All that ends at `now`: recovery first, then worsening, then a countdown."""
    blow, due = Blow(body), {key for key, at in body.timers.items() if at == now}
    body.timers = {key: at for key, at in body.timers.items() if key not in due}
    for track in body.game.tracks:
        for key, line in timed_lines(track).items():
            if key in due:
                recover(body, track, line)
    for track in body.game.tracks:
        if worsening_key(track) in due:
            worsen(blow, track)
    body.dead |= DEATH in due
    sync_timers(body, now, blow.harmed)
    return blow

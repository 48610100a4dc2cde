"""What time, the end of a scene and a correction by hand do to a character."""

from collections.abc import Callable

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Definition, Occasion, Track
from healthweb.data_games.repeats import skip_repeats
from healthweb.data_games.sheet import DataLook, DataPlay, DataSheet, size_field, wound_fields
from healthweb.data_games.telling import changes, put_questions, tell
from healthweb.data_games.timers import DEATH, recover, run_due, sync_timers, timed_lines
from healthweb.data_games.wounding import Blow, can_mend
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import Event, Passage

ENDED = {"scene": "As the scene ends", "downtime": "In downtime", "story": "As the story ends"}


def due(sheet: DataSheet) -> int | None:
    return min(sheet.timers.values(), default=None)


def fall_due(play: DataPlay, passage: Passage) -> None:
    before, body = Body(play.sheet), Body(play.sheet)
    blow = run_due(body, play.now)
    play.update(**body.fields())
    if before.timers.get(DEATH) == play.now:
        play.say(f"With no help in time, {play.who} dies.", "time")
    elif blow.harmed or (body.dead, body.down, body.questions) != (before.dead, before.down, before.questions):
        tell(play, before, blow, f"{play.who} worsens", "time")
    elif changes(before, body):
        tell(play, before, blow, f"{play.who} mends", "time")
    else:
        put_questions(play, blow)
    if body.worsening:
        play.update(timers=skip_repeats(play, passage, blow))


def healed_at(look: DataLook) -> int | None:
    """None while anything worsens, or keeps them down that is not harm."""
    body = Body(look.sheet)
    if body.down or body.stricken or (not body.off_stage and (body.worsening or body.dies_in)):
        return None
    tracks = [track for track in body.game.tracks if body.taken(track)]
    if any(stage.status for track in tracks if not track.is_harm for stage in track.rows or body.reached(track)):
        return None
    times = [_mended_at(body, track) for track in tracks if track.is_harm]
    return None if None in times else max(filter(None, times), default=None)


def _mended_at(body: Body, track: Track) -> int | None:
    """Heals the track in `body` as it looks ahead."""
    lines = timed_lines(track)
    spans = {key: line.every.seconds for key, line in lines.items() if line.every}
    timers = {key: at for key, at in body.timers.items() if key in lines}
    while timers:
        key = min(timers, key=timers.__getitem__)
        recover(body, track, lines[key])
        if not body.taken(track):
            return timers[key]
        if (stage := body.stage(track)) and stage.status == "dead":
            return None  # a lighter level can be the deadly one
        timers[key] += spans[key]
        if not can_mend(body, track, lines[key].mark):
            del timers[key]
    return None


def events(game: Definition) -> dict[Event, Callable[[DataPlay], None]]:
    """Downtime is among them only where it does something, since pages offer it only then."""
    found: dict[Event, Callable[[DataPlay], None]] = {"scene_ends": _on("scene"), "story_ends": _on("story")}
    recoveries = [line.on for track in game.tracks for line in track.recovery]
    clearings = [row.clears.on for track in game.tracks for row in track.rows if row.clears]
    if "downtime" in recoveries + clearings:
        found["downtime"] = _on("downtime")
    return found


def _on(occasion: Occasion) -> Callable[[DataPlay], None]:
    def respond(play: DataPlay) -> None:
        before, body = Body(play.sheet), Body(play.sheet)
        for track in body.game.tracks:
            for line in track.recovery:
                if line.on == occasion:
                    recover(body, track, line)
        sync_timers(body, play.now)
        _clear_treated(body, occasion)
        body.down &= occasion != "scene"
        sync_timers(body, play.now)
        play.update(**body.fields())
        if changes(before, body) or before.status != body.status:
            tell(play, before, Blow(body), f"{ENDED[occasion]}, {play.who} recovers", "time")

    return respond


def _clear_treated(body: Body, occasion: Occasion) -> None:
    waiting = []
    for treated in body.treated:
        track = body.game.track(treated.track)
        assert track is not None, "`sync_timers` forgets any whose injury has gone"
        place, row = next((place, row) for place, row in enumerate(track.rows) if row.name == treated.row)
        left, held = (
            treated.left - (row.clears is not None and row.clears.on == occasion),
            body.injuries[track.name][place],
        )
        if left:
            waiting.append(treated.but(left=left))
        elif treated.name in held:
            held.remove(treated.name)
    body.treated = waiting


def settle(play: DataPlay, before: DataSheet | None) -> None:
    """Wounds that are typed in are new harm. A pool that is made smaller spills; boxes must hold their marks."""
    for track in play.sheet.game.tracks:
        if track.type == "slots":
            continue
        fields, size = wound_fields(track), getattr(play.sheet, size_field(track))
        wounds = [getattr(play.sheet, name) for name in fields]
        is_typed = before is None or wounds != [getattr(before, name) for name in fields]
        if sum(wounds) > size and (is_typed or track.type == "boxes"):
            holds = f"{isolated(track.label)} holds {size:,}"
            raise Invalid(f"{holds}, and that would put {sum(wounds):,} on it.", f"sheet.{fields[0]}")
        if sum(wounds) > size:
            play.update(**{fields[0]: size})
    body, earlier = Body(play.sheet), before and Body(before)
    harmed = [
        track.name
        for track in body.game.tracks
        if earlier
        and track.start == "full"
        and any(
            new > old if isinstance(new, int) else len(new) > len(old)
            for new, old in zip(body.wounds(track), earlier.wounds(track), strict=True)
        )
    ]
    sync_timers(body, play.now, harmed)
    play.update(**body.fields())

"""What time, the end of a scene and a correction by hand do to a character."""

from collections.abc import Callable

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Occasion
from healthweb.data_games.repeats import skip_repeats
from healthweb.data_games.sheet import DataLook, DataPlay, DataSheet, size_field, wound_fields
from healthweb.data_games.telling import changes, tell
from healthweb.data_games.timers import DEATH, recover, run_due, sync_timers
from healthweb.data_games.wounding import Blow
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import Passage

MOST_FORESEEN = 10_000
"""How many deadlines a forecast looks through."""
ENDED = {"scene": "As the scene ends", "downtime": "In downtime", "story": "As the story ends"}


def due(sheet: DataSheet) -> int | None:
    return min(sheet.timers.values(), default=None)


def fall_due(play: DataPlay, passage: Passage) -> None:
    before, body = Body(play.sheet), Body(play.sheet)
    blow = run_due(body, play.now)
    play.update(**body.fields())
    if before.timers.get(DEATH) == play.now:
        play.say(f"With no help in time, {play.who} dies.", "time")
    elif blow.harmed or before.status != body.status:
        tell(play, before, blow, f"{play.who} worsens" if blow.harmed or body.dead else f"{play.who} mends", "time")
    elif changes(before, body):
        tell(play, before, Blow(body, asks=blow.asks), f"{play.who} mends", "time")
    else:
        for heading, question in blow.asks.items():
            play.offer(f"{play.who}: {isolated(question)}", heading)
    if body.worsening:
        play.update(timers=skip_repeats(play, passage))


def healed_at(look: DataLook) -> int | None:
    body = Body(look.sheet)
    if not body.is_hurt or body.down or body.stricken:
        return None
    for _ in range(MOST_FORESEEN):
        # Worsening stops only when someone sees to it, and its track does not heal meanwhile.
        if not body.timers or (not body.off_stage and any(track.is_harm for track in body.worsening)):
            return None
        run_due(body, now := min(body.timers.values()))
        if not body.is_hurt:
            return now if body.status == "active" else None
    return None


def on(occasion: Occasion) -> Callable[[DataPlay], None]:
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

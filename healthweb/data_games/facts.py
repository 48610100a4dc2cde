"""What is known of a character of a game that is data: to the table, to their player, and about what comes next."""

from typing import Any

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Definition, Track
from healthweb.data_games.sheet import DataLook
from healthweb.data_games.timers import DEATH, timed_lines, worsening_key
from healthweb.engine.direction import isolated
from healthweb.engine.ruleset import Advice, Coming, Harm, Word
from healthweb.engine.time import MINUTE, earliest
from healthweb.engine.words import signed

BADLY_HURT = 0.5
"""The share of all their tracks."""


def asks_questions(game: Definition) -> bool:
    return any(track.on_overflow for track in game.tracks)


def treats(game: Definition) -> bool:
    return any(row.clears for track in game.tracks for row in track.rows)


def _fact(body: Body, track: Track) -> Any:
    if track.type == "pool":
        return body.left(track)
    if track.type == "slots":
        return [list(row) for row in body.injuries[track.name]]
    marks = zip(track.kinds, body.counts[track.name], strict=True)
    return "".join(mark.symbol * number for mark, number in reversed(list(marks))).ljust(body.sizes[track.name], ".")


def _worsens_at(body: Body) -> int | None:
    return earliest(*(body.timers.get(worsening_key(track)) for track in body.game.tracks))


def _question(body: Body) -> str | None:
    track = body.game.track(next(iter(body.questions), None))
    return track.on_overflow.ask if track and track.on_overflow else None


def facts(look: DataLook) -> dict[str, Any]:
    body = Body(look.sheet)
    game, stages = body.game, body.stages
    known = {
        "status": body.status,
        "level": body.level,
        "penalty": sum(stage.penalty for stage in stages),
        "effects": [stage.effect for stage in stages if stage.effect],
        "worsening": bool(body.worsening),
        "worsens_at": _worsens_at(body),
        "sizes": body.sizes,
    }
    if asks_questions(game):
        known |= {"question": _question(body), "dies_at": body.timers.get(DEATH)}
    if treats(game):
        known["treated"] = [treated.model_dump(exclude={"left"}) for treated in body.treated]
    return known | {track.name: _fact(body, track) for track in game.tracks}


def _share(body: Body) -> float:
    tracks = [track for track in body.game.tracks if track.is_harm]
    return sum(map(body.taken, tracks)) / max(1, sum(body.sizes[track.name] for track in tracks))


def word(look: DataLook) -> Word:
    body = Body(look.sheet)
    if (status := body.status) != "active":
        return "Dead" if status == "dead" else "Down"
    return "Unhurt" if not body.is_hurt else "Badly hurt" if _share(body) > BADLY_HURT else "Hurt"


def harm(look: DataLook) -> Harm:
    body = Body(look.sheet)
    return Harm(_share(body), body.level)


def filters(look: DataLook) -> list[str]:
    body = Body(look.sheet)
    headings = {"Worsening": body.worsening or body.dies_in, "Owes an answer": body.questions}
    return [heading for heading, listed in headings.items() if listed]


def _next_recovery(body: Body, track: Track) -> tuple[int, str] | None:
    """Its time, and the words for how much of the track it heals: "some Body", where harm may be left."""
    running = [(body.timers[key], line) for key, line in timed_lines(track).items() if key in body.timers]
    if not running:
        return None
    at, line = min(running, key=lambda timed: timed[0])
    is_whole = line.amount == "all" and line.mark is None
    return at, f"{'' if is_whole else 'some '}{isolated(track.label)}"


def coming(look: DataLook) -> list[Coming]:
    body, events = Body(look.sheet), []
    if at := body.timers.get(DEATH):
        events.append(Coming(at, "dies", danger=True))
    for track in body.game.tracks:
        if track.worsening and (at := body.timers.get(worsening_key(track))):
            events.append(Coming(at, "worsens", danger=True, in_turns=track.worsening.every.seconds < MINUTE))
        elif recovery := _next_recovery(body, track):
            at, what = recovery
            events.append(Coming(at, f"recovers {what}"))
    return events


def advice(look: DataLook) -> list[Advice]:
    body, said = Body(look.sheet), []
    if body.status == "dead":
        return []
    if question := _question(body):
        said.append(Advice("A question waits for you", question, danger=True))
    if at := body.timers.get(DEATH):
        said.append(Advice("You die in", "Unless someone stabilises you.", at, danger=True))
    if at := _worsens_at(body):
        said.append(Advice("You worsen in", "It goes on until someone stabilises you.", at, danger=True))
    if body.down:
        said.append(Advice(body.game.down, "It lasts until the scene ends."))
    for stage in body.stages:
        if stage.penalty or stage.effect:
            said.append(
                Advice(stage.name + (f": {signed(stage.penalty)}" if stage.penalty else ""), stage.effect or "")
            )
    recoveries = filter(None, (_next_recovery(body, track) for track in body.game.tracks))
    return said + [Advice(f"You recover {what} in", at=at) for at, what in recoveries]

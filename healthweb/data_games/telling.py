"""What has just happened to a character, in sentences."""

from collections import Counter

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Clearing, Row, Track
from healthweb.data_games.sheet import DataPlay
from healthweb.data_games.wounding import Blow
from healthweb.engine.direction import isolated
from healthweb.engine.words import listed, quoted, signed, some

MOST_REASONS = 12
OCCASIONS = {"scene": "as a scene ends", "downtime": "in a downtime scene", "story": "as a story ends"}


def changes(before: Body, after: Body) -> list[str]:
    """One phrase for each track that differs."""
    differing = (track for track in after.game.tracks if before.wounds(track) != after.wounds(track))
    return [_change(before, after, track) for track in differing]


def _change(before: Body, after: Body, track: Track) -> str:
    """No verb follows a track's name, which may be singular or plural."""
    label = isolated(track.label)
    if track.type == "pool":
        return f"{label} {before.left(track):,} to {after.left(track):,}"
    if track.type == "slots":
        return _injury_change(before, after, track)
    if not after.taken(track):
        return f"{label} clear"
    counts = zip(track.marks, after.counts[track.name], strict=False)
    kinds = [f"{number} {isolated(mark.name)}" for mark, number in counts if number][::-1]
    return f"{label} at {listed(kinds) or f'{after.taken(track)} of {after.sizes[track.name]}'}"


def _injuries(body: Body, track: Track) -> Counter[tuple[str, str]]:
    """Each name, with its row's."""
    rows = zip(track.rows, body.injuries[track.name], strict=True)
    return Counter((name, row.name) for row, held in rows for name in held)


def _injury_change(before: Body, after: Body, track: Track) -> str:
    was, now = _injuries(before, track), _injuries(after, track)
    gone = Counter(name for name, _ in was.elements()) - Counter(name for name, _ in now.elements())
    moved = "now " if was - now else ""
    return some(
        [
            *(f"{quoted(name)} ({moved}{isolated(row)})" for name, row in now - was),
            *(f"{quoted(name)} gone" for name in gone),
        ]
    )


def tell(play: DataPlay, before: Body, blow: Blow, what_happened: str, rule: str) -> None:
    """`play.sheet` is as the blow left it. `what_happened` opens the sentence."""
    body, changed = blow.body, changes(before, blow.body)
    play.say(f"{what_happened}{_ending(before, body)}{': ' if changed else ''}{'; '.join(changed)}.", rule)
    for reason in list(dict.fromkeys(blow.reasons))[:MOST_REASONS]:
        play.say(reason, "harm")
    if body.status != "dead":
        _tell_what_follows(play, before, body)
    put_questions(play, blow)


def when_cleared(clears: Clearing) -> str:
    """After "it clears"."""
    if clears.after == 1:
        return OCCASIONS[clears.on]
    several = {"scene": "scenes have ended", "downtime": "downtime scenes have passed", "story": "stories have ended"}
    return f"once {clears.after} {several[clears.on]}"


def put_questions(play: DataPlay, blow: Blow) -> None:
    for heading, question in blow.asks.items():
        play.offer(f"{play.who}: {isolated(question)}", heading)


def _ending(before: Body, body: Body) -> str:
    if body.status == "dead":
        return " and dies"
    if body.level == before.level:
        return ""
    if any(stage.name == body.level for stage in body.stages if isinstance(stage, Row)):  # the change names it
        return " and is down" if body.status == "down" and before.status != "down" else ""
    if body.status == "down" and all(stage.status != "down" for stage in body.stages):
        return f" and is down ({isolated(body.level)})" if body.level != "Down" else " and is Down"
    return f" and is {isolated(body.level)}"


def _tell_what_follows(play: DataPlay, before: Body, body: Body) -> None:
    for stage in body.stages:
        if all(stage is not old for old in before.stages) and (stage.penalty or stage.effect):
            gives = [f"a penalty of {signed(stage.penalty)}"] if stage.penalty else []
            if stage.effect:
                gives.append(isolated(stage.effect.rstrip(".")))
            play.say(f"{isolated(stage.name)}: {'. '.join(gives)}.", "levels")
    if begun := [track.label for track in body.worsening if track not in before.worsening]:
        play.say(f"{listed(begun)} will worsen until {play.who} is stabilised.", "time")
    if len(body.questions) > len(before.questions) and (track := body.game.track(body.questions[-1])):
        assert track.on_overflow is not None
        play.say(f"For {play.who} to answer: {isolated(track.on_overflow.ask)}", "harm")

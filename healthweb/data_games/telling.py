"""What has just happened to a character, in sentences."""

from collections import Counter

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Track
from healthweb.data_games.sheet import DataPlay
from healthweb.data_games.wounding import Blow
from healthweb.engine.direction import isolated
from healthweb.engine.words import listed, quoted, signed

MOST_REASONS = 12


def changes(before: Body, after: Body) -> list[str]:
    """One phrase for each track that differs."""
    differing = (track for track in after.game.tracks if before.wounds(track) != after.wounds(track))
    return [_change(before, after, track) for track in differing]


def _change(before: Body, after: Body, track: Track) -> str:
    label = isolated(track.label)
    if track.type == "pool":
        return f"{label} {before.left(track):,} to {after.left(track):,}"
    if track.type == "boxes":
        counts = zip(track.marks, after.counts[track.name], strict=False)
        kinds = [f"{number} {isolated(mark.name)}" for mark, number in counts if number][::-1]
        marked = listed(kinds) if kinds else f"{after.taken(track)} of {after.sizes[track.name]} marked"
        return f"{label} {f'now has {marked}' if after.taken(track) else 'is clear'}"
    was, now = (Counter(name for row in body.injuries[track.name] for name in row) for body in (before, after))
    if new := now - was:
        return f"{label} gains {listed(map(quoted, new))}"
    if gone := was - now:
        return f"{label} loses {listed(map(quoted, gone))}"
    return f"{label} eases"


def tell(play: DataPlay, before: Body, blow: Blow, what_happened: str, rule: str) -> None:
    """`play.sheet` is as the blow left it. `what_happened` opens the sentence."""
    body, changed = blow.body, changes(before, blow.body)
    is_dead = body.status == "dead"
    ending = " and dies" if is_dead else f" and is {isolated(body.level)}" if body.level != before.level else ""
    play.say(f"{what_happened}{ending}{': ' if changed else ''}{', '.join(changed)}.", rule)
    for reason in list(dict.fromkeys(blow.reasons))[:MOST_REASONS]:
        play.say(reason, "harm")
    if is_dead:
        return
    for stage in body.stages:
        if all(stage is not old for old in before.stages) and (stage.penalty or stage.effect):
            gives = [f"a penalty of {signed(stage.penalty)}"] if stage.penalty else []
            gives += (
                [quoted(stage.effect) if len(stage.effect) <= 60 else isolated(stage.effect)] if stage.effect else []
            )
            play.say(f"{isolated(stage.name)} means {' and '.join(gives).rstrip('.')}.", "levels")
    if begun := [track.label for track in body.worsening if track not in before.worsening]:
        play.say(f"{listed(begun)} will worsen until {play.who} is stabilised.", "time")
    if len(body.questions) > len(before.questions) and (track := body.game.track(body.questions[-1])):
        assert track.on_overflow is not None
        play.say(f"For {play.who} to answer: {isolated(track.on_overflow.ask)}", "harm")
    for heading, question in blow.asks.items():
        play.offer(f"{play.who}: {isolated(question)}", heading)

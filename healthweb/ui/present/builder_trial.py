"""The live card beside the builder's form, and what can be done to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from healthweb.data_games.definition import Definition, Track, as_label
from healthweb.engine.time import duration, moment
from healthweb.ui.models.builder import Entry, Press, Trial
from healthweb.ui.models.cards import Card
from healthweb.ui.present.builder_parts import Part
from healthweb.ui.present.cards import card
from healthweb.ui.sketch import MOST_MOVES, Move, Sketch
from healthweb.ui.views.scratch import play
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

AMOUNTS = (1, 2, 3, 5, 10, 25, 100)
ARMOUR = {str(points): str(points) for points in range(4)}
MINUTES = {"10 minutes": 10, "An hour": 60, "8 hours": 8 * 60, "A day": 24 * 60, "A week": 7 * 24 * 60}
ENDINGS = {
    "End the scene": Move(action="end_scene"),
    "Downtime": Move(action="downtime"),
    "End the story": Move(action="end_story"),
}
MOST_LINES = 12


def trial(game: Definition, track_names: Mapping[str, str], sketch: Sketch) -> Trial:
    """Every move is played again under the rules as they now stand."""
    entries: list[Entry] = []
    asking = Part(sketch.answers, {}, entries, under="try.")
    armour = asking.pick("armor", "Armour", ARMOUR) if any(track.armored for track in game.tracks) else "0"
    moves = [move for move in sketch.moves if move.track is None or move.track in track_names]
    played = play(game, int(armour), [_command(move, track_names) for move in moves])
    view = played.view
    (character,) = view.characters.values()
    lines = played.lines
    if len(lines) > MOST_LINES:
        lines = [*lines[: MOST_LINES // 2], "…", *lines[-MOST_LINES // 2 :]]
    if len(sketch.moves) == MOST_MOVES:
        entries, lines = [], [*lines, f"The card keeps {MOST_MOVES} steps. Start it afresh to try more."]
    else:
        _harm_and_healing(asking, view, character, dict(zip(track_names, game.tracks, strict=True)))
        entries += [*_care(view, character), _time()]
    shown = _stopped(card(character), view.now)
    return Trial(shown, moment(view.now), entries, lines, played.questions, bool(sketch.moves))


def _command(move: Move, track_names: Mapping[str, str]) -> dict[str, Any]:
    return move.model_dump(exclude_none=True) | ({"track": track_names[move.track]} if move.track else {})


def _stopped(shown: Card, now: int) -> Card:
    """Its countdowns as text, since the page's clock is not this card's."""
    chips = [
        replace(chip, text=f"{chip.text} {duration(chip.at - now)}", at=None) if chip.at else chip
        for chip in shown.chips
    ]
    return replace(shown, chips=chips)


def _moves(label: str, moves: Mapping[str, Move], *, is_verb: bool = False) -> Entry:
    presses = [
        Press(called, move=move.model_dump_json(exclude_none=True), spoken=f"{label} {called}" if is_verb else "")
        for called, move in moves.items()
    ]
    return Entry(f"try.{label}", label, "moves", options=presses)


def _offered(view: View, character: CharacterView, action: str, field: str, **answers: str) -> Sequence[str]:
    """The options that the console's own form would have."""
    found = character.rules.action.get(action)
    if found is None or not view.offers(found, character):
        return ()
    hint = view.hints(found, character, answers).get(field)
    return [str(option) for option in hint.options or ()] if hint else ()


def _harm_and_healing(asking: Part, view: View, character: CharacterView, tracks: Mapping[str, Track]) -> None:
    labels = {key: track.label for key, track in tracks.items()}
    key = asking.pick("track", "Track", labels) if len(tracks) > 1 else next(iter(tracks))
    track, hit = tracks[key], Move(action="damage", track=key)
    if marks := _offered(view, character, "damage", "mark", track=track.name):
        hit = hit.but(mark=asking.pick("mark", "Kind", {mark: as_label(mark) for mark in marks}))
    if rows := _offered(view, character, "damage", "take", track=track.name):
        taken = asking.pick("take", "Take instead", {"": "Nothing", **{row: row for row in rows}})
        hit = hit.but(take=(taken,) if taken else None)
    if track.rows:
        hits = {row.name: number for number, row in enumerate(track.rows, 1)}
        heals = {"A row": 1}
    else:
        largest = max(other.size or 0 for other in tracks.values())
        hits = heals = {str(amount): amount for amount in AMOUNTS if amount <= max(largest, 10)}
    heal = Move(action="heal", track=key)
    asking.asks.append(_moves("Hit", {called: hit.but(amount=amount) for called, amount in hits.items()}, is_verb=True))
    asking.asks.append(
        _moves("Heal", {called: heal.but(amount=amount) for called, amount in heals.items()}, is_verb=True)
    )


def _care(view: View, character: CharacterView) -> list[Entry]:
    answers = {name: Move(action="answer", answer=name) for name in _offered(view, character, "answer", "answer")}
    care = {f"Treat {name}": Move(action="treat", name=name) for name in _offered(view, character, "treat", "name")}
    if view.offers(character.rules.action["stabilize"], character):
        care["Stabilise"] = Move(action="stabilize")
    entries = [_moves("Care", care)] if care else []
    if answers:
        question = view.hints(character.rules.action["answer"], character, {})["answer"].note
        entries.insert(0, replace(_moves("Answer", answers), note=question))
    return entries


def _time() -> Entry:
    spans = {label: Move(action="advance", minutes=minutes) for label, minutes in MINUTES.items()}
    return _moves("Pass time", {"A round": Move(action="advance", rounds=1), **spans, **ENDINGS})

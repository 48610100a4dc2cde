"""What a game puts to its game master, each question under a heading of its own."""

from typing import Literal

from healthweb.data_games.definition import Definition, Stage, Track
from healthweb.engine.direction import isolated
from healthweb.engine.words import slug

Cause = Stage | Literal["overflow", "filling"]


def _questions(track: Track) -> list[tuple[Cause, str, str]]:
    found: list[tuple[Cause, str, str]] = [
        (stage, stage.name, stage.ask) for stage in (*track.levels, *track.rows) if stage.ask
    ]
    if track.overflow == "ask":
        question = f"That goes beyond the end of {isolated(track.label)}. What becomes of them?"
        found.append(("overflow", f"Beyond {track.label}", question))
    if track.when_full and track.when_full.ask:
        found.append(("filling", track.label, track.when_full.ask))
    return found


def asked(game: Definition, track: Track, cause: Cause) -> dict[str, str]:
    """Its question, by its heading. A campaign tells questions apart by their slugs, so like headings are numbered."""
    questions = [(other, *question) for other in game.tracks for question in _questions(other)]
    for number, (owner, known, heading, question) in enumerate(questions, 1):
        if owner is track and known == cause:
            is_alone = sum(slug(other) == slug(heading) for _, _, other, _ in questions) == 1
            return {heading if is_alone else f"{heading} ({number})": question}
    return {}


def about_marks(game: Definition) -> frozenset[str]:
    """The headings of those about a lasting mark, and not about whether someone lives or how they die."""
    return frozenset(
        heading
        for track in game.tracks
        for cause, _, _ in _questions(track)
        if cause != "overflow" and getattr(cause, "status", None) != "dead"
        for heading in asked(game, track, cause)
    )

"""A game while it is being built. The browser keeps it, and sends it whole, so the server remembers nothing."""

from typing import Annotated, Literal

from pydantic import Field

from healthweb.data_games.definition import MOST_ROWS
from healthweb.engine.values import NOTES_LENGTH, Amount, Frozen

MOST_ANSWERS = 10_000
MOST_MOVES = 40
Short = Annotated[str, Field(max_length=200)]


class Move(Frozen):
    """Something done to the live card."""

    action: Literal["damage", "heal", "stabilize", "treat", "answer", "advance", "end_scene", "downtime", "end_story"]
    track: Short | None = None
    """Its key in the form, which outlasts a change of title."""
    mark: Short | None = None
    amount: Amount | None = None
    take: Annotated[tuple[Short, ...], Field(max_length=MOST_ROWS)] | None = None
    name: Short | None = None
    answer: Short | None = None
    rounds: Literal[1] | None = None
    minutes: Annotated[int, Field(ge=1, le=30 * 24 * 60)] | None = None


class Sketch(Frozen):
    answers: Annotated[dict[Short, Annotated[str, Field(max_length=NOTES_LENGTH)]], Field(max_length=MOST_ANSWERS)]
    """As typed or tapped, by place, as in "tracks.2.levels.1.name". A list's answer is its items' keys, in order."""
    moves: Annotated[tuple[Move, ...], Field(max_length=MOST_MOVES)] = ()

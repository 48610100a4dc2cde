"""What a game says about a challenge that two players settle between them, by rock, paper and scissors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from healthweb.engine.action import Action
from healthweb.engine.play import H, Look, Play, S


@dataclass(frozen=True)
class Contest(Generic[S, H]):
    """Each side risks Traits of one category. The campaign keeps the throws, and the order of the moves."""

    categories: Mapping[str, str]
    """Each one's label, by its name in the API."""
    stakes: type[Action]
    """What is done to a defender who loses. A challenge's `stakes` are its fields."""
    bar: Callable[[Look[S, H]], str]
    """Why the character cannot take part now, or nothing."""
    left: Callable[[Look[S, H], str], int]
    """Their Traits in a category."""
    risked: Callable[[Look[S, H]], int]
    break_tie: Callable[[Play[S, H], Play[S, H], str], str | None]
    """Given the challenger and the defender, it explains the tie and returns the winner's id, if either wins."""
    lose: Callable[[Play[S, H], str, int], None]
    rule: str = ""
    """The heading in the game's reference."""

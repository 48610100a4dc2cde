"""How long a condition lasts: as a person gives it, as a sheet keeps it, and in words."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.play import Look
from healthweb.engine.sheet import TurnDeadline
from healthweb.engine.time import LONGEST, Span, duration
from healthweb.engine.values import CharacterRef, Frozen
from healthweb.engine.words import count


class Rounds(Frozen):
    """It ends as the present turn's character begins a turn, that many rounds on."""

    rounds: int = ask("Rounds", ge=1, le=1000)


class TurnStart(Frozen):
    """It ends as a character's next turn begins."""

    turn_start: CharacterRef = ask("Whose turn")


class TurnEnd(Frozen):
    """It ends as a character's next turn ends: never the one in progress."""

    turn_end: CharacterRef = ask("Whose turn")


def _form_of(value: Any) -> str:
    if isinstance(value, str):
        return "[scene]"
    given = value if isinstance(value, dict) else getattr(value, "__dict__", ())
    return next((f"[{key}]" for key in ("rounds", "turn_start", "turn_end") if key in given), "[span]")


# The brackets keep the tags out of a refusal's field name.
Until = Annotated[
    Annotated[Literal["scene"], Tag("[scene]")]
    | Annotated[Span, Tag("[span]")]
    | Annotated[Rounds, Tag("[rounds]")]
    | Annotated[TurnStart, Tag("[turn_start]")]
    | Annotated[TurnEnd, Tag("[turn_end]")],
    Discriminator(_form_of),
]

End = int | Literal["scene"] | TurnDeadline | None
"""A condition's deadline; None while it lasts until cleared."""


def end_for(look: Look[Any, Any], until: Until | None) -> End:
    """From how long a person said that a condition lasts."""
    if isinstance(until, TurnStart):
        return TurnDeadline(character=look.in_order(until.turn_start), at="start")
    if isinstance(until, TurnEnd):
        return TurnDeadline(character=look.in_order(until.turn_end), at="end")
    if not isinstance(until, Rounds):
        return end_of(until, look.now)
    if look.current_turn is None:
        raise Refused("Rounds are counted from the present turn, and it is nobody's turn now.")
    return TurnDeadline(character=look.current_turn, at="start", turns=until.rounds, in_rounds=True)


def end_of(until: Until | None, now: int) -> End:
    """The same, for a rule whose conditions end by the clock or the scene alone."""
    if isinstance(until, Rounds | TurnStart | TurnEnd):
        raise Invalid("This lasts for a time or for the scene, and cannot end with a turn.", "until")
    if not isinstance(until, Span):
        return until
    if not 0 < until.seconds <= LONGEST:
        raise Invalid("A condition lasts from 1 turn to 10,000 years.", "until")
    return now + until.seconds


def lasting(end: End, now: int, bearer: str = "") -> str:
    """Ends a sentence: "for 3 turns". It may name someone whom the reader cannot see."""
    if isinstance(end, int):
        return f"for {duration(end - now)}"
    if not isinstance(end, TurnDeadline):
        return "until the scene ends" if end else "until it is cleared"
    if end.in_rounds:
        return f"for {count(end.turns, 'round')}"
    which = "next turn" if end.turns else "turn"
    whose = "their" if end.character == bearer else f"{mention(end.character)}'s"
    return f"until {whose} {which} {'begins' if end.at == 'start' else 'ends'}"

"""Named conditions, which a character of any game can carry."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Condition, Sheet
from healthweb.engine.time import LONGEST, Span, duration, earliest
from healthweb.engine.values import Name
from healthweb.engine.words import folded, listed

MOST_CONDITIONS = 100

# The brackets keep the tags out of a refusal's field name.
Until = Annotated[
    Annotated[Literal["scene"], Tag("[scene]")] | Annotated[Span, Tag("[span]")],
    Discriminator(lambda value: "[scene]" if isinstance(value, str) else "[span]"),
]

End = int | Literal["scene"] | None
"""A condition's deadline; None while it lasts until cleared."""


def names(sheet: Sheet) -> list[str]:
    return [condition.name for condition in sheet.conditions]


def carried(sheet: Sheet, name: str) -> Condition | None:
    return next((condition for condition in sheet.conditions if folded(condition.name) == folded(name)), None)


def end_of(until: Span | Literal["scene"] | None, now: int) -> End:
    """From how long a person said that a condition lasts."""
    if not isinstance(until, Span):
        return until
    if not 0 < until.seconds <= LONGEST:
        raise Invalid("A condition lasts from 1 turn to 10,000 years.", "until")
    return now + until.seconds


def lasting(end: End, now: int) -> str:
    """Ends a sentence: "for 3 turns"."""
    if isinstance(end, int):
        return f"for {duration(end - now)}"
    return "until the scene ends" if end else "until it is cleared"


def give(play: Play[Any, Any], name: str, until: End = None) -> None:
    """A name is carried once: giving it again keeps its place and replaces its end, and says so."""
    conditions = play.sheet.conditions
    if old := carried(play.sheet, name):
        play.update(
            conditions=tuple(condition.but(until=until) if condition is old else condition for condition in conditions)
        )
        if old.until != until:
            was, now = lasting(old.until, play.now), lasting(until, play.now)
            play.say(f"{play.who} was already {isolated(old.name)} {was}. It now lasts {now} instead.")
    elif len(conditions) < MOST_CONDITIONS:
        play.update(conditions=(*conditions, Condition(name=name, until=until)))
    else:
        raise Refused(f"{play.who} already carries {MOST_CONDITIONS} conditions. Clear one first.")


def due(sheet: Sheet) -> int | None:
    return earliest(*(condition.until for condition in sheet.conditions if isinstance(condition.until, int)))


def expire(play: Play[Any, Any]) -> None:
    _drop(
        play,
        [
            condition
            for condition in play.sheet.conditions
            if isinstance(condition.until, int) and condition.until <= play.now
        ],
    )


def end_scene(play: Play[Any, Any]) -> None:
    _drop(play, [condition for condition in play.sheet.conditions if condition.until == "scene"])


def _drop(play: Play[Any, Any], over: list[Condition]) -> None:
    if over:
        play.update(conditions=tuple(condition for condition in play.sheet.conditions if condition not in over))
    for condition in over:
        play.say(f"{play.who} is no longer {isolated(condition.name)}.")


class AddCondition(Action):
    """Mark the character with a named condition, for good, for the scene or for a time."""

    about = About("add_condition", "Add a condition", "Condition")

    name: Name = ask("Condition", suggest=("Dazed", "Blinded", "Pinned", "Bleeding", "Prone"))
    until: Until | None = ask("Lasts", None, kind="until")

    def apply(self, play: Play[Any, Any]) -> None:
        end = end_of(self.until, play.now)
        lasts = f" {lasting(end, play.now)}" if end else ""
        play.say(f"{play.who} is {isolated(self.name)}{lasts}.")
        give(play, self.name, end)


class ClearCondition(Action):
    """Take a condition away."""

    about = About("clear_condition", "Clear a condition", "Condition")

    name: Name = ask("Condition", kind="choice")

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(look.sheet.conditions)

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no conditions."

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"name": Hint(options=names(look.sheet))}

    def apply(self, play: Play[Any, Any]) -> None:
        condition = carried(play.sheet, self.name)
        if condition is None:
            raise Refused(f"{play.who} does not carry the condition {isolated(self.name)}.")
        _drop(play, [condition])


class ClearAllConditions(Action):
    """Take every condition away."""

    about = About("clear_all_conditions", "Clear them all", "Condition")

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(look.sheet.conditions)

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no conditions."

    def apply(self, play: Play[Any, Any]) -> None:
        carrying = names(play.sheet)
        play.update(conditions=())
        play.say(f"{play.who} is no longer {listed(carrying, 'or')}." if carrying else f"{play.who} has no conditions.")


COMMON = (AddCondition, ClearCondition, ClearAllConditions)
"""Every game has these."""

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


def names(sheet: Sheet) -> list[str]:
    return [condition.name for condition in sheet.conditions]


def carried(sheet: Sheet, name: str) -> Condition | None:
    return next((condition for condition in sheet.conditions if folded(condition.name) == folded(name)), None)


def give(play: Play[Any, Any], name: str, until: int | Literal["scene"] | None = None) -> None:
    """A name is carried once: giving it again keeps its place and replaces its end."""
    conditions = play.sheet.conditions
    if old := carried(play.sheet, name):
        play.update(
            conditions=tuple(condition.but(until=until) if condition is old else condition for condition in conditions)
        )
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
        if isinstance(self.until, Span):
            if not 0 < self.until.seconds <= LONGEST:
                raise Invalid("A condition lasts from 1 turn to 10,000 years.", "until")
            give(play, self.name, play.now + self.until.seconds)
            lasts = f" for {duration(self.until.seconds)}"
        else:
            give(play, self.name, self.until)
            lasts = " until the scene ends" if self.until else ""
        play.say(f"{play.who} is {isolated(self.name)}{lasts}.")


class ClearCondition(Action):
    """Take a condition away."""

    about = About("clear_condition", "Clear a condition", "Condition")

    name: Name = ask("Condition", kind="choice")

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(look.sheet.conditions)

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

    def apply(self, play: Play[Any, Any]) -> None:
        carrying = names(play.sheet)
        play.update(conditions=())
        play.say(f"{play.who} is no longer {listed(carrying, 'or')}." if carrying else f"{play.who} has no conditions.")


COMMON = (AddCondition, ClearCondition, ClearAllConditions)
"""Every game has these."""

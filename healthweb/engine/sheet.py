"""What every rule set's sheet has, and how people write on one."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import specs
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen, Name, Notes
from healthweb.engine.words import excerpt, quoted


class TurnDeadline(Frozen):
    """The start or the end of one of a character's turns to come."""

    character: str
    at: Literal["start", "end"]
    turns: int = 1
    """How many of their turns have yet to begin."""
    in_rounds: bool = False
    """It was given in rounds, and is told that way, without naming anyone."""


class Condition(Frozen):
    name: Name
    until: int | Literal["scene"] | TurnDeadline | None = None
    value: int | None = Field(default=None, exclude_if=lambda value: value is None)
    note: Notes = Field(default="", exclude_if=lambda note: not note)
    """A reminder for its bearer's player and the game master."""


class Sheet(Frozen):
    """Fields declared with `ask` are written by people. The others (deadlines, counters) are the rules' own.

    Sheets are stored as JSON, so a field can be added with a default, but never renamed or removed.
    """

    own_rules: ClassVar[Any] = None
    """For a game that is data: the rule set that this very class was compiled for."""

    conditions: tuple[Condition, ...] = ()
    past_conditions: tuple[Name, ...] = ()
    """The latest that people have given them, newest last, to offer again."""
    off_stage: bool = False
    """Out of the story, and looked after: nothing worsens, and they heal as under the game's plainest care."""

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include={spec.name for spec in specs(type(self))})

    @classmethod
    def new(cls, fields: dict[str, Any]) -> Self:
        cls._check_known(fields)
        return parse(cls, fields, "sheet")

    def edited(self, fields: dict[str, Any]) -> Self:
        """Only the fields given change; in a group such as armour, only the keys given."""
        self._check_known(fields)
        merged = self.model_dump()
        groups = {spec.name for spec in specs(type(self)) if spec.kind == "group"}
        for name, value in fields.items():
            merged[name] = merged[name] | value if name in groups and isinstance(value, dict) else value
        return parse(type(self), merged, "sheet")

    @classmethod
    def _check_known(cls, fields: dict[str, Any]) -> None:
        known = {spec.name for spec in specs(cls)}
        for name in fields:
            if name not in known:
                raise Invalid(f"This game's sheet has no field {quoted(name)}.", f"sheet.{excerpt(name)}")

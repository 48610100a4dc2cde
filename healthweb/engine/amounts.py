"""Amounts that are rolled: a sum of dice, such as "2d6+3", or the successes of a pool of d10s."""

import re
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, WithJsonSchema

from healthweb.engine.dice import MOST_DICE, Roll, resolve
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen
from healthweb.engine.words import count, listed, quoted, signed

MOST_SIDES = 1000
MOST_MODIFIER = 1000
POOL_DIFFICULTY = 6
_SUM = re.compile(r" *([0-9]{0,9}) *[dD] *([0-9]{1,9}) *(?:([-+−]) *([0-9]{1,9}) *)?")


class Thrown(NamedTuple):
    total: int
    faces: str
    """What the dice showed, for a sentence."""


@dataclass(frozen=True)
class Sum:
    dice: int
    sides: int
    modifier: int = 0

    @classmethod
    def read(cls, text: str) -> "Sum":
        """Raises `ValueError` with words that follow the field's name."""
        found = _SUM.fullmatch(text[:100])
        if found is None or len(text) > 100:
            raise ValueError(f"must be dice written like 2d6+3, and {quoted(text)} is not")
        dice, sides, modifier = int(found[1] or 1), int(found[2]), int(found[4] or 0)
        if not 1 <= dice <= MOST_DICE:
            raise ValueError(f"takes 1 to {MOST_DICE} dice, and {quoted(text)} has {dice:,}")
        if not 1 <= sides <= MOST_SIDES:
            raise ValueError(f"takes dice of 1 to {MOST_SIDES:,} sides, and those of {quoted(text)} have {sides:,}")
        if modifier > MOST_MODIFIER:
            raise ValueError(f"can add or take away {MOST_MODIFIER:,} at most")
        return cls(dice, sides, modifier if found[3] == "+" else -modifier)

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")

    @property
    def least(self) -> int:
        return self.dice + self.modifier

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.modifier

    def throw(self, dice: Random) -> Thrown:
        faces = [dice.randint(1, self.sides) for _ in range(self.dice)]
        total = sum(faces) + self.modifier
        shown = f"{self} shows {listed(map(str, faces))}"
        return Thrown(total, shown if faces == [total] else f"{shown}, so {signed(total)}")


class Pool(Frozen):
    """So many d10s. Each success at difficulty 6 counts 1, and each 1 cancels one."""

    pool: int = ask("The pool", ge=1, le=MOST_DICE)

    def __str__(self) -> str:
        return f"A pool of {count(self.pool, 'die', 'dice')}"

    @property
    def least(self) -> int:
        return 0

    @property
    def most(self) -> int:
        return self.pool

    def throw(self, dice: Random) -> Thrown:
        rolled = resolve(Roll(pool=self.pool), POOL_DIFFICULTY, None, dice)
        faces = listed(map(str, rolled.faces))
        return Thrown(rolled.successes, f"{self} shows {faces} at difficulty {POOL_DIFFICULTY}, so {rolled.successes}")


def rolled_amount(given: Any) -> Sum | Pool | None:
    """None for a plain number, or for anything else that the action's own field will refuse."""
    if isinstance(given, dict):
        return parse(Pool, given, "amount")
    if not isinstance(given, str):
        return None
    try:
        return Sum.read(given)
    except ValueError as complaint:
        raise Invalid(f"An amount that is not a whole number {complaint}.", "amount") from None


DICE_SCHEMA = {"type": "string", "maxLength": 100, "examples": ["2d6+3"]}
DiceSum = Annotated[str, AfterValidator(lambda text: str(Sum.read(text))), WithJsonSchema(DICE_SCHEMA)]

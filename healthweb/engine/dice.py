"""Ten-sided dice pools, in the four forms that a table can give a roll."""

from dataclasses import dataclass
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.values import Frozen
from healthweb.engine.words import count, listed

MOST_DICE = 100

Faces = Annotated[tuple[Annotated[int, Field(ge=1, le=10)], ...], Field(min_length=1, max_length=MOST_DICE)]


class Roll(Frozen):
    """The faces, the successes, a botch, or a pool for the server to roll. With none, it rolls the sheet's pool."""

    field_kind: ClassVar[str] = "roll"

    dice: Faces | None = ask("Dice", None, help="The faces as they fell.")
    successes: int | None = ask("Successes", None, ge=0, le=1000)
    botch: bool = ask("Botch", False)
    pool: int | None = ask("Pool", None, ge=1, le=MOST_DICE)
    difficulty: int | None = ask("Difficulty", None, ge=2, le=10)
    specialty: bool = ask("Specialty", False, help="Each 10 counts twice.")
    willpower: bool = ask("Willpower", False, help="One success that nothing cancels.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if sum([self.dice is not None, self.successes is not None, self.botch, self.pool is not None]) > 1:
            raise ValueError("takes just one of dice, successes, botch and pool")
        return self


@dataclass(frozen=True)
class Rolled:
    successes: int
    botch: bool = False
    faces: tuple[int, ...] = ()
    difficulty: int = 6
    pending: bool = False
    """A preview of dice that the server has yet to roll. It counts as no successes."""

    def __str__(self) -> str:
        if self.pending:
            return "not rolled yet, so shown as a failure"
        outcome = "a botch" if self.botch else count(self.successes, "success", "successes")
        if not self.faces:
            return outcome
        return f"{listed(map(str, self.faces))} at difficulty {self.difficulty}, so {outcome}"


def resolve(roll: Roll, difficulty: int, pool: int | None, dice: Random | None) -> Rolled:
    """Count a roll. `pool` is the sheet's, where it gives one; `dice` is None in a preview."""
    difficulty = roll.difficulty or difficulty
    if roll.botch or roll.successes is not None:
        return Rolled((roll.successes or 0) + roll.willpower, botch=roll.botch and not roll.willpower)
    faces = roll.dice
    if faces is None:
        size = roll.pool or pool
        if size is None:
            raise Invalid("The sheet does not give this pool: say how many dice to roll, or what they showed.", "roll")
        if size == 0:
            raise Refused("There are no dice to roll.")
        if dice is None:
            return Rolled(int(roll.willpower), pending=True)
        faces = tuple(dice.randint(1, 10) for _ in range(min(size, MOST_DICE)))
    hits = sum(face >= difficulty for face in faces) + (faces.count(10) if roll.specialty else 0)
    ones = faces.count(1)
    botch = ones > 0 and hits == 0 and not roll.willpower
    return Rolled(max(0, hits - ones) + roll.willpower, botch, faces, difficulty)

"""A hero's sheet: a Scale, some gear, four boxes and a fate."""

from typing import Annotated, Literal

from pydantic import Field

from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.values import Frozen, Name
from healthweb.engine.words import count

BOXES = 4
TOP_SCALE = 10
MOST_GEAR = 100
DOWN, OVERWHELMED = "Down", "Overwhelmed"
"""The headings of the questions that a fate answers."""

Fate = Literal["captured", "dying", "unmasked"]


def level_of(wounds: int) -> str:
    return "Down" if wounds == BOXES else count(wounds, "Wound") if wounds else "Unhurt"


class House(Frozen):
    scale_bonus_needs_three: bool = ask(
        "The Scale bonus needs a margin of 3",
        False,
        help="An attack from one Scale above deals its extra Wound only with a margin of 3 or more.",
    )


class Gear(Frozen):
    name: Name = ask("Name", "Armour")
    scale: int = ask("Scale", 1, ge=0, le=TOP_SCALE)


Pieces = Annotated[tuple[Gear, ...], Field(max_length=MOST_GEAR)]


class Hero(Sheet):
    scale: int = ask("Scale", 1, ge=0, le=TOP_SCALE)
    gear: Pieces = ask("Gear", (), help="Armour and shields, each with its Scale.")
    wounds: int = ask("Wounds", 0, ge=0, le=BOXES, section="Wounds")
    fate: Literal["none", Fate] = ask("Fate", "none", section="Wounds")
    ruined: Pieces = ask("Ruined gear", (), section="Wounds")

    story: str = ""
    """How they went Down, in the player's words."""

    @property
    def down(self) -> bool:
        return self.wounds == BOXES

    @property
    def intact(self) -> list[Gear]:
        """In sheet order. Of two pieces alike, one can be ruined and the other whole."""
        pieces = list(self.gear)
        for piece in self.ruined:
            pieces.remove(piece)
        return pieces


HeroLook = Look[Hero, House]
HeroPlay = Play[Hero, House]

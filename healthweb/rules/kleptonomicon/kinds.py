"""Damage types: a major and a minor, and the defences that name them."""

from typing import Literal, NamedTuple

from pydantic import Field

from healthweb.engine.errors import Invalid
from healthweb.engine.values import Frozen, Name
from healthweb.engine.words import folded, quoted

Major = Literal["solid", "fluid", "ethereal", "true", "vital"]
PAIRED = ("solid", "fluid", "ethereal")
UNSTOPPABLE = ("true", "vital")
MINORS = ("blunt", "sharp", "shock", "fire", "ice", "caustic", "planar")


class Pattern(NamedTuple):
    """What a defence is against. An empty part stands for any."""

    major: str
    minor: str

    @classmethod
    def of(cls, defence: str) -> "Pattern":
        first, _, rest = (part.strip() for part in folded(defence).partition("/"))
        return cls(first, rest) if first in PAIRED else cls("", folded(defence))


def check_defence(defence: str, field: str) -> None:
    first, *rest = (part.strip() for part in folded(defence).split("/"))
    if any(part in UNSTOPPABLE for part in (first, *rest)):
        raise Invalid(f"No defence or weakness can name true or vital damage, as {quoted(defence)} does.", field)
    if first not in PAIRED and any(part in PAIRED for part in rest):
        raise Invalid(f"A pair has its major type first, as in “fluid/fire”, unlike {quoted(defence)}.", field)


class Blow(Frozen):
    """Damage on its way to someone."""

    major: Major
    minor: Name | None = None
    amount: int = Field(ge=0)
    """It may have been rolled, and so be more than anyone can type."""

    @classmethod
    def checked(cls, major: Major, minor: str | None, amount: int) -> "Blow":
        if major in PAIRED and minor is None:
            raise Invalid(f"{major.capitalize()} damage needs a minor type, such as blunt, sharp or fire.", "minor")
        if major in UNSTOPPABLE and minor is not None:
            raise Invalid(f"{major.capitalize()} damage has no minor type.", "minor")
        return cls(major=major, minor=minor, amount=amount)

    @property
    def kind(self) -> str:
        return f"{self.major}/{self.minor}" if self.minor else self.major

    def matches(self, defence: str) -> bool:
        major, minor = Pattern.of(defence)
        return major in ("", self.major) and minor in ("", folded(self.minor or ""))

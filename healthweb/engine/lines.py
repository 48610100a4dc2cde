"""Lines of explanation. They hold characters by id, so that hiding or renaming one works backwards."""

import re
from collections.abc import Callable
from operator import not_
from typing import Literal

from pydantic import Field

from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.values import Frozen

Audience = Literal["all", "table", "vague", "owner", "gm"]
"""Who reads a line besides the game master.

`all`: whoever knows that its subject exists. `table`: whoever sees the subject's facts. `owner`: the subject's
player. `gm`: nobody. `vague` is the stand-in for those who see only a word, and is for them alone.
"""

# Users' text can hold no control characters, so it can never be taken for a mention.
_MENTION = re.compile("\x02([^\x03]*)\x03")
_TURN = re.compile(r"Round \d+: ")


def mention(character: str) -> str:
    return f"\x02{character}\x03"


def mentioned(text: str) -> list[str]:
    return _MENTION.findall(text)


def with_names(text: str, name_of: Callable[[str], str]) -> str:
    """The text as people read it: with names written in, and all that users wrote isolated."""
    return _MENTION.sub(lambda found: isolated(name_of(found[1])), isolated_within(text))


spelt = with_names
"""Its earlier name, which a game may still import."""


class StandIn(Frozen):
    """What is read in place of a line that names someone hidden. It should pass for what one character does alone."""

    text: str
    rule: str = ""
    action: str = "change"
    """The action that the entry then seems to be."""


class Source(Frozen):
    """Who did it, and with what. Whoever may not see `by` learns neither."""

    by: str | None = None
    cause: str = ""
    secret: bool = False
    """`by` was off stage at the time. With no `by`, it was someone whom a roster did not bring along."""


class Line(Frozen):
    text: str
    audience: Audience = "gm"
    subject: str | None = None
    """The one character whose numbers it may quote."""
    rule: str = ""
    """An anchor in the rules reference."""
    at: int | None = None
    """When it happened, for what the clock did along the way."""
    aside: bool = Field(default=False, exclude_if=not_)
    """Its subject was only drawn into another's action, as a healer or a catcher is."""
    stand_in: StandIn | None = Field(default=None, exclude_if=not_)
    gravity: int = Field(default=0, ge=0, le=9, exclude_if=not_)
    """How much it matters, from 0 for routine. The campaign works it out: a rule need not."""
    source: Source | None = Field(default=None, exclude_if=not_)
    echo: bool = Field(default=False, exclude_if=not_)
    """It repeats the line before for a second character's player, so staff are spared it."""
    of_fight: bool = Field(default=False, exclude_if=not_)
    """It is about an encounter as a whole, which a private game keeps from its players' logs."""
    credit: str = Field(default="", exclude=True)
    """Its source in words, filled in as it is read: "Dante: Shotgun"."""

    def prefixed(self, words: str) -> "Line":
        stand_in = self.stand_in and self.stand_in.but(text=f"{words}: {self.stand_in.text}")
        return self.but(text=f"{words}: {self.text}", stand_in=stand_in)

    @property
    def with_credit(self) -> str:
        return f"{self.text} ({self.credit})" if self.credit else self.text

    @property
    def tells_turn(self) -> bool:
        """Whether it only says whose turn it is."""
        return self.audience == "all" and self.subject is not None and _TURN.match(self.text) is not None

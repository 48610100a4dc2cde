"""A track of boxes with bashing, lethal and aggravated marks, worst first."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from healthweb.engine.action import Hint
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.play import Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.words import count

Mark = Literal["bashing", "lethal", "aggravated"]


class MarkedSheet(Sheet):
    bashing: int = ask("Bashing marks", 0, ge=0, le=1000, section="Wounds")
    lethal: int = ask("Lethal marks", 0, ge=0, le=1000, section="Wounds")
    aggravated: int = ask("Aggravated marks", 0, ge=0, le=1000, section="Wounds")

    @property
    def marks(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def marks_of(self, kind: Mark) -> int:
        return getattr(self, kind)

    def drawn(self, boxes: int) -> str:
        """The track as text, such as "*XX//.."."""
        return ("*" * self.aggravated + "X" * self.lethal + "/" * self.bashing).ljust(boxes, ".")

    def fitted(self, boxes: int, before: "MarkedSheet | None") -> dict[str, int]:
        """The marks on a track of `boxes`. A shortened track loses its lightest; too many typed in are refused."""
        if self.marks > boxes and (before is None or before.drawn(0) != self.drawn(0)):
            raise Invalid(f"That is {self.marks} marks, and the track has {boxes} boxes.", "sheet")
        kept = self.drawn(0)[:boxes]
        return {"aggravated": kept.count("*"), "lethal": kept.count("X"), "bashing": kept.count("/")}


def fit_marks(play: Play[Any, Any], boxes: int, before: MarkedSheet | None) -> None:
    """Fit a sheet's marks to its track, and say if any are lost."""
    marks = play.sheet.marks
    play.update(**play.sheet.fitted(boxes, before))
    if lost := marks - play.sheet.marks:
        play.say(f"{play.who}'s track is now too short for its marks, and loses the lightest {count(lost, 'mark')}.")


def marked_kinds(sheet: MarkedSheet, examples: Mapping[str, str] | None = None) -> Hint:
    """For a form that heals: only the kinds that are on the track, the lightest chosen."""
    kinds = [kind for kind in get_args(Mark) if sheet.marks_of(kind)] or ["lethal"]
    return Hint(options=kinds, value=kinds[0], examples=examples or {})

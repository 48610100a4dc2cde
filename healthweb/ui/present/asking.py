"""One field as it is put to one person, and the buttons that answer it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from healthweb.engine.action import Hint
from healthweb.engine.direction import isolated_within
from healthweb.engine.fields import Spec
from healthweb.ui.models.forms import Box, Option, Row

MORE = "+more"
"""The answer that unfolds what is seldom wanted. No field can have such a name."""


@dataclass(frozen=True)
class Fight:
    """What a form needs to know of the encounter."""

    order: Sequence[str]
    turn: str | None
    begun: bool
    """False while initiative is being rolled."""


@dataclass(frozen=True)
class Asking:
    name: str
    spec: Spec
    hint: Hint
    answers: Mapping[str, str]
    remembered: str = ""
    people: Mapping[str, str] = field(default_factory=dict)
    """Whom it may name: names by id."""
    may_name: Callable[[str], bool] = bool
    """Asked only of those about to be shown, since in a crowd it would make every hit redraw the form."""
    fight: Fight | None = None
    targets: Sequence[str] = ()
    rolled: bool = False
    """For an amount: whether it may be dice."""
    saved: str = ""
    """What a saved attack gives for it."""

    def given(self, part: str = "") -> str:
        return self.answers.get(self.name + part, "")

    @property
    def start(self) -> Any:
        """The value before any answer."""
        starts = (self.hint.value, self.spec.style.preset, self.spec.default)
        return next((value for value in starts if value is not None), None)

    def row(self, options: Iterable[Option], *boxes: Box, note: str = "") -> Row:
        note = note or self.hint.note or self.spec.help
        return Row(self.name, self.spec.label, isolated_within(note), list(options), list(boxes), self.spec.kind)

    def buttons(self, labels: Mapping[str, str], chosen: object) -> list[Option]:
        return buttons(self.name, labels, chosen, self.hint.examples)


def buttons(
    name: str, labels: Mapping[str, str], chosen: object, examples: Mapping[str, str] | None = None
) -> list[Option]:
    picked = "" if chosen is None else str(chosen)
    return [
        Option(name, value, label, value == picked, isolated_within((examples or {}).get(value, "")))
        for value, label in labels.items()
    ]


def fold(name: str, label: str, answers: Mapping[str, str]) -> Option:
    """A button that shows more rows, and puts them away again."""
    is_open = bool(answers.get(name))
    return Option(name, "" if is_open else "yes", label, is_open)

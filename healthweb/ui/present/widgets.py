"""One widget for each kind of field: from what has been tapped or typed, to its rows and its value."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from healthweb.engine.action import Hint
from healthweb.engine.direction import isolated_within
from healthweb.engine.fields import Kind, Spec
from healthweb.engine.typed import whole_number
from healthweb.engine.words import dice, signed
from healthweb.ui.models.forms import Box, Option, Row
from healthweb.ui.present.searching import searchable

MOST_NAMES = 10
MOST_SUCCESSES = 6
UNITS = {"turns": "Turns", "minutes": "Minutes", "hours": "Hours", "days": "Days", "years": "Years"}


@dataclass(frozen=True)
class Asking:
    """One field, as it is put to one person."""

    name: str
    spec: Spec
    hint: Hint
    answers: Mapping[str, str]
    remembered: str = ""
    people: Mapping[str, str] = field(default_factory=dict)
    """Whom a character field may name: names by id."""
    may_name: Callable[[str], bool] = bool
    """Asked only of those about to be shown, since in a crowd it would make every hit redraw the form."""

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


Answered = tuple[list[Row], Any]
"""The rows to show, and the field's value: None if it has none."""


def buttons(
    name: str, labels: Mapping[str, str], chosen: object, examples: Mapping[str, str] | None = None
) -> list[Option]:
    picked = "" if chosen is None else str(chosen)
    return [
        Option(name, value, label, value == picked, isolated_within((examples or {}).get(value, "")))
        for value, label in labels.items()
    ]


def number(text: str) -> int | str | None:
    """What is not a number is passed on as typed, so that the command is refused in the usual words."""
    value = whole_number(text)
    return (text.strip() or None) if value is None else value


def _amount(asking: Asking) -> Answered:
    spec, hint = asking.spec, asking.hint
    value = hint.value if hint.fixed or not asking.given() else number(asking.given())
    value = asking.start if value is None else value
    usual = [amount for amount in range(1, 8) if (spec.least or 0) <= amount <= (spec.most or amount)]
    quick = [value] if hint.fixed else hint.options if hint.options is not None else spec.style.suggest or usual
    labels = {str(amount): signed(int(amount or 0)) for amount in quick}
    typed = "" if value is None or str(value) in labels else str(value)
    other = [] if hint.fixed else [Box(asking.name, "Other", typed, "numeric" if (spec.least or 0) >= 0 else "")]
    return [asking.row(asking.buttons(labels, value), *other)], value


def _choice(asking: Asking) -> Answered:
    spec, offered = asking.spec, asking.hint.options
    labels = (
        spec.choices
        if offered is None
        else {str(option): spec.choices.get(str(option), str(option)) for option in offered}
    )
    only = next(iter(labels)) if len(labels) == 1 else None
    value = next(
        (candidate for candidate in (asking.given(), asking.remembered, asking.start, only) if candidate in labels),
        None,
    )
    return [asking.row(asking.buttons(labels, value))], value


def _switch(asking: Asking) -> Answered:
    value = {"yes": True, "no": False}.get(asking.given(), asking.start)
    labels = {"yes": "Yes", "no": "No"} | dict(asking.spec.style.labels)
    return [asking.row(asking.buttons(labels, None if value is None else ("no", "yes")[value]))], value


def _text(asking: Asking) -> Answered:
    offered = asking.spec.style.suggest if asking.hint.options is None else asking.hint.options
    labels = {str(word): str(word)[:1].upper() + str(word)[1:] for word in offered}
    if labels and not asking.spec.required and asking.start is None:
        labels = {"": "None"} | labels
    value = asking.given().strip() or asking.remembered or asking.start
    typed = Box(asking.name, "Other" if labels else "In your own words", "" if value in labels else value or "")
    return [asking.row(asking.buttons(labels, value), typed)], value


def _words(asking: Asking) -> Answered:
    words = [str(word) for word in asking.hint.options or asking.spec.style.suggest]
    ticked = [word for word in words if asking.given(f":{word}")]
    options = [Option(f"{asking.name}:{word}", "" if word in ticked else "yes", word, word in ticked) for word in words]
    return [asking.row(options)] if words else [], ticked


def _character(asking: Asking) -> Answered:
    people, wanted = asking.people, searchable(asking.given(".find"))
    starts = [asking.given()] if asking.name in asking.answers else [asking.start, asking.remembered]
    value = next((person for person in starts if person in people and asking.may_name(person)), None)
    matching = (person for person, name in people.items() if wanted in searchable(name) and asking.may_name(person))
    found = list(itertools.islice(matching, MOST_NAMES))
    if not (found or wanted or asking.spec.required):
        return [], None
    labels = ({} if asking.spec.required else {"": "Nobody"}) | {
        person: people[person] for person in filter(None, [*found, value])
    }
    find = [Box(f"{asking.name}.find", "Find by name", asking.given(".find"))] if len(people) > MOST_NAMES else []
    return [
        asking.row(
            asking.buttons(labels, value),
            *find,
            note="" if found else "Nobody matches." if wanted else "Nobody else can take part.",
        )
    ], value


def _roll(asking: Asking) -> Answered:
    name, hint, given = asking.name, asking.hint, asking.given()
    counted = {
        str(successes): str(successes) for successes in range(min(hint.pool or MOST_SUCCESSES - 1, MOST_SUCCESSES) + 1)
    }
    labels = (counted | {"botch": "Botch"}) if asking.spec.required else ({"": "None"} | counted)
    labels |= {"faces": "Faces", "roll": "Roll for me"}
    about = [hint.pool and dice(hint.pool), hint.note, hint.difficulty and f"difficulty {hint.difficulty}"]
    all_have_buttons = hint.pool and hint.pool <= MOST_SUCCESSES
    more = [] if all_have_buttons else [Box(name, "More", "" if given in labels else given, "numeric")]
    note = ", ".join(str(part) for part in about if part)
    counts = {"0": "successes"} if asking.spec.required else {}
    rows = [asking.row(buttons(name, labels, given, counts), *more, note=note)]
    if given not in ("faces", "roll"):
        return rows, {"botch": True} if given == "botch" else {"successes": number(given)} if given else None

    switches = {part: bool(asking.given(f".{part}")) for part in ("specialty", "willpower")}
    toggles = [Option(f"{name}.{part}", "" if on else "yes", part.capitalize(), on) for part, on in switches.items()]
    roll: dict[str, Any] = switches | {"difficulty": number(asking.given(".difficulty"))}
    if given == "faces":
        first = Box(f"{name}.dice", "Faces, as in 7 1 10", asking.given(".dice"), "decimal")
        # A phone's number pad may have only a full stop to part them with, and a d10 shows its 10 as 0.
        roll["dice"] = [10 if face == "0" else number(face) for face in re.findall(r"[^\s,;.]+", first.value)]
        ready = bool(roll["dice"])
    else:
        first = Box(
            f"{name}.pool", f"Dice: {hint.pool}" if hint.pool else "How many dice", asking.given(".pool"), "numeric"
        )
        roll["pool"] = number(asking.given(".pool"))
        ready = bool(hint.pool) or roll["pool"] is not None
    first.wanted = not ready
    difficulty = Box(
        f"{name}.difficulty", f"Difficulty: {hint.difficulty or 6}", asking.given(".difficulty"), "numeric"
    )
    rows.append(Row(f"{name}.how", "The dice", options=toggles, boxes=[first, difficulty], kind="dice"))
    return rows, roll if ready else UNFINISHED


def _until(asking: Asking) -> Answered:
    labels = {"": "Until cleared", "scene": "This scene"} | {unit: UNITS[unit] for unit in list(UNITS)[:4]}
    given = asking.answers.get(asking.name, asking.start)
    given = given if given in labels else ""
    rows = [asking.row(asking.buttons(labels, given))]
    if given not in UNITS:
        return rows, given or None
    name, many = f"{asking.name}.count", asking.given(".count") or "1"
    quick = {str(amount): str(amount) for amount in (1, 2, 3, 5, 10)}
    other = Box(name, "Other", "" if many in quick else many, "numeric")
    return [*rows, Row(name, "How many", "", buttons(name, quick, many), [other], "amount")], {given: number(many)}


UNFINISHED: Any = object()
"""The value of a field that was begun, and must be finished even if it is optional."""

WIDGETS: dict[Kind, Callable[[Asking], Answered]] = {
    "amount": _amount,
    "choice": _choice,
    "switch": _switch,
    "text": _text,
    "words": _words,
    "character": _character,
    "roll": _roll,
    "until": _until,
}

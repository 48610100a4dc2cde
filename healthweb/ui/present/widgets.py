"""One widget for each kind of field: from what has been tapped or typed, to its rows and its value."""

import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from healthweb.engine.action import Hint
from healthweb.engine.fields import Kind
from healthweb.engine.searching import searchable
from healthweb.engine.typed import whole_number
from healthweb.engine.words import dice, signed
from healthweb.ui.models.forms import Box, Option, Row
from healthweb.ui.present.asking import MORE, Asking, fold
from healthweb.ui.present.asking import buttons as buttons

MOST_NAMES = 10
MOST_SUCCESSES = 6
UNITS = {"turns": "Turns", "minutes": "Minutes", "hours": "Hours", "days": "Days", "years": "Years"}
TURN_EDGES = {"turn_end": "End of turn", "turn_start": "Start of turn"}
THEIRS = "theirs"
"""In place of a character's id: each target's own."""
POOL = re.compile(r"\s*(\S+?)\s*(?:dice|die)\s*", re.IGNORECASE)
FACE = re.compile(r"[^\s,;.]+")
BESIDE_SAVED_DICE = 5
"""So many numbers leave room on their line for a saved attack's dice."""
USUAL_POOLS = range(2, 8)

Answered = tuple[list[Row], Any]
"""The rows to show, and the field's value: None if it has none."""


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
    if hint.fixed:
        return [replace(asking.row(asking.buttons(labels, value)), kind="fixed")], value
    if asking.rolled:
        return _amount_or_dice(asking, labels, value)
    if spec.style.faces:
        return _count_or_faces(asking, labels)
    if "" in spec.style.labels:
        labels = {"": spec.style.labels[""]} | labels
    typed = "" if value is None or str(value) in labels else str(value)
    other = Box(asking.name, "Other", typed, "numeric" if (spec.least or 0) >= 0 else "")
    is_a_die = "" in labels and len(quick) == spec.most  # each face has its button
    boxes = [] if is_a_die else [other]
    return [asking.row(asking.buttons(labels, value), *boxes)], value


def _count_or_faces(asking: Asking, counts: Iterable[str]) -> Answered:
    """A button is so many dice for the server to roll, and what is typed is faces."""
    given = asking.given().strip()
    labels = {"": "None"} | {dice(int(many)): f"Roll {many}" for many in counts if many != "0"}
    box = Box(asking.name, "Faces", "" if given in labels else given, "decimal")
    rows = [asking.row(asking.buttons(labels, given), box)]
    if pool := POOL.fullmatch(given):
        return rows, number(pool[1])
    return rows, [number(face) for face in re.findall(FACE, given)] or None


def _amount_or_dice(asking: Asking, labels: dict[str, str], value: Any) -> Answered:
    """Dice can always be typed. Their own row, which brings up a phone's letters, is there when it is asked for."""
    name, given = asking.name, "" if value is None else str(value)
    if asking.saved and whole_number(asking.saved) is None:
        kept = labels.items() if asking.hint.examples else itertools.islice(labels.items(), BESIDE_SAVED_DICE)
        labels = dict(kept) | {asking.saved: f"Roll {asking.saved}"}
    row = asking.row(asking.buttons(labels, value))
    if asking.fight:
        row.fold = fold("+dice", "Dice", asking.answers)
    rows, typed = [row], "" if given in labels else given
    if asking.answers.get("+dice" if asking.fight else MORE):
        sums = asking.spec.style.dice
        pools = {usual: usual for usual in sums} or {dice(size): str(size) for size in USUAL_POOLS}
        box = Box(name, "2d6+3", "" if typed in pools else typed)
        note = "Or type any sum." if sums else "A pool of d10s, or type a sum or “9 dice”."
        rows.append(Row(f"{name}.dice", "Or roll", note, buttons(name, pools, given), [box], "dice"))
    else:
        row.boxes = [Box(name, "Other", typed, "numeric")]
    pool = POOL.fullmatch(given)
    return rows, {"pool": number(pool[1])} if pool else value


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
        roll["dice"] = [10 if face == "0" else number(face) for face in re.findall(FACE, first.value)]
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
    fight, units = asking.fight, {unit: UNITS[unit] for unit in list(UNITS)[:4]}
    if fight and fight.begun:
        units = {"rounds": "Rounds"} | {unit: label for unit, label in units.items() if unit != "turns"}
    plain = {"": "Until cleared", "scene": "This scene"}
    labels = (TURN_EDGES if fight and asking.people else {}) | plain | units
    given = asking.answers.get(asking.name, asking.start)
    given = given if given in labels else ""
    rows = [asking.row(asking.buttons(labels, given))]
    if given in TURN_EDGES:
        whose, person = _whose_turn(asking)
        return [*rows, whose], {given: person}
    if given not in units:
        return rows, given or None
    name, many = f"{asking.name}.count", asking.given(".count") or "1"
    quick = {str(amount): str(amount) for amount in (1, 2, 3, 5, 10)}
    other = Box(name, "Other", "" if many in quick else many, "numeric")
    return [*rows, Row(name, "How many", "", buttons(name, quick, many), [other], "amount")], {given: number(many)}


def _whose_turn(asking: Asking) -> tuple[Row, str]:
    """The target's and the present turn's come first. The rest are folded away."""
    name, people, targets = f"{asking.name}.whose", asking.people, asking.targets
    first: dict[str, str] = {}
    if all(target in people for target in targets):
        first = {targets[0]: people[targets[0]]} if len(targets) == 1 else {THEIRS: "Each one's own"}
    turn = asking.fight.turn if asking.fight else None
    first |= {turn: people[turn]} if turn and turn in people else {}
    everyone, given = first | dict(people), asking.given(".whose")
    person = given if given in everyone else next(iter(everyone))
    spec = replace(asking.spec, label="Whose next turn", kind="character", required=True, help="")
    shown = everyone if asking.given(".others") else first | {person: everyone[person]}
    [row], _ = _character(Asking(name, spec, Hint(), {**asking.answers, name: person}, people=shown))
    if len(everyone) > len(first):
        row.fold = fold(f"{asking.name}.others", "Others", asking.answers)
    return row, person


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

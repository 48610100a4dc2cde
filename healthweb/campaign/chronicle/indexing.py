"""From entries to the rows of the index."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from healthweb.campaign.chronicle.index import FULL_SEGMENT, KINDS, Kind, Row, Rows, Segment, weight
from healthweb.campaign.chronicle.readers import in_short, readers_of
from healthweb.campaign.gravity import Gravity
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Campaign, CatchUp, HarmPoint
from healthweb.engine.action import About
from healthweb.engine.lines import Line, mention
from healthweb.engine.ruleset import Word
from healthweb.engine.searching import searchable

Deed = Literal["word", "hit", "blow", "heal", "aid", "bill"]
"""A blow or aid is told only with who did it or with what. It is never counted, which would tell of the hidden."""
GRAVE_WORDS: tuple[Word, ...] = ("Dead", "Down", "Badly hurt")
"""The worst first."""
NAME_MARK = "\x02"
"""On both sides of an id, in a row of `lines`."""
OWN_TEXT, STAND_IN, CREDIT = "t", "s", "c"
"""Which part of a line a row of `lines` is. It comes before the row's `readers`."""

_ENDINGS = {word: f" is now {word.lower()}." for word in GRAVE_WORDS}
_CONTROLS = re.compile("[\x00-\x1f]")
_MENTION = re.compile("\x02([0-9a-z]+)\x03")
_UNSEEN = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def segments(campaign: Campaign, log: Iterable[tuple[Entry, Change]]) -> Iterator[tuple[Segment, bool]]:
    """Each with whether it is full, as all but the last are."""
    found: dict[Kind, dict[Row, list[int]]] = {kind: {} for kind in KINDS}
    first = last = filled = 0

    def segment() -> Segment:
        return Segment(first, last, {kind: Rows.stored(kind, rows) for kind, rows in found.items()})

    for entry, change in log:
        first, last, filled = first or entry.id, entry.id, filled + weight(entry)
        for kind, made in _rows(campaign, entry, change).items():
            for row in dict.fromkeys(made):
                found[kind].setdefault(row, []).append(entry.id)
        if filled >= FULL_SEGMENT:
            yield segment(), True
            first = filled = 0
            for rows in found.values():
                rows.clear()
    if first:
        yield segment(), False


def _rows(campaign: Campaign, entry: Entry, change: Change) -> dict[Kind, Iterable[Row]]:
    about: dict[str, list[Line]] = {}
    for line in entry.lines:
        if line.subject:
            about.setdefault(line.subject, []).append(line)
    changed = {*change.harm, *change.caught_up, *change.characters}
    return {
        "taken_back": (Row(_joined(number, part)) for number, parts in entry.took_back.items() for part in parts),
        "harm": (row for key in sorted(changed) for row in _harm_rows(key, entry, change, about.get(key, ()))),
        "deeds": (row for key, lines in about.items() for row in _deed_rows(campaign, key, entry, change, lines)),
        "lines": (row for line in entry.lines for row in _line_rows(line)),
    }


def _joined(*fields: object) -> str:
    return "\t".join(_CONTROLS.sub(" ", field) if isinstance(field, str) else str(field) for field in fields)


def _source_of(line: Line | None) -> tuple[str, str]:
    return (line.source.by or "", line.source.cause) if line and line.source else ("", "")


def _harm_rows(character: str, entry: Entry, change: Change, lines: Sequence[Line]) -> Iterator[Row]:
    """Character, place in the entry, clock, harm, level, catch-up, by, cause. Or character, "stage", clock, before."""
    credited = next((line for line in lines if line.source and line.audience != "vague"), None)
    caught_up: Sequence[CatchUp] = change.caught_up.get(character, ())
    points: list[tuple[HarmPoint, int, Line | None]] = [
        *((point, catch_up.entry, None) for catch_up in caught_up for point in catch_up.harm),
        *((point, 0, credited) for point in change.harm.get(character, ())),
    ]
    for place, (point, catch_up, line) in enumerate(points):
        yield Row(_joined(character, place, *point, catch_up, *_source_of(line)), readers_of(line) if line else "")
    for edit in change.characters.get(character, ()):
        if edit.path == "sheet.off_stage":
            yield Row(_joined(character, "stage", entry.at, int(bool(edit.before))))


def _deed_rows(
    campaign: Campaign, character: str, entry: Entry, change: Change, lines: Sequence[Line]
) -> Iterator[Row]:
    """Deed, character, detail, by, cause, readers. A recap reads every one, so they are short and in one piece."""
    rules = campaign.characters[character].rules
    action = rules.action.get(entry.action)

    def row(deed: Deed, detail: object, line: Line) -> Row:
        outline = line.but(text="", stand_in=None) if deed == "word" else line
        by, cause = _source_of(line)
        return Row(_joined(deed, character, detail, by, cause, in_short(readers_of(outline), character, by)))

    told = [line for line in lines if line.audience == "table"] or [line for line in lines if line.audience != "vague"]
    vague = next((line for line in lines if line.audience == "vague"), None)
    points, about = change.harm.get(character), action and action.about
    deed = _deed(entry, about, told, harm_changed=bool(points), changed=character in change.characters)
    if deed not in ("heal", "aid"):
        word = next((word for word, ending in _ENDINGS.items() if vague and vague.text.endswith(ending)), None)
        if vague and word:
            yield row("word", word, vague.but(audience="all"))
        for line in told:
            if line.gravity >= Gravity.DOWN and (graded := "Down" if line.gravity == Gravity.DOWN else "Dead") != word:
                yield row("word", graded, line)
    if not told:
        return
    first = next((line for line in told if line.source), told[0])
    if deed:
        level = points[-1].level if points and deed == "hit" else ""
        yield row(deed, about.label if about and deed == "aid" else level, first)
        if vague and vague.source:
            yield row("blow" if deed in ("hit", "blow") else "aid", "", vague)
    for edit in change.characters.get(character, ()) if entry.action != "edit_character" else ():
        field = edit.path.removeprefix("sheet.")
        if field in rules.bills and type(edit.before) is type(edit.after) is int:
            yield row("bill", f"{field} {edit.after - edit.before}", first.but(source=None))


def _deed(
    entry: Entry, about: About | None, lines: Sequence[Line], *, harm_changed: bool, changed: bool
) -> Deed | None:
    if about and not all(line.aside for line in lines):
        if about.harms:
            return "hit" if harm_changed else "blow"
        if about.heals:
            return "heal" if harm_changed else None
    if not (about or entry.is_challenge_move):
        return None
    if any(line.gravity not in (Gravity.ROUTINE, Gravity.TURNED) for line in lines) or (harm_changed and not about):
        return "hit"
    return "aid" if about and about.favour and changed else None


def for_search(text: str) -> str:
    return searchable(text if text.isascii() else _UNSEEN.sub("", text))


def _line_rows(line: Line) -> Iterator[Row]:
    readers = readers_of(line)
    yield Row(_with_marks(line.text), OWN_TEXT + readers)
    if line.stand_in:
        yield Row(_with_marks(line.stand_in.text), STAND_IN + readers)
    if line.source:
        by, cause = _source_of(line)
        yield Row(_with_marks(": ".join(filter(None, (by and mention(by), cause)))), CREDIT + readers)


def _with_marks(text: str) -> str:
    parts = _MENTION.split(text)
    parts[::2] = [_CONTROLS.sub(" ", part) for part in parts[::2]]
    return for_search(NAME_MARK.join(parts))

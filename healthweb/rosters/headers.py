"""What a header means in each game, and which row of a table is its header."""

import itertools
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from healthweb.data_games.sheet import DataSheet
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import Column, columns, whole_number
from healthweb.engine.words import folded, listed, quoted
from healthweb.rosters import guessing

OWN = {
    "name": ("character name", "name", "character"),
    "system": ("system", "game", "rule set"),
    "npc": ("npc",),
    "visibility": ("visibility",),
    "notes": ("player notes",),
    "gm_notes": ("gm notes", "notes"),
}
"""The columns that are not on a sheet, each with the headers that mean it, the surest first."""
CAST = ("side", "alias", "tags", "off_stage", "initiative", "attacks")
STATE = "healthweb state"
"""Heads what `carried.py` writes. Where that is too long for one cell, "healthweb state 2" follows."""
ROWS_ABOVE_THE_HEADER = 50
MOST_COLUMNS = 500
"""Any further ones are left out."""


def key(header: str) -> str:
    return re.sub(r"[\s\-_.:*?'\u200b\ufeff–]", "", folded(header[:200]).lstrip("#")).replace("armour", "armor")


def spelt(name: str) -> str:
    return name.replace(".", " ").replace("_", " ")


_OWN_KEYS = frozenset(key(header) for headers in OWN.values() for header in headers)
_NAME_KEYS = frozenset(map(key, OWN["name"]))


def _kept_from(rules: RuleSet[Any, Any]) -> set[str]:
    """A coded game may take over a column of the cast on purpose. A table that names a track does not mean to."""
    return {*_OWN_KEYS, *map(key, CAST)} if issubclass(rules.sheet, DataSheet) else set()


def written_headers(rules: RuleSet[Any, Any]) -> dict[str, Column]:
    """Each is its field's name. One that would be read as another column is numbered: "gm notes (2)"."""
    taken, found = _kept_from(rules), {}
    for column in columns(rules.sheet):
        plain = spelt(column.name)
        spellings = itertools.chain([plain], (f"{plain} ({number})" for number in itertools.count(2)))
        header = next(spelling for spelling in spellings if key(spelling) not in taken)
        taken.add(key(header))
        found[header] = column
    return found


def _sheet_columns(rules: RuleSet[Any, Any]) -> dict[str, Column]:
    """By header, or else by the label that pages show, unless it could mean two things."""
    by_header = {key(header): column for header, column in written_headers(rules).items()}
    labels, kept = [key(column.label) for column in by_header.values()], _kept_from(rules)
    by_label = {
        label: column
        for label, column in zip(labels, by_header.values(), strict=True)
        if label and label not in kept and labels.count(label) == 1
    }
    return by_label | by_header


def filled_count(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def full_rows(rows: Sequence[Sequence[str]]) -> list[int]:
    """The places of those that are not titles: they fill at least half as many cells as most rows do."""
    widths = [filled_count(row) for row in rows]
    usual = sorted(widths)[len(widths) // 2] if widths else 0
    return [place for place, width in enumerate(widths) if 2 * width >= usual and width >= min(usual, 2)]


def has_numbers(row: Sequence[str]) -> bool:
    return any(whole_number(cell) is not None for cell in row)


class Headers:
    """What a table's headers, and its system column, can mean in one campaign."""

    def __init__(self, games: Mapping[str, RuleSet[Any, Any]]) -> None:
        self.games = dict(games)
        self.sheet_columns = {name: _sheet_columns(rules) for name, rules in self.games.items()}

    def keyed_column(self, system: str, header: str) -> tuple[Column, str] | None:
        """For one entry of a list of pairs in a column of its own, such as "weaknesses fire"."""
        first, rest = [*re.split(r"[\s\-_.:]+", header.strip(), maxsplit=1), ""][:2]
        column = self.sheet_columns[system].get(key(first))
        return (column, rest) if column and rest and column.spec.kind == "pairs" else None

    @cached_property
    def _known(self) -> frozenset[str]:
        return _OWN_KEYS.union(map(key, CAST), *self.sheet_columns.values())

    def is_of_a_sheet(self, header: str) -> bool:
        text = key(header)
        is_exact = any(text in by_key for by_key in self.sheet_columns.values())
        return is_exact or bool(guessing.health_header(header)) or guessing.field_for(header) not in (None, *OWN)

    def _likeness(self, row: Sequence[str], names: bool) -> int:
        """How many columns of a header this row would give. `names` is whether one is taken for the name."""
        cells = {key(cell): cell for cell in row[:MOST_COLUMNS] if cell}
        known = [
            text in self._known or guessing.health_header(cell) or guessing.field_for(cell)
            for text, cell in cells.items()
            if text not in _NAME_KEYS
        ]
        return 1 + sum(map(bool, known)) if names else 0

    def find(self, rows: Sequence[Sequence[str]]) -> tuple[int, int]:
        """The likeness of the row that is most like a header, and its place. It is 0 if none has a column of names."""
        rows = [row[:MOST_COLUMNS] for row in rows[:ROWS_ABOVE_THE_HEADER]]
        likenesses = [self._likeness(row, not _NAME_KEYS.isdisjoint(map(key, row))) for row in rows]
        best = max(likenesses, default=0)
        place = likenesses.index(best) if best else len(rows)
        guesses = [
            number
            for number in full_rows(rows)
            if number < place and guessing.name_places(rows[number]) and not has_numbers(rows[number])
        ]
        if guesses:
            guess = min(guesses, key=lambda number: rows[number][0].startswith("#"))
            likeness = self._likeness(rows[guess], True)
            # A character's row may hold a word such as "Character", but a header seldom holds a number.
            if likeness > best or (likeness == best and has_numbers(rows[place])):
                return likeness, guess
        return (best, place) if best else (0, 0)

    def system(self, text: str) -> str:
        """By a game's name, or else its title, or else that of the book that it follows."""
        if text in self.games:
            return text
        for attribute in ("name", "title", "game"):
            meant = [name for name, rules in self.games.items() if key(getattr(rules, attribute)) == key(text)]
            if len(meant) > 1:
                raise Invalid(f"{quoted(text)} could be more than one game. Use {listed(meant, 'or')}.", "system")
            if meant:
                return meant[0]
        raise Invalid(
            f"There is no rule set {quoted(text)}. Use {listed(self.games, 'or')}. "
            "A table's own game must be in this campaign before its characters are.",
            "system",
        )

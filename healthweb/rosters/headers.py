"""Which column is which."""

import itertools
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from healthweb.data_games.sheet import DataSheet
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import Column, columns
from healthweb.engine.words import folded, listed, quoted

OWN = {
    "name": ("name", "character name", "character"),
    "system": ("system", "game", "rule set"),
    "npc": ("npc",),
    "visibility": ("visibility",),
    "notes": ("player notes",),
    "gm_notes": ("gm notes", "notes"),
}
"""The columns that are not on a sheet, each with the headers that mean it, the surest first."""
CAST = ("side", "alias", "tags", "off_stage", "initiative", "attacks")
ROWS_ABOVE_THE_HEADER = 50


def key(header: str) -> str:
    return re.sub(r"[\s\-_.:*?'\u200b\ufeff–]", "", folded(header[:200])).replace("armour", "armor")


def spelt(name: str) -> str:
    return name.replace(".", " ").replace("_", " ")


_OWN_KEYS = frozenset(key(header) for headers in OWN.values() for header in headers)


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
        return _OWN_KEYS.union(*self.sheet_columns.values())

    def likeness(self, row: Sequence[str]) -> int:
        """How many columns of a header this row would give; 0 without one for the name."""
        keys = {key(cell) for cell in row[:500]}
        return len(keys & self._known) if keys & set(map(key, OWN["name"])) else 0

    def find(self, rows: Sequence[Sequence[str]]) -> tuple[int, int]:
        """The likeness of the row that is most like a header, and its place."""
        likenesses = [self.likeness(row) for row in rows[:ROWS_ABOVE_THE_HEADER]]
        best = max(likenesses, default=0)
        return best, likenesses.index(best) if best else 0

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

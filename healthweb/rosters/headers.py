"""Which column is which."""

import re
from collections.abc import Sequence
from functools import cache

from healthweb.engine.typed import Column, columns
from healthweb.engine.words import folded
from healthweb.rules import rule_sets

OWN = {
    "name": ("name", "character name", "character"),
    "system": ("system", "game", "rule set"),
    "npc": ("npc",),
    "visibility": ("visibility",),
    "notes": ("player notes",),
    "gm_notes": ("gm notes", "notes"),
}
"""The columns that are not on a sheet, each with the headers that mean it, the surest first."""
ROWS_ABOVE_THE_HEADER = 50


def key(header: str) -> str:
    return re.sub(r"[\s\-_.:*?'\u200b\ufeff–]", "", folded(header[:200])).replace("armour", "armor")


@cache
def sheet_columns(system: str) -> dict[str, Column]:
    """By field name, or else by the label that pages show."""
    found = list(columns(rule_sets()[system].sheet))
    return {key(column.label): column for column in found} | {key(column.name): column for column in found}


def keyed_column(system: str, header: str) -> tuple[Column, str] | None:
    """For one entry of a list of pairs in a column of its own, such as "weaknesses fire"."""
    first, rest = [*re.split(r"[\s\-_.:]+", header.strip(), maxsplit=1), ""][:2]
    column = sheet_columns(system).get(key(first))
    return (column, rest) if column and rest and column.spec.kind == "pairs" else None


@cache
def _known() -> frozenset[str]:
    own = {key(header) for headers in OWN.values() for header in headers}
    return frozenset(own.union(*map(sheet_columns, rule_sets())))


def likeness(row: Sequence[str]) -> int:
    """How many columns of a header this row would give; 0 without one for the name."""
    keys = {key(cell) for cell in row[:500]}
    return len(keys & _known()) if keys & set(map(key, OWN["name"])) else 0


def find(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The likeness of the row that is most like a header, and its place."""
    likenesses = [likeness(row) for row in rows[:ROWS_ABOVE_THE_HEADER]]
    best = max(likenesses, default=0)
    return best, likenesses.index(best) if best else 0

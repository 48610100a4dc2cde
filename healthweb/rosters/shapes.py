"""Tables of other shapes than one header with a character in each row below it."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.rosters import guessing
from healthweb.rosters.headers import MOST_COLUMNS, ROWS_ABOVE_THE_HEADER, Headers, full_rows, has_numbers, key

Rows = Sequence[tuple[int, Sequence[str]]]
"""Each row that is not empty, with its number."""


class Axes(NamedTuple):
    """What messages call one character's cells, and one field's."""

    character: str = "Row"
    field: str = "column"


SIDEWAYS = Axes("Column", "row")
WIDEST_TURNED = 2 * MOST_CHARACTERS


def turned(rows: Rows, headers: Headers) -> Rows | None:
    """A table with its headings down one side, on its side. None for any other."""
    grid = [cells for _, cells in rows]
    if len(grid) > MOST_COLUMNS or not 1 < max(map(len, grid)) <= WIDEST_TURNED or headers.find(grid)[0] > 1:
        return None
    titles = min(full_rows(grid[:ROWS_ABOVE_THE_HEADER]), default=0)
    columns = [list(column) for column in itertools.zip_longest(*grid[titles:], fillvalue="")]
    filled = [(number, cells) for number, cells in enumerate(columns, 1) if "".join(cells).strip()]
    if len(filled) < 2:
        return None
    filled.sort(key=lambda column: key(column[1][0]) != "name")
    headings = filled[0][1]
    headings[0] = headings[0].strip() or ("" if guessing.name_places(headings) else "Name")
    likeness, _ = headers.find([headings])
    # Among many names, one may be a heading by chance.
    return filled if likeness > 2 or likeness == len(headings) == 2 else None


def header_and_body(rows: Rows, place: int, headers: Headers) -> tuple[Sequence[str], Rows, bool]:
    """With whether the header, at `place`, is in two rows: "HP" over "Current" and "Max"."""
    header, below = rows[place][1], rows[place + 1 :]
    if below and _names_nobody(below[0][1], header) and (both := _joined(header, below[0][1], header, headers)):
        return both, below[1:], True
    if place and (both := _joined(rows[place - 1][1], header, header, headers)):
        return both, below, True
    return header, below, False


def _names_nobody(cells: Sequence[str], header: Sequence[str]) -> bool:
    names = [place for place in guessing.name_places(header[:MOST_COLUMNS]) if place < len(cells)]
    is_nameless = bool(names) and all(key(cells[place]) in ("", key(header[place])) for place in names)
    return is_nameless and not has_numbers(cells[:MOST_COLUMNS])


def _joined(upper: Sequence[str], lower: Sequence[str], main: Sequence[str], headers: Headers) -> list[str] | None:
    """None unless some pair names a field of a sheet. An upper heading reaches over the empty cells to its right."""
    if max(len(upper), len(lower)) > MOST_COLUMNS:
        return None
    joined, group, is_paired = [], "", False
    for over, under, own in itertools.zip_longest(upper, lower, main, fillvalue=""):
        group = over.strip() or group
        pairs = (f"{group} {under.strip()}", f"{under.strip()} {group}") if group and key(under) else ()
        pair = next(filter(headers.is_of_a_sheet, pairs), "")
        joined.append(pair or own.strip() or under.strip() or over.strip())
        is_paired |= bool(pair)
    return joined if is_paired else None

"""CSV, TSV, and rows pasted from a spreadsheet."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterator

from healthweb.engine.errors import TooLarge
from healthweb.rosters.headers import ROWS_ABOVE_THE_HEADER, Headers
from healthweb.rosters.roster import wrong
from healthweb.rosters.table import Rows

SEPARATORS = "\t,;|"
NO_SEPARATOR = "\x1f"
MOST_ROWS = 5000
MOST_CELLS = 300_000

_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r|$)", re.MULTILINE)
_FORMULA = re.compile(r"'*[=+\-@]")


def protected(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula. Reading takes it off again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unprotected(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_rows(text: str, headers: Headers) -> Rows:
    declared = _SEPARATOR_LINE.match(text)
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else _SEPARATOR_LINE.sub("", text)
    separator = declared[1] if declared and declared[1] in SEPARATORS else _separator(text, headers)
    rows: list[tuple[int, list[str]]] = []
    try:
        rows += _rows(text, separator, csv.QUOTE_MINIMAL)
    except csv.Error as error:
        if separator in ("\t", NO_SEPARATOR) and "expected after" in str(error):
            # Pasted cells are not quoted, so a name such as "Big" Jim keeps its marks.
            with contextlib.suppress(csv.Error):
                return list(_rows(text, separator, csv.QUOTE_NONE))
        cause = "A cell is far too long." if "limit" in str(error) else "A quotation mark is unclosed, or out of place."
        raise wrong(f"Row {rows[-1][0] + 1 if rows else 1}", cause) from None
    return rows


def _rows(text: str, separator: str, quoting: int, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)  # pyright: ignore[reportArgumentType]
    kept = cells = 0
    for number, row in enumerate(reader, 1):
        if "".join(row).strip():
            kept, cells = kept + 1, cells + len(row)
            if kept > MOST_ROWS or cells > MOST_CELLS:
                raise TooLarge("This table is far larger than a roster. A campaign holds 1,000 characters at most.")
            yield number, [_unprotected(cell) for cell in row]


def _separator(text: str, headers: Headers) -> str:
    """The one that gives the best header. Under a header of one column, a comma is part of a name."""

    def header(separator: str) -> tuple[int, int]:
        rows = []
        with contextlib.suppress(csv.Error):
            opening = _rows(text[:200_000], separator, csv.QUOTE_MINIMAL, strict=False)
            rows += (row for _, row in itertools.islice(opening, ROWS_ABOVE_THE_HEADER))
        likeness, place = headers.find(rows)
        return likeness, len(rows[place]) if likeness else 0

    return max(NO_SEPARATOR + SEPARATORS, key=header)

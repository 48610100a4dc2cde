"""CSV, TSV, and rows pasted from a spreadsheet."""

import contextlib
import csv
import io
import itertools
import re
import statistics
from collections.abc import Iterator

from healthweb.engine.errors import TooLarge
from healthweb.rosters.choices import Choices
from healthweb.rosters.escaping import from_no_formula
from healthweb.rosters.headers import ROWS_ABOVE_THE_HEADER, Headers
from healthweb.rosters.roster import wrong
from healthweb.rosters.table import Rows, find_header, is_comment

SEPARATORS = "\t,;|"
NO_SEPARATOR = "\x1f"
MOST_ROWS = 5000
MOST_CELLS = 300_000

_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r|$)", re.MULTILINE)
_PASTED_CELL = re.compile(r' *+"(?:[^"]|"")*+"(?=[\t\r\n]|\Z)|(?P<marked> *+"[^"\t\r\n]*+"[^\t\r\n]*+)|[^\t\r\n]++')
"""A quoted cell, or one that only begins with a quoted word, or any other."""


def read_rows(text: str, headers: Headers, choices: Choices) -> Rows:
    declared = _SEPARATOR_LINE.match(text)
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else _SEPARATOR_LINE.sub("", text)
    separator = declared[1] if declared and declared[1] in SEPARATORS else _separator(text, headers, choices)
    if separator in ("\t", NO_SEPARATOR) and '"' in text:
        text = _PASTED_CELL.sub(_quoted_if_marked, text, count=MOST_CELLS)
    rows: list[tuple[int, list[str]]] = []
    try:
        rows += _rows(text, separator)
    except csv.Error as error:
        cause = "A cell is far too long." if "limit" in str(error) else "A quotation mark is unclosed, or out of place."
        raise wrong(f"Row {rows[-1][0] + 1 if rows else 1}", cause) from None
    return rows


def _quoted_if_marked(cell: re.Match[str]) -> str:
    """A spreadsheet quotes a pasted cell only if it has several lines, so a name such as "Big" Jim keeps its marks."""
    return '"' + cell[0].replace('"', '""') + '"' if cell["marked"] else cell[0]


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    kept = cells = 0
    for number, row in enumerate(reader, 1):
        if "".join(row).strip():
            kept, cells = kept + 1, cells + len(row)
            if kept > MOST_ROWS or cells > MOST_CELLS:
                raise TooLarge("This table is far larger than a roster. A campaign holds 1,000 characters at most.")
            yield number, [from_no_formula(cell) for cell in row]


def _separator(text: str, headers: Headers, choices: Choices) -> str:
    """The one that gives the best header, or else parts most rows. Under one header, a comma is part of a name."""

    def merit(separator: str) -> tuple[int, float]:
        rows = []
        with contextlib.suppress(csv.Error):
            opening = _rows(text[:200_000], separator, strict=False)
            rows += (row for _, row in itertools.islice(opening, ROWS_ABOVE_THE_HEADER))
        likeness, place = find_header(rows, headers, choices) if choices.header else (0, 0)
        if likeness:
            return likeness, len(rows[place])
        widths = [len(row) for row in rows if not is_comment(row)] or [1]
        usual = statistics.mode(widths)
        return 0, widths.count(usual) / len(widths) if usual > 1 else 0

    return max(NO_SEPARATOR + SEPARATORS, key=merit)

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
from healthweb.rosters.headers import MOST_COLUMNS, ROWS_ABOVE_THE_HEADER, Headers
from healthweb.rosters.roster import wrong
from healthweb.rosters.shapes import Rows
from healthweb.rosters.table import find_header, is_comment

SEPARATORS = "\t,;|"
NO_SEPARATOR = "\x1f"
MOST_ROWS = 5000
MOST_CELLS = 300_000

_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r|$)", re.MULTILINE)
_PASTED_CELL = re.compile(r' *+"(?:[^"]|"")*+"(?=[\t\r\n]|\Z)|(?P<marked> *+"[^"\t\r\n]*+"[^\t\r\n]*+)|[^\t\r\n]++')
"""A quoted cell, or one that only begins with a quoted word, or any other."""
_GAP = re.compile(r"[ \xa0]{2,}")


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
    return _parted_by_gaps(rows, headers, choices) if separator == NO_SEPARATOR and choices.header else rows


def _parted_by_gaps(rows: Rows, headers: Headers, choices: Choices) -> Rows:
    """If its columns are lined up with spaces. An empty cell then leaves no trace, so a short row is refused."""
    parted = [(number, _GAP.split(cells[0].strip(), MOST_COLUMNS)) for number, cells in rows]
    likeness, place = find_header([cells for _, cells in parted], headers, choices)
    if likeness < 2 or len(parted[place][1]) < 2:
        return rows
    for number, cells in parted[place + 1 :]:
        if len(cells) not in (1, len(parted[place][1])) and not is_comment(cells):
            cause = (
                "Spaces do not show which column each of its cells is in. Put two between cells, and - in an empty one."
            )
            raise wrong(f"Row {number}", cause)
    return parted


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

"""Excel and OpenDocument workbooks."""

import io
import json
import subprocess
import sys
import zipfile
import zlib
from typing import Any

from healthweb.engine.errors import Invalid, TooLarge
from healthweb.engine.words import quoted, some
from healthweb.rosters import guessing, unpack
from healthweb.rosters.escaping import from_no_formula
from healthweb.rosters.headers import MOST_COLUMNS, Headers
from healthweb.rosters.roster import Roster
from healthweb.rosters.shapes import Rows, turned
from healthweb.rosters.table import find_header
from healthweb.rosters.text import not_a_roster

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_UNPACKED = 50 * 1024 * 1024
SECONDS = 20


def read_rows(data: bytes, headers: Headers, roster: Roster) -> Rows:
    """Of the sheet that was chosen, or else the visible one that is most like a roster: for the library, of foes."""
    if data.startswith(b"PK"):
        _check_zip(data)
    else:
        roster.warn("In an old .xls, a cell that holds an error is read as empty. An xlsx would show it.")
    unpacked = _unpacked(data)
    sheets = {name: _rows(sheet["rows"]) for name, sheet in unpacked.items() if sheet["rows"]}
    if not sheets:
        raise not_a_roster("This workbook is empty.")

    def merit(name: str) -> tuple[bool, bool, int]:
        rows = turned(sheets[name], headers) or sheets[name]
        likeness, place = find_header([cells for _, cells in rows], headers, roster.choices)
        header = rows[place][1][:MOST_COLUMNS]
        titles = [name, *(header[column] for column in guessing.name_places(header))]
        is_of_the_wanted_kind = any(map(guessing.names_foes, titles)) == roster.for_library
        has_chosen_headers, has_more_than_names = likeness > MOST_COLUMNS, likeness > 1
        return has_chosen_headers, has_more_than_names and is_of_the_wanted_kind, likeness

    roster.reading["sheets"], chosen = list(sheets), roster.choices.sheet
    if chosen is not None and chosen not in sheets:
        raise Invalid(f"This workbook has no sheet {quoted(chosen)}, only {some([*map(quoted, sheets)])}.", "sheet")
    best = roster.reading["sheet"] = chosen or max(sheets, key=merit)
    others = [quoted(name) for name, sheet in unpacked.items() if name != best and (sheet["rows"] or sheet["hidden"])]
    if others and chosen is None:
        roster.warn(f"Only the sheet {quoted(best)} was read, and not {some(others)}.")
    if merged := unpacked[best]["merged"]:
        roster.warn("A merged cell was read for each row that it covers", some([f"row {row + 1}" for row in merged]))
    return sheets[best]


def _rows(rows: list[Any]) -> Rows:
    width = max(place + 1 for _, cells in rows for place, _ in cells)
    filled = ((number + 1, dict(cells)) for number, cells in rows)
    return [(number, [from_no_formula(cells.get(place, "")) for place in range(width)]) for number, cells in filled]


def _check_zip(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise TooLarge("This file unpacks to far more than a roster needs. Save just the roster's sheet.")
            names = archive.namelist()
            if not any(name == "content.xml" or name.lower().startswith("xl/") for name in names):
                raise not_a_roster("This is a zip or a document, not a workbook.")
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, ValueError, EOFError, OSError):
        raise not_a_roster("This workbook is damaged, or locked with a password.") from None


def _unpacked(data: bytes) -> dict[str, Any]:
    too_large = TooLarge("This workbook has far more cells than a roster needs. Save just the roster's rows.")
    try:
        done = subprocess.run([sys.executable, "-P", unpack.__file__], input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode == unpack.UNREADABLE:
        raise not_a_roster("This workbook is damaged, or locked with a password.")
    if done.returncode:  # it said so, or was aborted for want of memory
        raise too_large
    return json.loads(done.stdout)

"""Excel and OpenDocument workbooks."""

import io
import json
import subprocess
import sys
import zipfile
import zlib

from healthweb.engine.errors import TooLarge
from healthweb.engine.words import quoted, some
from healthweb.rosters import unpack
from healthweb.rosters.headers import Headers
from healthweb.rosters.roster import Roster
from healthweb.rosters.table import Rows
from healthweb.rosters.text import not_a_roster

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_UNPACKED = 50 * 1024 * 1024
SECONDS = 20


def read_rows(data: bytes, headers: Headers, roster: Roster) -> Rows:
    """Of the sheet that is most like a roster."""
    if data.startswith(b"PK"):
        _check_zip(data)
    sheets = {name: rows for name, rows in _unpacked(data).items() if rows}
    if not sheets:
        raise not_a_roster("This workbook is empty.")
    best = max(sheets, key=lambda name: headers.find([cells for _, cells in sheets[name]])[0])
    if others := [quoted(name) for name in sheets if name != best]:
        roster.warn(f"Only the sheet {quoted(best)} was read, and not {some(others)}.")
    return sheets[best]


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


def _unpacked(data: bytes) -> dict[str, Rows]:
    too_large = TooLarge("This workbook has far more cells than a roster needs. Save just the roster's rows.")
    try:
        done = subprocess.run([sys.executable, "-P", unpack.__file__], input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode == unpack.UNREADABLE:
        raise not_a_roster("This workbook is damaged, or locked with a password.")
    if done.returncode:  # it said so, or was aborted for want of memory
        raise too_large
    sheets = {}
    for name, rows in json.loads(done.stdout).items():
        width = max((place + 1 for _, cells in rows for place, _ in cells), default=0)
        filled = ((number + 1, dict(cells)) for number, cells in rows)
        sheets[name] = [(number, [cells.get(place, "") for place in range(width)]) for number, cells in filled]
    return sheets

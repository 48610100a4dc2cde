"""What a person says about a file, in place of our guesses."""

import codecs
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from healthweb.engine.errors import Invalid
from healthweb.engine.words import quoted

SKIP = "skip"
"""Stands in place of a field, for columns to leave out."""
MOST_CHOSEN = 500
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows)",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}
"""Those that the page offers. The API takes any that Python knows."""
_NOT_FOR_FILES = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")


@dataclass(frozen=True)
class Choices:
    columns: Mapping[str, tuple[str | int, ...]] = field(default_factory=dict)
    """From our field to their headers, or to columns' numbers from 1."""
    header: bool = True
    encoding: str | None = None
    sheet: str | None = None


def parse_columns(text: str) -> dict[str, tuple[str | int, ...]]:
    wanted = Invalid(
        "“columns” must be JSON from our field to a header, a column's number from 1, or a list of those, "
        'as in {"name": "Who", "stamina": 3}.',
        "columns",
    )
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        raise wanted from None
    if not isinstance(given, dict):
        raise wanted
    columns = {name: tuple(value) if isinstance(value, list) else (value,) for name, value in given.items()}
    named = [column for several in columns.values() for column in several]
    if len(named) > MOST_CHOSEN:
        raise Invalid(f"“columns” can name {MOST_CHOSEN} at most.", "columns")
    if not all(isinstance(column, str) or (type(column) is int and column >= 1) for column in named):
        raise wanted
    return columns


def parse_encoding(name: str) -> str:
    try:
        "".encode(name)
        if (known := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return known
    except (LookupError, ValueError):
        pass
    raise Invalid(f"There is no encoding {quoted(name)}. Use one such as utf-8, cp1252 or cp1250.", "encoding")

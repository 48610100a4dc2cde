"""From a file's bytes to its text."""

import codecs
import re

import chardet

from healthweb.engine.errors import Invalid
from healthweb.rosters.roster import Roster

UNICODE = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"

# From a few accents chardet often takes Western names for Polish ones (Peña as Peńa). So other encodings are only
# candidates when Windows-1252 would give nonsense: a sign such as ³ or £ inside a word, or three accents in a row.
OTHERS = {
    rb"(?i)[a-z][\x9f\xb3\xb9\xbf]|[\x8c\x8f\xa3\xaf][a-z\xf3]|\x9c(?![uib])": ("cp1250", WESTERN),
    rb"[^\x00-\x7f\x85\x92-\x97\xa0\xab\xbb]{3}": (
        "cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949",
    ),
}  # fmt: skip


def decode(data: bytes, roster: Roster) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = roster.choices.encoding or _guess(data, roster)
    if encoding != "ascii":
        roster.reading["encoding"] = encoding
    is_sure = roster.choices.encoding or encoding in UNICODE
    try:
        return data.decode(encoding, "strict" if is_sure else "replace").lstrip("\ufeff").rstrip("\x00\x1a")
    except UnicodeError:
        if roster.choices.encoding:
            raise Invalid(f"This file cannot be read as {encoding}. Choose another encoding.", "encoding") from None
        raise not_a_roster("This file is damaged, or is not text.") from None


def _guess(data: bytes, roster: Roster) -> str:
    others = [name for nonsense, names in OTHERS.items() if re.search(nonsense, data) for name in names]
    candidates = [*UNICODE, *(others or [WESTERN])]
    found = chardet.detect(data, include_encodings=candidates, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"]
    if encoding is None:
        raise not_a_roster()
    if encoding not in UNICODE:
        read_as = "Windows-1252" if encoding == WESTERN else f"{encoding}, which is a guess"
        roster.warn(
            f"This file is not UTF-8, and was read as {read_as}. "
            "Check the names; if they are wrong, choose another encoding."
        )
    return encoding


def not_a_roster(what: str = "This is not a roster.") -> Invalid:
    return Invalid(
        f"{what} Healthweb reads a spreadsheet with a “name” column (CSV, TSV, xlsx or ods), "
        "a Foundry VTT actor's JSON, Improved Initiative's export, or Grapevine's XML."
    )

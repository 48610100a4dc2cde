"""From a file's bytes to its text."""

import codecs
import re

import charset_normalizer

from healthweb.engine.errors import Invalid
from healthweb.rosters.roster import Roster

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LEGACY = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949", "koi8_r"]
SAMPLE = 64 * 1024
CHECK_THE_NAMES = "Check the names; if they are wrong, save the file as UTF-8."

_UNLIKE_WESTERN = re.compile(r"[^\x00-\x7f]{3}")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(data: bytes, roster: Roster) -> str:
    text = _decode(data, roster).lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_BINARY.findall(text[:2000])) > 2 + len(text[:2000]) // 50:
        raise not_a_roster()
    return text


def not_a_roster(what: str = "This is not a roster.") -> Invalid:
    return Invalid(
        f"{what} Healthweb reads a spreadsheet with a “name” column (CSV, TSV, xlsx or ods), "
        "a Foundry VTT actor's JSON, or Grapevine's XML."
    )


def _decode(data: bytes, roster: Roster) -> str:
    head = data[:2000]
    marked = next((encoding for mark, encoding in MARKS if data.startswith(mark)), None)
    if marked is None and head.count(0) > len(head) // 8:
        marked = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
        if len(data) % 2:
            marked = None
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError:
        if marked == "utf-8-sig":
            data = data.removeprefix(codecs.BOM_UTF8)
        elif marked:
            raise not_a_roster("This file is damaged, or is not text.") from None
    return _legacy(data, roster)


def _legacy(data: bytes, roster: Roster) -> str:
    """Windows-1252, unless that makes nonsense. A detector guesses badly from a few accents, so it is asked last."""
    western = data.decode("cp1252", errors="replace")
    if _UNLIKE_WESTERN.search(western.replace("•", "").replace("\xa0", "")):
        guess = charset_normalizer.from_bytes(data[:SAMPLE], cp_isolation=LEGACY).best()
        if guess:
            roster.warn(
                f"This file is not UTF-8, and was read as {guess.encoding}, which is a guess. {CHECK_THE_NAMES}"
            )
            return data.decode(guess.encoding, errors="replace")
    roster.warn(f"This file is not UTF-8, and was read as Windows-1252. {CHECK_THE_NAMES}")
    return western

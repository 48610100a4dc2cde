"""How a name or a line is found from what someone types."""

import re
import unicodedata

ACCENTS = r"[\u0300-\u036f]"
PLAIN_LETTERS = {
    "æ": "ae", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o", "œ": "oe", "ß": "ss", "þ": "th", "ς": "σ",
    "’": "'",
}  # fmt: skip
"""Those that Unicode does not take apart into a letter and an accent."""
_TO_PLAIN = str.maketrans(PLAIN_LETTERS)


def searchable(text: str) -> str:
    """Without case or accents, so that "jose" finds José. The lobby does the same in the browser."""
    if text.isascii():
        return text.lower().strip()
    return re.sub(ACCENTS, "", unicodedata.normalize("NFKD", text).lower()).translate(_TO_PLAIN).strip()

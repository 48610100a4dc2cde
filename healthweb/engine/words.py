"""Small helpers for writing sentences, and for keeping users' text harmless inside them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from healthweb.engine.direction import isolated

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(2, "box", "boxes")` is "2 boxes"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def dice(number: int) -> str:
    """A pool or a penalty: "3 dice", "−1 die"."""
    return f"{signed(number)} {'die' if abs(number) == 1 else 'dice'}"


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [isolated(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some(names: Sequence[str], most: int = 8) -> str:
    """For a sentence that may be about hundreds: "Ilse, Wren and 40 more"."""
    return listed([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)


def excerpt(text: object) -> str:
    """Something unchecked that a client sent, made short and printable."""
    shown = UNPRINTABLE.sub("?", str(text)[:61])
    return f"{shown[:60]}…" if len(shown) > 60 else shown


def quoted(text: object) -> str:
    """Something unchecked that a client sent, made safe to repeat in a refusal."""
    return f"“{isolated(excerpt(text))}”"


def folded(name: str) -> str:
    """What two names share when they differ only in letter case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def slug(heading: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", heading.lower()).strip("-")

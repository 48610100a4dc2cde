"""Fifth edition's numbers, as stat blocks write them."""

import re
import statistics
from collections.abc import Sequence

from healthweb.engine.typed import whole_number
from healthweb.engine.words import quoted
from healthweb.rosters.roster import Recruit, Roster
from healthweb.rules.fifth_edition.sheet import DAMAGE_TYPES, LARGEST_DIE, MOST_HIT_DICE

SYSTEM = "fifth-edition"
DEFENCES = ("resistances", "immunities", "vulnerabilities")
LEAST_USUAL_SCORE = 7
LARGEST_MODIFIER = 10
"""That of a score of 30."""

_TYPE = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)})\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:and|or|damage)\b|[\W_]", re.IGNORECASE)
_DICE = re.compile(r"\(?\s*([0-9]{1,3})\s*d\s*([0-9]{1,3})\s*(?:[-+−]\s*[0-9]+\s*)?\)?", re.IGNORECASE)


def modifier(score: int) -> int:
    return (score - 10) // 2


def are_scores(header: str, cells: Sequence[str]) -> bool:
    """Whether a column holds ability scores, and not their modifiers."""
    numbers = [number for cell in cells if (number := whole_number(cell.partition("(")[0])) is not None]
    is_signed = any(cell.startswith(("+", "−")) for cell in cells) or min(numbers, default=0) < 0
    if not numbers or is_signed or "mod" in header.lower():
        return False
    return (
        "score" in header.lower() or max(numbers) > LARGEST_MODIFIER or statistics.median(numbers) >= LEAST_USUAL_SCORE
    )


def hit_dice(text: str) -> dict[str, int]:
    """From "4d8+4". Empty if it is not dice that a sheet can hold."""
    found = _DICE.fullmatch(text[:100].strip())
    if not found or int(found[1]) > MOST_HIT_DICE or not 1 <= int(found[2]) <= LARGEST_DIE:
        return {}
    return {"hit_dice": int(found[1]), "hit_die": int(found[2])}


def is_qualified(text: str) -> bool:
    """Whether a list of damage types is prose: "piercing, and slashing from nonmagical weapons"."""
    return any(_TYPE.search(item) and not _TYPE.fullmatch(item.strip()) for item in re.split("[,;]", text))


def put_defence(recruit: Recruit, field: str, text: str, roster: Roster) -> None:
    """A sheet holds no qualifier, so the types are kept without it, and the whole text goes into the notes."""
    recruit.fields["sheet"][field] = list(dict.fromkeys(found.lower() for found in _TYPE.findall(text)))
    if rest := _FILLER.sub(" ", _TYPE.sub("", text)).split():
        note = f"{field.capitalize()}: {' '.join(text.split())[:1000]}"
        recruit.notes["gm_notes"] = "\n".join(filter(None, [recruit.notes.get("gm_notes"), note]))
        roster.warn(
            f"Of these {field}, the damage types always apply here, and the rest is only in your notes",
            f"{quoted(recruit.fields['name'] or recruit.where)} ({quoted(' '.join(rest))})",
        )

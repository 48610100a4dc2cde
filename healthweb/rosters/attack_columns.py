"""One attack in two columns, as a game master's own table has it: "Scimitar +4" beside "1d6+2 slashing"."""

import re
from collections.abc import Sequence

from healthweb.engine.typed_attacks import in_quotes
from healthweb.rosters.guessing import letters

UNNAMED = "Attack"
_NAME = re.compile("(main|primary|melee)?(attack|atk|weapon)(name)?")
_HARM = re.compile("(attack|weapon)?(damage|dmg)(dice|roll)?")
_HAS_A_WORD = re.compile(r"[^\W\d_]")


def guess_places(headers: Sequence[str]) -> list[int]:
    """Both or neither: alone, "Damage" may be what they have taken, and "Attack" a bonus."""
    texts = [letters(header) for header in headers]
    found = [[place for place, text in enumerate(texts) if pattern.fullmatch(text)] for pattern in (_NAME, _HARM)]
    return [places[0] for places in found] if all(found) else []


def as_one_cell(cells: Sequence[tuple[str, str]]) -> str:
    """From each column's header and text. The first names the attack, unless it is headed as its harm."""
    name, *details = (text for _, text in sorted(cells, key=lambda cell: bool(_HARM.fullmatch(letters(cell[0])))))
    name = name if _HAS_A_WORD.search(name) else f"{UNNAMED} {name}".strip()
    return f"{in_quotes(name)}: {', '.join(filter(None, details))}"

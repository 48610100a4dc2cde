"""Gear: which piece takes a blow, and which stay ruined when the list is rewritten."""

from healthweb.engine.errors import Invalid
from healthweb.engine.words import folded, quoted
from healthweb.rules.scale.sheet import Gear, Hero


def protection(sheet: Hero, attack_scale: int) -> Gear | None:
    """The weakest whole piece that can stand up to the attack."""
    able = [piece for piece in sheet.intact if piece.scale >= attack_scale - 1]
    return min(able, key=lambda piece: piece.scale, default=None)


def named(pieces: list[Gear] | tuple[Gear, ...], name: str) -> Gear | None:
    return next((piece for piece in pieces if folded(piece.name) == folded(name)), None)


def still_ruined(sheet: Hero, before: Hero | None) -> tuple[Gear, ...]:
    """A ruined piece stays so when its Scale is corrected, and is forgotten when it leaves the sheet."""
    left, ruined = list(sheet.gear), []
    for piece in sorted(sheet.ruined, key=lambda piece: piece not in sheet.gear):
        if match := (piece if piece in left else named(left, piece.name)):
            left.remove(match)
            ruined.append(match)
        elif before is None or piece not in before.ruined:
            raise Invalid(f"Ruined gear names {quoted(piece.name)} more often than the gear does.", "sheet.ruined")
    return tuple(ruined)

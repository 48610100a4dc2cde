"""What other people's headers probably mean."""

import re
from collections.abc import Sequence
from typing import Literal

from healthweb.engine.words import folded

HealthHeader = Literal["plain", "left", "maximum"]

_HEALTH = "(hp|health|hitpoints?|healthpoints)"
_LEFT = "(current|curr?|remaining|left|now)"
_MOST = "(max|maximum|total|full|base|average|avg)"
_HEALTH_HEADERS: dict[HealthHeader, str] = {
    "plain": f"{_HEALTH}({_LEFT}{_MOST})?|{_LEFT}{_MOST}{_HEALTH}",
    "left": f"{_LEFT}{_HEALTH}|{_HEALTH}{_LEFT}",
    "maximum": f"{_MOST}{_HEALTH}|{_HEALTH}{_MOST}",
}
MODIFIER_TO_INITIATIVE = "(init|initiative)(mod|modifier|bonus)"
_FIELDS = {
    "initiative": f"init|{MODIFIER_TO_INITIATIVE}",
    "gm_notes": "note|(dm|gm|st|storyteller)s?notes?",
    "npc": "isnpc",
    "armor_class": "ac",
    "temp_hp": f"thp|(temp|temporary){_HEALTH}",
    "constitution": "con|conmod|conscore|constitutionscore",
    "resistances": "(damage|dmg)?(resistances?|resists?|resistant(to)?)",
    "immunities": "(damage|dmg)?(immunities|immunity|immune(to)?)",
    "vulnerabilities": "(damage|dmg)?(vulnerabilities|vulnerability|vulnerable(to)?|vulns?)",
}
_NAME = {"name", "names", "charname", "fullname", "firstname", "nom", "nombre", "nome", "naam", "namn", "navn", "imię"}
_CHARACTER = {"character", "char", "personnage", "personaje", "personaggio", "personagem", "personage"}
_CAST = {*_CHARACTER, "pc", "npc", "monster", "creature", "combatant", "hero", "enemy", "foe", "member", "who"}
_FOES = re.compile("(monster|creature|foe|villain|npc)s?|enemy|enemies|adversary|adversaries|bestiary")
_PLAYER = {"player", "players", "joueur", "jugador", "giocatore", "jogador", "speler"}
_NOT_CAST = {*_PLAYER, "real", "user", "owner", "file", "image", "token", "campaign", "weapon", "last", "family"}


def letters(header: str) -> str:
    return re.sub(r"[\W_]", "", folded(header[:200]))


def _words(header: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]))))


def health_header(header: str) -> HealthHeader | None:
    text = letters(header)
    return next((kind for kind, pattern in _HEALTH_HEADERS.items() if re.fullmatch(pattern, text)), None)


def field_for(header: str) -> str | None:
    text = letters(header)
    return next((field for field, pattern in _FIELDS.items() if re.fullmatch(pattern, text)), None)


def name_likeness(header: str) -> int:
    """0 if it heads no names. "Monster" is likelier than "Player name", and less likely than "Monster name"."""
    words = _words(header)
    if words & _NAME:
        return 4 if words & _CAST else 1 if words & _NOT_CAST else 3
    return 2 if len(words) == 1 and {word.removesuffix("s") for word in words} & _CAST else 0


def name_places(headers: Sequence[str]) -> list[int]:
    """The likeliest column, with that of surnames if it holds first names."""
    likenesses, texts = [name_likeness(header) for header in headers], [letters(header) for header in headers]
    if not any(likenesses):
        return []
    best = likenesses.index(max(likenesses))
    surnames = [place for place, text in enumerate(texts) if text in ("lastname", "surname", "familyname")]
    return [best, *surnames[:1]] if texts[best] in ("firstname", "givenname") else [best]


def names_foes(title: str) -> bool:
    """Of a workbook's sheet, or of its column of names."""
    return any(map(_FOES.fullmatch, folded(re.sub(r"[\W\d_]", " ", title[:200])).split()))

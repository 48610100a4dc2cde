"""Which column of a table is which: as the person says, or else by its header, or else by a guess."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from healthweb.engine.errors import Invalid
from healthweb.engine.typed import Column
from healthweb.engine.words import quoted
from healthweb.rosters import attack_columns, guessing
from healthweb.rosters.choices import SKIP
from healthweb.rosters.headers import CAST, OWN, STATE, Headers, key, written_headers
from healthweb.rosters.pools import pools

LABELS = {
    "name": "Name",
    "tags": "Tags",
    "gm_notes": "Your own notes",
    "notes": "Player’s notes",
    "initiative": "Initiative",
    "npc": "Non-player character",
    "visibility": "Visibility",
    "side": "Side",
    "alias": "Alias",
    "off_stage": "Off stage",
    "attacks": "Attacks",
    "system": "Game",
    "state": "Care, timers and scars",
}
"""The fields that are on no sheet."""
GATHERED = ("name", "tags", "notes", "gm_notes", "attacks", "state", SKIP)
"""Several columns can give one of these together."""


@dataclass(frozen=True)
class Meaning:
    field: str
    """As `?columns=` names it."""
    label: str
    column: Column | None = None
    """For a field of the sheet."""
    entry: str = ""
    """For one entry of a list of pairs in a column of its own, such as "weaknesses fire"."""
    guessed: bool = False
    chosen: bool = False


def _own(field: str) -> Meaning:
    return Meaning(field, LABELS[field])


class Fields:
    """All that a column can be, for characters of one game."""

    def __init__(self, headers: Headers, system: str) -> None:
        self.headers, self.system, rules = headers, system, headers.games[system]
        self.pools = pools(rules)
        named = {
            header if column.name in LABELS and key(header) != key(column.name) else column.name: column
            for header, column in written_headers(rules).items()
        }
        named |= {pool.left.name: pool.left for pool in self.pools}
        self._of_sheet = {column.name: Meaning(name, column.label, column) for name, column in named.items()}
        self.all = {meaning.field: meaning for meaning in (*map(_own, LABELS), *self._of_sheet.values())}

    def of(self, column: Column) -> Meaning:
        return self._of_sheet[column.name]

    def exact(self, header: str) -> Meaning | None:
        """But for the fields in `OWN`, of which a table has one column each."""
        if column := self.headers.sheet_columns[self.system].get(key(header)):
            return self.of(column)
        if keyed := self.headers.keyed_column(self.system, header):
            return replace(self.of(keyed[0]), entry=keyed[1])
        if key(header).rstrip("0123456789") == key(STATE):
            return _own("state")
        return next((_own(field) for field in CAST if key(field) == key(header)), None)

    def named(self, field: str) -> Meaning | None:
        """By its name in the API, or by any header that would mean it."""
        own = next((name for name, spellings in OWN.items() if key(field) in map(key, spellings)), None)
        found = (
            self.all.get(field)
            or (own and _own(own))
            or self.exact(field)
            or self.all.get(guessing.field_for(field) or "")
        )
        if not found and self.pools and (kind := guessing.health_header(field)):
            return self.of(self.pools[0].maximum if kind == "maximum" else self.pools[0].left)
        return found or None


def chosen_places(
    columns: Mapping[str, Sequence[str | int]], header: Sequence[str], headers: Headers
) -> dict[str, list[int]]:
    """What the person chose, with each column as its place from 0."""
    keys, places = [key(cell) for cell in header], {}
    games = [Fields(headers, system) for system in headers.games] if columns else []
    for field, several in columns.items():
        meaning = next(filter(None, (fields.named(field) for fields in games)), None)
        if meaning is None and field != SKIP:
            raise Invalid(f"No game here has a field {quoted(field)}.", "columns")
        if len(several) > 1 and meaning and meaning.field not in GATHERED:
            raise Invalid(f"Only one column can give {meaning.label}.", "columns")
        places[field] = [_place(column, keys) for column in several]
    return places


def _place(column: str | int, keys: Sequence[str]) -> int:
    if isinstance(column, str) and key(column) and key(column) in keys:
        if keys.count(key(column)) > 1:
            raise Invalid(f"Two columns are headed {quoted(column)}. Give the number of the one.", "columns")
        return keys.index(key(column))
    if isinstance(column, str) and not re.fullmatch("[1-9][0-9]{0,5}", column):
        raise Invalid(f"No column is headed {quoted(column)}.", "columns")
    if int(column) > len(keys):
        raise Invalid(f"There is no column {quoted(column)}: the last is {len(keys)}.", "columns")
    return int(column) - 1


class Layout:
    """What each column is, for characters of one game."""

    def __init__(self, fields: Fields, header: Sequence[str], chosen: Mapping[str, Sequence[int]]) -> None:
        self.fields, self.header = fields, header
        self.meanings: list[tuple[int, Meaning]] = []
        self.skipped = set(chosen.get(SKIP, ()))
        self._free = sorted(set(range(len(header))).difference(*chosen.values()))
        for field, places in chosen.items():
            if field != SKIP and (meaning := fields.named(field)):
                self.meanings += [(place, replace(meaning, chosen=True)) for place in places]
        self._chosen = {meaning.field for _, meaning in self.meanings} - {"tags", "notes", "gm_notes"}
        self._by_own_headers()
        self._guess_names()
        self._by_other_headers()
        self._guess_health()
        self._guess_the_rest()
        self._guess_attack()

    def places(self, field: str) -> list[int]:
        return [place for place, meaning in self.meanings if meaning.field == field]

    def attack_in_parts(self) -> list[int]:
        """The columns that together give one attack. Two of the same heading are a mistake, and not parts."""
        parts = [
            place
            for place, meaning in self.meanings
            if meaning.field == "attacks" and (meaning.guessed or meaning.chosen)
        ]
        return sorted(parts) if len(parts) > 1 else []

    def take(self, place: int, meaning: Meaning, *, guessed: bool = False) -> None:
        if meaning.field not in self._chosen and place in self._free:
            self._free.remove(place)
            self.meanings.append((place, replace(meaning, guessed=guessed)))

    def _free_headers(self) -> list[str]:
        return [header if place in self._free else "" for place, header in enumerate(self.header)]

    def _by_own_headers(self) -> None:
        for field, spellings in OWN.items():
            for spelling in map(key, spellings):
                if places := [place for place in self._free if key(self.header[place]) == spelling]:
                    for place in places:
                        self.take(place, _own(field))
                    break

    def _guess_names(self) -> None:
        if self.places("name"):
            return
        free = self._free_headers()
        places = guessing.name_places(free)
        npc = [] if "npc" in self._chosen else self.places("npc")[:1]
        if npc and (not places or guessing.name_likeness(free[places[0]]) < 2):  # it lists them, and is no yes or no
            self.meanings = [(place, meaning) for place, meaning in self.meanings if place != npc[0]]
            self._free, places = sorted([*self._free, *npc]), npc
        for place in places:
            self.take(place, _own("name"), guessed=True)

    def _by_other_headers(self) -> None:
        has_modifier = any(
            re.fullmatch(guessing.MODIFIER_TO_INITIATIVE, guessing.letters(self.header[place])) for place in self._free
        )
        for place in list(self._free):
            meaning = self.fields.exact(self.header[place])
            is_a_roll = has_modifier and meaning == _own("initiative")
            if meaning and not is_a_roll and not self._is_plain_health(place):
                self.take(place, meaning)

    def _is_plain_health(self, place: int) -> bool:
        """Whether it is headed "HP" or the like, which can be either what is left or the maximum."""
        header, pool = self.header[place], next(iter(self.fields.pools), None)
        exact = self.fields.exact(header)
        is_the_pools = pool and (exact is None or exact.column in (pool.left, pool.maximum))
        return bool(is_the_pools) and guessing.health_header(header) == "plain"

    def _guess_health(self) -> None:
        if not self.fields.pools:
            return
        left, maximum = (self.fields.of(column) for column in (self.fields.pools[0].left, self.fields.pools[0].maximum))
        for place in list(self._free):
            meaning = {"left": left, "maximum": maximum}.get(guessing.health_header(self.header[place]) or "")
            if meaning and not self.places(meaning.field):
                self.take(place, meaning, guessed=True)
        plain = [place for place in self._free if self._is_plain_health(place)]
        if plain and (meaning := next((part for part in (left, maximum) if not self.places(part.field)), None)):
            place = min(plain, key=lambda place: self.fields.exact(self.header[place]) is None)
            self.take(place, meaning, guessed=self.fields.exact(self.header[place]) != meaning)

    def _guess_the_rest(self) -> None:
        for place in sorted(self._free, key=lambda place: guessing.letters(self.header[place]) == "init"):
            meaning = self.fields.all.get(guessing.field_for(self.header[place]) or "")
            if meaning and not self.places(meaning.field):
                self.take(place, meaning, guessed=True)

    def _guess_attack(self) -> None:
        if not self.places("attacks"):
            for place in attack_columns.guess_places(self._free_headers()):
                self.take(place, _own("attacks"), guessed=True)

"""From a definition, or its file, to the builder's answers; and the names that are made for people."""

import hashlib
import itertools
import json
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from typing import Any

from healthweb.data_games.checking import OTHER_FACTS, WrongDefinition, read_definition
from healthweb.data_games.definition import ENDS, Definition, Track
from healthweb.engine.errors import Invalid
from healthweb.engine.time import Span

YES, NO = "yes", "no"
UNITS: tuple[str, ...] = ("turns", "minutes", "hours", "days", "years")
IMPLIED_TITLE = "implied_title"
LONGEST_NAME = 30
MOST_FILE_BYTES = 600_000
"""Also in `builder.js`. In base 64 it must fit one message of the socket."""
NOT_A_GAME = "That is not a game's file. Choose one that the builder's Download made."


def answers_for(game: Definition) -> dict[str, str]:
    """An item's key is its place in its list, from 1, and whatever refers to it holds that key."""
    written: dict[str, Any] = game.written() | _titles(game) | {"first_title": game.label}
    tracks = zip(game.tracks, written["tracks"], strict=True)
    written["tracks"] = [_keyed(game, track, fields) for track, fields in tracks]
    return dict(_flat("", written))


def _keyed(game: Definition, track: Track, fields: dict[str, Any]) -> dict[str, Any]:
    def refer(holder: dict[str, Any], field: str, named: Sequence[Any]) -> None:
        keys = (str(key) for key, part in enumerate(named, 1) if part.name == holder.get(field))
        holder[field] = next(keys, holder.get(field, ""))

    for field in ("overflow", "cleared_by"):
        refer(fields, field, game.tracks)
    for field in ("harms", "heals"):
        refer(fields.get("when_full", {}), field, game.tracks)
    for level in fields.get("levels", ()):
        refer(level, "of", track.marks)
    for line in fields.get("recovery", ()):
        refer(line, "mark", track.marks)
    for mark, written in zip(track.marks, fields.get("marks", ()), strict=True):
        written["symbol"] = mark.symbol
    refer(fields.get("worsening", {}), "from", track.rows or track.levels)
    return fields | _titles(track)


def _titles(named: Definition | Track) -> dict[str, str]:
    """One with no title is shown the one that its name gives it, and gains none unless that is changed."""
    return {"title": named.label, IMPLIED_TITLE: "" if named.title else named.label}


def _flat(under: str, fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for field, value in fields.items():
        place = under + field
        if field in ("every", "dies_in"):
            number, unit = _in_one_unit(value)
            yield from {place: str(number), f"{place}.unit": unit, f"{place}.wanted": YES}.items()
        elif isinstance(value, dict):
            yield place, YES
            yield from _flat(f"{place}.", value)
        elif isinstance(value, list):
            yield place, " ".join(str(key) for key in range(1, len(value) + 1))
            for key, item in enumerate(value, 1):
                yield from _flat(f"{place}.{key}.", item)
        elif isinstance(value, bool):
            yield place, YES if value else NO
        elif field in ("at", "amount") and isinstance(value, str):
            yield f"{place}.word", value
        else:
            yield place, str(value)


def _in_one_unit(span: dict[str, int]) -> tuple[int, str]:
    """A day and twelve hours is 36 hours."""
    unit = next(unit for unit in UNITS if span.get(unit))
    return Span(**span).seconds // Span(**{unit: 1}).seconds, unit


def game_name(title: str, taken: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return _free("-".join(re.findall("[a-z0-9]+", plain.lower())) or "game", "-", taken)


def track_name(title: str, taken: Sequence[str]) -> str:
    words = re.findall(r"[^\W_]+", title.casefold())
    return _free("_".join(words) or "track", "_", {*(name.casefold() for name in taken), *OTHER_FACTS, *ENDS})


def _free(wanted: str, joint: str, taken: Container[str]) -> str:
    wanted = wanted[:LONGEST_NAME].rstrip(joint)
    names = itertools.chain([wanted], (f"{wanted}{joint}{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def fingerprint(game: Definition | None) -> str:
    """By which a sketch notices that its game has been changed, or removed, by someone else."""
    return hashlib.sha256(game.model_dump_json().encode()).hexdigest() if game else ""


def as_file(game: Definition) -> str:
    return json.dumps(game.written(), ensure_ascii=False, indent=2) + "\n"


def from_file(content: bytes) -> Definition:
    if len(content) > MOST_FILE_BYTES:
        raise Invalid(f"That file is too large to be a game's. The most is {MOST_FILE_BYTES // 1000} KB.")
    try:
        given = json.loads(content)  # given bytes, it reads UTF-8, UTF-16 and UTF-32, with or without a BOM
    except (ValueError, RecursionError):
        raise Invalid(NOT_A_GAME) from None
    if not isinstance(given, dict) or "tracks" not in given:
        raise Invalid(NOT_A_GAME)
    try:
        return read_definition(given)
    except WrongDefinition as wrong:
        raise Invalid(f"The game in that file has a mistake. {wrong.message}") from None

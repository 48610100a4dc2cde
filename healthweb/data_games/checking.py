"""From what a person sent to a sound definition, or to a refusal that names the place."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from pydantic import ValidationError

from healthweb.data_games.definition import ENDS, MOST_BOXES, Definition, Track
from healthweb.data_games.sheet import DataSheet, field_names
from healthweb.engine.errors import Invalid
from healthweb.engine.parsing import COMPLAINTS, DEEPEST, as_tuples
from healthweb.engine.time import LONGEST, Span
from healthweb.engine.words import UNPRINTABLE, excerpt, folded, listed, quoted
from healthweb.rules import rule_sets

OTHER_FACTS = (
    *("status", "level", "penalty", "worsening", "conditions"),
    *("sizes", "effects", "worsens_at", "dies_at", "question", "treated"),
)
GAME_NAME = re.compile("[a-z0-9][a-z0-9_-]*")
TRACK_NAME = re.compile(r"[^\W_][\w -]*")
FOR_TYPES = {
    "size": ("pool", "boxes"),
    "start": ("pool",),
    "marks": ("boxes",),
    "upgrades": ("boxes",),
    "rows": ("slots",),
    "levels": ("pool", "boxes"),
    "when_full": ("pool", "boxes"),
}
EITHER = {"at": "must be a number from 1 to 1,000, “half” or “full”", "amount": "must be from 1 to 1,000, or “all”"}
ITEMS = {
    "tracks": "track",
    "marks": "mark",
    "rows": "row",
    "levels": "level",
    "recovery": "recovery",
    "answers": "answer",
}

Path = Sequence[str | int]


class WrongDefinition(Invalid):
    """`field` is the place, as in "game.tracks.1.levels.0.at"."""

    def __init__(self, given: Any, path: Path, complaint: str, under: str) -> None:
        super().__init__(f"{_place(given, path)} {complaint}.", ".".join(map(excerpt, [under, *path])))
        self.path = tuple(path)


def _place(given: Any, path: Path) -> str:
    """As in "Track “body”, level 2: “at”"."""
    places, name = [], ""
    for before, step in zip(["", *path], path, strict=False):
        try:
            given = given[step]
        except (LookupError, TypeError):
            given = None
        if isinstance(step, int):
            called = given.get("name") if isinstance(given, dict) else None
            places.append(f"{ITEMS.get(str(before), before)} {quoted(called) if called else step + 1}")
            name = ""
        else:
            name = f"{name}: {quoted(step)}" if name else quoted(step)
    where = ", ".join(places) or "the game"
    return where[0].upper() + where[1:] + (f": {name}" if name else "")


def read_definition(given: Any, under: str = "game") -> Definition:
    try:
        game = Definition.model_validate(as_tuples(given, DEEPEST))
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
        error = next((found for found in errors if found["type"] == "extra_forbidden"), errors[0])
        path = list(error["loc"])
        complaint = COMPLAINTS.get(error["type"], "is not valid").format(**error.get("ctx", {}))
        if error["type"] == "extra_forbidden":
            complaint = "is not something that a definition has here"
        elif len(path) > 1 and isinstance(field := path[-2], str) and field in EITHER:
            path, complaint = path[:-1], EITHER[field]
        raise WrongDefinition(given, path, complaint, under) from None
    if game.name in rule_sets():
        raise WrongDefinition(given, ["name"], "is that of a built-in game", under)
    _Check(game, given, under).run()
    return game


def check_stored(game: Definition) -> None:
    """For one from an export. A later version may have built in a game of its name, which is no fault of its own."""
    _Check(game, game.written(), "games").run()


class _Check:
    def __init__(self, game: Definition, given: Any, under: str) -> None:
        self._game, self._given, self._under = game, given, under

    def _fail(self, path: Path, complaint: str) -> NoReturn:
        raise WrongDefinition(self._given, path, complaint, self._under)

    def run(self) -> None:
        game = self._game
        if not GAME_NAME.fullmatch(game.name):
            self._fail(["name"], "takes only small letters, digits, hyphens and underscores")
        self._distinct(["tracks"], "name", [track.name for track in game.tracks])
        fields = set(dir(DataSheet)) | set(DataSheet.model_fields)
        for place, track in enumerate(game.tracks):
            path = ("tracks", place)
            self._shape(path, track)
            self._marks_and_levels(path, track)
            self._time(path, track)
            self._links(path, track)
            for name in field_names(track):
                if name in fields:
                    self._fail([*path, "name"], f"would give the sheet a second field {quoted(name)}")
                fields.add(name)
        for place, track in enumerate(game.tracks):
            self._no_loop(("tracks", place), track)

    def _distinct(self, path: Path, field: str, values: Iterable[str]) -> None:
        seen = set()
        for place, value in enumerate(values):
            key = value if field == "symbol" else folded(value)
            if key in seen:
                self._fail([*path, place, field], "is the same as an earlier one")
            seen.add(key)

    def _one_of(self, path: Path, value: str | None, names: Sequence[str]) -> None:
        if value is not None and value not in names:
            choices = listed(map(quoted, names), "or")
            self._fail(path, f"must be {choices}, not {quoted(value)}" if names else "has nothing here to refer to")

    def _span(self, path: Path, span: Span | None) -> None:
        if span is not None and not 0 < span.seconds <= LONGEST:
            self._fail(path, "must be from 1 turn to 10,000 years")

    def _shape(self, path: Path, track: Track) -> None:
        if not TRACK_NAME.fullmatch(track.name):
            self._fail([*path, "name"], "takes only letters, digits, spaces, hyphens and underscores")
        if folded(track.name) in (*OTHER_FACTS, *ENDS):
            self._fail([*path, "name"], "already means something else")
        for field, types in FOR_TYPES.items():
            if track.type not in types and getattr(track, field) != Track.model_fields[field].default:
                self._fail([*path, field], f"is only for a track of {listed(types, 'or')}")
        if track.type == "slots" and not track.rows:
            self._fail([*path, "rows"], "needs at least 1")
        if track.type != "slots" and track.size is None:
            self._fail([*path, "size"], "is needed")
        if track.type == "boxes" and (track.size or 0) > MOST_BOXES:
            self._fail([*path, "size"], f"can be {MOST_BOXES} boxes at most")

    def _marks_and_levels(self, path: Path, track: Track) -> None:
        self._distinct([*path, "marks"], "name", [mark.name for mark in track.marks])
        for place, mark in enumerate(track.marks):
            if mark.symbol.strip() in ("", ".") or UNPRINTABLE.search(mark.symbol):
                self._fail([*path, "marks", place, "symbol"], "must be one character that shows, and not a full stop")
        self._distinct([*path, "marks"], "symbol", [mark.symbol for mark in track.marks])
        self._distinct([*path, "rows"], "name", [row.name for row in track.rows])
        for place, level in enumerate(track.levels):
            self._one_of([*path, "levels", place, "of"], level.of, [mark.name for mark in track.kinds])
            if level.exactly and (not level.ask or level.status or level.penalty or level.effect):
                self._fail([*path, "levels", place], "is reached exactly, so it has a question and nothing else")

    def _time(self, path: Path, track: Track) -> None:
        for place, line in enumerate(track.recovery):
            if (line.on is None) == (line.every is None):
                self._fail([*path, "recovery", place], "takes just one of “on” and “every”")
            self._span([*path, "recovery", place, "every"], line.every)
            self._one_of([*path, "recovery", place, "mark"], line.mark, [mark.name for mark in track.kinds])
        if track.worsening:
            self._one_of([*path, "worsening", "from"], track.worsening.start, [stage.name for stage in track.stages])
            self._span([*path, "worsening", "every"], track.worsening.every)
        answers = track.on_overflow.answers if track.on_overflow else ()
        self._distinct([*path, "on_overflow", "answers"], "name", [answer.name for answer in answers])
        for place, answer in enumerate(answers):
            self._span([*path, "on_overflow", "answers", place, "dies_in"], answer.dies_in)

    def _links(self, path: Path, track: Track) -> None:
        names = [other.name for other in self._game.tracks]
        self._one_of([*path, "overflow"], track.overflow, [*names, *ENDS])
        self._one_of([*path, "cleared_by"], track.cleared_by, [name for name in names if name != track.name])
        if full := track.when_full:
            if track.overflow or track.on_overflow or track.upgrades:
                self._fail([*path, "when_full"], "empties the track, so it cannot also overflow or upgrade")
            self._one_of([*path, "when_full", "harms"], full.harms, names)
            self._one_of([*path, "when_full", "heals"], full.heals, names)

    def _no_loop(self, path: Path, first: Track) -> None:
        way, track = [first.name], first
        while track := self._game.track(track.when_full.harms if track.when_full else track.overflow):
            way.append(track.name)
            if track is first:
                field = "when_full" if first.when_full else "overflow"
                self._fail([*path, field], f"makes a loop: {' to '.join(map(quoted, way))}")
            if len(way) > len(self._game.tracks):
                return  # it leads into a loop of other tracks, one of which is named in its turn

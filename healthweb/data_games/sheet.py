"""The sheet that a definition gives its characters: a size and its wounds for each track, and the rules' own timers."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field, create_model

from healthweb.data_games.definition import MOST_BOXES, MOST_POINTS, Definition, Track, as_label
from healthweb.engine.fields import WOUNDS, ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.values import Frozen, Name

MOST_INJURIES = 100
"""In one row, which healing can fill beyond its slots."""
MOST_QUESTIONS = 20


class Treated(Frozen):
    track: str
    row: str
    name: str
    left: int = Field(ge=1, le=100)
    """How many more of its row's occasions must end."""


class DataSheet(Sheet):
    model_config = ConfigDict(protected_namespaces=())

    game: ClassVar[Definition]

    armor: int = ask("Armour", 0, ge=0, le=MOST_POINTS)
    dead: bool = ask("Dead", False, section=WOUNDS)
    down: bool = False
    """By an overflow, until the scene ends."""
    stricken: bool = False
    """Down by an answer, until they are stabilised."""
    dies_in: int | None = Field(default=None, ge=1)
    timers: dict[str, int] = Field(default_factory=dict)
    """When each running span ends."""
    stable: tuple[str, ...] = ()
    treated: tuple[Treated, ...] = ()
    questions: tuple[str, ...] = ()
    """The tracks whose overflow waits for an answer, oldest first."""

    @property
    def has_every_track(self) -> bool:
        """Whether it was read with all its tracks' fields, and none took a default."""
        return all(name in self.model_fields_set for track in self.game.tracks for name in field_names(track))


class NoHouse(Frozen):
    """A table changes the definition itself."""


DataLook = Look[DataSheet, NoHouse]
DataPlay = Play[DataSheet, NoHouse]


def size_field(track: Track) -> str:
    return f"{track.name}_size"


def wound_fields(track: Track) -> list[str]:
    """One for a pool, and one for each mark or row."""
    if track.type == "pool":
        return [f"{track.name}_{'held' if track.start == 'empty' else 'lost'}"]
    if track.type == "boxes" and not track.marks:
        return [f"{track.name}_marked"]
    words = [re.sub(r"\W+", "_", part.name.lower()).strip("_") for part in track.marks or track.rows]
    if len({*words} - {"", "size"}) < len(words):
        words = [str(number) for number in range(1, len(words) + 1)]
    return [f"{track.name}_{word}" for word in words]


def field_names(track: Track) -> list[str]:
    return wound_fields(track) if track.type == "slots" else [size_field(track), *wound_fields(track)]


def sheet_class(game: Definition) -> type[DataSheet]:
    fields: dict[str, Any] = {}
    for track in game.tracks:
        if track.start == "empty":
            most = ask(f"{track.label}, at most", track.size, ge=0, le=MOST_POINTS, section=WOUNDS)
            fields[size_field(track)] = int, most
        elif track.type == "pool":
            fields[size_field(track)] = int, ask(track.label, track.size, ge=0, le=MOST_POINTS)
        elif track.type == "boxes":
            fields[size_field(track)] = int, ask(f"{track.label} boxes", track.size, ge=1, le=MOST_BOXES)
    for track in game.tracks:
        fields |= zip(wound_fields(track), _wounds(track), strict=True)
    if not any(track.armored for track in game.tracks):
        fields["armor"] = int, ask("Armour", 0, ge=0, le=MOST_POINTS, section="Not used in this game")
    if any(track.overflow == "down" for track in game.tracks):
        fields["down"] = bool, ask(game.down, False, section=WOUNDS)
    sheet = create_model("Sheet", __base__=DataSheet, **fields)
    sheet.game = game
    return sheet


def _wounds(track: Track) -> list[tuple[Any, Any]]:
    if track.type == "slots":
        names = Annotated[tuple[Name, ...], Field(max_length=MOST_INJURIES)]
        return [(names, ask(f"{track.label}: {as_label(row.name)}", (), section=WOUNDS)) for row in track.rows]
    if track.type == "pool":
        labels, most = [f"{track.label} {'held' if track.start == 'empty' else 'lost'}"], MOST_POINTS
    else:
        labels = [f"{track.label}: {as_label(mark.name)}" for mark in track.marks] or [f"{track.label} marked"]
        most = MOST_BOXES
    return [(int, ask(label, 0, ge=0, le=most, section=WOUNDS)) for label in labels]

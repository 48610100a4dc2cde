"""The API's response models. A class's name is its schema's name, which is public, and later versions may add fields.

They are TypedDicts, so that what a viewer may not see stays absent. A field that is not declared here is not sent.
"""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from healthweb.campaign.cast import Side, Visibility
from healthweb.campaign.state import Joining, OwnHealing, Privacy
from healthweb.engine.ruleset import Word


class Health(TypedDict):
    status: Literal["ok"]


class ReadColumn(TypedDict):
    """`field` is `skip` for one that is left out."""

    number: int
    header: str
    samples: list[str]
    field: str
    guessed: bool


class ColumnField(TypedDict):
    field: str
    label: str


class Reading(TypedDict, total=False):
    """How a roster file was taken. `fields` are all that its columns could be."""

    encoding: str
    sheet: str
    sheets: list[str]
    columns: list[ReadColumn]
    fields: list[ColumnField]


class Refusal(TypedDict):
    """Nothing was changed. `error` is a stable word; `message` is for people, and may change."""

    error: str
    message: str
    field: NotRequired[str]
    reading: NotRequired[Reading]


class ShippedGame(TypedDict):
    """A game that is data has its `definition`."""

    name: str
    title: str
    definition: NotRequired[dict[str, Any]]


class Keys(TypedDict):
    code: str
    gm_key: str


class Seat(TypedDict):
    seat_key: str
    character: str


class CarriedCondition(TypedDict):
    """`until` is a time on the clock, "scene", one of `add_condition`'s forms for turns, or null."""

    name: str
    until: int | Literal["scene"] | dict[str, int | str] | None
    value: NotRequired[int]
    note: NotRequired[str]


class _Credited(TypedDict):
    by: NotRequired[str]
    by_name: NotRequired[str]
    cause: NotRequired[str]


class LastingMark(_Credited):
    text: str
    clock: int


class HarmPoint(_Credited):
    """`harm` is from 0, unhurt, to 1, the end of the track. A forecast's points have no `entry`."""

    clock: int
    harm: float
    level: str
    entry: NotRequired[int]


class History(TypedDict):
    """With `earlier`, ask again with `before` set to the first point's `entry`."""

    points: list[HarmPoint]
    forecast: list[HarmPoint]
    earlier: NotRequired[bool]


class ChapterStart(TypedDict):
    title: str | None
    clock: int


class Character(TypedDict):
    """A vague character has a `word` in place of `system`, `npc` and `facts`. The rest is for those who may see it.

    In a private game, a player gets of anyone else only `id`, `name`, `system`, `npc` and `portrait`.
    """

    id: str
    name: str
    side: NotRequired[Side]
    portrait: NotRequired[str]
    word: NotRequired[Word]
    system: NotRequired[str]
    npc: NotRequired[bool]
    facts: NotRequired[dict[str, Any]]
    sheet: NotRequired[dict[str, Any]]
    scars: NotRequired[list[LastingMark]]
    notes: NotRequired[str]
    visibility: NotRequired[Visibility]
    gm_notes: NotRequired[str]
    conditions: NotRequired[list[CarriedCondition]]
    off_stage: NotRequired[bool]
    initiative: NotRequired[str]
    attacks: NotRequired[list[dict[str, Any]]]
    alias: NotRequired[str]
    tags: NotRequired[list[str]]


class Foe(TypedDict):
    name: str
    system: str
    sheet: dict[str, Any]
    side: Side
    visibility: Visibility
    alias: NotRequired[str]
    tags: list[str]
    initiative: NotRequired[str]
    attacks: list[dict[str, Any]]
    notes: str
    gm_notes: str
    portrait: NotRequired[str]


class PreparedEncounter(TypedDict):
    name: str
    foes: list[dict[str, Any]]
    characters: list[str]


class Encounter(TypedDict):
    round: int
    order: list[str]
    turn: str | None
    initiative: dict[str, int]
    name: NotRequired[str]


class Entry(TypedDict):
    id: int
    action: str
    lines: list[str]
    undone: bool
    author: NotRequired[str]


class StaffMember(TypedDict):
    id: str
    name: str


class StaffKey(TypedDict):
    id: str
    staff_key: str


OpenRequest = TypedDict("OpenRequest", {"id": str, "from": str, "character": str | None, "summary": str})


class OpenChallenge(TypedDict):
    id: str
    challenger: str
    opponent: str
    category: str
    stakes: dict[str, Any] | None
    state: Literal["open", "decided"]
    winner: str | None


class Prompt(TypedDict):
    id: str
    character: str
    question: str


class Log(TypedDict):
    log: list[Entry]


class View(TypedDict):
    """`clock` is game seconds since midnight of the first day. The optional fields are the game master's."""

    name: str
    system: str
    house_rules: dict[str, bool | int]
    joining: Joining
    clock: int
    clock_text: str
    date: str | None
    chapters: list[ChapterStart]
    clock_running: bool
    encounter: Encounter | None
    characters: list[Character]
    games: list[dict[str, Any]]
    privacy: Privacy
    own_healing: OwnHealing
    announcement: str | None
    requests: list[OpenRequest]
    challenges: list[OpenChallenge]
    staff: NotRequired[list[StaffMember]]
    prompts: NotRequired[list[Prompt]]
    clock_gap: NotRequired[int]
    foes: NotRequired[list[Foe]]
    prepared: NotRequired[list[PreparedEncounter]]
    revision: int
    free_seats: list[str]
    log: list[Entry]


class Answer(TypedDict):
    revision: int
    entry: int
    explanation: list[str]
    result: dict[str, Any]


class Preview(TypedDict):
    revision: int
    explanation: list[str]
    result: dict[str, Any]
    characters: list[Character]


class Understood(TypedDict):
    name: str
    understood: str


class Imported(TypedDict):
    """`understood` describes each of `added`, for people. There is no `entry` in a preview, or if nobody was added."""

    added: list[str]
    warnings: list[str]
    understood: list[str]
    foes: list[Understood]
    prepared: list[Understood]
    reading: Reading
    entry: NotRequired[int]
    revision: NotRequired[int]


class Export(TypedDict):
    """Keep it as it is: the other parts are private, and `checksum` covers them."""

    format_version: int
    name: str
    checksum: str

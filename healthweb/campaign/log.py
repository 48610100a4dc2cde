"""The log. Each entry keeps the edits that it made, so undo never replays a rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import not_
from typing import Any, Protocol

from pydantic import Field

from healthweb.campaign.edits import Edit
from healthweb.campaign.pending import CHALLENGE, REQUEST, Pending
from healthweb.campaign.state import Campaign, CatchUp, HarmPoint, Prompt
from healthweb.engine.lines import Line
from healthweb.engine.values import Frozen, Name

CLOCK = "clock"
"""The author of what the running clock did, and the action of those entries."""
CATCH_UP = "catch_up"
"""The action of an entry that applies deadlines which an undo or a redo brought back."""
TAKE_BACK = "take_back"
"""The action of an entry that records which others went along with an undo or a redo."""


class Entry(Frozen):
    id: int = Field(ge=1, lt=2**31)
    action: str = Field(pattern=r"^[a-z_]{1,60}$")
    by: str = Field(pattern=r"^[0-9a-z]{1,32}$")
    """Its author: "gm", "clock", "table", or the id of a member of staff or of a player's character."""
    staff_name: Name | None = Field(default=None, exclude_if=not_)
    at: int
    lines: tuple[Line, ...]
    changed: tuple[str, ...] = ()
    """What it changed: character ids, names of settings, keys of what is pending, "name:…" and "present:…"."""
    used: tuple[str, ...] = ()
    """What else it depended on, in the same terms."""
    timed: bool = False
    """It passed time or a turn, so it can be undone only while it is the latest."""
    undone: bool = False
    in_private: bool = Field(default=False, exclude_if=not_)
    """The game was private then, and still was afterwards."""
    took_back: dict[int, tuple[str, ...]] = Field(default_factory=dict, exclude_if=not_)
    """For a `take_back`: by entry, the parts of its `changed` that are undone for as long as this one stands."""

    @property
    def idle(self) -> bool:
        return not self.changed and not self.timed

    @property
    def is_challenge_move(self) -> bool:
        return any(part.startswith(CHALLENGE) for part in self.changed + self.used)

    @property
    def only_asks(self) -> bool:
        """Whether it did no more than open or close a request."""
        return bool(self.changed) and all(part.startswith(REQUEST) for part in self.changed) and not self.used

    @property
    def subjects(self) -> set[str]:
        """The characters whose own stories it belongs to. A turn beginning is not part of one."""
        return {line.subject for line in self.lines if line.subject and line.audience in ("table", "owner")}


class Change(Frozen):
    """What an entry did. The first three are by character; a catch-up's are in `Campaign.caught_up` instead."""

    characters: dict[str, tuple[Edit, ...]] = Field(default_factory=dict)
    harm: dict[str, tuple[HarmPoint, ...]] = Field(default_factory=dict)
    """Each change of harm, at its own time."""
    caught_up: dict[str, tuple[CatchUp, ...]] = Field(default_factory=dict)
    """The catch-ups that its edits were made on top of."""
    settings: tuple[Edit, ...] = ()
    prompts: dict[str, tuple[Prompt | None, Prompt | None]] = Field(default_factory=dict)
    """Each as it was before and after."""
    pending: dict[str, tuple[Pending | None, Pending | None]] = Field(default_factory=dict)
    """Likewise."""
    elapsed: int = 0


class History(Protocol):
    def entry(self, number: int) -> Entry | None: ...

    def change(self, number: int) -> Change: ...

    def standing(self, after: int = 0, by: str | None = None) -> Iterator[Entry]:
        """Entries that are neither undone nor idle, newest first."""
        ...


@dataclass(frozen=True)
class Step:
    """What a command would do. Nothing has happened until a store commits it."""

    campaign: Campaign
    entry: int
    """The entry that it wrote, or that it undid or restored."""
    lines: tuple[Line, ...]
    result: Mapping[str, Any] = field(default_factory=dict)
    written: tuple[tuple[Entry, Change], ...] = ()
    marked: Mapping[int, bool] = field(default_factory=dict)
    """Older entries, and whether each is now undone."""
    characters: frozenset[str] = frozenset()
    """Ids of those that changed."""
    unseated: frozenset[str] = frozenset()

"""A campaign as the database holds it at one revision, and an update to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from healthweb.campaign.log import Entry, Step
from healthweb.campaign.state import Campaign

RECENT = 200
"""How many log entries are kept in memory."""

Role = Literal["gm", "staff", "seat", "link", "invitation", "request"]
"""A link is traded for a seat once, and an invitation any number of times. A request becomes one if approved."""
HOLDING: tuple[Role, ...] = ("seat", "link")
"""A link keeps its seat for whoever opens it."""


@dataclass(frozen=True)
class Key:
    role: Role
    character: str | None = None
    name: str | None = None
    """That of a member of staff."""


@dataclass(frozen=True)
class Saved:
    code: str
    revision: int
    campaign: Campaign
    keys: Mapping[str, Key]
    """By digest."""
    anchor: float | None = None
    """While the clock runs: the real time at which it read `campaign.clock`."""
    recent: dict[int, Entry] = field(default_factory=dict)
    """The latest entries, oldest first."""
    marks: Mapping[int, bool] = field(default_factory=dict)
    """Whether each is undone, for entries undone or redone since the campaign was loaded, however old they are."""
    played_at: float | None = None
    """The real time of the latest command by the game master or their staff."""

    def holders(self, *roles: Role) -> dict[str, str | None]:
        """The character of each key of some roles, by digest."""
        return {digest: key.character for digest, key in self.keys.items() if key.role in roles}


@dataclass(frozen=True)
class Receipt:
    id: str
    body: str
    """A digest of the command."""
    answer: str


@dataclass(frozen=True)
class Update:
    """What one transaction writes."""

    step: Step | None = None
    anchor: float | None = None
    keys: Mapping[str, Key | None] = field(default_factory=dict)
    """None revokes."""
    receipt: Receipt | None = None
    portraits: Mapping[str, bytes] = field(default_factory=dict)
    played_at: float | None = None


def latest(entries: Mapping[int, Entry], last_entry: int) -> dict[int, Entry]:
    return {number: entries[number] for number in range(last_entry - RECENT + 1, last_entry + 1) if number in entries}

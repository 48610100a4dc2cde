"""Notes which parts of a snapshot a presenter read, so that it is run again only when one of them has changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from healthweb.campaign.access import Viewer
from healthweb.campaign.state import Campaign, Character
from healthweb.ui.views.snapshot import Snapshot

T = TypeVar("T")

Part = Literal[
    "characters",
    "recent",
    "marks",
    "keys",
    "settings",
    "prompts",
    "redo",
    "now",
    "clock",
    "cast",
    "dead",
    "down",
    "pending",
    "hands",
]
Reads = dict[tuple[str, str | None], object]
"""What was found in each part of a snapshot, or under one key of it."""


@dataclass
class Cache:
    """What one presenter last made, and from what. It holds no snapshot, so an idle page keeps no old ones alive."""

    inputs: object = None
    reads: Reads = field(default_factory=dict)
    result: Any = None
    inner: "dict[Callable[..., Any], Cache]" = field(default_factory=dict)

    def holds(self, snapshot: Snapshot, inputs: object) -> bool:
        if inputs != self.inputs:
            return False
        parts = vars(snapshot)
        for (part, key), found in self.reads.items():
            if (parts[part] if key is None else parts[part].get(key)) is not found:
                return False
        return True


class TrackedView:
    def __init__(self, snapshot: Snapshot, viewer: Viewer, cache: Cache | None = None) -> None:
        self._snapshot, self._viewer, self._cache = snapshot, viewer, cache or Cache()

    @classmethod
    def render(cls, cache: Cache, snapshot: Snapshot, viewer: Viewer, present: Callable[..., T], *inputs: object) -> T:
        """`present(view, *inputs)`, or what it gave last time if nothing that it read has changed."""
        if not cache.holds(snapshot, inputs):
            cache.inputs, cache.reads = None, {}
            cache.result = present(cls(snapshot, viewer, cache), *inputs)
            cache.inputs = inputs
        return cache.result

    def cached(self, present: Callable[..., T], *inputs: object) -> T:
        """The same, for a costly piece of a larger model."""
        cache = self._cache.inner.get(present) or self._cache.inner.setdefault(present, Cache())
        result = self.render(cache, self._snapshot, self._viewer, present, *inputs)
        self._cache.reads.update(cache.reads)
        return result

    def _read(self, *parts: Part) -> Snapshot:
        for part in parts:
            self._cache.reads[part, None] = getattr(self._snapshot, part)
        return self._snapshot

    def _read_key(
        self, part: Literal["characters", "own_logs", "latest_by", "waiting_on", "opponents"], key: str
    ) -> Any:
        found = self._cache.reads[part, key] = getattr(self._snapshot, part).get(key)
        return found

    def _campaign_for_rules(self) -> Campaign:
        """Rules may look at any second character, so each one that they do is noted."""
        campaign = self._read("settings", "clock", "cast").saved.campaign
        characters = _NotedCharacters(campaign.characters)
        characters.reads = self._cache.reads
        return campaign.but(characters=characters)


class _NotedCharacters(dict[str, Character]):
    reads: Reads

    def __getitem__(self, key: str) -> Character:
        found = self.reads["characters", key] = super().__getitem__(key)
        return found

"""One viewer's way into the index of one revision of a campaign."""

from collections.abc import Iterator
from functools import cached_property

from healthweb.campaign.access import Viewer
from healthweb.campaign.chronicle.index import Index, Kind, Span
from healthweb.campaign.chronicle.readers import Readings
from healthweb.campaign.state import Campaign


class LogReader:
    def __init__(self, campaign: Campaign, viewer: Viewer, index: Index) -> None:
        self.campaign, self.viewer, self.index = campaign, viewer, index
        self.readings = Readings(campaign, viewer)

    def spans(self, kind: Kind, first: int = 1, last: int | None = None) -> Iterator[Span]:
        """Newest first."""
        return self.index.spans(kind, first, self.campaign.last_entry if last is None else last)

    def name_of(self, character: str) -> str:
        return self.viewer.name_of(self.campaign.characters[character])

    def stands(self, entry: int, character: str) -> bool:
        """Whether what an entry did to a character is in force."""
        if entry > self.campaign.last_entry or entry in self.index.undone:
            return False
        return character not in self._taken_back.get(entry, ())

    @cached_property
    def not_whole(self) -> list[int]:
        """The entries that are undone, wholly or in part, in order."""
        return sorted(self.index.undone.union(self._taken_back))

    @cached_property
    def _taken_back(self) -> dict[int, set[str]]:
        taken: dict[int, set[str]] = {}
        for _, _, rows in self.spans("taken_back"):
            for place, text in enumerate(rows.texts):
                notes = rows.entries(place)
                if any(note <= self.campaign.last_entry and note not in self.index.undone for note in notes):
                    entry, part = text.split("\t")
                    taken.setdefault(int(entry), set()).add(part)
        return taken

"""The log's index, by which a long log is read without unpacking its entries.

It is made of segments, each for a run of entries. It holds nothing that is not in the log, and nothing that can change:
who may read a row, and whether it is undone, are decided as it is read. It is stored, so a change to what rows hold
needs a migration that empties its table.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, get_args

from healthweb.campaign.log import Entry

Kind = Literal["taken_back", "harm", "deeds", "lines"]
KINDS: tuple[Kind, ...] = get_args(Kind)

FULL_SEGMENT = 2000
"""In `weight`. Whatever follows the last full one is indexed afresh at each reading."""
BARE_WEIGHT = 8

_COLUMN_BREAK = "\x1e"


def weight(entry: Entry) -> int:
    """About what it costs to index, counted in lines."""
    return BARE_WEIGHT + len(entry.lines)


class Row(NamedTuple):
    """Neither field holds a line break."""

    text: str
    readers: str = ""
    """See `readers.py`."""


class Rows:
    """One kind of row in one segment. A row that repeats is kept once, with all its entries."""

    def __init__(self, stored: str) -> None:
        self._stored = stored

    @staticmethod
    def stored(kind: Kind, entries_by_row: Mapping[Row, list[int]]) -> str:
        rows = list(entries_by_row.items())
        if kind == "deeds":  # which are counted, and that is quickest if each is there as often as it happened
            rows = [(row, [entry]) for row, entries in rows for entry in entries]
        columns = (
            (row.text for row, _ in rows),
            (row.readers for row, _ in rows),
            (",".join(map(str, entries)) for _, entries in rows),
        )
        return _COLUMN_BREAK.join(map("\n".join, columns))

    def unpacked(self) -> str:
        return self._stored

    @cached_property
    def all_text(self) -> str:
        return self._columns[0]

    @property
    def all_readers(self) -> str:
        return self._columns[1]

    @cached_property
    def texts(self) -> list[str]:
        return self.all_text.split("\n") if self.all_text or self._columns[2] else []

    @cached_property
    def readers(self) -> list[str]:
        return self.all_readers.split("\n") if self._columns[2] else []

    @cached_property
    def _entries(self) -> list[str]:
        return self._columns[2].split("\n")

    @cached_property
    def _columns(self) -> list[str]:
        return self.unpacked().split(_COLUMN_BREAK)

    def entries(self, place: int) -> list[int]:
        return list(map(int, self._entries[place].split(",")))

    def places_of(self, entry: int) -> Iterator[int]:
        """The places of the rows that an entry has."""
        at = self._between_commas.find(wanted := f",{entry},")
        while at >= 0:
            yield self._between_commas.count("\n", 0, at)
            at = self._between_commas.find(wanted, at + 1)

    @cached_property
    def _between_commas(self) -> str:
        return ",{},".format(self._columns[2].replace("\n", ",\n,"))


@dataclass(frozen=True)
class Segment:
    first: int
    last: int
    rows: Mapping[Kind, str]


class Span(NamedTuple):
    """One kind of row, for the entries from `first` to `last`."""

    first: int
    last: int
    rows: Rows


class Index(Protocol):
    undone: frozenset[int]

    def spans(self, kind: Kind, first: int, last: int) -> Iterator[Span]:
        """Those that hold any entry from `first` to `last`, newest first. They may hold others too."""
        ...

    def entry(self, number: int) -> Entry | None: ...

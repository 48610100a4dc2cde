"""Rows of the log's index as they are stored. Unpacking is most of what a long reading costs, so it is put off."""

import sys
import zlib
from functools import cached_property

from healthweb.campaign.chronicle.index import Rows
from healthweb.store.packing import unpack

MOST_BYTES = 40 * 2**20


class DamagedIndex(Exception):
    """Nothing is lost: clear it, and it is made again from the log."""


class RecentTexts:
    """By the bytes that each came from, so that none can go out of date. When it is full, it starts afresh."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes, self._size = most_bytes, 0
        self._texts: dict[bytes, str] = {}

    def get(self, packed: bytes) -> str | None:
        return self._texts.get(packed)

    def keep(self, packed: bytes, text: str) -> None:
        size = len(packed) + sys.getsizeof(text)
        if self._size + size > self._most_bytes:
            self._texts, self._size = {}, 0
        self._texts[packed] = text
        self._size += size


class PackedRows(Rows):
    """A reading looks through the text of every segment, and needs the other columns of only a few."""

    def __init__(self, packed: bytes, recent: RecentTexts) -> None:
        self._packed, self._recent = packed, recent

    def unpacked(self) -> str:
        try:
            return unpack(self._packed)
        except (zlib.error, TypeError, ValueError):
            raise DamagedIndex from None

    @cached_property
    def all_text(self) -> str:
        if (text := self._recent.get(self._packed)) is None:
            self._recent.keep(self._packed, text := self._columns[0])
        return text

"""Reads a large JSON object a member at a time, so that the whole of it is never in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

WINDOW = 256 * 1024
_BLANK = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class PartTooLarge(Exception):
    pass


class JsonParts:
    """Broken JSON raises `ValueError`, or `RecursionError`, when the reading reaches it."""

    def __init__(self, file: TextIO, longest_part: float) -> None:
        self._file, self._longest_part = file, longest_part
        self._text, self._place = "", 0

    def members(self, listed: str) -> Iterator[tuple[str, Any]]:
        """Names and values. If the member `listed` is a list, its value is an iterator, good until the next member."""
        if self._peek() != "{":
            self._value()
        else:
            for _ in self._items("}"):
                name = self._value()
                self._take(":")
                if not isinstance(name, str):
                    raise ValueError("A name must be text.")
                if name == listed and self._peek() == "[":
                    values = (self._value() for _ in self._items("]"))
                    yield name, values
                    for _ in values:
                        pass
                else:
                    yield name, self._value()
        if self._peek():
            raise ValueError("There is more after the end.")

    def _items(self, closing: str) -> Iterator[None]:
        """Stops at the start of each item between the bracket at hand and its `closing` one."""
        self._place += 1
        if self._peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._place)
            except json.JSONDecodeError:
                if not self._read_more():
                    raise
                continue
            # A number at the window's edge may go on: "12", or "1" of "1e+3".
            if end + 3 <= len(self._text) or not self._read_more():
                self._place = end
                return value

    def _take(self, expected: str) -> str:
        found = self._peek()
        if not found or found not in expected:
            raise ValueError(f"Expected one of {expected}")
        self._place += 1
        return found

    def _peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while True:
            blank = _BLANK.match(self._text, self._place)
            self._place = blank.end() if blank else self._place
            if self._place < len(self._text) or not self._read_more():
                return self._text[self._place : self._place + 1]

    def _read_more(self) -> bool:
        unread = len(self._text) - self._place
        if unread > self._longest_part:
            raise PartTooLarge
        more = self._file.read(max(WINDOW, int(min(unread, self._longest_part - unread))))
        if more:
            self._text, self._place = self._text[self._place :] + more, 0
        return bool(more)

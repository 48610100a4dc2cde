"""A name that one file uses twice."""

from collections.abc import Container, Sequence

from healthweb.campaign.naming import numbered
from healthweb.engine.errors import Invalid
from healthweb.engine.words import folded, quoted
from healthweb.rosters.roster import Recruit, Warnings


class RepeatedNames:
    def __init__(self, recruits: Sequence[Recruit], warnings: Warnings, skipped: Container[str] = ()) -> None:
        """`skipped` are folded names that will not be added, and so need no warning."""
        self._in_file = {folded(name) for recruit in recruits if isinstance(name := recruit.fields.get("name"), str)}
        self._given: set[str] = set()
        self._warnings, self._skipped = warnings, skipped

    def distinct(self, recruit: Recruit, written: str | None) -> str:
        """As it was written the first time, and after that with a number that the file does not use."""
        if (name := written) is None:
            raise Invalid("Name is needed.", "name")
        if folded(name) in self._given:
            name = next(numbered(name, self._in_file | self._given, 2))
            if folded(name) not in self._skipped:
                self._warnings.add(f"{recruit.where}: a second {quoted(written)} becomes {quoted(name)}.")
        self._given.add(folded(name))
        return name

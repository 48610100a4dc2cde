"""What a reader understood of a file."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from healthweb.campaign.state import MOST_CHARACTERS, FoeGroup
from healthweb.engine.errors import Invalid, Refusal, TooLarge
from healthweb.engine.words import some
from healthweb.rosters.choices import Choices


@dataclass
class Recruit:
    where: str
    """Opens a message about them: "Row 4"."""
    fields: dict[str, Any]
    """Those of `add_character`."""
    notes: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    """Where each field came from, by its name in a refusal: "sheet.stamina" from "column “Stamina”"."""
    state: str = ""
    """What an export wrote of them that no other cell holds: see `carried.py`."""

    def blame(self, refusal: Refusal) -> Invalid:
        named = refusal.field or ""
        sources = [
            source
            for path, source in self.sources.items()
            if f"{path}.".startswith(f"{named}.") or named.startswith(f"{path}.")
        ]
        where = f"{self.where}, {sources[0]}" if sources and named != "sheet" else self.where
        return wrong(where, refusal.message, refusal.field)


@dataclass
class PlannedFight:
    where: str
    name: str
    foes: list[FoeGroup]
    characters: list[str]
    """By name."""


def wrong(where: str, cause: str, field: str | None = None) -> Invalid:
    return Invalid(f"{where}: {cause} Nothing was added.", field)


class Warnings:
    """Each is said once. One that is true of many rows lists them."""

    def __init__(self) -> None:
        self._cases: dict[str, dict[str, None]] = {}

    def add(self, text: str, case: str = "") -> None:
        self._cases.setdefault(text, {}).update({case: None} if case else {})

    def texts(self) -> list[str]:
        return [f"{text}: {some(list(cases))}." if cases else text for text, cases in self._cases.items()]


@dataclass
class Roster:
    for_library: bool = False
    choices: Choices = field(default_factory=Choices)
    recruits: list[Recruit] = field(default_factory=list)
    foes: list[Recruit] = field(default_factory=list)
    """These go into the library, wherever the recruits go."""
    fights: list[PlannedFight] = field(default_factory=list)
    warnings: Warnings = field(default_factory=Warnings)
    reading: dict[str, Any] = field(default_factory=dict)
    """The API's `Reading`: the encoding, sheet and columns, as far as the reader got."""

    def warn(self, text: str, case: str = "") -> None:
        self.warnings.add(text, case)

    def fit_blood(self, where: str, sheet: dict[str, Any]) -> None:
        """Other programs let a vampire hold more than their pool."""
        if sheet.get("blood", 0) > (most := sheet.get("max_blood", 10)):
            self.warn(f"{where} has more Blood than their pool holds. It is now {most}.")
            sheet["blood"] = most

    def add(self, recruit: Recruit) -> None:
        if len(self.recruits) >= MOST_CHARACTERS:
            raise TooLarge(
                f"This file has more than {MOST_CHARACTERS:,} characters, which is all that a campaign holds."
            )
        if isinstance(name := recruit.fields.get("name"), str):
            name = unicodedata.normalize("NFC", name.strip()[:300]).replace("\xa0", " ")
            recruit.fields["name"], breaks = re.subn(r" *[\t\r\n][ \t\r\n]*", " ", name)
            if breaks:
                self.warn(f"{recruit.where}: a line break or a tab in the name became a space.")
        self.recruits.append(recruit)

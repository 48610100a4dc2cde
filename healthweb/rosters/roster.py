"""What a reader understood of a file, and putting it into a campaign."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from healthweb.campaign.commands.roster import AddCharacter, check_room
from healthweb.campaign.draft import Draft
from healthweb.campaign.naming import numbered
from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.engine.errors import Invalid, Refusal, TooLarge
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen, Notes
from healthweb.engine.words import count, folded, quoted, some


@dataclass
class Recruit:
    where: str
    """Opens a message about them: "Row 4"."""
    fields: dict[str, Any]
    """Those of `add_character`."""
    notes: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    """Where each field came from, by its name in a refusal: "sheet.stamina" from "column “Stamina”"."""

    def blame(self, refusal: Refusal) -> Invalid:
        named = refusal.field or ""
        sources = [
            source
            for path, source in self.sources.items()
            if f"{path}.".startswith(f"{named}.") or named.startswith(f"{path}.")
        ]
        where = f"{self.where}, {sources[0]}" if sources and named != "sheet" else self.where
        return wrong(where, refusal.message, refusal.field)


def wrong(where: str, cause: str, field: str | None = None) -> Invalid:
    return Invalid(f"{where}: {cause} Nothing was added.", field)


@dataclass
class Roster:
    recruits: list[Recruit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    for_library: bool = False

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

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


class _Notes(Frozen):
    notes: Notes = ask("Notes", "")
    gm_notes: Notes = ask("The game master's notes", "")


def enlist(draft: Draft, roster: Roster) -> None:
    """All or nothing. The draft's result gets `added` and `warnings`."""
    known, warnings, skipped = draft.before.names, list(roster.warnings), []
    wanted = {folded(name) for recruit in roster.recruits if isinstance(name := recruit.fields.get("name"), str)}
    seen: set[str] = set()
    for recruit in roster.recruits:
        try:
            command, notes = parse(AddCharacter, recruit.fields), parse(_Notes, recruit.notes)
            if (name := command.name) is None:
                raise Invalid("Name is needed.", "name")
            if folded(name) in seen:
                name = next(numbered(name, wanted | seen, 2))
                if folded(name) not in known:
                    warnings.append(f"{recruit.where}: a second {quoted(command.name)} becomes {quoted(name)}.")
            seen.add(folded(name))
            if folded(name) in known:
                command.enlist(Draft(draft.before), name)  # only to find a wrong value
                skipped.append(quoted(name))
            else:
                draft.put(draft.character(command.enlist(draft, name)).but(**dict(notes)))
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
    check_room(len(known), len(draft.touched))
    if skipped:
        warnings.append(f"Skipped, since the campaign already has them: {some(skipped)}.")
    draft.say(f"{count(len(draft.touched), 'character')} imported.", "gm")
    draft.lines.insert(0, draft.lines.pop())
    draft.result = {"added": [character.name for character in draft.touched.values()], "warnings": warnings}

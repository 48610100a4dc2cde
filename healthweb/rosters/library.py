"""Putting what a reader understood of a file into the library."""

from healthweb.campaign.commands.library import SaveFoe
from healthweb.campaign.draft import Draft
from healthweb.campaign.naming import numbered
from healthweb.campaign.state import MOST_FOES
from healthweb.engine.errors import Invalid, Refusal, Refused
from healthweb.engine.parsing import parse
from healthweb.engine.words import count, folded, quoted, some
from healthweb.rosters.roster import Roster


def keep_in_library(draft: Draft, roster: Roster) -> None:
    """All or nothing. The draft's result gets `added`, which includes those replaced, and `warnings`."""
    known, warnings = {folded(foe.name) for foe in draft.settings.foes}, list(roster.warnings)
    commands = _commands(roster, warnings)
    new = {folded(name) for name in commands} - known
    if len(known) + len(new) > MOST_FOES:
        raise Refused(f"A library holds {MOST_FOES:,} foes at most, and there is no room for {len(new):,} more.")
    for recruit, command in zip(roster.recruits, commands.values(), strict=True):
        try:
            command.apply(draft)
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
    if replaced := [quoted(name) for name in commands if folded(name) in known]:
        warnings.append(f"Replaced, since the library already has them: {some(replaced)}.")
    if any(recruit.fields.get("off_stage") for recruit in roster.recruits):
        warnings.append("Nobody in the library is off stage, so that column was left out.")
    draft.say(f"{count(len(commands), 'foe')} imported into the library.", "gm")
    draft.lines.insert(0, draft.lines.pop())
    draft.result = {"added": list(commands), "warnings": warnings}


def _commands(roster: Roster, warnings: list[str]) -> dict[str, SaveFoe]:
    """One for each recruit, by name. A name that the file repeats is numbered."""
    taken = {folded(name) for recruit in roster.recruits if isinstance(name := recruit.fields.get("name"), str)}
    commands: dict[str, SaveFoe] = {}
    seen: set[str] = set()
    for recruit in roster.recruits:
        fields = {field: value for field, value in recruit.fields.items() if field != "off_stage"}
        try:
            command = parse(SaveFoe, fields | recruit.notes)
            if (name := command.name) is None:
                raise Invalid("Name is needed.", "name")
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
        if folded(name) in seen:
            name = next(numbered(name, taken | seen, 2))
            warnings.append(f"{recruit.where}: a second {quoted(command.name)} becomes {quoted(name)}.")
        seen.add(folded(name))
        commands[name] = command.but(name=name)
    return commands

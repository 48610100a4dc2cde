"""Putting what a reader understood of a file into a campaign."""

from healthweb.campaign import initiative
from healthweb.campaign.commands.roster import AddCharacter, check_room
from healthweb.campaign.draft import Draft
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen, Notes
from healthweb.engine.words import count, folded, listed, quoted
from healthweb.rosters import carried, library
from healthweb.rosters.alterations import warn_of_alterations
from healthweb.rosters.repeated_names import RepeatedNames
from healthweb.rosters.roster import Recruit, Roster, Warnings


class _Notes(Frozen):
    notes: Notes = ask("Notes", "")
    gm_notes: Notes = ask("The game master's notes", "")


def take_in(draft: Draft, roster: Roster, joins: bool = False) -> None:
    """All or nothing. The draft's result gets `warnings`, and the names of `characters`, `foes` and `prepared`."""
    warnings = Warnings()
    characters = [] if roster.for_library else _enlist(draft, roster.recruits, warnings)
    foes = library.keep(draft, [*(roster.recruits if roster.for_library else ()), *roster.foes], warnings)
    prepared = library.prepare(draft, roster.fights, warnings)
    if joins and characters:
        _join(draft, characters, warnings)
    amounts = [(characters, "character"), (foes, "foe"), (prepared, "encounter")]
    what = listed(count(len(names), noun) for names, noun in amounts if names) or "Nobody"
    draft.say(f"{what} imported{' into the library' if roster.for_library else ''}.", "gm")
    draft.lines.insert(0, draft.lines.pop())
    draft.result = {
        "characters": [draft.character(character).name for character in characters],
        "foes": foes,
        "prepared": prepared,
        "warnings": roster.warnings.texts() + warnings.texts(),
    }


def _enlist(draft: Draft, recruits: list[Recruit], warnings: Warnings) -> list[str]:
    """Returns their ids."""
    known = draft.before.names
    names = RepeatedNames(recruits, warnings, skipped=known)
    added: dict[str, carried.State | None] = {}
    for recruit in recruits:
        try:
            command, notes = parse(AddCharacter, recruit.fields), parse(_Notes, recruit.notes)
            state = carried.read(recruit.state) if recruit.state else None
            name = names.distinct(recruit, command.name)
            if folded(name) in known:
                _put(Draft(draft.before), command, name, state, Warnings())  # only to find a wrong value
                warnings.add("Skipped, since the campaign already has them", quoted(name))
                continue
            character = draft.character(_put(draft, command, name, state, warnings)).but(**dict(notes))
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
        draft.put(character)
        warn_of_alterations(recruit, character, warnings)
        added[character.id] = state
    check_room(len(known), len(added))
    carried.give_scars(draft, {key: state for key, state in added.items() if state}, warnings)
    return list(added)


def _put(draft: Draft, command: AddCharacter, name: str, state: carried.State | None, warnings: Warnings) -> str:
    return carried.enlist(draft, command, name, state, warnings) if state else command.enlist(draft, name)


def _join(draft: Draft, characters: list[str], warnings: Warnings) -> None:
    if not draft.settings.encounter:
        warnings.add("There is no encounter for them to join.")
        return
    joining = []
    for character in map(draft.character, characters):
        if character.off_stage or draft.is_passed_over(character.id):
            warnings.add("Not in the fight, since they are dead or off stage", quoted(character.name))
        else:
            joining.append(character.id)
    if joining:
        initiative.join(draft, joining)

"""Putting what a reader understood of a file into the library, and its fights among those prepared."""

from healthweb.campaign.commands.library import SaveFoe, keep_prepared
from healthweb.campaign.commands.roster import AddCharacter, foe_named
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import MOST_FOES
from healthweb.engine.errors import Refusal, Refused
from healthweb.engine.parsing import parse
from healthweb.engine.words import folded, quoted
from healthweb.rosters.alterations import warn_of_alterations
from healthweb.rosters.repeated_names import RepeatedNames
from healthweb.rosters.roster import PlannedFight, Recruit, Warnings, wrong


def keep(draft: Draft, recruits: list[Recruit], warnings: Warnings) -> list[str]:
    """Returns their names, with those that replaced a foe."""
    known = {folded(foe.name) for foe in draft.settings.foes}
    commands = _commands(recruits, warnings)
    new = {folded(name) for name in commands} - known
    if len(known) + len(new) > MOST_FOES:
        raise Refused(f"A library holds {MOST_FOES:,} foes at most, and there is no room for {len(new):,} more.")
    for recruit, (name, command) in zip(recruits, commands.items(), strict=True):
        try:
            command.apply(draft)
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
        trial = Draft(draft.before)
        copy = trial.character(AddCharacter().enlist(trial, name, foe_named(draft, name)))
        warn_of_alterations(recruit, copy, warnings)
        if folded(name) in known:
            warnings.add("Replaced, since the library already has them", quoted(name))
        if recruit.fields.get("off_stage"):
            warnings.add("Nobody in the library is off stage, so that column was left out.")
        if recruit.fields.get("npc") is False:
            warnings.add("In the library, these become non-player characters", quoted(name))
        if recruit.state:
            warnings.add("The library keeps no care, timers, conditions or scars, so these lose theirs", quoted(name))
    return list(commands)


def _commands(recruits: list[Recruit], warnings: Warnings) -> dict[str, SaveFoe]:
    """One for each recruit, by name. A name that the file repeats is numbered."""
    names = RepeatedNames(recruits, warnings)
    commands: dict[str, SaveFoe] = {}
    for recruit in recruits:
        fields = {field: value for field, value in recruit.fields.items() if field != "off_stage"}
        try:
            command = parse(SaveFoe, fields | recruit.notes)
            name = names.distinct(recruit, command.name)
        except Refusal as refusal:
            raise recruit.blame(refusal) from None
        commands[name] = command.but(name=name)
    return commands


def prepare(draft: Draft, fights: list[PlannedFight], warnings: Warnings) -> list[str]:
    """Returns their names."""
    known = {folded(prepared.name) for prepared in draft.settings.prepared}
    ids = {folded(character.name): character.id for character in draft.present()}
    kept = []
    for fight in fights:
        for name in fight.characters:
            if folded(name) not in ids:
                warnings.add(f"{fight.where} goes without those whom the campaign lacks", quoted(name))
        characters = [ids[folded(name)] for name in fight.characters if folded(name) in ids]
        if not fight.foes and not characters:
            warnings.add("Skipped, since nobody is in them", quoted(fight.name))
            continue
        try:
            keep_prepared(draft, fight.name, fight.foes, characters)
        except Refusal as refusal:
            raise wrong(fight.where, refusal.message, refusal.field) from None
        if folded(fight.name) in known:
            warnings.add("Replaced, since they were already prepared", quoted(fight.name))
        kept.append(fight.name)
    return kept

"""Saving a foe or a prepared encounter in place of an earlier one, whose name may have been different."""

from healthweb.campaign.commands.library import SaveEncounter, SaveFoe
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Foe, Prepared
from healthweb.engine.direction import isolated
from healthweb.engine.words import folded, quoted


def save_foe_from(draft: Draft, command: SaveFoe, source: Foe | None) -> None:
    """It keeps the portrait of `source`, which no field of the command can give."""
    command.apply(draft)
    if source and source.portrait:
        name = folded(command.name or "")
        foes = (foe.but(portrait=source.portrait) if folded(foe.name) == name else foe for foe in draft.settings.foes)
        draft.set(foes=tuple(foes))


def revise_foe(draft: Draft, command: SaveFoe, old: Foe) -> None:
    """The encounters that use it follow a new name, which must be free."""
    name = command.name or old.name
    if name != old.name:
        draft.set(
            foes=tuple(foe.but(name=name) if foe.name == old.name else foe for foe in draft.settings.foes),
            prepared=tuple(_with_foe_renamed(prepared, old.name, name) for prepared in draft.settings.prepared),
        )
        draft.say(f"{isolated(old.name)} is now called {isolated(name)} in the library.", "gm")
    command.apply(draft)


def _with_foe_renamed(prepared: Prepared, old: str, new: str) -> Prepared:
    groups = (group.but(foe=new) if folded(group.foe) == folded(old) else group for group in prepared.foes)
    return prepared.but(foes=tuple(groups))


def revise_encounter(draft: Draft, command: SaveEncounter, old: Prepared) -> None:
    """A new name must be free."""
    if command.name != old.name:
        renamed = (kept.but(name=command.name) if kept.name == old.name else kept for kept in draft.settings.prepared)
        draft.set(prepared=tuple(renamed))
        draft.say(f"The encounter {quoted(old.name)} is now called {quoted(command.name)}.", "gm")
    command.apply(draft)

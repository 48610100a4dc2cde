"""Saving what the Prepare tab's forms give. Each is one log entry, though a new name touches several things."""

from collections.abc import Callable
from typing import Any

from healthweb.campaign.commands.library import SaveEncounter, SaveFoe
from healthweb.campaign.dispatch import work
from healthweb.campaign.draft import Draft
from healthweb.campaign.revising import revise_encounter, revise_foe, save_foe_from
from healthweb.campaign.state import Foe, Prepared
from healthweb.engine.errors import Invalid, NameTaken
from healthweb.engine.parsing import parse
from healthweb.engine.words import folded, quoted
from healthweb.service.commands import committed
from healthweb.service.unit_of_work import DICE, UnitOfWork


def save_foe(unit: UnitOfWork, fields: dict[str, Any], old: Foe | None, *, as_copy: bool) -> dict[str, Any]:
    """In place of `old`, or beside it. Unlike the command, it never replaces another foe of the same name."""
    unit.viewer.require_gm("change the library")
    command = parse(SaveFoe, fields)
    others = [foe.name for foe in unit.campaign.settings.foes if as_copy or foe is not old]
    _check_free(command.name, others, "The library already has a foe")
    if old and not as_copy:
        return _commit(unit, command.action, lambda draft: revise_foe(draft, command, old))
    return _commit(unit, command.action, lambda draft: save_foe_from(draft, command, old))


def save_encounter(unit: UnitOfWork, fields: dict[str, Any], old: Prepared | None) -> dict[str, Any]:
    unit.viewer.require_gm("prepare an encounter")
    command = parse(SaveEncounter, fields)
    others = [prepared.name for prepared in unit.campaign.settings.prepared if prepared is not old]
    _check_free(command.name, others, "There is already an encounter")
    if old:
        return _commit(unit, command.action, lambda draft: revise_encounter(draft, command, old))
    return _commit(unit, command.action, command.apply)


def _check_free(name: str | None, others: list[str], refusal: str) -> None:
    if name is None:
        raise Invalid("Name is needed.", "name")
    if folded(name) in map(folded, others):
        raise NameTaken(f"{refusal} named {quoted(name)}. Choose another name.", "name")


def _commit(unit: UnitOfWork, action: str, apply: Callable[[Draft], None]) -> dict[str, Any]:
    return committed(unit, work(unit.campaign, unit.viewer, action, apply, DICE))

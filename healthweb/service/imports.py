"""Importing a roster. The file is read before the campaign is locked, so a large one keeps no table waiting."""

from typing import Any

from healthweb.campaign.dispatch import work
from healthweb.campaign.state import Character
from healthweb.engine.direction import isolated_within
from healthweb.engine.typed import columns, to_text
from healthweb.rosters.reading import read_roster
from healthweb.rosters.roster import enlist
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller
from healthweb.service.unit_of_work import DICE, UnitOfWork


def default_system(unit: UnitOfWork) -> str:
    """Asked before the file is read, which it also gives leave for."""
    unit.viewer.require_gm("import characters")
    return unit.campaign.settings.system


async def import_roster(
    service: CampaignService, caller: Caller, data: bytes, system: str, *, preview: bool
) -> dict[str, Any]:
    roster = await service.file_workers.run(read_roster, data, system)

    def apply(unit: UnitOfWork) -> dict[str, Any]:
        default_system(unit)
        step = work(unit.campaign, unit.viewer, "import", lambda draft: enlist(draft, roster), DICE)
        added = [one for one in step.campaign.characters.values() if one.id in step.characters]
        answer = dict(step.result) | {"understood": [_in_words(one) for one in added]}
        if preview or not added:
            return answer
        unit.commit(step)
        return answer | {"entry": step.entry, "revision": unit.saved.revision}

    return await service.run(caller, apply)


def _in_words(character: Character) -> str:
    """Its game, whose it is, and its sheet, leaving out what is both empty and usual."""
    written, parts = character.sheet.written(), [character.rules.title, *["non-player"] * character.npc]
    parts += ["hidden"] * (character.visibility == "hidden")
    for column in columns(type(character.sheet)):
        text, usual = column.text(written), to_text(column.spec, column.spec.default)
        if text != usual or (column.spec.kind == "amount" and text != "0" and not column.section):
            parts.append(f"{column.label}{':' * (column.spec.kind != 'amount')} {text}")
    return isolated_within(" · ".join(parts))


def present(unit: UnitOfWork) -> tuple[str, list[Character]]:
    """The campaign's name and characters, for a roster export."""
    unit.viewer.require_gm("export the roster")
    return unit.campaign.settings.name, unit.campaign.present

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
    """The game of rows that name none. It also checks the key, so call it before the file is read."""
    unit.viewer.require_gm("import characters")
    return unit.campaign.settings.system


async def import_roster(
    service: CampaignService, caller: Caller, data: bytes, system: str, *, preview: bool
) -> dict[str, Any]:
    roster = await service.file_workers.run(read_roster, data, system)

    def apply(unit: UnitOfWork) -> dict[str, Any]:
        default_system(unit)
        step = work(unit.campaign, unit.viewer, "import", lambda draft: enlist(draft, roster), DICE)
        added = [character for character in step.campaign.characters.values() if character.id in step.characters]
        answer = dict(step.result) | {"understood": [_describe(character) for character in added]}
        if preview or not added:
            return answer
        unit.commit(step)
        return answer | {"entry": step.entry, "revision": unit.saved.revision}

    return await service.run(caller, apply)


def _describe(character: Character) -> str:
    """Its game, who plays and sees it, and its sheet: the main amounts, and whatever differs from its default."""
    written, parts = character.sheet.written(), [character.rules.title]
    if character.npc:
        parts.append("non-player")
    if character.visibility == "hidden":
        parts.append("hidden")
    for column in columns(type(character.sheet)):
        text, default = column.text(written), to_text(column.spec, column.spec.default)
        is_amount = column.spec.kind == "amount"
        if text != default or (is_amount and text != "0" and not column.section):
            parts.append(f"{column.label} {text}" if is_amount else f"{column.label}: {text}")
    return isolated_within(" · ".join(parts))


def name_and_characters(unit: UnitOfWork) -> tuple[str, list[Character]]:
    """For a roster export."""
    unit.viewer.require_gm("export the roster")
    return unit.campaign.settings.name, unit.campaign.present

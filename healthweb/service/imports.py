"""Importing a roster. The file is read before the campaign is locked, so a large one keeps no table waiting."""

from typing import Any

from healthweb.campaign.dispatch import work
from healthweb.campaign.state import Character
from healthweb.engine.direction import isolated_within
from healthweb.engine.typed import columns, to_text
from healthweb.rosters.reading import read_roster
from healthweb.rosters.roster import enlist
from healthweb.service.door import Service
from healthweb.service.keys import Caller
from healthweb.service.sitting import DICE, Sitting


def default_system(sitting: Sitting) -> str:
    """Asked before the file is read, which it also gives leave for."""
    sitting.viewer.require_gm("import characters")
    return sitting.campaign.settings.system


async def import_roster(service: Service, caller: Caller, data: bytes, system: str, *, preview: bool) -> dict[str, Any]:
    roster = await service.file_workers.run(read_roster, data, system)

    def apply(sitting: Sitting) -> dict[str, Any]:
        default_system(sitting)
        step = work(sitting.campaign, sitting.viewer, "import", lambda draft: enlist(draft, roster), DICE)
        added = [one for one in step.campaign.characters.values() if one.id in step.characters]
        answer = dict(step.result) | {"understood": [_in_words(one) for one in added]}
        if preview or not added:
            return answer
        sitting.commit(step)
        return answer | {"entry": step.entry, "revision": sitting.saved.revision}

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


def present(sitting: Sitting) -> tuple[str, list[Character]]:
    """The campaign's name and characters, for a roster export."""
    sitting.viewer.require_gm("export the roster")
    return sitting.campaign.settings.name, sitting.campaign.present

"""Importing a roster. The file is read before the campaign is locked, so a large one keeps no table waiting."""

from typing import Any

from healthweb.campaign.dispatch import work
from healthweb.campaign.state import Character, Foe, Settings
from healthweb.engine.direction import isolated_within
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, to_text
from healthweb.rosters import cast_columns
from healthweb.rosters.library import keep_in_library
from healthweb.rosters.reading import read_roster
from healthweb.rosters.roster import enlist
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller
from healthweb.service.unit_of_work import DICE, UnitOfWork


def settings_for_import(unit: UnitOfWork) -> Settings:
    """With the games that rows may name, and the one for those that name none.

    It also checks the key, so call it before the file is read.
    """
    unit.viewer.require_gm("import characters")
    return unit.campaign.settings


async def import_roster(
    service: CampaignService,
    caller: Caller,
    data: bytes,
    settings: Settings,
    *,
    preview: bool,
    into_library: bool = False,
) -> dict[str, Any]:
    roster = await service.file_workers.run(read_roster, data, settings.system, into_library, settings.catalogue)
    put = keep_in_library if into_library else enlist

    def apply(unit: UnitOfWork) -> dict[str, Any]:
        settings_for_import(unit)
        step = work(unit.campaign, unit.viewer, "import", lambda draft: put(draft, roster), DICE)
        by_name = {
            owner.name: owner for owner in (step.campaign.settings.foes if into_library else step.campaign.present)
        }
        added = [by_name[name] for name in step.result["added"]]
        games = step.campaign.settings.catalogue
        answer = dict(step.result) | {"understood": [_describe(owner, games[owner.system]) for owner in added]}
        if preview or not added:
            return answer
        unit.commit(step)
        return answer | {"entry": step.entry, "revision": unit.saved.revision}

    return await service.run(caller, apply)


def _describe(owner: Character | Foe, rules: RuleSet[Any, Any]) -> str:
    """Its game, who plays and sees it, and its sheet: the main amounts, and whatever differs from its default."""
    parts = [rules.title]
    if isinstance(owner, Foe):
        written, usual_side = rules.sheet.new(owner.sheet).written(), "foe"
    else:
        written, usual_side = owner.sheet.written(), owner.but(chosen_side=None).side
        if owner.npc:
            parts.append("non-player")
    if owner.visibility == "hidden":
        parts.append("hidden")
    for field, text in cast_columns.cells(owner, rules).items():
        if text and (field, text) not in (("side", usual_side), ("off_stage", "no")):
            parts.append(f"{field.replace('_', ' ').capitalize()}: {text}")
    for column in columns(rules.sheet):
        text, default = column.text(written), to_text(column.spec, column.spec.default)
        is_amount = column.spec.kind == "amount"
        if text != default or (is_amount and text != "0" and not column.section):
            parts.append(f"{column.label} {text}" if is_amount else f"{column.label}: {text}")
    return isolated_within(" · ".join(parts))


def name_and_characters(unit: UnitOfWork) -> tuple[str, list[Character]]:
    """For a roster export."""
    unit.viewer.require_gm("export the roster")
    return unit.campaign.settings.name, unit.campaign.present


def settings_for_export(unit: UnitOfWork) -> Settings:
    """For an export of the library, or a template."""
    unit.viewer.require_gm("export the library")
    return unit.campaign.settings

"""Importing a roster. The file is read before the campaign is locked, so a large one keeps no table waiting."""

from collections.abc import Sequence
from typing import Any

from healthweb.campaign.dispatch import work
from healthweb.campaign.recording import Step
from healthweb.campaign.state import Campaign, Character, Foe, Settings
from healthweb.engine.errors import Refusal
from healthweb.rosters.describing import describe, describe_fight
from healthweb.rosters.enlisting import take_in
from healthweb.rosters.reading import read_roster
from healthweb.rosters.roster import Roster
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
    roster: Roster,
    *,
    preview: bool,
    joins: bool,
) -> dict[str, Any]:
    """`roster` is empty, but for what the caller chose."""

    def apply(unit: UnitOfWork) -> dict[str, Any]:
        settings_for_import(unit)
        step = work(unit.campaign, unit.viewer, "import", lambda draft: take_in(draft, roster, joins), DICE)
        answer = _answer(step, roster)
        if preview or not any(step.result[part] for part in ("characters", "foes", "prepared")):
            return answer
        unit.commit(step)
        return answer | {"entry": step.entry, "revision": unit.saved.revision}

    try:
        await service.file_workers.run(read_roster, data, settings.system, roster, settings.catalogue)
        return await service.run(caller, apply)
    except Refusal as refusal:
        if preview and roster.reading:
            refusal.more = {"reading": roster.reading}
        raise


def _answer(step: Step, roster: Roster) -> dict[str, Any]:
    campaign, games = step.campaign, step.campaign.settings.catalogue

    def described(owners: Sequence[Character | Foe], part: str) -> list[dict[str, str]]:
        by_name = {owner.name: owner for owner in owners}
        return [
            {"name": name, "understood": describe(by_name[name], games[by_name[name].system])}
            for name in step.result[part]
        ]

    foes = described(campaign.settings.foes, "foes")
    fights = {fight.name: fight for fight in campaign.settings.prepared}
    added = foes if roster.for_library else described(campaign.present, "characters")
    return {
        "added": [row["name"] for row in added],
        "understood": [row["understood"] for row in added],
        "warnings": step.result["warnings"],
        "foes": [] if roster.for_library else foes,
        "prepared": [
            {"name": name, "understood": describe_fight(fights[name], campaign)} for name in step.result["prepared"]
        ],
        "reading": roster.reading,
    }


def campaign_for_export(unit: UnitOfWork) -> Campaign:
    unit.viewer.require_gm("export the roster")
    return unit.campaign


def settings_for_export(unit: UnitOfWork) -> Settings:
    """For an export of the library, or a template."""
    unit.viewer.require_gm("export the library")
    return unit.campaign.settings

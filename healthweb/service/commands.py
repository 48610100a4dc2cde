"""Looking at a campaign, and giving it commands."""

import itertools
import json
from typing import Any

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.dispatch import opened, perform
from healthweb.campaign.log import Step
from healthweb.engine.errors import CommandIdReused
from healthweb.service import staff
from healthweb.service.keys import digest
from healthweb.service.seats import free_seats
from healthweb.service.unit_of_work import DICE, UnitOfWork
from healthweb.store.saved import Receipt

LOG_PAGE = 50


def view(unit: UnitOfWork) -> dict[str, Any]:
    shown = views.campaign_view(unit.campaign, unit.viewer)
    if unit.viewer.is_gm:
        shown["staff"] = [{"id": member, "name": name} for member, name in staff.members(unit.saved).items()]
    return shown | {
        "revision": unit.saved.revision,
        "free_seats": free_seats(unit.saved),
        "log": log_page(unit, None),
    }


def log_page(unit: UnitOfWork, before: int | None) -> list[dict[str, Any]]:
    """The entries that this viewer may read, oldest first."""
    campaign, viewer = unit.campaign, unit.viewer
    seen = filter(None, (views.entry_view(campaign, viewer, entry) for entry in unit.log.before(before)))
    return list(itertools.islice(seen, LOG_PAGE))[::-1]


def command(unit: UnitOfWork, body: Any) -> dict[str, Any]:
    viewer, receipt = unit.viewer, None
    envelope = opened(viewer, body)
    if envelope.command_id:
        receipt_id, body_digest = receipt_for(unit, envelope.command_id), digest(json.dumps(body, sort_keys=True))
        if not unit.hopeful and (earlier := unit.log.receipt(receipt_id)):
            if earlier.body != body_digest:
                raise CommandIdReused("That command id was already used for a different command.", "command_id")
            return json.loads(earlier.answer)
        receipt = (receipt_id, body_digest)
    return committed(unit, perform(unit.campaign, unit.log, viewer, envelope, DICE), receipt=receipt)


def committed(
    unit: UnitOfWork, step: Step, *, receipt: tuple[str, str] | None = None, portraits: dict[str, bytes] | None = None
) -> dict[str, Any]:
    """Commit a step, and answer for it. `receipt` is the id and the body's digest to keep that answer under."""
    answer = {"revision": unit.saved.revision + 1, "entry": step.entry, **_outcome(step, unit.viewer)}
    unit.commit(step, receipt=receipt and Receipt(*receipt, json.dumps(answer)), portraits=portraits)
    return answer


def receipt_for(unit: UnitOfWork, command_id: str) -> str:
    return digest(unit.key_digest + command_id)


def preview(unit: UnitOfWork, body: Any) -> dict[str, Any]:
    viewer = unit.viewer
    step = perform(unit.campaign, unit.log, viewer, opened(viewer, body), None)
    characters = views.characters_view(step.campaign, viewer)
    return {"revision": unit.saved.revision, **_outcome(step, viewer), "characters": characters}


def _outcome(step: Step, viewer: Viewer) -> dict[str, Any]:
    lines = views.read_lines(step.campaign, viewer, step.lines)
    return {"explanation": [line.with_credit for line in lines], "result": dict(step.result)}

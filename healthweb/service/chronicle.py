"""Histories, recaps and searches. They have a thread of their own, and take the campaign's lock only to begin."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.chronicle import search
from healthweb.campaign.chronicle.forecast import forecast
from healthweb.campaign.chronicle.history import point_view, points_of, whose_history
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.service.campaign_service import CampaignService
from healthweb.service.commands import LOG_PAGE
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store import log_index
from healthweb.store.packed_rows import DamagedIndex
from healthweb.store.saved import Saved

T = TypeVar("T")


@dataclass(frozen=True)
class Bookmark:
    """One revision of a campaign, for one viewer."""

    saved: Saved
    viewer: Viewer
    undone: frozenset[int]


def bookmark(unit: UnitOfWork) -> Bookmark:
    return Bookmark(unit.saved, unit.viewer, frozenset(unit.log.undone()))


async def read(service: CampaignService, mark: Bookmark, job: Callable[[LogReader], T]) -> T:
    code = mark.saved.code

    def run() -> T:
        index = log_index.StoredIndex(service.engine, mark.saved, mark.undone)
        return job(LogReader(mark.saved.campaign, mark.viewer, index))

    await service.indexer.settled(code)
    try:
        return await service.chronicle_workers.run(run)
    except DamagedIndex:
        await service.chronicle_workers.run(log_index.clear, service.engine, code)
        service.indexer.start(code)
        await service.indexer.settled(code)
        return await service.chronicle_workers.run(run)


def history(log: LogReader, named: str, before: int | None) -> dict[str, Any]:
    campaign, viewer = log.campaign, log.viewer
    character = whose_history(campaign, viewer, named)
    points, has_earlier = points_of(log, character, before)
    return {
        "points": [point_view(campaign, viewer, point) for point in points],
        "forecast": [point_view(campaign, viewer, point) for point in forecast(campaign, character.id)],
    } | ({"earlier": True} if has_earlier else {})


def found(log: LogReader, phrase: str, named: str | None, before: int | None) -> list[dict[str, Any]]:
    """Oldest first."""
    character = None if named is None else log.viewer.find(log.campaign, named).id
    entries = itertools.islice(search.found(log, phrase, character, before), LOG_PAGE)
    return list(filter(None, (views.entry_view(log.campaign, log.viewer, entry) for entry, _ in entries)))[::-1]

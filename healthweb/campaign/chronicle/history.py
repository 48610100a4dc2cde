"""One character's harm over time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from healthweb.campaign import views
from healthweb.campaign.access import Sight, Viewer
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.campaign.state import Campaign, Character
from healthweb.engine.errors import Forbidden
from healthweb.engine.lines import Source, mention, with_names

MOST_POINTS = 2000
"""In one answer. It may run over, so as not to split an entry's points."""


class Point(NamedTuple):
    clock: int
    harm: float
    level: str
    entry: int = 0
    by: str = ""
    cause: str = ""

    @property
    def source(self) -> Source | None:
        return Source(by=self.by or None, cause=self.cause) if self.by or self.cause else None


@dataclass
class _Step:
    """What one entry did to the character."""

    points: list[tuple[int, Point]] = field(default_factory=list)
    """Each with its place in the entry, to sort by."""
    stage: tuple[int, bool] | None = None
    """If they went off stage or came on: when, and whether they were off it before."""


def whose_history(campaign: Campaign, viewer: Viewer, named: str) -> Character:
    character = viewer.find(campaign, named)
    if viewer.sight(campaign, character) < Sight.FACTS:
        refusal = f"The history of {mention(character.id)} is for those who see their track."
        raise Forbidden(with_names(refusal, lambda _: viewer.name_of(character)))
    return character


def points_of(log: LogReader, character: Character, before: int | None = None) -> tuple[list[Point], bool]:
    """The latest from before an entry, oldest first, and whether there are earlier ones."""
    found: list[Point] = []
    for entry, points in _seen(log, character):
        if before is None or entry < before:
            if len(found) >= MOST_POINTS:
                return _tidied(found[::-1]), True
            found += reversed(points)
    return _tidied(found[::-1]), False


def _tidied(points: list[Point]) -> list[Point]:
    """Each differs from the last, and is no earlier. A deadline that an undo brought back can be."""
    kept = points[:1]
    for point in points[1:]:
        last = kept[-1]
        if (point.harm, point.level) != (last.harm, last.level):
            kept.append(point if point.clock >= last.clock else point._replace(clock=last.clock))
    return kept


def _seen(log: LogReader, character: Character) -> Iterator[tuple[int, list[Point]]]:
    """By entry, newest first. Of a time off stage, the table learns only how they were when they came back."""
    campaign = log.campaign
    for catch_up in reversed(campaign.caught_up.get(character.id, ())):
        if catch_up.harm:
            yield catch_up.entry, [Point(*point, catch_up.entry) for point in catch_up.harm]
    sees_all = log.viewer.sight(campaign, character) is Sight.WHOLE
    off_stage, came_back = character.off_stage, None
    for entry, step in _steps(log, character.id):
        points = [point for _, point in sorted(step.points)]
        if points and (sees_all or not off_stage):
            yield entry, points
        elif points and came_back:
            yield came_back[0], [Point(came_back[1], points[-1].harm, points[-1].level, came_back[0])]
            came_back = None
        if step.stage:
            clock, off_stage = step.stage
            came_back = (entry, clock) if off_stage and not points else None


def _steps(log: LogReader, character: str) -> Iterator[tuple[int, _Step]]:
    """Newest first."""
    opening = f"{character}\t"
    for _, _, rows in log.spans("harm"):
        if opening not in rows.all_text:
            continue
        steps: dict[int, _Step] = {}
        for place in [place for place, text in enumerate(rows.texts) if text.startswith(opening)]:
            fields = rows.texts[place].split("\t")[1:]
            for entry in rows.entries(place):
                if log.stands(entry, character):
                    _add(log, steps.setdefault(entry, _Step()), entry, fields, rows.readers[place])
        yield from sorted(steps.items(), reverse=True)


def _add(log: LogReader, step: _Step, entry: int, fields: list[str], readers: str) -> None:
    if fields[0] == "stage":
        step.stage = int(fields[1]), fields[2] == "1"
        return
    place, clock, harm, level, catch_up, by, cause = fields
    reading = log.readings[readers] if readers else None
    if not (reading and reading.credited):
        by = cause = ""
    made_by = int(catch_up) if int(catch_up) and int(catch_up) not in log.index.undone else entry
    step.points.append((int(place), Point(int(clock), float(harm), level, made_by, by, cause)))


def point_view(campaign: Campaign, viewer: Viewer, point: Point) -> dict[str, Any]:
    view: dict[str, Any] = {"clock": point.clock, "harm": point.harm, "level": point.level}
    if point.entry:
        view["entry"] = point.entry
    return view | views.source_view(campaign, viewer, point.source)

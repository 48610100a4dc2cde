"""A character's harm against time. Time is squeezed, so that a fight of seconds and a recovery of months both show."""

import itertools
import math
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any

from healthweb.engine.calendar import Calendar
from healthweb.engine.card import Rung
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.time import DAY, MINUTE, YEAR, day_of, time_of_day
from healthweb.engine.words import count
from healthweb.ui.models.chronicle import Label, Plot
from healthweb.ui.views.chronicle_view import Point

WIDTHS = (210, 440, 740)
"""The plot's least width in pixels, for each of a label's `room`."""
LETTER_WIDTH = 7
LINE_HEIGHT = 9
"""As a percentage of the plot's height."""
LONGEST_LABEL = 26
MOST_DOTS = 25
MOST_CAUSES = 60
MOST_AHEAD = 0.4
"""The share of the width that a forecast may take from a long history."""

Change = tuple[float, tuple[Point, Point]]
"""Its place across the plot, with the points before and after it."""


@dataclass(frozen=True)
class Stretch:
    points: Sequence[Point]
    """The first is how they stood as it began."""
    end: int
    forecast: Sequence[Point] | None
    """None unless it ends with the present."""


def plot(
    stretch: Stretch,
    rules: RuleSet[Any, Any],
    ladder: Sequence[Rung],
    credit: Callable[[Point], str],
    calendar: Calendar,
) -> Plot:
    points, forecast = stretch.points, stretch.forecast or ()
    places, now, places_ahead = _places(stretch)
    line = _steps(0, points[0].harm, list(zip(places[1:], points[1:], strict=True)), now)
    changes = list(zip(places[1:], itertools.pairwise(points), strict=True))
    drops = [Label("", x, _y(after.harm)) for x, (before, after) in changes if is_injury(rules, before, after)]
    levels = _levels([*points, *forecast], ladder)
    is_crowded = len(drops) > MOST_DOTS
    causes = _causes(changes, {rung.label for rung in ladder}, credit)
    if is_crowded:  # only a label under the deepest point nearby is clear of the line
        causes = [cause for cause in causes if all(drop.y <= cause.y for drop in drops if abs(drop.x - cause.x) < 12)]
    return Plot(
        line=line,
        area=f"{line}V0H0Z",
        ahead=_steps(now, points[-1].harm, list(zip(places_ahead, forecast, strict=True)), 100) if forecast else "",
        ends_well=bool(forecast) and forecast[-1].harm < points[-1].harm,
        now=None if stretch.forecast is None else now,
        levels=levels,
        is_crowded=is_crowded,
        dots=[] if is_crowded else drops,
        causes=_those_that_fit([*causes[:MOST_CAUSES], *_longest_wait(stretch, [*places, now])]),
        days=_those_that_fit(_days(stretch, places, now, calendar)),
    )


def _width(seconds: int) -> float:
    """A blow takes 1, a day about 3, and a thousand years about 6."""
    return 1 + 0.6 * math.log10(1 + max(0, seconds) / MINUTE)


def _places(stretch: Stretch) -> tuple[list[float], float, list[float]]:
    """Across the plot: of each point, of the stretch's end, and of each point of the forecast."""

    def running(clocks: Sequence[int]) -> list[float]:
        return list(itertools.accumulate((_width(b - a) for a, b in itertools.pairwise(clocks)), initial=0.0))

    past = running([*(point.clock for point in stretch.points), stretch.end])
    ahead = running([stretch.end, *(point.clock for point in stretch.forecast or ())])
    room_ahead = ahead[-1] + _width(0) if stretch.forecast else 0
    share = room_ahead / (room_ahead + past[-1])
    now = 100 * (1 - (min(max(share, MOST_AHEAD / 2), MOST_AHEAD) if share else 0))
    return (
        [round(now * place / past[-1], 2) for place in past[:-1]],
        round(now, 2),
        [round(now + (100 - now) * place / room_ahead, 2) for place in ahead[1:]],
    )


def _y(harm: float) -> float:
    return round(100 * harm, 1)


def is_injury(rules: RuleSet[Any, Any], before: Point, after: Point) -> bool:
    """At the end of the track a hit can still change the level, as into torpor."""
    if after.harm == before.harm == 1:
        return after.source is not None and not rules.is_a_reprieve(before.level, after.level)
    return after.harm > before.harm


def _steps(start: float, harm: float, changes: Sequence[tuple[float, Point]], end: float) -> str:
    return f"M{start:g} {_y(harm):g}" + "".join(f"H{x:g}V{_y(point.harm):g}" for x, point in changes) + f"H{end:g}"


def _levels(points: Sequence[Point], ladder: Sequence[Rung]) -> list[Label]:
    """The game's whole track, if the points lie on it. Otherwise the levels that they reached."""
    rungs = [(place / len(ladder), rung.label) for place, rung in enumerate(ladder, 1)]
    on_the_track = [point for point in points if point.harm and point.level in {label for _, label in rungs}]
    fits = all(
        any(abs(point.harm - at) < 0.001 and point.level == label for at, label in rungs) for point in on_the_track
    )
    top = next((point.level for point in points if not point.harm), "Unhurt")
    reached = sorted(((point.harm, point.level) for point in points if point.harm), reverse=True)
    kept = [Label(top)]
    for harm, level in rungs if rungs and fits else reached:
        label = Label(level, y=_y(harm))
        if all(other.text != level and abs(other.y - label.y) >= LINE_HEIGHT - 2 for other in kept):
            kept.append(label)
    return kept


def _causes(changes: Sequence[Change], track: Container[str], credit: Callable[[Point], str]) -> list[Label]:
    """The largest changes first. A state that is no level of the track, such as torpor, is named where it begins."""
    labels = []
    for x, (before, after) in sorted(changes, key=lambda change: -(abs(change[1][1].harm - change[1][0].harm) or 1)):
        is_new_state = after.level != before.level and (
            after.harm == before.harm or (track and after.level not in track)
        )
        text = credit(after) or (after.level if is_new_state and after.harm else "")
        if text:
            text = f"Healed by {text}" if after.harm < before.harm and after.source else text
            short = text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1].rstrip()}…"
            labels.append(Label(short, x, _y(after.harm), side="end" if x > 50 else "start"))
    return labels


def _longest_wait(stretch: Stretch, places: Sequence[float]) -> list[Label]:
    """Above its part of the line, if it is a year or more and the character was hurt through it."""
    clocks = [*(point.clock for point in stretch.points), stretch.end]
    waits = [(clocks[place + 1] - point.clock, place) for place, point in enumerate(stretch.points) if point.harm]
    seconds, place = max(waits, default=(0, 0))
    if seconds < YEAR:
        return []
    x, y = (places[place] + places[place + 1]) / 2, _y(stretch.points[place].harm) - 1.5 * LINE_HEIGHT
    return [
        Label(count(round(seconds / YEAR), "year"), round(x, 2), y, side="end" if x > 80 else "middle", tone="wait")
    ]


def _days(stretch: Stretch, places: Sequence[float], now: float, calendar: Calendar) -> list[Label]:
    """The most wanted first."""
    points = stretch.points
    within_a_day = stretch.end - points[0].clock < DAY // 2

    def name(clock: int) -> str:
        return time_of_day(clock) if within_a_day else day_of(clock, calendar)

    ending = Label(name(stretch.end), now, side="end")
    if stretch.forecast is not None:
        ending = Label("Now", now, side="middle" if stretch.forecast else "end", tone="now")
    labels = [ending, Label(day_of(points[0].clock, calendar))]
    if stretch.forecast:
        last = stretch.forecast[-1]
        tone = "good" if last.harm < points[-1].harm else "bad"
        labels.append(Label(f"{last.level}, {day_of(last.clock, calendar)}", 100, side="end", tone=tone))
    by_name: dict[str, float] = {}
    for x, point in zip(places, points, strict=True):
        by_name.setdefault(name(point.clock), x)
    return labels + [Label(text, x, side="middle") for text, x in list(by_name.items())[1:]]


def _those_that_fit(labels: Sequence[Label]) -> list[Label]:
    """Each is given the least room in which it stays inside the plot, and clear of those before it."""
    kept: list[Label] = []
    for room, width in enumerate(WIDTHS):
        for label in labels:
            left, right = _extent(label, width)
            beside = (_extent(other, width) for other in kept if abs(other.y - label.y) < LINE_HEIGHT)
            if left >= 0 and right <= 100 and all(right + 3 <= start or end + 3 <= left for start, end in beside):
                label.room = room
                kept.append(label)
    return kept


def _extent(label: Label, width: int) -> tuple[float, float]:
    length = 100 * LETTER_WIDTH * len(label.text) / width
    left = label.x - length * {"start": 0, "middle": 0.5, "end": 1}[label.side]
    return left, left + length

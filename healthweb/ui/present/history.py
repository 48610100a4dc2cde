"""One character's history: the plot, the same as text, their injuries and their lasting marks."""

import itertools
from collections.abc import Sequence

from healthweb.engine.direction import isolated
from healthweb.engine.time import day_of, duration, moment
from healthweb.engine.words import count
from healthweb.ui.models.chronicle import Dated, History
from healthweb.ui.models.forms import Option
from healthweb.ui.present.cards import card, card_with_ladder
from healthweb.ui.present.plot import Stretch, is_injury, plot
from healthweb.ui.tab_state import WHOLE_HISTORY
from healthweb.ui.views.chronicle_view import ChronicleView, Point
from healthweb.ui.views.values import CharacterView

CHANGES_IN_A_STRETCH = 20
MOST_INJURIES = 20
MOST_AS_TEXT = 200


def history(view: ChronicleView, character: CharacterView, back: int | None) -> History:
    """`back` is a `Reading`'s stretch."""
    points, forecast = view.history(character.id)
    shown = card(character)
    points = points or [Point(view.now, 0, shown.level)]  # a log that cannot tell how they began
    stretches = -(-(len(points) - 1) // CHANGES_IN_A_STRETCH)
    back = WHOLE_HISTORY if stretches < 2 else min(back or 0, stretches - 1)
    last = len(points) - max(0, back) * CHANGES_IN_A_STRETCH
    first = 0 if back == WHOLE_HISTORY else max(0, last - CHANGES_IN_A_STRETCH - 1)
    is_present = last == len(points)
    stretch = Stretch(
        points[first:last], view.now if is_present else points[last].clock, forecast if is_present else None
    )
    as_text = [Dated(moment(point.clock, view.calendar), point.level, view.credit(point)) for point in stretch.points]
    ahead = [
        Dated(moment(point.clock, view.calendar), point.level, "if left alone") for point in stretch.forecast or ()
    ]
    changes = count(len(stretch.points) - 1, "change")
    return History(
        card=shown,
        plot=plot(stretch, character.rules, card_with_ladder(character).ladder, view.credit, view.calendar),
        summary=f"A plot of {isolated(character.name)}'s harm over time, with {changes}. They are listed below it.",
        outlook=_outlook(view, points[-1], forecast),
        as_text=as_text[-MOST_AS_TEXT:] + ahead,
        injuries=_injuries(view, character, points, range(first + 1, last)),
        sees_scars=character.sheet is not None,
        scars=_scars(view, character),
        stretches=_stretches(back, stretches) if stretches > 1 else [],
    )


def _stretches(back: int, stretches: int) -> list[Option]:
    """One with no value leads nowhere."""
    earlier = str(max(back, 0) + 1) if back + 1 < stretches else ""
    return [
        Option("stretch", earlier, "Earlier"),
        Option("stretch", str(back - 1) if back > 0 else "", "Later"),
        Option("stretch", "0", "Lately", back == 0),
        Option("stretch", str(WHOLE_HISTORY), "All", back == WHOLE_HISTORY),
    ]


def _outlook(view: ChronicleView, present: Point, forecast: Sequence[Point]) -> str:
    if not forecast:
        return ""
    last = forecast[-1]
    when = f"in {duration(last.clock - view.now)}, on {day_of(last.clock, view.calendar)}"
    return f"If left alone: {'healed' if last.harm == 0 < present.harm else isolated(last.level)} {when}."


def _injuries(view: ChronicleView, character: CharacterView, points: Sequence[Point], places: range) -> list[Dated]:
    """The latest first. Drops within one entry, as in days of worsening, are one injury."""
    drops = [place for place in reversed(places) if is_injury(character.rules, points[place - 1], points[place])]
    by_entry = itertools.groupby(drops, lambda place: points[place].entry)
    injuries = []
    for _, group in itertools.islice(by_entry, MOST_INJURIES):
        together = list(group)
        before, began, worst = points[together[-1] - 1], points[together[-1]], points[together[0]]
        over = f" over {duration(worst.clock - began.clock)}" if worst.clock > began.clock else ""
        text = view.line_for(character.id, worst) or f"Worsened to {isolated(worst.level)}{over}."
        healed = next(
            (point for point in points[together[0] :] if point.harm <= before.harm and point.harm < worst.harm), None
        )
        took = healed and ("at once" if healed.clock == worst.clock else f"in {duration(healed.clock - worst.clock)}")
        note = " · ".join(filter(None, (view.credit(worst), took and f"healed {took}")))
        injuries.append(Dated(day_of(began.clock, view.calendar), text, note))
    return injuries


def _scars(view: ChronicleView, character: CharacterView) -> list[Dated]:
    return [
        Dated(
            day_of(scar["clock"], view.calendar),
            scar["text"],
            ": ".join(isolated(scar[part]) for part in ("by_name", "cause") if part in scar),
        )
        for scar in reversed(character.scars)
    ]

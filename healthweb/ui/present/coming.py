"""What the clock and the turns will do next."""

import itertools
from collections import defaultdict
from collections.abc import Mapping

from healthweb.engine.direction import isolated
from healthweb.engine.lines import mention, with_names
from healthweb.engine.ruleset import Coming
from healthweb.engine.words import some
from healthweb.ui.models.log import Upcoming
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

MOST_COMING = 5
MOST_NAMED = 3

KeyedEvent = tuple[tuple[int, str, str], tuple[Coming, str]]
KeyedCondition = tuple[tuple[str, int, str], str]


def coming_up(view: View) -> list[Upcoming]:
    """The soonest few, but a danger is never crowded out by things that are merely sooner."""
    return view.cached(_coming_up, view.each(_keyed_events), view.each(_keyed_conditions))


def _coming_up(
    view: View, keyed_events: Mapping[str, list[KeyedEvent]], keyed_conditions: Mapping[str, list[KeyedCondition]]
) -> list[Upcoming]:
    events = sorted(_soonest_events(view, keyed_events) + _conditions_ending(keyed_conditions), key=_when)
    dangers = [event for event in events if event.danger][: MOST_COMING - 1]
    others = [event for event in events if not event.danger][: MOST_COMING - len(dangers)]
    return sorted(dangers + others, key=_when)


def _when(event: Upcoming) -> tuple[int, bool]:
    """What ends with a turn has no time, and comes first: this round's before later rounds'."""
    return event.at, event.by_turn.startswith("in ")


def _keyed_events(character: CharacterView) -> list[KeyedEvent]:
    """What comes to everyone at once has the same key for them all."""
    return [
        ((event.at, event.everyone or character.id, "" if event.everyone else event.what), (event, character.id))
        for event in character.coming
    ]


def _soonest_events(view: View, keyed: Mapping[str, list[KeyedEvent]]) -> list[Upcoming]:
    events = dict(itertools.chain.from_iterable(keyed.values()))
    dangers = sorted(key for key, (event, _) in events.items() if event.danger)[:MOST_COMING]
    others = sorted(key for key, (event, _) in events.items() if not event.danger)[:MOST_COMING]
    return [
        Upcoming(
            with_names(event.everyone or f"{mention(character)} {event.what}", lambda key: view.name_of(key) or ""),
            event.at,
            "turns" if event.in_turns else "",
            event.danger,
        )
        for event, character in (events[key] for key in dangers + others)
    ]


def _keyed_conditions(character: CharacterView) -> list[KeyedCondition]:
    if character.off_stage or character.word == "Dead":
        return []
    ending = (condition for condition in character.conditions if condition.at or condition.by_turn)
    return [((condition.name, condition.at or 0, condition.ends), character.name) for condition in ending]


def _conditions_ending(keyed: Mapping[str, list[KeyedCondition]]) -> list[Upcoming]:
    """One line for all who lose the same condition at the same moment."""
    bearers: defaultdict[tuple[str, int, str], list[str]] = defaultdict(list)
    for ending, name in itertools.chain.from_iterable(keyed.values()):
        bearers[ending].append(name)
    return [
        Upcoming(
            f"{isolated(condition)} ends for {some(names, MOST_NAMED)}",
            at,
            "",
            danger=False,
            by_turn=_with_preposition(ends),
        )
        for (condition, at, ends), names in bearers.items()
    ]


def _with_preposition(ends: str) -> str:
    """As in "in 2 rounds" and "at the end of their turn"."""
    if not ends:
        return ""
    return f"in {ends}" if ends[0].isdigit() else f"at the {ends}"

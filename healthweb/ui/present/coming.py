"""What the clock will do next."""

import heapq

from healthweb.engine.lines import mention, with_names
from healthweb.ui.models.log import Upcoming
from healthweb.ui.views.view import View

MOST_COMING = 5


def coming_up(view: View) -> list[Upcoming]:
    """The soonest few, but a danger is never crowded out by things that are merely sooner."""
    characters = view.characters
    events = {
        (event.at, event.everyone or key, "" if event.everyone else event.what): (event, key)
        for key, character in characters.items()
        for event in character.coming
    }
    dangers = heapq.nsmallest(MOST_COMING - 1, (key for key, (event, _) in events.items() if event.danger))
    room = MOST_COMING - len(dangers)
    others = heapq.nsmallest(room, (key for key, (event, _) in events.items() if not event.danger))
    return [
        Upcoming(
            with_names(event.everyone or f"{mention(character)} {event.what}", lambda key: characters[key].name),
            event.at,
            "turns" if event.in_turns else "",
            event.danger,
        )
        for event, character in (events[key] for key in sorted(dangers + others))
    ]

"""What the clock will do to a character if nobody does anything."""

import contextlib

from healthweb.campaign.advance_time import catch_up
from healthweb.campaign.chronicle.history import Point
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign
from healthweb.engine.errors import Refused
from healthweb.engine.time import END, LONGEST

MOST_AHEAD = 200


def forecast(campaign: Campaign, character: str) -> list[Point]:
    """It plays the rules themselves, over ever longer stretches, since a wound may worsen or mend for ever."""
    draft, end = Draft(campaign), min(END, campaign.clock + LONGEST)
    points = draft.harm.setdefault(character, [])
    with contextlib.suppress(Refused):  # a game may refuse to follow someone any further
        while (due := draft.character(character).due) is not None and due <= end and len(points) < MOST_AHEAD:
            draft.clock = min(end, due + 2 * (due - campaign.clock))
            catch_up(draft, [character])
    return [Point(*point) for point in points[:MOST_AHEAD]]

"""Challenges, for the phone and the console."""

from dataclasses import replace

from healthweb.engine.searching import searchable
from healthweb.ui.models.challenges import Challenges, Closed
from healthweb.ui.present import open_challenges
from healthweb.ui.present.offers import fill_offer
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.challenge_view import Queued
from healthweb.ui.views.view import View

SEEN = "challenge:seen"
"""Remembers the entry whose news of a closed challenge was put away."""
FIND = "challenge:find"
MOST_AT_THE_SIDE = 3
MOST_LISTED = 20
MOST_CLOSING_LINES = 4


def for_phone(view: View, state: TabState) -> Challenges | None:
    shown = view.cached(_own)
    if shown and shown.closed and state.remembered.get(SEEN) == str(shown.closed.entry):
        shown = replace(shown, closed=None)
    if shown and (filled := fill_offer(view, state)):
        shown = replace(shown, offer=filled.form)
    return shown


def _own(view: View) -> Challenges | None:
    """The dock has the oldest that waits for the player, or else the oldest that they can still take part in."""
    own = view.character(view.own_id)
    if own is None or own.rules.contest is None:
        return None
    is_able = not view.bar_to_challenge(own)
    every = [open_challenges.on_a_phone(view, challenge, own) for challenge in view.challenges]
    every.sort(key=lambda challenge: not challenge.is_due)
    in_dock = 1 if every and (is_able or every[0].is_due) else 0
    return Challenges(is_able and not own.off_stage, every[:in_dock], every[in_dock:], closed=_closed(view))


def _closed(view: View) -> Closed | None:
    """For as long as it is the last thing that happened to them."""
    for challenge, entry in view.own_moves()[:1]:
        if view.has_closed(challenge) and entry.id == view.own_entries()[0].id:
            return Closed(entry.id, [line.text for line in entry.lines[:MOST_CLOSING_LINES]])
    return None


def for_console(view: View, state: TabState) -> Challenges | None:
    shown = view.cached(_at_the_side)
    if shown is None or state.dialog != "challenge":
        return shown
    if filled := fill_offer(view, state):
        return replace(shown, offer=filled.form)
    wanted = searchable(state.answers.get(FIND, ""))
    found = [
        challenge for challenge in view.cached(View.challenge_queue) if not wanted or _names(view, challenge, wanted)
    ]
    listed = [
        open_challenges.on_the_console(view, challenge, for_players_too=True) for challenge in found[:MOST_LISTED]
    ]
    return replace(shown, rest=listed, more=len(found) - len(listed))


def _at_the_side(view: View) -> Challenges | None:
    every = view.cached(View.challenge_queue)
    if not every and not view.cached(_has_contest):
        return None
    first = [
        open_challenges.on_the_console(view, challenge, for_players_too=False) for challenge in every[:MOST_AT_THE_SIDE]
    ]
    due = sum(challenge.needs_staff for challenge in every)
    return Challenges(may_offer=True, pressing=first, total=len(every), due=due)


def _has_contest(view: View) -> bool:
    return any(view.game_of(character).contest for character in view.names)


def _names(view: View, challenge: Queued, wanted: str) -> bool:
    return any(wanted in searchable(view.name_of(key) or "") for key in challenge.parties)

"""Challenges, on a player's phone."""

import reflex as rx

from healthweb.ui.components.base import button, each, el, when
from healthweb.ui.components.challenges import challenge_list, offer_form
from healthweb.ui.components.reading import PHONE
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.challenging import Challenging


def open_challenges() -> rx.Component:
    """Above the character's card: all but the one that is in the dock."""
    return rx.fragment(challenge_list(PHONE.challenges.rest), dialog("challenge", "Challenge", offer()))


def opener() -> rx.Component:
    """In the dock, which is always in view: the challenge that presses, or else the way to offer one."""
    shown = PHONE.challenges
    closed = el.section(
        el.p(each(shown.closed.lines, lambda line: el.span(line, " ")), data_buzz="next", key=shown.closed.entry),
        button("OK", Challenging.put_away(shown.closed.entry), data_once=True),
        class_name="closed-challenge",
        aria_label="The challenge is over",
    )
    return rx.fragment(
        el.div(when(shown.closed, closed), role="status"),
        challenge_list(shown.pressing),
        when(shown.may_offer, button("Challenge", Challenging.begin, "challenge", data_once=True)),
    )


def offer() -> rx.Component:
    """Also in the dialog about another character, above the requests."""
    return when(PHONE.challenges.offer, offer_form(offer=PHONE.challenges.offer))

"""Challenges, on the console."""

import reflex as rx

from healthweb.ui.components.base import button, div, el, size, when
from healthweb.ui.components.challenges import answer_box, challenge_list, offer_form
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.present.challenges import FIND
from healthweb.ui.states.challenging import Challenging


def _every_one(shown: ModelVar) -> rx.Component:
    return el.section(
        el.p("Make any move for an NPC, or for a player whose phone is dead.", class_name="quiet"),
        answer_box(FIND, "Find by name", CONSOLE.tab.answers[FIND], type="search"),
        challenge_list(shown.rest, withdraws=True),
        when(~size(shown.rest), el.p(rx.cond(shown.total, "Nobody matches.", "No challenge is open."), role="status")),
        when(shown.more, el.p("Type a name to find ", shown.more, " more.", class_name="quiet")),
    )


def open_challenges() -> rx.Component:
    """At the top of the side column, with their dialog."""
    shown = CONSOLE.challenges
    offer = button("Offer a challenge", Challenging.begin, "quiet")
    listed = el.section(
        el.h2("Challenges", when(shown.due, ": ", shown.due, " for staff")),
        challenge_list(shown.pressing, withdraws=True),
        div(
            "options",
            button(rx.fragment("See all", when(shown.total > 1, " ", shown.total)), Challenging.list_all),
            offer,
        ),
        class_name="open-challenges",
        aria_label="Challenges",
    )
    title = rx.cond(shown.offer, "Offer a challenge", "Open challenges")
    return when(
        shown,
        rx.cond(shown.total, listed, offer),
        dialog("challenge", title, rx.cond(shown.offer, offer_form(offer=shown.offer), _every_one(shown))),
    )

"""On a phone, the bar at the foot of the console. The styles add Undo to it, and More opens the top bar."""

import reflex as rx

from healthweb.ui.components.base import button, el, span, when
from healthweb.ui.components.reading import CONSOLE


def thumb_bar() -> rx.Component:
    waiting = CONSOLE.awaiting
    return el.nav(
        button("Find", rx.run_script("hw.showRoster()"), "quiet", aria_label="Find a character"),
        button(
            rx.cond(waiting, rx.fragment(el.b(waiting), " waiting"), "Log"),
            rx.run_script("hw.showSide()"),
            "quiet",
            data_waits=waiting.bool(),
        ),
        span("unseen", when(waiting, waiting, " to answer"), role="status"),
        el.details(el.summary("More")),
        class_name="thumb-bar",
        aria_label="Shortcuts",
    )

"""Requests, on the console."""

import reflex as rx

from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.components.requests import answer_dialog, incoming


def open_requests() -> rx.Component:
    """At the top of the side column, with any dialogs."""
    return rx.fragment(incoming(CONSOLE.asks), answer_dialog(CONSOLE.asks))

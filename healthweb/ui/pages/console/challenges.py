"""Challenges, on the console."""

import reflex as rx


def open_challenges() -> rx.Component:
    """At the top of the side column, with any dialogs."""
    return rx.fragment()

"""Challenges, on a player's phone."""

import reflex as rx


def open_challenges() -> rx.Component:
    """Above the character's card, with any dialogs."""
    return rx.fragment()


def opener() -> rx.Component:
    """In the dock."""
    return rx.fragment()


def offer() -> rx.Component:
    """In the dialog about another character, above the requests."""
    return rx.fragment()

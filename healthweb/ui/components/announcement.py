"""The staff's announcement."""

import reflex as rx


def announcement() -> rx.Component:
    """For the phone and the shared screen."""
    return rx.fragment()

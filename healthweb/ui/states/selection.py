"""Changing who is picked on the console."""

from healthweb.ui.present.panel import carried_over
from healthweb.ui.states.context import context


def select(*characters: str) -> None:
    tab = context().tab
    tab.select(*characters, answers=carried_over(context().view(), tab.state, characters) if tab.state.answers else {})

"""Challenges, for the phone and the console."""

from healthweb.ui.models.challenges import Challenges
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View


def for_phone(view: View, state: TabState) -> Challenges | None:
    return Challenges(len(view.challenges)) if view.challenges else None


def for_console(view: View, state: TabState) -> Challenges | None:
    return Challenges(len(view.challenges)) if view.challenges else None

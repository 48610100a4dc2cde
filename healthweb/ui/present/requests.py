"""Requests, for the phone and the console."""

from healthweb.ui.models.requests import Requests
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View


def for_phone(view: View, state: TabState) -> Requests | None:
    return Requests(len(view.requests)) if view.requests else None


def for_console(view: View, state: TabState) -> Requests | None:
    return Requests(len(view.requests)) if view.requests else None

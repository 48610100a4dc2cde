"""What one tab has opened: its form, and every line of a long entry or preview."""

from healthweb.engine.errors import Refusal
from healthweb.ui.models.log import Opened
from healthweb.ui.present.answers import answer_form
from healthweb.ui.present.favours import request_form
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.log import all_reasons
from healthweb.ui.present.panel import action_form
from healthweb.ui.present.time_form import time_form
from healthweb.ui.tab_state import PREVIEW, TabState
from healthweb.ui.views.values import EntryView
from healthweb.ui.views.view import View


def open_form(view: View, state: TabState) -> Filled | None:
    match state.dialog:
        case "time" if view.is_gm:
            return time_form(view, state)
        case "other":
            return request_form(view, state)
        case "answer":
            return answer_form(view, state)
    return action_form(view, state)


def opened(view: View, state: TabState, entry: EntryView | None) -> Opened | None:
    if state.opened != PREVIEW:
        return Opened(entry.id, all_reasons(entry.lines, entry.at, entry.calendar)) if entry else None
    filled = open_form(view, state)
    if filled is None or filled.command is None:
        return None
    try:
        preview = view.preview(filled.command)
    except Refusal:
        return None
    return Opened(PREVIEW, all_reasons(preview.lines, preview.clock, view.calendar))

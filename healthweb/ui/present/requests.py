"""The open requests, for the phone and the console."""

from collections.abc import Sequence
from dataclasses import replace

from healthweb.ui.models.forms import Form
from healthweb.ui.models.requests import Answering, Asked, Requests
from healthweb.ui.present import answers, favours
from healthweb.ui.present.previews import is_news_for_the_asker, previewed
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import EntryView, RequestView
from healthweb.ui.views.view import View

PAGE = "+requests"
"""Among a tab's remembered choices: which page of the requests it is on."""
MOST_SHOWN = 3
"""Only these are previewed, of what may be hundreds."""
MOST_REASONS = 3
SENT = "Your request is sent."
GONE = "That request is no longer open."
FOR_STAFF = "Only the game master or their staff can answer this."


def for_phone(view: View, state: TabState, news: str) -> Requests | None:
    shown = view.cached(_listed, state.remembered.get(PAGE, ""))
    if news:
        shown = replace(shown or Requests(), news=news)
    if state.dialog == "other":
        return replace(shown or Requests(), other=favours.other(view, state))
    return _with_answering(view, state, shown)


def for_console(view: View, state: TabState) -> Requests | None:
    return _with_answering(view, state, view.cached(_listed, state.remembered.get(PAGE, "")))


def _with_answering(view: View, state: TabState, shown: Requests | None) -> Requests | None:
    if state.dialog != "answer":
        return shown
    request = answers.answerable(view, state.editing)
    filled = request and answers.allowing(view, request, state.answers, state.serial)
    answering = Answering(request.summary, previewed(view, filled)) if request and filled else Answering(GONE)
    return replace(shown or Requests(), answering=answering)


def news_in(own_entries: Sequence[EntryView]) -> str:
    """That a request of theirs was answered. It stays until anything else happens to them."""
    latest = own_entries[:1]
    said = (line.text for entry in latest if not entry.undone for line in entry.lines if is_news_for_the_asker(line))
    return next(said, "")


def _open_requests(view: View) -> list[RequestView]:
    return view.requests


def _listed(view: View, page_wanted: str) -> Requests | None:
    """Oldest first. Calls come before the rest, on every page, since someone is standing and waiting."""
    every = view.cached(_open_requests)
    if not every:
        return None
    incoming = [request for request in every if request.asker != view.own_id]
    calls = [request for request in incoming if request.character is None]
    deeds = [request for request in incoming if request.character is not None]
    last_page = max(0, len(deeds) - 1) // MOST_SHOWN
    page = min(int(page_wanted), last_page) if page_wanted.isdecimal() else 0
    on_show = calls[:MOST_SHOWN] + deeds[page * MOST_SHOWN :][:MOST_SHOWN]
    return Requests(
        incoming=[_incoming(view, request) for request in on_show],
        waiting=len(incoming),
        to_answer=sum(request.may_answer for request in incoming),
        earlier=page > 0,
        later=page < last_page,
        page=page,
        own=[_own(request) for request in every if request.asker == view.own_id],
    )


def _own(request: RequestView) -> Asked:
    note = "Waiting for the game master or their staff." if request.needs_staff else "Waiting for an answer."
    return Asked(request.id, request.summary, note)


def _incoming(view: View, request: RequestView) -> Asked:
    if not request.may_answer:
        return Asked(request.id, request.summary, FOR_STAFF)
    form = answers.as_asked(view, request)
    if form is None:
        return Asked(request.id, request.summary, allow="On my way")
    preview = Form(outcomes=form.outcomes, reasons=form.reasons[:MOST_REASONS], problem=form.problem, fatal=form.fatal)
    rolls = [row.label for row in form.rows if row.kind == "roll"]
    change = f"{rolls[0]} or correct" if rolls else "Correct" if form.rows else ""
    return Asked(request.id, request.summary, "", "Allow", change, preview, answers.gravity(form))

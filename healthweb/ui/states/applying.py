"""Applying the open form: it gives the command that the page showed, with no graver end, or nothing."""

from dataclasses import replace
from typing import Any

from healthweb.engine.errors import Invalid, Refused
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.live.shown_forms import ShownForm
from healthweb.ui.present.opened import open_form
from healthweb.ui.present.panel import is_offered, targets, wanted, why_closed
from healthweb.ui.present.previews import meaning
from healthweb.ui.present.requests import GONE, SENT
from healthweb.ui.present.rolls import is_plain_roll, to_remember
from healthweb.ui.states.context import context
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.snapshot import Snapshot, clock_view
from healthweb.ui.views.view import View

CHANGED = "Something changed just before that arrived, so nothing was done. Read the preview, and apply it again."


def _why_no_form(view: View, state: TabState) -> str:
    match state.dialog:
        case "other":
            return "That is no longer on offer, so nothing was sent."
        case "answer":
            return GONE
    return why_closed(view, state) or "There is no form to apply."


async def apply(version: int) -> None:
    """`version` is that of the form which the page was showing."""
    tab = context().tab
    if tab.just_applied:
        return
    state, remember, sent = tab.state, {}, {}
    channel = context().channel
    shown = channel.followers[context().connection].forms.at(version)
    if shown is None:
        raise Refused(CHANGED)

    def command(unit: UnitOfWork) -> dict[str, Any]:
        revision = shown.snapshot.saved.revision
        is_same = (revision, shown.snapshot.now) == (unit.saved.revision, unit.campaign.clock)
        snapshot = shown.snapshot if is_same else channel.snapshot_at(unit.saved)
        view = View(snapshot, unit.viewer)
        filled = open_form(view, state)
        if filled is None:
            raise Refused(_why_no_form(view, state))
        if filled.command is None:
            raise Invalid(filled.form.missing)
        # Keys may run ahead of the page, past the tab's own last command: that is no surprise to anyone.
        if not (tab.made_all_between(revision, unit.saved.revision) or shown.holds(snapshot, state)):
            before = View(_as_shown(shown, unit), unit.viewer)
            if meaning(before, open_form(before, state)) != meaning(view, filled):
                view.preview(filled.command)  # if the rules now refuse it, their reason is the better one
                raise Refused(CHANGED)
        remember.update(filled.remember)
        sent.update(filled.command)
        return filled.command

    answer = await context().send_command_for(command)
    if is_plain_roll(answer["result"]) and state.dialog != "answer":
        tab.form_applied(remember | to_remember(tab.state, sent, answer))
        if not tab.viewer.is_gm:
            tab.open_dialog("act")  # the form stays up, to show the result
    else:
        tab.form_applied(remember)
        _after(answer)


def _as_shown(shown: ShownForm, unit: UnitOfWork) -> Snapshot:
    """The seconds that a running clock has ticked since are not a change."""
    saved = shown.snapshot.saved
    if saved.anchor is None or shown.snapshot.clock != clock_view(unit.saved):
        return shown.snapshot
    return Snapshot(replace(saved, campaign=saved.campaign.but(clock=unit.campaign.clock)), shown.snapshot)


def _after(answer: dict[str, Any]) -> None:
    tab = context().tab
    if tab.viewer.is_gm:
        view = context().view()
        chosen = targets(view, tab.state)
        action = wanted(chosen, tab.state)
        if tab.state.action and not (action and is_offered(view, action, chosen)):
            tab.forget_action()  # it has done its work, which needs no explaining
    elif "request" in answer["result"]:
        tab.tell(SENT)
    else:
        # What changed something is shown beside its Undo instead.
        saved = context().service.saved(tab.caller.code)
        entry = saved and saved.recent.get(answer["entry"])
        tab.tell("" if entry and not entry.idle else next(iter(answer["explanation"]), ""))

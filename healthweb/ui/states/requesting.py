"""Making a request, calling staff, and answering either. Their forms are applied by `Acting`."""

from typing import Any

import reflex as rx

from healthweb.engine.errors import NotFound, Refused
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.present import answers, favours, requests
from healthweb.ui.present.attacks import ATTACK, chosen_attack
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.views.view import View

GRAVER = "That would now end differently, so nothing was done. Read the preview, and allow it again."


class Requesting(rx.State):
    @rx.event
    @guarded("seated")
    async def pick(self, character: str) -> None:
        tab, view = context().tab, context().view()
        if view.character(character) is None:
            raise NotFound(favours.GONE)
        tab.pick_other(character)
        tab.choose_favour(favours.likeliest(view, tab.state))

    @rx.event
    @guarded("seated")
    async def choose(self, action: str) -> None:
        context().tab.choose_favour(action)

    @rx.event
    @guarded("seated")
    async def attack(self, saved: str) -> None:
        """It is sent at once, unless it leaves something to choose."""
        tab, chosen = context().tab, {ATTACK: saved}
        if tab.state.dialog != "other":
            return  # the second half of a double tap
        filled = favours.request_form(context().view(), tab.state.changed(editing="", answers=chosen))
        if filled is None:
            raise Refused("That attack is no longer on offer, so nothing was sent.")
        if filled.command is None:
            tab.choose_favour(chosen_attack(chosen)[1])
            tab.answer(ATTACK, saved)
        else:
            await _send(filled.command)

    @rx.event
    @guarded("seated")
    async def open_call(self) -> None:
        context().tab.open_dialog("call")

    @rx.event
    @guarded("seated")
    async def call(self, sent: dict[str, str]) -> None:
        if context().tab.state.dialog == "call":
            await _send({"action": "call_staff", "text": sent.get("text", "")})

    @rx.event
    @guarded("seated")
    async def withdraw(self, request: str) -> None:
        await context().send_command({"action": "withdraw_request", "request": request})

    @rx.event
    @guarded("console", "seated")
    async def allow(self, request: str, gravity: str) -> None:
        """`gravity` is that of the preview which the page was showing."""
        channel = context().channel

        def command(unit: UnitOfWork) -> dict[str, Any]:
            view = View(channel.snapshot_at(unit.saved), unit.viewer)
            asked = answers.answerable(view, request)
            if asked and answers.gravity(answers.as_asked(view, asked)) not in ("", gravity):
                raise Refused(GRAVER)
            return {"action": "answer_request", "request": request, "allow": True}

        await context().send_command_for(command)

    @rx.event
    @guarded("console", "seated")
    async def turn_down(self, request: str) -> None:
        await context().send_command({"action": "answer_request", "request": request, "allow": False})

    @rx.event
    @guarded("console", "seated")
    async def open_answer(self, request: str) -> None:
        context().tab.open_answer(request)

    @rx.event
    @guarded("console", "seated")
    async def turn_to(self, page: int) -> None:
        context().tab.remember(requests.PAGE, str(max(0, page)))


async def _send(command: dict[str, Any]) -> None:
    await context().send_command(command)
    context().tab.close_dialog()
    context().tab.tell(requests.SENT)

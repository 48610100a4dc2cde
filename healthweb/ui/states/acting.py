"""Filling in a form and applying it, and undo: what the console and a seated phone both do."""

import reflex as rx

from healthweb.engine.errors import Invalid
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.panel import action_form
from healthweb.ui.present.time_form import time_form
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded


def open_form() -> Filled | None:
    view, state = context().view(), context().tab.state
    return time_form(view, state) if view.is_gm and state.dialog == "time" else action_form(view, state)


async def apply() -> None:
    tab, filled = context().tab, open_form()
    if filled is None or tab.just_applied:
        return
    if filled.command is None:
        raise Invalid(filled.form.missing)
    answer = await context().send_command(filled.command)
    tab.form_applied(filled.remember)
    if not tab.viewer.is_gm:
        # What changed something is shown beside its Undo instead.
        saved = context().service.saved(tab.caller.code)
        entry = saved and saved.recent.get(answer["entry"])
        tab.tell("" if entry and not entry.idle else next(iter(answer["explanation"]), ""))


async def undo(entry: int) -> None:
    answer = await context().send_command({"action": "undo", "entry": entry})
    context().tab.tell(next(iter(answer["explanation"]), "Undone."))


class Acting(rx.State):
    @rx.event
    @guarded("console", "seated")
    async def choose(self, action: str) -> None:
        context().tab.choose_action(action)

    @rx.event
    @guarded("console", "seated")
    async def tap(self, name: str, value: str) -> None:
        context().tab.answer(name, value)

    @rx.event
    @guarded("console", "seated")
    async def type_in(self, name: str, text: str) -> None:
        context().tab.answer(name, text, typed=True)

    @rx.event
    @guarded("console", "seated")
    async def apply(self) -> None:
        await apply()

    @rx.event
    @guarded("console", "seated")
    async def undo(self, entry: int) -> None:
        await undo(entry)

    @rx.event
    @guarded("console", "seated", "lobby")
    async def close(self) -> None:
        context().tab.close_dialog()

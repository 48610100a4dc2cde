"""Filling in a form and applying it, and undo: what the console and a seated phone both do."""

import reflex as rx

from healthweb.engine.errors import UndoConflict
from healthweb.ui.states.applying import apply
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.undoing import offer_all, send_undo


async def undo(entry: int) -> None:
    try:
        await send_undo(lambda _: {"action": "undo", "entry": entry})
    except UndoConflict:
        if not context().tab.viewer.is_gm:
            raise
        await offer_all(entry)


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
    async def apply(self, version: int) -> None:
        await apply(version)

    @rx.event
    @guarded("console", "seated")
    async def undo(self, entry: int) -> None:
        await undo(entry)

    @rx.event
    @guarded("console", "seated")
    async def toggle_lines(self, entry: int) -> None:
        context().tab.toggle_lines(entry)

    @rx.event
    @guarded("console", "seated", "lobby")
    async def close(self) -> None:
        context().tab.close_dialog()

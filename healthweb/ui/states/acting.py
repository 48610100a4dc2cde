"""Filling in a form and applying it, and undo: what the console and a seated phone both do."""

import reflex as rx

from healthweb.engine.errors import Refused, UndoConflict
from healthweb.ui.present.forms import fill
from healthweb.ui.present.panel import is_offered, targets, wanted
from healthweb.ui.present.track import amount_for_box, harm_by_amount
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


def _choose_harm(place: int) -> None:
    """Opens the harming action, unless one is open, with the amount that reaches that box."""
    tab, view = context().tab, context().view()
    chosen = targets(view, tab.state)
    action = wanted(chosen, tab.state)
    if len(chosen) != 1:
        return
    if not (action and action.about.harms and action.rolls_amount()):
        action = harm_by_amount(chosen[0])
        if action is None or not is_offered(view, action, chosen):
            return
        tab.choose_action(action.about.name)
    name = fill(view, action, chosen, tab.state).amount_name
    trial = fill(view, action, chosen, tab.state.but(answers=tab.state.answers | {name: "1"}))
    amount = amount_for_box(view, chosen[0], trial, place)
    if amount is None:
        raise Refused(trial.form.missing or "No amount of that harm would change that box.")
    tab.answer(name, str(amount))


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
    async def tap_box(self, place: int) -> None:
        _choose_harm(place)

    @rx.event
    @guarded("console", "seated")
    async def adjust(self, character: str, condition: str, change: int) -> None:
        command = {"action": "adjust_condition", "character": character, "name": condition, "change": change}
        await context().send_command(command)

    @rx.event
    @guarded("console")
    async def stage(self, off_stage: bool) -> None:
        chosen = [character.id for character in targets(context().view(), context().tab.state)]
        await context().send_command({"action": "edit_character", "characters": chosen, "off_stage": off_stage})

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

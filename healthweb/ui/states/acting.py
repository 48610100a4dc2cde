"""Filling in a form and applying it, and undo: what the console and a seated phone both do."""

import time

import reflex as rx

from healthweb.engine.errors import Invalid
from healthweb.ui.live.tab import Tab
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.panel import action_form
from healthweb.ui.present.passing import time_form
from healthweb.ui.states.guard import give, guarded, saved_of, tab_of

DOUBLE_TAP_SECONDS = 0.7


def open_form(tab: Tab) -> Filled | None:
    campaign = saved_of(tab).campaign
    if tab.viewer.is_gm and tab.choices.dialog == "time":
        return time_form(campaign, tab.choices)
    return action_form(campaign, tab.viewer, tab.choices)


def choose_action(tab: Tab, action: str) -> None:
    tab.choices = tab.choices.afresh(action=action, dialog="" if tab.viewer.is_gm else "act")
    tab.applied_at, tab.digits = 0, ("", 0)
    if not tab.viewer.is_gm:
        tab.tell("")  # or the dialog would show the last notice again, over its Apply button


def answer(tab: Tab, name: str, value: str, *, typed: bool = False) -> None:
    choices = tab.choices
    tab.choices = choices.changed(answers=choices.answers | {name: value}, serial=choices.serial + (not typed))
    tab.applied_at = 0


async def apply(tab: Tab) -> None:
    filled = open_form(tab)
    if filled is None or time.monotonic() - tab.applied_at < DOUBLE_TAP_SECONDS:
        return
    if filled.command is None:
        raise Invalid(filled.form.missing)
    given = await give(tab, filled.command)
    tab.choices = tab.choices.afresh(remembered=tab.choices.remembered | filled.remember, dialog="")
    tab.applied_at, tab.digits = time.monotonic(), ("", 0)
    if not tab.viewer.is_gm:
        # What changed something is shown beside its Undo instead.
        entry = saved_of(tab).recent.get(given["entry"])
        tab.tell(next(iter(given["explanation"]), "") if entry is None or entry.idle else "")


async def undo(tab: Tab, entry: int) -> None:
    given = await give(tab, {"action": "undo", "entry": entry})
    if entry in tab.entries:
        tab.entries = tab.entries | {entry: tab.entries[entry].but(undone=True)}
    tab.tell(next(iter(given["explanation"]), "Undone."))


def close(tab: Tab) -> None:
    tab.choices, tab.issued = tab.choices.afresh(dialog=""), ""
    tab.tell("")


class Acting(rx.State):
    @rx.event
    @guarded("console", "seated")
    async def choose(self, action: str) -> None:
        choose_action(tab_of(self), action)

    @rx.event
    @guarded("console", "seated")
    async def tap(self, name: str, value: str) -> None:
        answer(tab_of(self), name, value)

    @rx.event
    @guarded("console", "seated")
    async def type_in(self, name: str, text: str) -> None:
        answer(tab_of(self), name, text, typed=True)

    @rx.event
    @guarded("console", "seated")
    async def apply(self) -> None:
        await apply(tab_of(self))

    @rx.event
    @guarded("console", "seated")
    async def undo(self, entry: int) -> None:
        await undo(tab_of(self), entry)

    @rx.event
    @guarded("console", "seated", "lobby")
    async def close(self) -> None:
        close(tab_of(self))

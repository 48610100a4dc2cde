"""Opening the console's dialogs, and the commands about the whole campaign."""

import itertools
from typing import Literal

import reflex as rx

from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Entry
from healthweb.engine.errors import NotFound
from healthweb.service.commands import LOG_PAGE
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.live.feeds import ConsoleFeed
from healthweb.ui.live.tab import Tab
from healthweb.ui.present.panel import targets
from healthweb.ui.states.acting import close
from healthweb.ui.states.guard import give, guarded, run, saved_of, tab_of

Plain = Literal["next_turn", "end_encounter", "end_scene", "downtime", "end_story", "redo"]
ConsoleDialog = Literal["add", "import", "edit", "time", "order", "share", "settings", "help"]


def open_dialog(tab: Tab, dialog: ConsoleDialog) -> None:
    campaign = saved_of(tab).campaign
    if dialog == "edit" and len(targets(campaign, tab.viewer, tab.choices)) != 1:
        return
    order: tuple[str, ...] = ()
    if dialog == "order":
        draft, encounter = Draft(campaign), campaign.settings.encounter
        order = encounter.order if encounter else tuple(one.id for one in campaign.present if not draft.is_dead(one.id))
    close(tab)
    tab.sent.pop("sheet", None)
    tab.choices, tab.applied_at = tab.choices.changed(dialog=dialog, order=order), 0


async def plain(tab: Tab, action: Plain) -> None:
    given = await give(tab, {"action": action})
    if action != "next_turn":
        close(tab)
        tab.tell(given["explanation"][0])


def earlier_entries(unit: UnitOfWork, before: int) -> dict[int, Entry]:
    unit.viewer.require_gm("read the whole log")
    return {entry.id: entry for entry in itertools.islice(unit.log.before(before), LOG_PAGE)}


class Console(rx.State):
    @rx.event
    @guarded("console")
    async def open(self, dialog: ConsoleDialog) -> None:
        open_dialog(tab_of(self), dialog)

    @rx.event
    @guarded("console")
    async def command(self, action: Plain) -> None:
        await plain(tab_of(self), action)

    @rx.event
    @guarded("console")
    async def set_clock(self, running: bool, count_gap: bool) -> None:
        await give(tab_of(self), {"action": "set_clock", "running": running, "count_gap": count_gap})

    @rx.event
    @guarded("console")
    async def answer_prompt(self, sent: dict[str, str]) -> None:
        await give(
            tab_of(self), {"action": "answer_prompt", "prompt": sent.get("prompt"), "text": sent.get("text", "")}
        )

    @rx.event
    @guarded("console")
    async def wave_off(self, prompt: str) -> None:
        await give(tab_of(self), {"action": "answer_prompt", "prompt": prompt})

    @rx.event
    @guarded("console")
    async def look_back(self) -> None:
        """The page of entries before those on show."""
        tab = tab_of(self)
        first_shown = saved_of(tab).campaign.last_entry - ConsoleFeed.ENTRIES + 1
        before = min(tab.entries, default=first_shown) if tab.choices.dialog == "history" else first_shown
        entries = await run(tab, lambda unit: earlier_entries(unit, before))
        if not entries:
            raise NotFound("The log goes back no further.")
        tab.entries, tab.choices = entries, tab.choices.afresh(dialog="history", before=before)

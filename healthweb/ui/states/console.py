"""Opening the console's dialogs, and the commands about the whole campaign."""

import itertools
from typing import Any, Literal

import reflex as rx

from healthweb.campaign.log import Entry
from healthweb.engine.errors import Invalid, NotFound
from healthweb.engine.words import folded
from healthweb.service import campaigns
from healthweb.service.commands import LOG_PAGE
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.present import sheets
from healthweb.ui.present.log import on_the_console
from healthweb.ui.present.panel import targets
from healthweb.ui.present.turn_order import in_play, likely_fighters
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script
from healthweb.ui.states.undoing import undo_all

Plain = Literal["next_turn", "roll_initiative", "end_encounter", "end_scene", "downtime", "end_story", "redo"]
"""Commands that have no fields."""
ConsoleDialog = Literal["add", "import", "edit", "time", "order", "fight", "share", "settings", "help", "announce"]


def open_dialog(dialog: ConsoleDialog) -> None:
    tab, view = context().tab, context().view()
    match dialog:
        case "edit":
            if len(chosen := targets(view, tab.state)) == 1:
                tab.open_dialog(dialog, sheet=sheets.character_sheet(chosen[0]))
        case "settings":
            tab.open_dialog(dialog, sheet=sheets.settings_sheet(view))
        case "order" | "fight" if view.encounter:
            tab.open_dialog("order")
            tab.set_order(in_play(view), in_play(view))
        case "order" | "fight":
            tab.open_dialog("fight")
            tab.set_order(likely_fighters(view, tab.state), ())
        case _:
            tab.open_dialog(dialog)


async def send_plain(action: Plain) -> None:
    if action == "next_turn":
        await context().send_command({"action": action})
    else:
        await context().send_and_tell({"action": action}, closes_dialog=True)


def earlier_entries(unit: UnitOfWork, before: int) -> tuple[Entry, ...]:
    """Newest first."""
    unit.viewer.require_gm("read the whole log")
    return tuple(itertools.islice(unit.log.before(before), LOG_PAGE))


class Console(rx.State):
    @rx.event
    @guarded("console")
    async def open(self, dialog: ConsoleDialog) -> None:
        open_dialog(dialog)

    @rx.event
    @guarded("console")
    async def command(self, action: Plain) -> None:
        await send_plain(action)

    @rx.event
    @guarded("console")
    async def set_clock(self, running: bool, count_gap: bool) -> None:
        await context().send_command({"action": "set_clock", "running": running, "count_gap": count_gap})

    @rx.event
    @guarded("console")
    async def answer_prompt(self, sent: dict[str, str]) -> None:
        await context().send_command(
            {"action": "answer_prompt", "prompt": sent.get("prompt"), "text": sent.get("text", "")}
        )

    @rx.event
    @guarded("console")
    async def wave_off(self, prompt: str) -> None:
        await context().send_command({"action": "answer_prompt", "prompt": prompt})

    @rx.event
    @guarded("console")
    async def undo_all(self) -> None:
        await undo_all()

    @rx.event
    @guarded("console")
    async def announce(self, sent: dict[str, str]) -> None:
        if not (text := sent.get("text", "").strip()):
            raise Invalid("Write the announcement first.")
        await context().send_command({"action": "announce", "text": text})
        context().tab.close_dialog()
        context().tab.tell("Announced on the shared screen and every phone.")

    @rx.event
    @guarded("console")
    async def take_down(self) -> None:
        await context().send_command({"action": "announce"})
        context().tab.close_dialog()
        context().tab.tell("The announcement is taken down.")

    @rx.event
    @guarded("console")
    async def whole_log(self) -> None:
        """The latest page of entries, with none left out."""
        entries = await context().run(lambda unit: earlier_entries(unit, unit.campaign.last_entry + 1))
        if entries:
            context().tab.show_history(entries, entries[0].id + 1)

    @rx.event
    @guarded("console")
    async def look_back(self) -> None:
        """The page of entries before those on show."""
        tab = context().tab
        shown = tab.session.history or on_the_console(context().view())
        before = shown[-1].id if shown else 0
        entries = await context().run(lambda unit: earlier_entries(unit, before))
        if not entries:
            raise NotFound("The log goes back no further.")
        tab.show_history(entries, before)

    @rx.event
    @guarded("console")
    async def delete(self, sent: dict[str, str]) -> Any:
        """It cannot be undone, so it asks for the campaign's name."""
        if folded(sent.get("name", "")) != folded(context().view().name):
            raise Invalid("To delete the campaign, type its name exactly.")
        await campaigns.delete(context().service, context().tab.caller)
        return script("forget", context().tab.caller.code)

"""Undoing an entry together with what rests on it: the console lists them, and then undoes that list or nothing."""

from collections.abc import Callable
from typing import Any

from healthweb.campaign.log import CLOCK, Entry
from healthweb.campaign.undo import Undo
from healthweb.engine.errors import Refused
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store.older_entries import older_entries
from healthweb.ui.states.context import context
from healthweb.ui.views.console_log import latest_by


class ListChanged(Refused):
    def __init__(self) -> None:
        super().__init__("The list has just changed, so nothing was undone. Read it again.")


async def send_undo(make: Callable[[UnitOfWork], dict[str, Any]]) -> None:
    answer = await context().send_command_for(make)
    if context().tab.state.dialog == "undo":
        context().tab.close_dialog()
    context().tab.tell(next(iter(answer["explanation"]), "Undone."))


async def top_entry() -> int | None:
    """What Z takes back: the latest entry, or once there are staff, the latest of the tab's own person."""
    view, engine, author = context().view(), context().service.engine, context().tab.viewer.signature
    if not view.has_staff:
        last = view.last_undoable()
        return last.id if last else None
    own = await context().run(lambda unit: latest_by(unit.saved, author, older_entries(engine, unit.saved, author)))
    if own is None:
        raise Refused("You have nothing of your own to undo. Anyone else's entry is undone from its line in the log.")
    return own.id


async def offer_all(entry: int) -> None:
    context().tab.show_resting(await context().run(lambda unit: _with_resting(unit, entry)))


async def undo_all() -> None:
    tab = context().tab
    if tab.state.dialog != "undo":
        return
    shown = [entry.id for entry in tab.session.history]

    def command(unit: UnitOfWork) -> dict[str, Any]:
        if [entry.id for entry in _with_resting(unit, shown[0])] != shown:
            raise ListChanged
        return {"action": "undo", "entry": shown[0], "cascade": True}

    try:
        await send_undo(command)
    except ListChanged:
        await offer_all(shown[0])
        raise


def _with_resting(unit: UnitOfWork, number: int) -> tuple[Entry, ...]:
    """Oldest first. The clock's are left out: they go with any undo, and more may come while the list is read."""
    step = Undo(entry=number, cascade=True).step(unit.campaign, unit.log, unit.viewer)
    entries = filter(None, map(unit.log.entry, step.result["entries"]))
    return tuple(entry for entry in entries if entry.by != CLOCK or entry.id == number)

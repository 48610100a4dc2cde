"""The console's own handlers: the roster, its dialogs, and the campaign's commands."""

import itertools
from typing import Any, Literal

import reflex as rx

from healthweb.campaign.draft import Draft
from healthweb.engine.errors import NotFound
from healthweb.rules import system
from healthweb.service.commands import LOG_PAGE
from healthweb.ui.live.feeds import ConsoleFeed
from healthweb.ui.live.tab import Tab
from healthweb.ui.present import sheets
from healthweb.ui.present.panel import targets
from healthweb.ui.states.acting import close
from healthweb.ui.states.guard import give, guarded, run, saved_of, tab_of

Plain = Literal["next_turn", "end_encounter", "end_scene", "downtime", "end_story", "redo"]
ConsoleDialog = Literal["add", "import", "edit", "time", "order", "share", "settings", "help"]


def select(tab: Tab, *characters: str) -> None:
    """What was answered stays, so that one hit can be tried on several in turn."""
    tab.choices = tab.choices.changed(selected=characters)
    tab.applied_at, tab.digits = 0, ("", 0)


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


def _chosen(tab: Tab) -> list[Any]:
    chosen = targets(saved_of(tab).campaign, tab.viewer, tab.choices)
    if not chosen:
        raise NotFound("Pick a character first.")
    return chosen


class Roster(rx.State):
    @rx.event
    @guarded("console")
    async def pick(self, character: str, adding: bool) -> None:
        tab = tab_of(self)
        selected = tab.choices.selected
        if not (adding or tab.choices.several):
            select(tab, character)
        else:
            select(
                tab,
                *([one for one in selected if one != character] if character in selected else [*selected, character]),
            )

    @rx.event
    @guarded("console")
    async def pick_several(self, several: bool) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(several=several, selected=tab.choices.selected[: None if several else 1])

    @rx.event
    @guarded("console")
    async def pick_all(self) -> None:
        tab = tab_of(self)
        found = tab.sent.get("found")
        select(tab, *([one.id for one in saved_of(tab).campaign.present] if found is None else found))

    @rx.event
    @guarded("console")
    async def search(self, text: str) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(search=text)

    @rx.event
    @guarded("console")
    async def filter(self, heading: str) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(filter="" if heading == tab.choices.filter else heading)

    @rx.event
    @guarded("console")
    async def choose_game(self, game: str) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(game=system(game).name)

    @rx.event
    @guarded("console")
    async def save(self, sent: dict[str, str]) -> None:
        """Whichever sheet is open: a new character's, an old one's, or the campaign's."""
        tab = tab_of(self)
        match tab.choices.dialog:
            case "add":
                rules = system(tab.choices.game or saved_of(tab).campaign.settings.system)
                given = await give(tab, sheets.add_command(rules, sent))
                tab.choices = tab.choices.changed(action="", several=False)
                select(tab, given["result"]["characters"][0])
            case "edit" if len(command := sheets.edit_command(_chosen(tab)[0], sent)) > 2:
                await give(tab, command)
            case "settings":
                for command in sheets.settings_commands(sent):
                    await give(tab, command)
        close(tab)

    @rx.event
    @guarded("console")
    async def hide(self, hiding: bool) -> None:
        tab = tab_of(self)
        changes = [
            {"character": one.id, "visibility": "hidden" if hiding else "vague" if one.npc else "full"}
            for one in _chosen(tab)
        ]
        await give(tab, {"action": "edit_character", "characters": changes})

    @rx.event
    @guarded("console")
    async def remove(self) -> None:
        tab = tab_of(self)
        given = await give(tab, {"action": "remove_character", "characters": [one.id for one in _chosen(tab)]})
        select(tab)
        close(tab)
        tab.tell(f"{given['explanation'][0]} Undo brings them back.")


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
        entries = await run(tab, lambda at: at.viewer and list(itertools.islice(at.log.before(before), LOG_PAGE)))
        if not entries:
            raise NotFound("The log goes back no further.")
        tab.entries = {entry.id: entry for entry in entries}
        tab.choices = tab.choices.afresh(dialog="history")


class Order(rx.State):
    @rx.event
    @guarded("console")
    async def move(self, character: str, where: Literal["up", "down", "in", "out"]) -> None:
        tab = tab_of(self)
        order = list(tab.choices.order)
        place = order.index(character) if character in order else len(order)
        order[place : place + 1] = []
        if where != "out":
            order.insert(max(0, place + {"up": -1, "down": 1, "in": 0}[where]), character)
        tab.choices = tab.choices.changed(order=tuple(order))

    @rx.event
    @guarded("console")
    async def clear(self) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(order=())

    @rx.event
    @guarded("console")
    async def save(self) -> None:
        await save_order(tab_of(self))


async def save_order(tab: Tab) -> None:
    campaign = saved_of(tab).campaign
    present = {one.id for one in campaign.present}
    order = [one for one in tab.choices.order if one in present]
    await give(tab, {"action": "set_order" if campaign.settings.encounter else "start_encounter", "order": order})
    close(tab)

"""Picking characters on the console, and saving, hiding or removing them."""

import reflex as rx

from healthweb.engine.errors import NotFound
from healthweb.ui.present import foe_sheets, sheets
from healthweb.ui.present.panel import targets
from healthweb.ui.present.table import in_view
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.preparing import foe_form
from healthweb.ui.states.selection import select
from healthweb.ui.views.values import CharacterView


def _chosen() -> list[CharacterView]:
    chosen = targets(context().view(), context().tab.state)
    if not chosen:
        raise NotFound("Pick a character first.")
    return chosen


def _revealed(character: CharacterView) -> str:
    if character.visibility != "hidden":
        return character.visibility
    return character.shown_as or ("vague" if character.npc else "full")


async def _add(sent: dict[str, str]) -> None:
    tab, view = context().tab, context().view()
    rules = view.games.get(tab.state.game, view.rules)  # as the form has it, should that game have been removed
    added = (await context().send_command(sheets.add_command(rules, sent)))["result"]["characters"]
    tab.select_new(added[0])


class Roster(rx.State):
    @rx.event
    @guarded("console")
    async def pick(self, character: str, adding: bool) -> None:
        tab = context().tab
        selected = tab.state.selected
        if not (adding or tab.state.several):
            select(character)
        elif character in selected:
            select(*(other for other in selected if other != character))
        else:
            select(*selected, character)

    @rx.event
    @guarded("console")
    async def pick_several(self, several: bool) -> None:
        context().tab.pick_several(several)
        if not several:
            select(*context().tab.state.selected[:1])

    @rx.event
    @guarded("console")
    async def pick_all(self) -> None:
        select(*in_view(context().view(), context().tab.state))

    @rx.event
    @guarded("console")
    async def search(self, text: str) -> None:
        context().tab.search(text)

    @rx.event
    @guarded("console")
    async def filter(self, heading: str) -> None:
        context().tab.toggle_filter(heading)

    @rx.event
    @guarded("console")
    async def choose_game(self, game: str) -> None:
        tab, game = context().tab, context().view().games.named(game).name
        state = tab.state
        tab.choose_game(game, foe_form(state.editing, game, as_copy=state.copying) if state.dialog == "foe" else None)

    @rx.event
    @guarded("console")
    async def add_attack(self) -> None:
        context().tab.add_blank_attack()

    @rx.event
    @guarded("console")
    async def add_copies(self, sent: dict[str, str]) -> None:
        """Of a foe in the library. Whoever is picked stays so, since the fight goes on."""
        tab = context().tab
        if tab.state.dialog == "add":
            added = (await context().send_command(foe_sheets.copies_command(sent)))["result"]["characters"]
            tab.close_dialog()
            if not tab.state.selected:
                tab.select_new(added[0])

    @rx.event
    @guarded("console")
    async def keep(self) -> None:
        await context().send_and_tell({"action": "save_foe", "character": _chosen()[0].id})

    @rx.event
    @guarded("console")
    async def save(self, sent: dict[str, str]) -> None:
        """Whichever sheet is open: a new character's, an old one's, or the campaign's."""
        match context().tab.state.dialog:
            case "add":
                await _add(sent)
            case "edit":
                character = _chosen()[0]
                if changes := sheets.corrections(character, sent):
                    await context().send_command({"action": "edit_character", "character": character.id, **changes})
            case "settings":
                if changes := sheets.settings_edits(sent):
                    await context().send_command({"action": "edit_campaign", **changes})
        context().tab.close_dialog()

    @rx.event
    @guarded("console")
    async def hide(self, hiding: bool) -> None:
        changes = [
            {"character": character.id, "visibility": "hidden" if hiding else _revealed(character)}
            for character in _chosen()
        ]
        await context().send_command({"action": "edit_character", "characters": changes})

    @rx.event
    @guarded("console")
    async def remove(self) -> None:
        tab, chosen = context().tab, [character.id for character in _chosen()]
        answer = await context().send_command({"action": "remove_character", "characters": chosen})
        select()
        tab.close_dialog()
        tab.tell(f"{answer['explanation'][0]} Undo brings them back.")

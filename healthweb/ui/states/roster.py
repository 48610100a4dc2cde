"""Picking characters on the console, and saving, hiding or removing them."""

import reflex as rx

from healthweb.campaign.state import Character
from healthweb.engine.errors import NotFound
from healthweb.rules import rule_set
from healthweb.ui.live.tab import Tab
from healthweb.ui.present import sheets
from healthweb.ui.present.panel import targets
from healthweb.ui.states.acting import close
from healthweb.ui.states.guard import give, guarded, saved_of, tab_of


def select(tab: Tab, *characters: str) -> None:
    """What was answered stays, so that one hit can be tried on several in turn.

    An action that has just been applied does not, or the next quick hit would heal, or kill outright.
    """
    done = tab.applied_at and characters != tab.choices.selected
    tab.choices = tab.choices.changed(selected=characters, action="" if done else tab.choices.action)
    tab.applied_at, tab.digits = 0, ("", 0)


def _chosen(tab: Tab) -> list[Character]:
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
        elif character in selected:
            select(tab, *(one for one in selected if one != character))
        else:
            select(tab, *selected, character)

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
        tab.choices = tab.choices.changed(game=rule_set(game).name)

    @rx.event
    @guarded("console")
    async def save(self, sent: dict[str, str]) -> None:
        """Whichever sheet is open: a new character's, an old one's, or the campaign's."""
        tab = tab_of(self)
        match tab.choices.dialog:
            case "add":
                rules = rule_set(tab.choices.game or saved_of(tab).campaign.settings.system)
                given = await give(tab, sheets.add_command(rules, sent))
                tab.choices = tab.choices.changed(action="", several=False)
                added = given["result"]["characters"]
                if sent.get("joins") == "yes" and (encounter := saved_of(tab).campaign.settings.encounter):
                    await give(tab, {"action": "set_order", "order": list(dict.fromkeys([*encounter.order, *added]))})
                select(tab, added[0])
            case "edit":
                character = _chosen(tab)[0]
                if changes := sheets.corrections(character, sent):
                    await give(tab, {"action": "edit_character", "character": character.id, **changes})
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

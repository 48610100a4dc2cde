"""The Prepare tab, and the library wherever else it is used."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from healthweb.campaign.cast import Visibility
from healthweb.campaign.naming import numbered
from healthweb.engine.errors import Invalid, NotFound
from healthweb.engine.typed import whole_number
from healthweb.engine.words import folded, quoted
from healthweb.service import library
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui import plans
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.present import foe_sheets
from healthweb.ui.present.game_choice import game_options
from healthweb.ui.present.prepare import named
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.tab_state import Plan, Section


async def _save(save: Callable[[UnitOfWork], dict[str, Any]]) -> None:
    """`save` runs under the campaign's lock, so it lays the form's edits over the very latest."""
    tab = context().tab
    answer = await context().run(save, commits=True)
    tab.command_done(answer["revision"])
    tab.close_dialog()
    tab.tell(answer["explanation"][0])


def foe_form(name: str, game: str, *, as_copy: bool) -> SheetForm:
    """With no name, a new foe's. With no game, it is in the foe's own, or else the campaign's."""
    view = context().view()
    if not name:
        rules = view.games.get(game, view.rules)
        return foe_sheets.new_foe(rules, game_options(view, rules.name))
    if (foe := named(view.foes, name)) is None:
        raise NotFound(f"{quoted(name)} is no longer in the library.")
    rules = view.games[game or foe.system]
    copy_name = next(numbered(foe.name, {folded(kept.name) for kept in view.foes}, 2)) if as_copy else ""
    return foe_sheets.foe_sheet(rules, foe, game_options(view, rules.name), copy_name)


def _plan() -> Plan:
    return context().tab.state.plan or Plan()


class Preparing(rx.State):
    @rx.event
    @guarded("console")
    async def show(self, section: Section) -> None:
        context().tab.show_section(section)

    @rx.event
    @guarded("console")
    async def search(self, text: str) -> None:
        context().tab.search_library(text)

    @rx.event
    @guarded("console")
    async def list_all(self) -> None:
        context().tab.list_whole_library()

    @rx.event
    @guarded("console")
    async def open_files(self) -> None:
        context().tab.open_dialog("library")

    # Foes

    @rx.event
    @guarded("console")
    async def open_foe(self, name: str, as_copy: bool) -> None:
        """With no name, a new one."""
        tab = context().tab
        tab.open_foe(foe_form(name, "" if name else tab.state.game, as_copy=as_copy), name, copying=as_copy)

    @rx.event
    @guarded("console")
    async def save_foe(self, sent: dict[str, str]) -> None:
        state = context().tab.state

        def save(unit: UnitOfWork) -> dict[str, Any]:
            old = named(unit.campaign.settings.foes, state.editing)
            fields = foe_sheets.foe_fields(context().view().games.named(sent.get("system", "")), old, sent)
            return library.save_foe(unit, fields, old, as_copy=state.copying)

        if state.dialog == "foe":
            await _save(save)

    @rx.event
    @guarded("console")
    async def delete_foe(self, name: str) -> None:
        await context().send_and_tell({"action": "delete_foe", "name": name})

    # Encounters

    @rx.event
    @guarded("console")
    async def open_encounter(self, name: str) -> None:
        """With no name, a new one."""
        prepared = named(context().view().prepared, name)
        if name and prepared is None:
            raise NotFound(f"The encounter {quoted(name)} has been deleted.")
        context().tab.open_encounter(name, plans.plan_of(prepared) if prepared else Plan())

    @rx.event
    @guarded("console")
    async def plan_foe(self, name: str) -> None:
        if foe := named(context().view().foes, name):
            context().tab.set_plan(plans.with_foe(_plan(), foe.name))

    @rx.event
    @guarded("console")
    async def plan_step(self, place: int, step: int) -> None:
        """A step of 0 takes the group out."""
        plan = _plan()
        if place in range(len(plan.foes)):
            context().tab.set_plan(plans.with_count(plan, place, plan.foes[place].count + step if step else 0))

    @rx.event
    @guarded("console")
    async def plan_count(self, place: int, text: str) -> None:
        """While it is typed. What is no count is refused by Save."""
        if (count := whole_number(text)) and count > 0:
            context().tab.set_plan(plans.with_count(_plan(), place, count), typed=True)

    @rx.event
    @guarded("console")
    async def plan_visibility(self, place: int, visibility: Visibility) -> None:
        plan = _plan()
        if place in range(len(plan.foes)):
            foe = named(context().view().foes, plan.foes[place].foe)
            is_usual = foe is not None and foe.visibility == visibility
            context().tab.set_plan(plans.with_visibility(plan, place, None if is_usual else visibility))

    @rx.event
    @guarded("console")
    async def plan_character(self, character: str) -> None:
        context().tab.set_plan(plans.with_character_toggled(_plan(), character))

    @rx.event
    @guarded("console")
    async def save_encounter(self, sent: dict[str, str]) -> None:
        state, edited = context().tab.state, _plan()
        for place, group in enumerate(edited.foes):
            if (count := whole_number(sent.get(f"count.{place}", str(group.count))) or 0) < 1:
                raise Invalid(f"How many of {quoted(group.foe)}? Give a whole number, or remove them.")
            edited = plans.with_count(edited, place, count)

        def save(unit: UnitOfWork) -> dict[str, Any]:
            old, name = named(unit.campaign.settings.prepared, state.editing), sent.get("name", "")
            plan = plans.merged(state.plan_opened or Plan(), edited, plans.plan_of(old)) if old else edited
            present = set(unit.campaign.names.values())
            characters = [key for key in plan.characters if key in present]
            return library.save_encounter(unit, plan.model_dump() | {"name": name, "characters": characters}, old)

        if state.dialog == "encounter":
            await _save(save)

    @rx.event
    @guarded("console")
    async def delete_encounter(self, name: str) -> None:
        await context().send_and_tell({"action": "delete_encounter", "name": name})

"""A page says who it is, when it loads and again after every reconnect."""

import contextlib
import functools
from typing import Annotated, Any

import reflex as rx
from pydantic import Field, ValidationError

from healthweb.engine.errors import Damaged, RateLimited, Unavailable
from healthweb.engine.values import Frozen
from healthweb.service import commands, seats
from healthweb.service.admission import NoCampaign
from healthweb.service.keys import Caller, tidy_code
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.site import build_id
from healthweb.ui.live.tab import Tab
from healthweb.ui.page_models.base import Frame, Problem
from healthweb.ui.states.console import earlier_entries
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script
from healthweb.ui.tab_state import Page, TabState

DAMAGED_RETRY_MS = 30_000
SECONDS_BETWEEN_NIGHTS = 12 * 3600


class Hello(Frozen):
    page: Page
    code: Annotated[str, Field(max_length=200)]
    key: Annotated[str, Field(max_length=200)] = ""
    origin: Annotated[str, Field(max_length=200, pattern=r"^https?://[\w.:\[\]-]+$")] = "http://localhost"
    build: str = ""
    tab: Any = None
    """The page's copy of its `TabState`, if it has been connected before."""


class Joining(rx.State):
    @rx.event
    @guarded()
    async def greet(self) -> Any:
        return _ask_for_hello()

    @rx.event
    @guarded()
    async def join(self, hello: dict[str, Any]) -> Any:
        if hello.get("build") and hello["build"] != build_id():  # first, since another version may say other things
            return script("upgrade", build_id())
        said, hub, connection = Hello.model_validate(hello), context().hub, context().connection
        key = said.key if said.key and said.page in ("gm", "play", "story") else None
        caller = Caller(tidy_code(said.code) or "", key, context().address)
        tab = Tab(said.page, caller, said.origin, _tab_state(said.tab))
        try:
            await hub.service.run(caller, lambda unit: _arrive(unit, tab, returning=said.tab is not None))
        except NoCampaign:
            hub.leave(connection)
            connection.show(Frame(mode="missing"))
            return _say_joined()
        except Damaged as damage:
            hub.leave(connection)
            connection.show(Frame(mode=None))  # in place of whatever it showed before a restart
            connection.show(Problem(problem=damage.message))
            return [_say_joined(), script("helloAfter", DAMAGED_RETRY_MS, then=Joining.join)]
        except (RateLimited, Unavailable) as refusal:
            context().refuse(refusal.message)
            return script("helloAfter", getattr(refusal, "retry_after", 2) * 1000, then=Joining.join)
        if not connection.is_open:
            return None
        hub.join(connection, tab)
        keep = [script("keep", "play", caller.code, tab.caller.key)] if tab.caller is not caller else []
        return [*keep, _say_joined()]


# Made once each: Reflex inspects the callback anew each time, which slows a crowd that joins at once.
@functools.cache
def _ask_for_hello() -> Any:
    return script("hello", then=Joining.join)


@functools.cache
def _say_joined() -> Any:
    return script("joined")


def _tab_state(kept: Any) -> TabState:
    with contextlib.suppress(ValidationError):
        return TabState.model_validate(kept, strict=False)
    return TabState()


def _arrive(unit: UnitOfWork, tab: Tab, *, returning: bool) -> None:
    if tab.page == "play" and (seat := seats.accept_invitation(unit)):
        tab.use_key(seat["seat_key"])
    if returning and unit.key_digest and unit.log.receipt(commands.receipt_for(unit, tab.state.command_id)):
        tab.command_done_unheard()
    tab.check_access(unit.saved)
    reading_history = tab.mode == "console" and tab.state.dialog == "history"
    tab.resume_dialog(earlier_entries(unit, tab.state.before) if reading_history else ())
    played_at = unit.saved.played_at
    if tab.mode == "console" and played_at is not None and unit.now - played_at >= SECONDS_BETWEEN_NIGHTS:
        tab.offer_chapter(len(unit.campaign.settings.chapters) + 1)
    if tab.mode == "console" and not tab.state.selected:
        encounter = unit.campaign.settings.encounter
        if first := (encounter and encounter.turn) or next((character.id for character in unit.campaign.present), None):
            tab.select(first)
        elif tab.state.dialog != "add" and not unit.campaign.is_private:  # a live game's roster is more often imported
            tab.open_dialog("add")

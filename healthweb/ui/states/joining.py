"""A page says who it is, when it loads and again after every reconnect."""

import contextlib
from dataclasses import replace
from typing import Annotated, Any

import reflex as rx
from pydantic import Field, ValidationError

from healthweb.engine.errors import Damaged, RateLimited, Unavailable
from healthweb.engine.values import Frozen
from healthweb.service import commands, seats
from healthweb.service.campaign_service import NoCampaign
from healthweb.service.keys import Caller, tidy_code
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.site import build_id
from healthweb.ui.choices import Choices, new_command_id
from healthweb.ui.live.hub import hub
from healthweb.ui.live.tab import Mode, Page, Tab
from healthweb.ui.states.console import earlier_entries
from healthweb.ui.states.guard import address_of, guarded, push, refuse, script, sid_of

DAMAGED_RETRY_MS = 30_000
ON_THE_PAGE = object()
"""Stands for what was sent over an earlier connection, and stays. A fresh sheet would make others' changes look like
edits, and a private link cannot be made again."""


class Hello(Frozen):
    page: Page
    code: Annotated[str, Field(max_length=200)]
    key: Annotated[str, Field(max_length=200)] = ""
    origin: Annotated[str, Field(max_length=200, pattern=r"^https?://[\w.:\[\]-]+$")] = "http://localhost"
    build: str = ""
    choices: Any = None


class Joining(rx.State):
    @rx.event
    @guarded()
    async def greet(self) -> Any:
        return script("hello", then=Joining.join)

    @rx.event
    @guarded()
    async def join(self, hello: dict[str, Any]) -> Any:
        if hello.get("build") and hello["build"] != build_id():  # first, since another version may say other things
            return script("upgrade", build_id())
        said = Hello.model_validate(hello)
        key = said.key if said.key and said.page in ("gm", "play") else None
        caller = Caller(tidy_code(said.code) or "", key, address_of(self))
        tab = Tab(None, said.page, caller, said.origin, _choices(said.choices))
        try:
            await hub.service.run(caller, lambda unit: _arrive(unit, tab, said.choices is not None))
        except NoCampaign:
            hub.leave(sid_of(self))
            push(self, mode="missing")
            return script("joined")
        except Damaged as damage:
            hub.leave(sid_of(self))
            push(self, mode=None, problem=damage.message)  # in place of whatever it showed before a restart
            return [script("joined"), script("helloAfter", DAMAGED_RETRY_MS, then=Joining.join)]
        except (RateLimited, Unavailable) as refusal:
            refuse(self, refusal.message)
            return script("helloAfter", getattr(refusal, "retry_after", 2) * 1000, then=Joining.join)
        tab.socket = hub.wire.socket(sid_of(self))
        if tab.socket is None:
            return None
        hub.join(sid_of(self), tab)
        keep = [script("keep", "play", caller.code, tab.caller.key)] if tab.caller is not caller else []
        return [*keep, script("joined")]


def _choices(kept: Any) -> Choices:
    with contextlib.suppress(ValidationError):
        return Choices.model_validate(kept, strict=False)
    return Choices()


def _resume_dialog(unit: UnitOfWork, tab: Tab, mode: Mode) -> None:
    dialog = tab.choices.dialog
    if mode != {"act": "seated", "create": "lobby"}.get(dialog, "console"):
        tab.choices = tab.choices.but(dialog="")
    elif dialog in ("edit", "settings"):
        tab.sent["sheet"] = ON_THE_PAGE
    elif dialog == "share":
        tab.sent["handover"] = ON_THE_PAGE
    elif dialog == "history":
        tab.entries = earlier_entries(unit, tab.choices.before)


def _arrive(unit: UnitOfWork, tab: Tab, returning: bool) -> None:
    if tab.page == "play" and (seat := seats.accept_invitation(unit)):
        tab.caller = replace(tab.caller, key=seat["seat_key"])
    if returning and unit.key_digest and unit.log.receipt(commands.receipt_for(unit, tab.choices.command_id)):
        tab.choices = tab.choices.afresh(dialog="", command_id=new_command_id())
        tab.tell("That went through before the connection dropped.")
    campaign, (mode, _) = unit.campaign, tab.standing(unit.saved)
    _resume_dialog(unit, tab, mode)
    if mode == "console" and not tab.choices.selected:
        encounter = campaign.settings.encounter
        first = (encounter and encounter.turn) or next((one.id for one in campaign.present), None)
        tab.choices = tab.choices.but(selected=(first,)) if first else tab.choices.but(dialog="add")

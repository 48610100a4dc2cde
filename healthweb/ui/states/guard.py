"""What every handler goes through: its caller's standing and its arguments are checked, and a refusal is shown."""

import functools
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import reflex as rx
from pydantic import ConfigDict, ValidationError, validate_call

from healthweb.engine.errors import Refusal
from healthweb.service import commands
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store.saved import Saved
from healthweb.ui.choices import new_command_id
from healthweb.ui.live.hub import hub
from healthweb.ui.live.tab import Mode, Tab

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
T = TypeVar("T")

ALLOWED: dict[str, tuple[Mode, ...]] = {}
"""The modes that may call each handler. An empty tuple means any socket."""


def guarded(*modes: Mode) -> Callable[[Handler], Handler]:
    """Standing is worked out from the key at each call. The service checks the key again, under its lock."""

    def guard(handler: Handler) -> Handler:
        ALLOWED[handler.__qualname__] = modes
        checked = validate_call(config=ConfigDict(strict=True))(handler)

        @functools.wraps(handler)
        async def call(self: rx.State, *args: Any, **kwargs: Any) -> Any:
            tab = hub.tabs.get(sid_of(self))
            if modes and not (tab and tab.mode in modes and _still_stands(tab)):
                return None
            if tab:
                tab.busy = True
            try:
                return await checked(self, *args, **kwargs)
            except ValidationError:
                refuse(self, "That could not be understood, so nothing was changed.")
            except Refusal as refusal:
                refuse(self, refusal.on_a_page)
            finally:
                if tab := hub.tabs.get(sid_of(self)):
                    hub.answer(tab)

        return cast(Handler, call)

    return guard


def _still_stands(tab: Tab) -> bool:
    return tab.standing(hub.service.saved(tab.caller.code)) == (tab.mode, tab.viewer)


def refuse(state: rx.State, message: str) -> None:
    if tab := hub.tabs.get(sid_of(state)):
        tab.tell(message, bad=True)
    else:
        push(state, problem=message)


def push(state: rx.State, **values: Any) -> None:
    """Straight to a page that follows no campaign."""
    if socket := hub.wire.socket(sid_of(state)):
        hub.wire.send([socket], hub.wire.encode(values))


def sid_of(state: rx.State) -> str:
    return state.router.session.session_id


def address_of(state: rx.State) -> str:
    return state.router.session.client_ip


def tab_of(state: rx.State) -> Tab:
    return hub.tabs[sid_of(state)]


def saved_of(tab: Tab) -> Saved:
    saved = hub.service.saved(tab.caller.code)
    assert saved is not None, "the guard admits no page whose campaign is gone"
    return saved


async def run(tab: Tab, work: Callable[[UnitOfWork], T]) -> T:
    """The hub counted this request against the key's rate when it arrived."""
    return await hub.service.run_locked(tab.caller.code, work, tab.caller.digest)


async def give(tab: Tab, command: dict[str, Any]) -> dict[str, Any]:
    """A command with the page's present id, so that the same click after a lost answer applies nothing twice."""
    body = command | {"command_id": tab.choices.command_id}
    answer = await run(tab, lambda unit: commands.command(unit, body))
    tab.choices = tab.choices.but(command_id=new_command_id())
    if tab.notice and tab.notice.bad:
        tab.tell("")
    return answer


def script(function: str, *arguments: object, then: Any = None) -> Any:
    """Call one of `assets/scripts`' functions. The arguments go as JSON, so text stays text."""
    return rx.call_script(f"hw.{function}({', '.join(json.dumps(argument) for argument in arguments)})", callback=then)

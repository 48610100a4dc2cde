"""What every handler goes through: its caller's mode and its arguments are checked, and a refusal is shown."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import reflex as rx
from pydantic import ConfigDict, ValidationError, validate_call

from healthweb.engine.errors import Refusal
from healthweb.ui.live.socket_middleware import socket_of
from healthweb.ui.states.context import CURRENT, Context
from healthweb.ui.tab_state import Mode

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])

ALLOWED: dict[str, tuple[Mode, ...]] = {}
"""The modes that may call each handler. An empty tuple means any socket."""


def guarded(*modes: Mode) -> Callable[[Handler], Handler]:
    """The mode is worked out from the key at each call. The service checks the key again, under its lock."""

    def guard(handler: Handler) -> Handler:
        ALLOWED[handler.__qualname__] = modes
        checked = validate_call(config=ConfigDict(strict=True))(handler)

        @functools.wraps(handler)
        async def call(self: rx.State, *args: Any, **kwargs: Any) -> Any:
            context = _admit(self, modes)
            if context is None:
                return None
            token = CURRENT.set(context)
            try:
                return await checked(self, *args, **kwargs)
            except ValidationError:
                context.refuse("That could not be understood, so nothing was changed.")
            except Refusal as refusal:
                context.refuse(refusal.on_a_page)
            finally:
                CURRENT.reset(token)
                if tab := context.hub.tabs.get(context.connection):
                    context.hub.answer(tab)

        return cast(Handler, call)

    return guard


def _admit(state: rx.State, modes: tuple[Mode, ...]) -> Context | None:
    if (socket := socket_of(state)) is None:
        return None
    if tab := socket.hub.tabs.get(socket.connection):
        socket.hub.check_access(tab)
    if modes and not (tab and tab.mode in modes):
        return None
    if tab:
        tab.busy = True
    return Context(socket.hub, socket.connection, state, tab)

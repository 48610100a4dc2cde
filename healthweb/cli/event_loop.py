"""The event loop for Windows, where uvloop does not run and the selector loop stops at 512 sockets."""

import asyncio
import socket
import sys
from typing import Any

RETRY_SECONDS = 0.01
CLIENT_WENT_AWAY = 64
"""Windows' ERROR_NETNAME_DELETED."""


class RetryingAccept:
    """Mixed into a proactor, so that one client's failure never reaches the loop.

    The proactor loop closes its listening socket on any error in accepting (cpython#93821), as when a client resets
    its connection. The process then lives on, and nobody can join again.
    """

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_until_one_succeeds(listener))

    async def _accept_until_one_succeeds(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)  # pyright: ignore[reportAttributeAccessIssue]
            except OSError:
                if listener.fileno() == -1:
                    raise
            await asyncio.sleep(RETRY_SECONDS)


def report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A phone that drops its connection is no reason to print a stack trace."""
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", None) != CLIENT_WENT_AWAY:
        loop.default_exception_handler(context)


def windows_loop() -> asyncio.AbstractEventLoop:
    windows: Any = asyncio  # these two classes exist only on Windows
    proactor = type("RetryingProactor", (RetryingAccept, windows.IocpProactor), {})
    loop = windows.ProactorEventLoop(proactor())
    loop.set_exception_handler(report_unless_reset)
    return loop


def for_uvicorn() -> str:
    """The value of uvicorn's `loop` option."""
    return f"{__name__}:{windows_loop.__name__}" if sys.platform == "win32" else "auto"

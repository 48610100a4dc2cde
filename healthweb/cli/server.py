"""Runs the server: the quick checks, then the slow build, then uvicorn."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

import uvicorn
from sqlalchemy import Engine
from starlette.types import ASGIApp

from healthweb import network
from healthweb.cli import banner, event_loop
from healthweb.cli.listener import listen
from healthweb.cli.storage import held_database
from healthweb.service import campaigns
from healthweb.settings import Settings, StartError
from healthweb.site.build import ensure_built
from healthweb.site.serving import CacheHeaders, built_front_end
from healthweb.store import survey
from healthweb.store.database import sqlite_file

MOST_SOCKETS = 10_000
GARBAGE_THRESHOLDS = (50_000, 0, 0)
"""Every table waits while garbage is searched for, and play leaves next to none. So searches are seldom, and most go
through the older objects too, so that what closed sockets leave does not pile up."""
UVICORN: dict[str, Any] = {
    "loop": event_loop.for_uvicorn(),
    "log_level": "warning",
    "access_log": False,
    "server_header": False,
    "timeout_graceful_shutdown": 1,
    "ws_max_size": 1024 * 1024,
    "ws_ping_interval": None,  # the socket's own protocol pings already
    "ws_per_message_deflate": False,  # it would compress each message anew for every phone, at 300 KB of memory each
}


def serve(settings: Settings) -> None:
    """Serve until Ctrl-C, or raise `StartError`."""
    with contextlib.ExitStack() as held, contextlib.suppress(KeyboardInterrupt):
        listener = held.enter_context(listen(settings.host, settings.port))
        _stop_tidily_on_signals()
        engine = held.enter_context(held_database(settings))
        found = survey.of_database(engine, whole_logs=False) if sqlite_file(settings) else None
        ensure_built()
        allow_many_sockets()
        with built_front_end(settings.data):
            from healthweb.app import app, bootstrap

            site = bootstrap(CacheHeaders(app()), settings, engine)
        path = demo_path(engine) if settings.demo else "/"
        sys.setswitchinterval(0.001)  # or a command waits 5 ms at each of its steps for a restore's thread to give way
        gc.freeze()  # all that start-up made is here to stay, and need not be searched for garbage again
        gc.set_threshold(*GARBAGE_THRESHOLDS)
        server = _Server(site, settings.trusted_proxies, on_ready=lambda: _welcome(settings, path, found))
        server.run(sockets=[listener])
        if not server.started:
            raise StartError("The server could not start: the output above says why.")


def demo_path(engine: Engine) -> str:
    """Begin a demo, and return the path of its console."""
    demo = campaigns.begin_demo(engine)
    return f"/gm/{demo['code']}#key={demo['gm_key']}"


def _stop_tidily_on_signals() -> None:
    """Being told to stop, or losing the terminal's window, is as Ctrl-C, so that the database is closed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def allow_many_sockets() -> None:
    """macOS starts a program with 256 open files at most, and Linux with 1,024: fewer than a live game has phones."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(MOST_SOCKETS, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, proxies: str, on_ready: Callable[[], None]) -> None:
        trust = {"proxy_headers": bool(proxies), "forwarded_allow_ips": proxies}
        super().__init__(uvicorn.Config(app, lifespan="on", **trust, **UVICORN))
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.getLogger("uvicorn.error").addFilter(_not_about_cancelling)
        await super().shutdown(sockets)


def _not_about_cancelling(record: logging.LogRecord) -> bool:
    """Cutting long polls short is how the server stops, and not an error to show."""
    cancelled = record.exc_info is not None and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cancelled and "timeout graceful shutdown exceeded" not in str(record.msg)


def _welcome(settings: Settings, path: str, found: survey.Survey | None) -> None:
    banner.show(settings, path, found)
    if not settings.no_browser:
        # In a thread, as opening some browsers blocks until they are closed.
        threading.Thread(target=webbrowser.open, args=[network.local_origin(settings) + path], daemon=True).start()

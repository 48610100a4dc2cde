"""Sending to pages. It leans on the insides of Reflex and python-socketio.

Pages read keys that the `Live` state does not declare, and those are sent here as ordinary Reflex deltas: encoded
once however many pages get them, and queued without waiting on any.
"""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import reflex as rx
from engineio import packet
from reflex.istate.manager.token import BaseStateToken

from healthweb.ui.models import slim

MOST_QUEUED = 256
"""A page this far behind has stopped reading. It is dropped, and catches up when it reconnects."""


class Live(rx.State):
    """The client-side store that pushed keys land in."""

    anchor: rx.Field[bool] = rx.field(False)


def store() -> Any:
    """`Live`'s store, as a var that components can index."""
    return rx.Var(str(Live.anchor).rpartition(".")[0], _var_data=Live.anchor._get_all_var_data()).to(dict)


def _forget_state(manager: Any, token: str | None) -> None:
    """Reflex would keep a closed tab's state for an hour. Ours hold nothing, and are made afresh on a reconnect."""
    lock = manager._states_locks.get(token)
    if token and not (lock and lock.locked()):
        manager._purge_token(BaseStateToken(ident=token, cls=rx.State))


class Wire:
    def __init__(self, app: rx.App, on_disconnect: Callable[[str], None]) -> None:
        assert app.event_namespace is not None
        self._namespace: Any = app.event_namespace
        self._server: Any = app.sio
        self._closing: set[asyncio.Task[None]] = set()
        forget = self._namespace.on_disconnect

        def disconnected(sid: str, *_: Any) -> None:
            on_disconnect(sid)
            token = self._namespace.sid_to_token.get(sid)
            forget(sid)
            _forget_state(app.state_manager, token)

        self._namespace.on_disconnect = disconnected

    def socket(self, sid: str) -> Any | None:
        """None once the page has gone."""
        engine_sid = self._server.manager.eio_sid_from_sid(sid, self._namespace.namespace)
        return self._server.eio.sockets.get(engine_sid)

    def encode(self, values: Mapping[str, Any]) -> packet.Packet:
        event = ["event", {"delta": {Live.get_full_name(): values}}]
        text = json.dumps(event, default=slim, separators=(",", ":"))
        return packet.Packet(packet.MESSAGE, f"2{self._namespace.namespace},{text}")

    def send(self, sockets: Iterable[Any], message: packet.Packet) -> None:
        for socket in sockets:
            if socket.closed or socket.closing:
                continue
            if socket.queue.qsize() < MOST_QUEUED:
                socket.queue.put_nowait(message)
            else:
                self._drop(socket)

    def _drop(self, socket: Any) -> None:
        while not socket.queue.empty():
            socket.queue.get_nowait()
            socket.queue.task_done()
        task = asyncio.create_task(socket.close(wait=False, abort=True))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

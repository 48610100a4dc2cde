"""The socket. This module alone leans on the insides of Reflex and python-socketio, which are pinned for it.

Pages read keys that the `Live` state does not declare, and those are sent here as ordinary Reflex deltas: encoded
once however many pages get them, and queued without waiting on any.

Reflex takes any event that a client names, and logs whatever it cannot parse, keys and all. So nothing reaches it but
well-formed calls of the guarded handlers and of the two events that load a page. The rest is dropped without a word.
"""

import asyncio
import dataclasses
import inspect
import json
import re
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, get_type_hints
from urllib.parse import parse_qs, quote

import reflex as rx
import socketio.packet
from engineio import packet
from reflex.istate.manager.token import BaseStateToken
from reflex_base.event.processor.base_state_processor import _transform_event_payload
from reflex_base.registry import RegistrationContext
from starlette.types import Message, Receive, Scope, Send

MOST_QUEUED = 256
"""A page this far behind has stopped reading. It is dropped, and catches up when it reconnects."""
LOADING = ("State.hydrate_and_load", "OnLoadInternalState.on_load_internal")
SCHEMA = re.compile("[0-9a-f]{32}")
"""The digest by which Reflex tells a page from another version to reload."""
FRAME = re.compile(r"[13]\Z|4[012]/")
"""All that a page sends: a close, a pong, or a message that connects, disconnects or carries an event."""


class Live(rx.State):
    """The client-side store that pushed keys land in."""

    anchor: rx.Field[bool] = rx.field(False)


def store() -> Any:
    """`Live`'s store, as a var that components can index."""
    return rx.Var(str(Live.anchor).rpartition(".")[0], _var_data=Live.anchor._get_all_var_data()).to(dict)


def _slim(model: Any) -> dict[str, Any]:
    if not dataclasses.is_dataclass(model):
        raise TypeError(f"Cannot send a {type(model).__name__}")
    return {name: value for name, value in vars(model).items() if value}


def _forget_state(manager: Any, token: str | None) -> None:
    """Reflex would keep a closed tab's state for an hour. Ours hold nothing, and are made afresh on a reconnect."""
    lock = manager._states_locks.get(token)
    if token and not (lock and lock.locked()):
        manager._purge_token(BaseStateToken(ident=token, cls=rx.State))


class Events:
    """The events that a client may send. `guarded` holds the qualified names of the handlers among them."""

    def __init__(self, guarded: Container[str]) -> None:
        self._parameters: dict[str, dict[str, Any]] = {}
        for name, registered in RegistrationContext.get().event_handlers.items():
            function = registered.handler.fn
            if function.__qualname__ in LOADING:
                self._parameters[name] = {}
            elif function.__qualname__ in guarded:
                hints = get_type_hints(function)
                self._parameters[name] = {one: hints[one] for one in list(inspect.signature(function).parameters)[1:]}

    def tidied(self, event: Any) -> dict[str, Any] | None:
        """A copy with only what is needed, or None if it is no such event. The guard checks the arguments' types."""
        try:
            name, payload = event["name"], event.get("payload", {})
            parameters = self._parameters[name]
            arguments = _transform_event_payload({one: payload[one] for one in parameters}, parameters)
            path = "/" + quote(event["router_data"]["pathname"][:300].lstrip("/"), safe="/%")
        except (AttributeError, KeyError, TypeError, ValueError):
            return None
        return {"name": name, "payload": arguments, "router_data": {"pathname": path, "asPath": path}}


class Wire:
    def __init__(
        self, app: rx.App, events: Events, admit: Callable[[str], bool], on_disconnect: Callable[[str], None]
    ) -> None:
        """`admit` is asked about each message from a connected socket, well formed or not."""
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
        self._events, self._admit = events, admit
        self._handle_request = self._server.eio.handle_request
        self._server.eio.handle_request = self._serve
        self._server.eio.on("message", self._hear)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sifted() -> Message:
            while (got := await receive())["type"] == "websocket.receive" and not FRAME.match(got.get("text") or ""):
                pass
            return got

        await self._handle_request(scope, sifted, send)

    async def _hear(self, engine_sid: str, text: str) -> None:
        server, namespace = self._server, self._namespace.namespace
        sid = server.manager.sid_from_eio_sid(engine_sid, namespace)
        if sid and not self._admit(sid):
            return
        try:
            said = server.packet_class(encoded_packet=text)
        except (ValueError, RecursionError):
            return
        if said.namespace != namespace:
            return
        match said.packet_type, said.data:
            case socketio.packet.CONNECT, auth if not sid:
                await self._connect(engine_sid, auth if isinstance(auth, dict) else {})
            case socketio.packet.DISCONNECT, _:
                await server._handle_disconnect(engine_sid, namespace, server.reason.CLIENT_DISCONNECT)
            case socketio.packet.EVENT, ["event", event] if sid in self._namespace.sid_to_token:
                if event := self._events.tidied(event):
                    await server._handle_event(engine_sid, namespace, None, ["event", event])

    async def _connect(self, engine_sid: str, auth: dict[str, Any]) -> None:
        server, namespace = self._server, self._namespace.namespace
        if "token" in parse_qs(server.environ.get(engine_sid, {}).get("QUERY_STRING", "")):
            schema = SCHEMA.fullmatch(str(auth.get("state_schema")))
            auth = {"event": self._events.tidied(auth.get("event")), "state_schema": schema and schema[0]}
            await server._handle_connect(engine_sid, namespace, auth)
        else:
            refusal = server.packet_class(socketio.packet.CONNECT_ERROR, "No token", namespace=namespace)
            await server._send_packet(engine_sid, refusal)

    def socket(self, sid: str) -> Any | None:
        """None once the page has gone."""
        engine_sid = self._server.manager.eio_sid_from_sid(sid, self._namespace.namespace)
        return self._server.eio.sockets.get(engine_sid)

    def encode(self, values: Mapping[str, Any]) -> packet.Packet:
        event = ["event", {"delta": {Live.get_full_name(): values}}]
        text = json.dumps(event, default=_slim, separators=(",", ":"))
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

"""What may come in through the socket. It leans on the insides of Reflex and python-socketio.

Reflex takes any event that a client names, and logs whatever it cannot parse, keys and all. So nothing reaches it but
well-formed calls of the guarded handlers and of the two events that load a page. The rest is dropped without a word.
"""

import inspect
import re
from collections.abc import Callable, Container
from typing import Any, get_type_hints
from urllib.parse import parse_qs, quote

import reflex as rx
import socketio.packet
from reflex_base.event.processor.base_state_processor import _transform_event_payload
from reflex_base.registry import RegistrationContext
from starlette.types import Message, Receive, Scope, Send

LOADING = ("State.hydrate_and_load", "OnLoadInternalState.on_load_internal")
SCHEMA = re.compile("[0-9a-f]{32}")
"""The digest by which Reflex tells a page from another version to reload."""
FRAME = re.compile(r"[13]\Z|4[012]/")
"""All that a page sends: a close, a pong, or a message that connects, disconnects or carries an event."""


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


class Gate:
    def __init__(self, app: rx.App, events: Events, admit: Callable[[str], bool]) -> None:
        """`admit` is asked about each message from a connected socket, well formed or not."""
        self._namespace: Any = app.event_namespace
        self._server: Any = app.sio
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

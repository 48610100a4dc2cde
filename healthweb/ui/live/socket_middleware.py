"""Stands in front of Reflex's socket, as ASGI middleware: it filters what comes in, and gives the hub a way out."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

import reflex as rx
from socketio.packet import CONNECT, CONNECT_ERROR, DISCONNECT, EVENT
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from healthweb.reflex_internals import forget_state, running_app, token_of
from healthweb.ui.live.connection import Connection
from healthweb.ui.live.event_filter import EventFilter
from healthweb.ui.live.hub import Hub
from healthweb.ui.live.store import NAMESPACE, event_frame, frame, unframed

SCOPE_KEY = "healthweb.socket"
SCHEMA = re.compile("[0-9a-f]{32}")
"""The digest by which Reflex tells a page from another version to reload."""
CLOSE, PONG, CONNECTED = "1", "3", "40/"
MESSAGE = re.compile(r"4[012]/")
"""Besides a close and a pong, all that a page sends: a message that connects, disconnects or carries an event."""


@dataclass(frozen=True)
class SocketMiddleware:
    inner: ASGIApp
    app: rx.App
    hub: Hub
    events: EventFilter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self.inner(scope, receive, send)
            return
        socket = scope[SCOPE_KEY] = Socket(self, scope, receive, send)
        try:
            await self.inner(scope, socket.receive, socket.send)
        finally:
            socket.close()
            forget_state(self.app, socket.sid, socket.token)


def socket_of(state: rx.State) -> "Socket | None":
    """The one that a handler was called through, unless it has closed."""
    server: Any = running_app().sio
    environ = server.get_environ(state.router.session.session_id, NAMESPACE)
    return environ and environ["asgi.scope"][SCOPE_KEY]


class Socket:
    def __init__(self, middleware: SocketMiddleware, scope: Scope, receive: Receive, send: Send) -> None:
        self.hub, self.connection = middleware.hub, Connection(send)
        self.sid = self.token = ""
        self._events, self._receive, self._send = middleware.events, receive, send
        self._app = middleware.app
        self._has_token = "token" in parse_qs(scope["query_string"].decode("latin-1"))
        self._has_connected = False

    def close(self) -> None:
        self.connection.close()
        self.hub.leave(self.connection)

    async def send(self, message: Message) -> None:
        if (text := message.get("text")) and text.startswith(CONNECTED):
            self.sid = unframed(text).data["sid"]
            self.token = token_of(self._app, self.sid)
        await self._send(message)

    async def receive(self) -> Message:
        """The next frame that is let in. The rest are dropped without a word."""
        try:
            while (message := await self._receive())["type"] == "websocket.receive":
                if not self.connection.is_open:
                    return {"type": "websocket.disconnect", "code": 1008}
                if text := self._let_in(message.get("text") or ""):
                    return {"type": "websocket.receive", "text": text}
        except BaseException:  # Engine.IO cancels its wait for a page that has gone silent
            self.close()
            raise
        return message

    def _let_in(self, text: str) -> str | None:
        if text in (CLOSE, PONG):
            return text
        if not MESSAGE.match(text) or not self.hub.admit(self.connection):
            return None
        try:
            packet = unframed(text)
            return self._tidied(packet) if packet.namespace == NAMESPACE else None
        except (ValueError, RecursionError):
            return None

    def _tidied(self, packet: Any) -> str | None:
        if packet.packet_type == CONNECT and not self._has_connected:
            return self._connect(packet.data if isinstance(packet.data, dict) else {})
        if packet.packet_type == DISCONNECT:
            self.close()
            return frame(DISCONNECT, None)
        match packet.data:
            case ["event", sent] if packet.packet_type == EVENT and token_of(self._app, self.sid):
                event = self._events.tidied(sent)
                return event_frame(event) if event else None
        return None

    def _connect(self, auth: dict[str, Any]) -> str | None:
        if not self._has_token:
            self.connection.send(frame(CONNECT_ERROR, "No token"))
            return None
        self._has_connected = True
        schema = SCHEMA.fullmatch(str(auth.get("state_schema")))
        return frame(CONNECT, {"event": self._events.tidied(auth.get("event")), "state_schema": schema and schema[0]})

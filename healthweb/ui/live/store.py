"""The store in the browser that models are sent to, as ordinary Reflex deltas."""

import json
from types import SimpleNamespace
from typing import Any

import engineio.packet
import reflex as rx
import socketio.packet
from pydantic import BaseModel

from healthweb.ui.live.difference import Changes

NAMESPACE = "/_event"


class Live(rx.State):
    """Pages read keys that this state does not declare. Declared vars would be rendered and sent for each tab."""

    placeholder: rx.Field[bool] = rx.field(False)


def store() -> Any:
    """The object that holds `Live`'s vars, for components to index."""
    return rx.Var(f"{Live.placeholder}".rpartition(".")[0]).to(dict)


def slim(model: Any) -> dict[str, Any]:
    """A model as a page gets it. Styles go by whether an attribute is there, so a false field must not be."""
    if hasattr(model, "__dataclass_fields__"):
        return {name: value for name, value in vars(model).items() if value}
    if isinstance(model, BaseModel):
        return vars(model)
    raise TypeError(f"Cannot send a {type(model).__name__}")


_ENCODER = json.JSONEncoder(default=slim, check_circular=False, separators=(",", ":"))


class Packet(socketio.packet.Packet):
    uses_binary_events = False
    json = SimpleNamespace(dumps=lambda data, **_options: _ENCODER.encode(data), loads=json.loads)


def frame(packet_type: int, data: Any) -> str:
    """A Socket.IO packet, as the text of a WebSocket frame."""
    packet = Packet(packet_type, data, NAMESPACE)
    return str(engineio.packet.Packet(engineio.packet.MESSAGE, packet.encode()).encode())


def unframed(text: str) -> Any:
    return Packet(encoded_packet=engineio.packet.Packet(encoded_packet=text).data)


_BEFORE_EVENT, _AFTER_EVENT = frame(socketio.packet.EVENT, ["event", None]).split("null")


def event_frame(event: Any) -> str:
    return f"{_BEFORE_EVENT}{_ENCODER.encode(event)}{_AFTER_EVENT}"


def delta_frame(changes: Changes) -> str:
    return event_frame({"delta": {Live.get_full_name(): changes}})

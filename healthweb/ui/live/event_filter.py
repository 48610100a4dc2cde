"""Which events a client may send.

Reflex takes any event that a client names, and logs whatever it cannot parse, keys and all. So nothing reaches it but
well-formed calls of the guarded handlers and of the two events that load a page.
"""

import inspect
from collections.abc import Container
from typing import Any, get_type_hints
from urllib.parse import quote

from healthweb.reflex_internals import check_form_data, event_handlers

LOADING = ("State.hydrate_and_load", "OnLoadInternalState.on_load_internal")
READ_FROM_TEXT = (int, float, bool)
"""Reflex tries to make these from text, and logs the text if it cannot."""


class EventFilter:
    def __init__(self, guarded: Container[str]) -> None:
        """`guarded` holds the qualified names of the handlers that may be called."""
        self._parameters: dict[str, dict[str, Any]] = {}
        for name, function in event_handlers().items():
            if function.__qualname__ in LOADING:
                self._parameters[name] = {}
            elif function.__qualname__ in guarded:
                hints, (_self, *parameters) = get_type_hints(function), inspect.signature(function).parameters
                self._parameters[name] = {parameter: hints[parameter] for parameter in parameters}

    def tidied(self, event: Any) -> dict[str, Any] | None:
        """A copy with only what is needed, or None if it is no such event. The guard checks the arguments' types."""
        try:
            name, payload = event["name"], event.get("payload", {})
            arguments = {key: _checked(payload[key], hint) for key, hint in self._parameters[name].items()}
            path = "/" + quote(event["router_data"]["pathname"][:300].lstrip("/"), safe="/%")
        except (AttributeError, KeyError, TypeError, ValueError):
            return None
        return {"name": name, "payload": arguments, "router_data": {"pathname": path, "asPath": path}}


def _checked(value: Any, hint: Any) -> Any:
    """The value, if Reflex will be able to convert it."""
    if isinstance(value, str) and hint in READ_FROM_TEXT:
        raise TypeError("Text is no number.")
    check_form_data(value, hint)
    return value

"""Calling the page's own scripts from a handler."""

import json
from typing import Any

import reflex as rx


def script(function: str, *arguments: object, then: Any = None) -> Any:
    """Call one of `assets/scripts`' functions. The arguments go as JSON, so text stays text."""
    return rx.call_script(f"hw.{function}({', '.join(json.dumps(argument) for argument in arguments)})", callback=then)

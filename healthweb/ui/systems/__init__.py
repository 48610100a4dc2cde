"""Each game's card: a module named as its folder in `healthweb.rules`, with `face(facts) -> Face`."""

import importlib
import importlib.util
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from healthweb.ui.models import Chip, Face

Facts = Mapping[str, Any]


@cache
def face_maker(system: str) -> Callable[[Facts], Face]:
    module = f"{__name__}.{system.replace('-', '_')}"
    return importlib.import_module(module).face if importlib.util.find_spec(module) else plain_face


def plain_face(facts: Facts) -> Face:
    """For a game with no card of its own: its status, and its numbers as chips."""
    numbers = {name: value for name, value in facts.items() if type(value) is int}
    return Face(
        level=facts["status"].replace("_", " ").capitalize(),
        chips=[Chip(f"{name.replace('_', ' ').capitalize()} {value}") for name, value in numbers.items()],
        tone="dead" if facts["status"] == "dead" else "",
    )

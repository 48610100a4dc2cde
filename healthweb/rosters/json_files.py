"""The documents in a JSON file, from any program."""

import json
import re
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.rosters.text import not_a_roster

MOST_DOCUMENTS = 10_000


def documents(text: str) -> list[Any]:
    """One, a list, or one on each line, as in Foundry's own files."""
    decoder, found, place = json.JSONDecoder(strict=False), [], 0
    try:
        while start := re.compile(r"\S").search(text, place):
            document, place = decoder.raw_decode(text, start.start())
            found += document if isinstance(document, list) else [document]
            if len(found) > MOST_DOCUMENTS:
                raise not_a_roster("This JSON is far larger than a roster.")
    except json.JSONDecodeError as error:
        raise Invalid(f"This is not valid JSON, at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise not_a_roster() from None
    if any(isinstance(document, dict) and "format_version" in document for document in found):
        raise Invalid("This is the export of a whole campaign. Restore it from the start page.")
    return found


def value_at(value: Any, path: str) -> Any:
    """None where any part of the path is missing."""
    for part in path.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value

"""A whole campaign as one JSON document. Every later version must be able to read what this one writes."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from healthweb.campaign.log import Change, Entry
from healthweb.campaign.soundness import check_sound
from healthweb.campaign.state import Campaign, Character, Prompt, Settings
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.parsing import parse
from healthweb.engine.time import END, START
from healthweb.engine.values import Frozen

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Archive:
    campaign: Campaign
    log: Sequence[tuple[Entry, Change]]
    portraits: Mapping[str, bytes]


class _Present(Frozen):
    """All of an export but its log."""

    settings: Settings
    clock: int = Field(ge=START, le=END)
    characters: tuple[Character, ...]
    prompts: dict[str, Prompt]
    redo: tuple[int, ...]
    portraits: dict[str, str]


class _Logged(Frozen):
    entry: Entry
    change: Change


def _canonical(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()


def write(campaign: Campaign, log: Iterable[dict[str, Any]], portraits: Mapping[str, bytes]) -> Iterator[bytes]:
    """In pieces, since a log can be long. Each item of `log` is `{entry, change}`, as JSON values."""
    present = _Present(
        settings=campaign.settings,
        clock=campaign.clock,
        characters=tuple(campaign.characters.values()),
        prompts=dict(campaign.prompts),
        redo=campaign.redo,
        portraits={name: base64.b64encode(image).decode() for name, image in portraits.items()},
    ).model_dump(mode="json")
    checksum = hashlib.sha256(_canonical(present))
    opening = {"format_version": FORMAT_VERSION, "name": campaign.settings.name, **present}
    yield json.dumps(opening, ensure_ascii=False).removesuffix("}").encode() + b', "log": ['
    for place, item in enumerate(log):
        checksum.update(_canonical(item))
        yield b",\n"[place == 0 :] + json.dumps(item, ensure_ascii=False, separators=(",", ":")).encode()
    yield f'\n], "checksum": "{checksum.hexdigest()}"}}\n'.encode()


def read(data: bytes) -> Archive:
    """Everything is there, or it is refused."""
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise Invalid("This is not a whole Healthweb export: it is not valid JSON, or was cut short.") from None
    version = document.get("format_version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise Invalid("This is not a Healthweb export: it has no valid “format_version”.", "format_version")
    if version > FORMAT_VERSION:
        raise Invalid(
            f"This export is from a newer Healthweb: its format is version {version}, and this one reads up to "
            f"{FORMAT_VERSION}. Upgrade, and try again.",
            "format_version",
        )
    try:
        return _read_version_1(document)
    except Refusal as refusal:
        raise Invalid(f"This export is damaged, so nothing was restored. {refusal.message}", refusal.field) from None


def _read_version_1(document: dict[str, Any]) -> Archive:
    for part in ("name", *_Present.model_fields, "log", "checksum"):
        if part not in document:
            raise Invalid(f"Its “{part}” is missing.", part)
    if not isinstance(document["log"], list):
        raise Invalid("Its “log” is not a list.", "log")
    fields = {name: document[name] for name in _Present.model_fields}
    _check_sum([fields, *document["log"]], document["checksum"])

    present = parse(_Present, fields)
    if document["name"] != present.settings.name:
        raise Invalid("Its “name” is not that of the campaign inside it.", "name")
    log = [(item.entry, item.change) for item in (parse(_Logged, item, "log") for item in document["log"])]
    try:
        portraits = {name: base64.b64decode(text, validate=True) for name, text in present.portraits.items()}
    except ValueError:
        raise Invalid("A portrait cannot be read.", "portraits") from None
    campaign = Campaign(present.settings, present.clock, present.prompts, present.redo, last_entry=len(log))
    return Archive(check_sound(campaign, present.characters, log, portraits), log, portraits)


def _check_sum(parts: list[Any], expected: Any) -> None:
    """It is of the values, so a program that only reformats the JSON does no harm."""
    checksum = hashlib.sha256()
    try:
        for part in parts:
            checksum.update(_canonical(part))
    except (ValueError, RecursionError):
        raise Invalid("It holds text or numbers that Healthweb never writes.") from None
    if checksum.hexdigest() != expected:
        raise Invalid("Its contents do not match its checksum: it was changed after it was exported.", "checksum")

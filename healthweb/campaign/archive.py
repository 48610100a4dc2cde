"""A whole campaign as one JSON document. Every later version must be able to read what this one writes."""

import base64
import hashlib
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TextIO, TypeVar

from pydantic import Field, ValidationError

from healthweb.campaign.format_1 import LogUpgrade, OldChange
from healthweb.campaign.json_parts import JsonParts
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.pending import Pending
from healthweb.campaign.state import Campaign, CatchUp, Character, Prompt, Settings
from healthweb.campaign.validate_export import LogCheck, check_present, check_settings
from healthweb.data_games.checking import check_stored
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.parsing import parse
from healthweb.engine.time import END, START
from healthweb.engine.values import Frozen

FORMAT_VERSION = 2

Model = TypeVar("Model", bound=Frozen)


@dataclass(frozen=True)
class Archive:
    campaign: Campaign
    portraits: Mapping[str, bytes]


class _Present(Frozen):
    """All of an export but its log."""

    settings: Settings
    clock: int = Field(ge=START, le=END)
    characters: tuple[Character, ...]
    prompts: dict[str, Prompt]
    redo: tuple[int, ...]
    portraits: dict[str, str]
    caught_up: dict[str, tuple[CatchUp, ...]] = Field(default_factory=dict)
    pending: tuple[Pending, ...] = Field(default=(), exclude_if=lambda pending: not pending)


_ALWAYS = _Present.model_fields.keys() - {"pending"}
_PRESENT_PARTS = {1: _ALWAYS - {"caught_up"}, 2: _ALWAYS}
"""By format version, the fields of `_Present` that an export must have."""


class _Logged(Frozen):
    entry: Entry
    change: Change


class _LoggedInFormat1(Frozen):
    entry: Entry
    change: OldChange


def _canonical(value: Any) -> bytes:
    """What the checksum is of, so that a program that only reformats the JSON does no harm."""
    try:
        return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise Invalid("It holds text or numbers that Healthweb never writes.") from None


def write(campaign: Campaign, log: Iterable[dict[str, Any]], portraits: Mapping[str, bytes]) -> Iterator[bytes]:
    """In pieces, since a log can be long. Each item of `log` is `{entry, change}`, as JSON values."""
    present = _Present(
        settings=campaign.settings,
        clock=campaign.clock,
        characters=tuple(campaign.characters.values()),
        prompts=dict(campaign.prompts),
        redo=campaign.redo,
        portraits={name: base64.b64encode(image).decode() for name, image in portraits.items()},
        caught_up=dict(sorted(campaign.caught_up.items())),
        pending=tuple(campaign.pending.values()),
    ).model_dump(mode="json")
    checksum = hashlib.sha256(_canonical(present))
    opening = {"format_version": FORMAT_VERSION, "name": campaign.settings.name, **present}
    yield json.dumps(opening, ensure_ascii=False).removesuffix("}").encode() + b', "log": ['
    for place, item in enumerate(log):
        checksum.update(_canonical(item))
        yield (b",\n" if place else b"\n") + json.dumps(item, ensure_ascii=False, separators=(",", ":")).encode()
    yield f'\n], "checksum": "{checksum.hexdigest()}"}}\n'.encode()


def read(file: TextIO, keep: Callable[[Entry, Change], None], longest_part: float = math.inf) -> Archive:
    """Everything is there, or it is refused. `keep` is given each entry, and must store none before this returns."""

    def members() -> Iterator[tuple[str, Any]]:
        file.seek(0)
        return JsonParts(file, longest_part).members("log")

    def log() -> Iterator[Any]:
        return next(value for name, value in members() if name == "log" and isinstance(value, Iterator))

    wanted = {"format_version", "name", "log", "checksum", *_Present.model_fields}
    try:
        document = {name: value for name, value in members() if name in wanted}
    except (ValueError, RecursionError):
        raise Invalid("This is not a whole Healthweb export: it is not valid JSON, or was cut short.") from None
    version = _version(document)
    try:
        return _read_parts(document, version, log, keep)
    except Refusal as refusal:
        raise Invalid(f"This export is damaged, so nothing was restored. {refusal.message}", refusal.field) from None


def _version(document: dict[str, Any]) -> int:
    version = document.get("format_version")
    if type(version) is not int or version < 1:
        raise Invalid("This is not a Healthweb export: it has no valid “format_version”.", "format_version")
    if version > FORMAT_VERSION:
        raise Invalid(
            f"This export is from a newer Healthweb: its format is version {version}, and this one reads up to "
            f"{FORMAT_VERSION}. Upgrade, and try again.",
            "format_version",
        )
    return version


def _read_parts(
    document: dict[str, Any], version: int, log: Callable[[], Iterator[Any]], keep: Callable[[Entry, Change], None]
) -> Archive:
    for part in ("name", *sorted(_PRESENT_PARTS[version]), "log", "checksum"):
        if part not in document:
            raise Invalid(f"Its “{part}” is missing.", part)
    if not isinstance(document["log"], Iterator):
        raise Invalid("Its “log” is not a list.", "log")
    fields = {name: document[name] for name in _PRESENT_PARTS[version]}
    if version > 1 and "pending" in document:
        fields["pending"] = document["pending"]
    checksum = hashlib.sha256(_canonical(fields))
    for item in log():
        checksum.update(_canonical(item))
    if checksum.hexdigest() != document["checksum"]:
        raise Invalid("Its contents do not match its checksum: it was changed after it was exported.", "checksum")

    settings = _parsed(Settings, fields["settings"], "settings")
    for game in settings.games:
        check_stored(game)  # before any is compiled, to read its characters
    archive = _read_present(_parsed(_Present, fields, context=settings), document["name"])
    campaign, check, upgrade = archive.campaign, LogCheck(archive.campaign), LogUpgrade(archive.campaign)
    for item in log():
        if version == 1:
            entry, change = _upgraded(campaign, _parsed(_LoggedInFormat1, item, "log"), upgrade)
        else:
            logged = _parsed(_Logged, item, "log")
            entry, change = logged.entry, logged.change
        check.add(entry, change)
        keep(entry, change)
    check.finish()
    campaign = campaign.but(last_entry=check.entries)
    if version == 1:
        campaign = upgrade.finish(campaign, campaign.characters.values())
    return replace(archive, campaign=campaign)


def _read_present(present: _Present, name: Any) -> Archive:
    if name != present.settings.name:
        raise Invalid("Its “name” is not that of the campaign inside it.", "name")
    try:
        portraits = {key: base64.b64decode(text, validate=True) for key, text in present.portraits.items()}
    except ValueError:
        raise Invalid("A portrait cannot be read.", "portraits") from None
    empty = Campaign(present.settings, present.clock, present.prompts, present.redo, caught_up=present.caught_up)
    empty = empty.but(pending={waiting.key: waiting for waiting in present.pending})
    return Archive(check_present(empty, present.characters, portraits), portraits)


def _upgraded(campaign: Campaign, old: _LoggedInFormat1, upgrade: LogUpgrade) -> tuple[Entry, Change]:
    for image in (old.change.before, old.change.after):
        if image.settings:
            check_settings(campaign, parse(Settings, campaign.settings.model_dump() | image.settings, "log"))
    return old.entry, upgrade.change(old.entry, old.change)


def _parsed(model: type[Model], value: Any, under: str = "", context: Settings | None = None) -> Model:
    try:
        return model.model_validate_json(json.dumps(value), context=context)
    except ValidationError:
        parse(model, value, under, context)  # slower, but it raises a readable refusal
        raise Invalid("It holds a value that Healthweb never writes.", under or None) from None

"""Reading campaigns. Given one that is already in memory, only what changed since is read."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from pydantic import TypeAdapter
from sqlalchemy import Cast, Connection, LargeBinary, bindparam
from sqlmodel import col, select

from healthweb.campaign.log import Entry
from healthweb.campaign.pending import Pending, WaitingHand
from healthweb.campaign.state import Campaign, CatchUp, Character, Prompt, Settings
from healthweb.engine.errors import Damaged
from healthweb.engine.words import quoted
from healthweb.store.failures import decoding
from healthweb.store.packing import unpack
from healthweb.store.saved import RECENT, Key, Role, Saved, latest
from healthweb.store.tables import CampaignRow, CharacterRow, EntryRow, KeyRow, PortraitRow

MAPPINGS: dict[str, TypeAdapter[Any]] = {
    "prompts": TypeAdapter(dict[str, Prompt]),
    "caught_up": TypeAdapter(dict[str, tuple[CatchUp, ...]]),
    "pending": TypeAdapter(dict[str, Pending]),
    "hands": TypeAdapter(dict[str, WaitingHand]),
    "opponents": TypeAdapter(dict[str, tuple[str, ...]]),
}
"""The fields of a campaign that each have a column of JSON."""

_SHOWN = col(CampaignRow.hidden_since).is_(None)
_HEAD = select(CampaignRow.revision, CampaignRow.clock, CampaignRow.anchor).where(
    CampaignRow.code == bindparam("code"), _SHOWN
)
ENTRIES = select(EntryRow.data, EntryRow.undone)
_AS_BYTES = Cast(col(CharacterRow.data), LargeBinary)
"""So that SQLite's text can be fetched even if it is not valid UTF-8."""
_NAME = re.compile(r'"name":"([^"]{1,60})"')


def entry_from(data: bytes, undone: bool) -> Entry:
    return Entry.model_validate_json(unpack(data)).but(undone=undone)


def read(connection: Connection, code: str, known: Saved | None) -> Saved | None:
    while head := connection.execute(_HEAD, {"code": code}).first():
        if known and known.revision == head.revision:
            if known.anchor == head.anchor:
                return known
            return replace(known, campaign=known.campaign.but(clock=head.clock), anchor=head.anchor)
        # The next pass checks that no other process committed between these queries, and reads on if one did.
        with decoding(code, "part of it"):
            known = _read_since(connection, code, known if known and known.revision < head.revision else None)
    return None


def _read_since(connection: Connection, code: str, known: Saved | None) -> Saved | None:
    row = connection.execute(select(CampaignRow).where(CampaignRow.code == code)).first()
    if row is None:
        return None
    since = known.revision if known else -1
    settings = Settings.model_validate_json(row.settings)
    with decoding(code, "one of its characters"):
        characters = list(_characters(connection, code, since, settings))
    earlier = known.campaign if known else Campaign(settings)
    campaign = earlier.but(
        settings=settings,
        clock=row.clock,
        redo=tuple(json.loads(row.redo)),
        last_entry=row.last_entry,
        **{name: adapter.validate_json(getattr(row, name)) for name, adapter in MAPPINGS.items()},
    ).holding(sorted(characters, key=lambda character: character.position))

    newer = ENTRIES.where(EntryRow.campaign == code, EntryRow.id > row.last_entry - RECENT)
    if known:
        newer = newer.where(EntryRow.revision > since)
    with decoding(code, "its log"):
        entries = {entry.id: entry for entry in (entry_from(*found) for found in connection.execute(newer).all())}
    recent = latest({**(known.recent if known else {}), **entries}, row.last_entry)

    keys = known.keys if known and row.keys_revision <= since else _keys(connection, code)
    marks = _marks(connection, known) if known else {}
    return Saved(code, row.revision, campaign, keys, row.anchor, recent, marks, row.played_at)


def _marks(connection: Connection, known: Saved) -> Mapping[int, bool]:
    since = select(EntryRow.id, EntryRow.undone).where(
        EntryRow.campaign == known.code, EntryRow.revision > known.revision
    )
    rows = connection.execute(since)
    fresh = {row.id: row.undone for row in rows if row.undone or row.id <= known.campaign.last_entry}
    return {**known.marks, **fresh} if fresh else known.marks


def _characters(connection: Connection, code: str, since: int, settings: Settings) -> Iterator[Character]:
    data = _AS_BYTES if connection.dialect.name == "sqlite" else CharacterRow.data
    for stored in connection.scalars(
        select(data).where(CharacterRow.campaign == code, CharacterRow.revision > since)
    ).all():
        try:
            with decoding(code, "one of its characters"):
                character = Character.model_validate_json(stored, context=settings)
        except Damaged as damage:
            name = _name_in(stored)
            raise Damaged(code, damage.part, f"the character {name}" if name else "") from None
        yield character


def _name_in(stored: str | bytes) -> str:
    """As far as it can be made out, in JSON that may be damaged."""
    found = _NAME.search((stored.decode(errors="replace") if isinstance(stored, bytes) else stored)[:200])
    return quoted(found[1]) if found else ""


def is_game_master(connection: Connection, code: str, digest: str) -> bool:
    """For a campaign that cannot be read whole."""
    return _keys(connection, code).get(digest) == Key("gm")


def codes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(CampaignRow.code).where(_SHOWN)))


def _keys(connection: Connection, code: str) -> dict[str, Key]:
    rows = connection.execute(select(KeyRow).where(KeyRow.campaign == code))
    return {row.digest: Key(cast(Role, row.role), row.character, row.name) for row in rows}


_REVISIONS = select(CampaignRow.code, CampaignRow.revision).where(col(CampaignRow.code).in_(bindparam("codes")))


def revisions(connection: Connection, wanted: list[str]) -> dict[str, int]:
    rows = connection.execute(_REVISIONS, {"codes": wanted})
    return {row.code: row.revision for row in rows}


def running(connection: Connection) -> list[str]:
    """The campaigns whose clocks follow real time."""
    return list(connection.scalars(select(CampaignRow.code).where(col(CampaignRow.anchor).is_not(None), _SHOWN)))


def portraits(connection: Connection, code: str, only: str | None = None) -> dict[str, bytes]:
    query = select(PortraitRow.id, PortraitRow.image).where(PortraitRow.campaign == code).order_by(PortraitRow.id)
    return {row.id: row.image for row in connection.execute(query.where(PortraitRow.id == only) if only else query)}


def summaries(connection: Connection) -> list[tuple[str, str, int]]:
    """Each campaign's code, name and number of entries, by name."""
    found = []
    for code in codes(connection):
        name, entries = "?", 0
        with contextlib.suppress(Damaged), decoding(code, "its name"):
            query = select(CampaignRow.settings, CampaignRow.last_entry).where(CampaignRow.code == code)
            settings, entries = connection.execute(query).one()
            name = json.loads(settings)["name"]
        found.append((code, name, entries))
    return sorted(found, key=lambda summary: summary[1].casefold())

"""Writing campaigns. An update first claims the next revision, which locks the campaign's row until the commit."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Insert, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel, col, select

from healthweb.campaign.log import Step
from healthweb.campaign.state import Campaign, Character
from healthweb.store import prepared
from healthweb.store.packing import PackedEntry, pack, pack_entry
from healthweb.store.postgres import announce
from healthweb.store.reading import MAPPINGS
from healthweb.store.saved import RECENT, Key, Saved, Update
from healthweb.store.tables import CampaignRow, CharacterRow, EntryRow, KeyRow, PortraitRow, ReceiptRow, SubjectRow

_CAMPAIGN = update(CampaignRow).where(
    col(CampaignRow.code) == bindparam("where_code"), col(CampaignRow.revision) == bindparam("where_revision")
)
_CHARACTER = update(CharacterRow).where(
    col(CharacterRow.campaign) == bindparam("where_campaign"), col(CharacterRow.id) == bindparam("where_id")
)
_ENTRY = update(EntryRow).where(
    col(EntryRow.campaign) == bindparam("where_campaign"), col(EntryRow.id) == bindparam("where_id")
)
_INSERT: dict[type[SQLModel], Insert] = {
    table: insert(table) for table in (CharacterRow, EntryRow, SubjectRow, KeyRow, ReceiptRow, PortraitRow)
}


class Stale(Exception):
    """Another process changed the campaign first, or the command has been given before. Nothing was written."""


def create(connection: Connection, saved: Saved, hidden_since: float | None = None) -> None:
    """All of a campaign but its log and its portraits."""
    row = {"code": saved.code, "keys_revision": saved.revision, "hidden_since": hidden_since}
    connection.execute(insert(CampaignRow), _campaign_row(saved, None) | row)
    _insert(connection, CharacterRow, saved, _character_rows(saved, saved.campaign.characters.values()))
    _write_keys(connection, saved, saved.keys)


def commit(connection: Connection, old: Saved, change: Update) -> Saved:
    new = _updated(old, change)
    row = _campaign_row(new, old.campaign) | ({"keys_revision": new.revision} if change.keys else {})
    if not prepared.run(connection, _CAMPAIGN, [row | {"where_code": old.code, "where_revision": old.revision}]):
        raise Stale
    if change.step:
        _write_step(connection, old, new, change.step)
    if change.keys:
        gone = [digest for digest in change.keys if digest in old.keys]
        connection.execute(delete(KeyRow).where(col(KeyRow.campaign) == old.code, col(KeyRow.digest).in_(gone)))
        _write_keys(connection, new, change.keys)
    if change.receipt:
        try:
            _insert(connection, ReceiptRow, new, [vars(change.receipt) | {"answer": pack(change.receipt.answer)}])
        except IntegrityError:
            raise Stale from None
    write_portraits(connection, new, change.portraits)
    announce(connection, new.code, new.revision)
    return new


def keep_time(connection: Connection, saved: Saved) -> None:
    """Record how far a running clock has got. Nothing has happened, so the revision stays."""
    where = {"where_code": saved.code, "where_revision": saved.revision}
    connection.execute(_CAMPAIGN, {"clock": saved.campaign.clock, "anchor": saved.anchor} | where)


def write_portraits(connection: Connection, saved: Saved, portraits: Mapping[str, bytes]) -> None:
    if portraits:
        stored = set(connection.scalars(select(PortraitRow.id).where(PortraitRow.campaign == saved.code)))
        rows = [
            {"id": portrait_id, "image": image} for portrait_id, image in portraits.items() if portrait_id not in stored
        ]
        _insert(connection, PortraitRow, saved, rows)


def _updated(old: Saved, change: Update) -> Saved:
    new = replace(old, revision=old.revision + 1, anchor=change.anchor, played_at=change.played_at or old.played_at)
    if change.keys:
        new = replace(new, keys={digest: key for digest, key in {**old.keys, **change.keys}.items() if key})
    if step := change.step:
        entries = old.recent | {entry.id: entry for entry, _ in step.written}
        entries |= {
            number: entries[number].but(undone=mark) for number, mark in step.marked.items() if number in entries
        }
        for entry, _ in step.written:
            entries.pop(entry.id - RECENT, None)
        new = replace(new, campaign=step.campaign, recent=entries)
        if step.marked:
            new = replace(new, marks={**old.marks, **step.marked})
    return new


def _campaign_row(saved: Saved, before: Campaign | None) -> dict[str, Any]:
    campaign = saved.campaign
    row = {
        "revision": saved.revision,
        "clock": campaign.clock,
        "anchor": saved.anchor,
        "played_at": saved.played_at,
        "last_entry": campaign.last_entry,
        "redo": json.dumps(campaign.redo),
    }
    if before is None or before.settings is not campaign.settings:
        row["settings"] = campaign.settings.model_dump_json()
    for name, adapter in MAPPINGS.items():
        if before is None or getattr(before, name) is not getattr(campaign, name):
            row[name] = adapter.dump_json(dict(getattr(campaign, name))).decode()
    return row


def _write_step(connection: Connection, old: Saved, new: Saved, step: Step) -> None:
    rows = _character_rows(new, (step.campaign.characters[character_id] for character_id in step.characters))
    _insert(connection, CharacterRow, new, [row for row in rows if row["id"] not in old.campaign.characters])
    changed = [
        {"where_campaign": new.code, "where_id": row["id"], "revision": new.revision, "data": row["data"]}
        for row in rows
        if row["id"] in old.campaign.characters
    ]
    if changed:
        prepared.run(connection, _CHARACTER, changed)
    write_entries(connection, new, [pack_entry(*logged) for logged in step.written])
    for number, undone in step.marked.items():
        where = {"where_campaign": new.code, "where_id": number}
        connection.execute(_ENTRY, {"undone": undone, "revision": new.revision} | where)


def _character_rows(saved: Saved, characters: Iterable[Character]) -> list[dict[str, Any]]:
    return [
        {"id": character.id, "revision": saved.revision, "data": character.model_dump_json()}
        for character in characters
    ]


def write_entries(connection: Connection, saved: Saved, log: Sequence[PackedEntry]) -> None:
    columns = ("id", "author", "idle", "undone", "data", "change")
    entries = [{name: getattr(entry, name) for name in columns} | {"revision": saved.revision} for entry in log]
    _insert(connection, EntryRow, saved, entries)
    subjects = [{"character": character, "entry": entry.id} for entry in log for character in entry.subjects]
    _insert(connection, SubjectRow, saved, subjects)


def _write_keys(connection: Connection, saved: Saved, keys: Mapping[str, Key | None]) -> None:
    _insert(connection, KeyRow, saved, [{"digest": digest, **vars(key)} for digest, key in keys.items() if key])


def _insert(connection: Connection, table: type[SQLModel], saved: Saved, rows: list[dict[str, Any]]) -> None:
    if rows:
        prepared.run(connection, _INSERT[table], [row | {"campaign": saved.code} for row in rows])

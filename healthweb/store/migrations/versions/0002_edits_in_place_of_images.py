"""Entries keep edits in place of whole characters, and are packed. Campaigns can be hidden while they are written."""

import json
import logging
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic import TypeAdapter

from healthweb.campaign.format_1 import LogUpgrade, OldChange
from healthweb.campaign.log import Entry
from healthweb.campaign.state import Campaign, Character, Settings
from healthweb.engine.errors import Refusal
from healthweb.store.packing import pack, pack_entry

revision = "0002"
down_revision = "0001"

PAGE = 100
UNREADABLE = (ValueError, LookupError, TypeError, Refusal)
"""What is damaged is carried over as it is, so that the other campaigns still open."""

logger = logging.getLogger("healthweb.store")


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("caught_up", sa.Text, nullable=False, server_default="{}"))
    op.add_column("campaigns", sa.Column("hidden_since", sa.Double))
    entries = _new_table(
        "entries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("idle", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Column("change", sa.LargeBinary, nullable=False),
    )
    receipts = _new_table(
        "receipts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("answer", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    _new_table(
        "subjects",
        sa.Column("character", sa.String, primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute('INSERT INTO new_subjects SELECT campaign, "character", entry FROM subjects')
    for campaign in _ask("SELECT * FROM campaigns"):
        _copy_log(campaign, entries)
        for page in _pages("receipts", campaign["code"], ""):
            op.bulk_insert(receipts, [row | {"answer": pack(row["answer"])} for row in page])
    for table in ("entries", "receipts", "subjects"):
        op.drop_table(table)
        op.rename_table(f"new_{table}", table)
    op.create_index("entries_by_revision", "entries", ["campaign", "revision"])


def _new_table(name: str, *columns: sa.Column, **options: Any) -> sa.Table:
    campaign = sa.Column("campaign", sa.String, sa.ForeignKey("campaigns.code", ondelete="CASCADE"), primary_key=True)
    return op.create_table(f"new_{name}", campaign, *columns, **options)


def _ask(query: str, **values: Any) -> list[dict[str, Any]]:
    return [dict(row) for row in op.get_bind().execute(sa.text(query), values).mappings()]


def _pages(table: str, code: str, after: int | str) -> Iterator[list[dict[str, Any]]]:
    query = f"SELECT * FROM {table} WHERE campaign = :code AND id > :after ORDER BY id LIMIT {PAGE}"
    while page := _ask(query, code=code, after=after):
        yield page
        after = page[-1]["id"]


def _copy_log(row: dict[str, Any], entries: sa.Table) -> None:
    code = row["code"]
    try:
        settings, redo = Settings.model_validate_json(row["settings"]), tuple(json.loads(row["redo"]))
    except UNREADABLE:
        settings, redo = Settings(name=code, system=""), ()
    campaign = Campaign(settings, row["clock"], redo=redo, last_entry=row["last_entry"])
    upgrade = LogUpgrade(campaign)
    for page in _pages("entries", code, 0):
        op.bulk_insert(entries, [_upgraded(entry, upgrade) for entry in page])
    caught_up = TypeAdapter(Any).dump_json(upgrade.finish(campaign, _characters(code)).caught_up).decode()
    setting = sa.text("UPDATE campaigns SET caught_up = :caught_up WHERE code = :code")
    op.get_bind().execute(setting, {"caught_up": caught_up, "code": code})


def _characters(code: str) -> Iterator[Character]:
    for row in _ask("SELECT data FROM characters WHERE campaign = :code", code=code):
        try:
            yield Character.model_validate_json(row["data"])
        except UNREADABLE:
            logger.warning("A character of campaign %s cannot be read.", code)


def _upgraded(row: dict[str, Any], upgrade: LogUpgrade) -> dict[str, Any]:
    row |= {"idle": bool(row["idle"]), "undone": bool(row["undone"])}
    try:
        entry = Entry.model_validate_json(row["data"]).but(undone=row["undone"])
        packed = pack_entry(entry, upgrade.change(entry, OldChange.model_validate_json(row["change"])))
    except UNREADABLE:
        logger.warning("Entry %s of campaign %s cannot be read, and so cannot be undone.", row["id"], row["campaign"])
        return row | {"data": pack(row["data"]), "change": pack(row["change"])}
    return row | {"data": packed.data, "change": packed.change}

"""Export and restore. Neither carries a key: a restored campaign is a new one, with a new code."""

import gzip
import io
import json
import math
import zlib
from collections.abc import Callable
from typing import Any, BinaryIO

from sqlalchemy import Engine

from healthweb.campaign import archive
from healthweb.campaign.json_parts import PartTooLarge
from healthweb.engine.errors import Invalid, TooLarge
from healthweb.service.campaign_service import CampaignService
from healthweb.service.campaigns import insert_packed
from healthweb.service.keys import Caller
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store import reading
from healthweb.store.database import transaction
from healthweb.store.packing import PackedEntry, pack_entry

MB = 1024 * 1024
UNPACKED_BYTES = 512 * MB
PART_BYTES = 32 * MB
"""Of one log entry, or of all the characters, or all the portraits: as much as is ever parsed at once."""
LARGER_EXPORT_ADVICE = "For a larger one, run `healthweb restore FILE`."
GZIP_MAGIC = b"\x1f\x8b"


def snapshot(unit: UnitOfWork) -> Callable[[], bytes]:
    """A job that makes the export of this revision, gzipped, and needs no lock. The caller must have been checked."""
    engine, saved, log = unit.engine, unit.saved, unit.log
    undone = log.undone()

    def write_export() -> bytes:
        with transaction(engine) as connection:
            portraits = reading.portraits(connection, saved.code)
        packed = io.BytesIO()
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
            file.writelines(archive.write(saved.campaign, log.whole(undone), portraits))
        return packed.getvalue()

    return write_export


async def export(service: CampaignService, caller: Caller) -> tuple[str, bytes]:
    """The campaign's name, and the document, gzipped."""

    def prepare(unit: UnitOfWork) -> tuple[str, Callable[[], bytes]]:
        unit.viewer.require_gm("export the campaign")
        return unit.campaign.settings.name, snapshot(unit)

    name, job = await service.run(caller, prepare)
    return name, await service.file_workers.run(job)


def restored(engine: Engine, file: BinaryIO, now: float, *, limited: bool) -> dict[str, str]:
    """Store an export, plain or gzipped, as a new campaign. Returns its code and key."""
    log: list[PackedEntry] = []
    try:
        contents = archive.read(
            _as_text(file, limited),
            lambda entry, change: log.append(pack_entry(entry, change)),
            PART_BYTES if limited else math.inf,
        )
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Invalid(
            "This is not a whole Healthweb export: the compressed file is damaged, or was cut short."
        ) from None
    except PartTooLarge:
        raise TooLarge(f"One part of an export can be {PART_BYTES // MB} MB at most. {LARGER_EXPORT_ADVICE}") from None
    anchor = now if contents.campaign.settings.running else None
    return insert_packed(engine, contents.campaign, log, contents.portraits, anchor)


def _as_text(file: Any, limited: bool) -> io.TextIOWrapper:
    if _first_bytes(file).startswith(GZIP_MAGIC):
        file = gzip.GzipFile(fileobj=file, mode="rb")
        if limited and file.seek(UNPACKED_BYTES + 1) > UNPACKED_BYTES:
            raise TooLarge(f"An export can unpack to {UNPACKED_BYTES // MB} MB at most. {LARGER_EXPORT_ADVICE}")
    return io.TextIOWrapper(file, json.detect_encoding(_first_bytes(file)), newline="")


def _first_bytes(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start


async def restore(service: CampaignService, data: bytes) -> dict[str, str]:
    return await service.restore_workers.run(
        lambda: restored(service.engine, io.BytesIO(data), service.clock(), limited=True)
    )

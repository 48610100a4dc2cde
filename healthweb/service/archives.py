"""Export and restore. Neither carries a key: a restored campaign is a new one, with a new code."""

import asyncio

from sqlalchemy import Engine

from healthweb.campaign import archive
from healthweb.service.campaigns import found
from healthweb.service.door import Service
from healthweb.service.sitting import Sitting
from healthweb.store import reading
from healthweb.store.database import transaction


def exported(sitting: Sitting) -> bytes:
    """The caller must have been checked: it is the game master, or someone at the server's own terminal."""
    with transaction(sitting.engine) as connection:
        portraits = reading.portraits(connection, sitting.saved.code)
    return b"".join(archive.write(sitting.campaign, sitting.log.whole(), portraits))


def export(sitting: Sitting) -> tuple[str, bytes]:
    """The campaign's name, and the document."""
    sitting.viewer.require_gm("export the campaign")
    return sitting.campaign.settings.name, exported(sitting)


def restored(engine: Engine, data: bytes, now: float) -> dict[str, str]:
    read = archive.read(data)
    return found(
        engine, read.campaign, read.log, read.portraits, anchor=now if read.campaign.settings.running else None
    )


async def restore(service: Service, data: bytes) -> dict[str, str]:
    return await asyncio.to_thread(restored, service.engine, data, service.clock())

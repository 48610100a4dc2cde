"""What the server's terminal and the caller are told when a campaign cannot be read."""

import contextlib
from collections.abc import Iterator

from sqlalchemy import Engine

from healthweb.engine.errors import Damaged, Unavailable
from healthweb.store import backups, failures, reading, space
from healthweb.store.database import transaction


@contextlib.contextmanager
def reporting_damage(engine: Engine, code: str, key_digest: str) -> Iterator[None]:
    """Around work on a campaign. The damaged part may be a hidden character, so only the game master hears its name."""
    try:
        yield
    except Damaged as found:
        damage = found if found.code else Damaged(code)
        file = space.file_of(engine)
        advice = backups.way_to_mend(file) if file else "Restore it from a backup."
        failures.warn(f"{damage.finding} {advice}")
        if key_digest and is_game_master(engine, code, key_digest):
            raise damage.for_the_game_master() from None
        raise damage from None


def is_game_master(engine: Engine, code: str, key_digest: str) -> bool:
    """Reads only the keys, so it works on a campaign that is too damaged to load."""
    with contextlib.suppress(Unavailable), transaction(engine) as connection:
        return reading.is_game_master(connection, code, key_digest)
    return False

"""Reading on from where the entries in memory stop."""

import contextlib
from collections.abc import Iterator

from sqlalchemy import Engine
from sqlmodel import col

from healthweb.campaign.log import Entry
from healthweb.engine.errors import Damaged
from healthweb.store.logbook import Logbook
from healthweb.store.saved import Saved
from healthweb.store.tables import EntryRow


def older_entries(engine: Engine, saved: Saved, author: str | None) -> Iterator[Entry]:
    """Newest first: everyone's, or one author's. They stop short of any that is damaged."""
    filters = [col(EntryRow.author) == author] if author else []
    with contextlib.suppress(Damaged):
        yield from Logbook(engine, saved).before(min(saved.recent, default=None), *filters)

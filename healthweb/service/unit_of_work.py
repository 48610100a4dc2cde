"""One piece of work on one campaign. It runs in a worker thread, while the service holds the campaign's lock."""

import contextlib
import random
from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Engine

from healthweb.campaign.access import Viewer
from healthweb.campaign.log import CLOCK, Step
from healthweb.campaign.realtime import tick
from healthweb.campaign.state import Campaign
from healthweb.engine.errors import NoRoom
from healthweb.service.keys import viewer_of
from healthweb.store import writing
from healthweb.store.database import short_write
from healthweb.store.logbook import Logbook
from healthweb.store.saved import HOLDING, Key, Receipt, Saved, Update

KEEP_TIME_SECONDS = 10
"""How often a running clock is written down, so that after a restart the gap can be measured."""
DICE = random.SystemRandom()


class UnitOfWork:
    def __init__(self, engine: Engine, saved: Saved, key_digest: str, now: float, *, hopeful: bool = False) -> None:
        self.engine = engine
        self.saved = saved
        self.key_digest = key_digest
        self.now = now
        self.hopeful = hopeful
        """Nothing has been read from the database. Its commit finds out whether it is stale, or a repeat."""
        self._catch_up_failure: NoRoom | None = None
        """Why what fell due could not be committed. The campaign can still be read, but nothing may be added."""

    @property
    def campaign(self) -> Campaign:
        return self.saved.campaign

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.saved, self.key_digest)

    @property
    def log(self) -> Logbook:
        return Logbook(self.engine, self.saved)

    def commit(
        self,
        step: Step | None = None,
        *,
        keys: Mapping[str, Key | None] | None = None,
        receipt: Receipt | None = None,
        portraits: Mapping[str, bytes] | None = None,
    ) -> None:
        if self._catch_up_failure:
            raise self._catch_up_failure
        keys = dict(keys or {})
        if step and step.unseated:
            keys |= {digest: None for digest, seat in self.saved.holders(*HOLDING).items() if seat in step.unseated}
        running = (step.campaign if step else self.campaign).settings.running
        anchor = (self.saved.anchor or self.now) if running else None
        is_staff = (key := self.saved.keys.get(self.key_digest)) and key.role in ("gm", "staff")
        is_play = step and any(entry.by != CLOCK for entry, _ in step.written)
        played_at = self.now if is_staff and is_play else None
        update = Update(step, anchor, keys, receipt, portraits or {}, played_at)
        with short_write(self.engine) as connection:
            saved = writing.commit(connection, self.saved, update)
        self.saved = saved

    def catch_up(self) -> None:
        """Bring a running clock up to the real time, and commit whatever fell due."""
        before = self.saved
        if before.anchor is None:
            return
        seconds = int(self.now - before.anchor)  # below 0 if the computer's clock was set back
        later = tick(before.campaign, max(0, seconds))
        self.saved = replace(before, anchor=before.anchor + seconds)
        try:
            if isinstance(later, Step):
                self.commit(later)
                return
            self.saved = replace(self.saved, campaign=later)
            if not 0 <= seconds < KEEP_TIME_SECONDS:
                with contextlib.suppress(NoRoom), short_write(self.engine) as connection:
                    writing.keep_time(connection, self.saved)
        except NoRoom as refusal:
            self.saved, self._catch_up_failure = before, refusal
        except BaseException:
            self.saved = before
            raise

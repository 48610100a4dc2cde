"""One campaign's open tabs, and the one task that sends to them, so that what they hear is in order."""

import asyncio
import logging
from collections.abc import Iterator, Sequence

from healthweb.campaign.log import Entry
from healthweb.service.campaign_service import CampaignService
from healthweb.store.logbook import Logbook
from healthweb.store.older_entries import older_entries
from healthweb.store.saved import Saved
from healthweb.ui.live.broadcast import Broadcast, Sessions
from healthweb.ui.live.connection import Connection
from healthweb.ui.live.follower import Follower
from healthweb.ui.live.origins import Origins
from healthweb.ui.live.tab import Tab
from healthweb.ui.views.snapshot import Snapshot

QUICK = 8
"""More cards or tabs than this are rendered in a thread, so that other tables are not kept waiting."""
SECONDS_A_TAB = 0.0002
"""The pause after a round of sending, for each tab. What happens meanwhile goes out together in the next."""
MOST_PAUSES = 4
"""It pauses again while commands are queueing, which each round would hold up."""
SECONDS_AFTER_A_FAILURE = 1
HANDLER_STEPS = 2
"""The event loop resumes a handler this many steps later than the channel that its commit woke."""

logger = logging.getLogger(__name__)


class Channel:
    def __init__(self, code: str, service: CampaignService, origins: Origins) -> None:
        self.code, self._service, self._origins = code, service, origins
        self.followers: dict[Connection, Follower] = {}
        self._chosen_origin = ""
        self._locked: Snapshot | None = None
        self._broadcast = Broadcast(self._entries_about, self.origins, self._older_entries)
        self._saved = service.saved(code)
        """The revision that the tabs' keys were last checked against, and so the only one that they may be shown."""
        self._woken, self._is_sending = asyncio.Event(), False
        self._task = asyncio.create_task(self._run())

    def wake(self) -> None:
        self._woken.set()

    @property
    def is_idle(self) -> bool:
        return not (self._woken.is_set() or self._is_sending)

    def close(self) -> None:
        self._task.cancel()

    def latest(self) -> Saved | None:
        """Move on to the latest revision. A key that it ends stops working here, before anything of it is shown."""
        old, new = self._saved, self._service.saved(self.code)
        if old is not new and not (old and new and old.keys is new.keys and old.campaign.names is new.campaign.names):
            for follower in self.followers.values():
                follower.tab.check_access(new)
        self._saved = new
        return new

    def snapshot(self) -> Snapshot | None:
        saved, sent = self.latest(), self._broadcast.snapshot
        if sent and saved and (sent.saved.revision, sent.now) == (saved.revision, saved.campaign.clock):
            return sent
        return Snapshot(saved, sent) if saved else None

    def snapshot_at(self, saved: Saved) -> Snapshot:
        """For work under the campaign's lock. It builds on the newest at hand: in a burst, the last of these."""
        at_hand = [known for known in (self._broadcast.snapshot, self._locked) if known]
        self._locked = Snapshot(saved, max(at_hand, key=lambda known: known.saved.revision, default=None))
        return self._locked

    def origins(self, tab: Tab) -> tuple[str, ...]:
        return self._origins.for_page(tab.origin, self._chosen_origin)

    def choose_origin(self, origin: str) -> None:
        self._chosen_origin = origin

    def _entries_about(self, saved: Saved, character: str, most: int) -> Sequence[Entry]:
        return Logbook(self._service.engine, saved).about(character, most)

    def _older_entries(self, saved: Saved, author: str | None) -> Iterator[Entry]:
        return older_entries(self._service.engine, saved, author)

    async def _run(self) -> None:
        while True:
            self._is_sending = False
            await self._woken.wait()
            await self._let_handlers_finish()
            self._woken.clear()
            self._is_sending = True
            try:
                reached = await self._send_round()
            except Exception:
                logger.exception("Could not update the pages of a campaign")
                self._start_over()
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            else:
                if self._service.has_queue(self.code):  # even a round that sends little looks at every tab
                    reached = max(reached, len(self.followers))
                if reached > QUICK * 3:
                    await self._pause(reached * SECONDS_A_TAB)

    async def _let_handlers_finish(self) -> None:
        """So that one round carries both a commit and the answer to whoever gave it."""
        for _ in range(HANDLER_STEPS):
            if any(follower.tab.busy for follower in self.followers.values()):
                await asyncio.sleep(0)

    async def _pause(self, seconds: float) -> None:
        for _ in range(MOST_PAUSES):
            await asyncio.sleep(seconds)
            if not self._service.has_queue(self.code):
                return

    def _start_over(self) -> None:
        """What was rendered may not have been sent. Forms are emptied, in case one of them was the cause."""
        self._broadcast = Broadcast(self._entries_about, self.origins, self._older_entries)
        for connection, follower in self.followers.items():
            follower.tab.start_over()
            self.followers[connection] = Follower(follower.tab, connection)
        self.wake()

    async def _send_round(self) -> int:
        """Returns how many messages it sent."""
        snapshot = self.snapshot()
        sessions = {follower: follower.tab.session for follower in self.followers.values()}
        is_quick = _is_quick(self._broadcast.snapshot, snapshot, sessions)
        messages, reached = self._broadcast.messages(snapshot, sessions), 0
        for recipients, frame in messages if is_quick else await asyncio.to_thread(list, messages):
            for connection in recipients:
                connection.send(frame)
            reached += len(recipients)
            await asyncio.sleep(0)  # so that it is on its way while the next is rendered
        return reached


def _is_quick(sent: Snapshot | None, snapshot: Snapshot | None, sessions: Sessions) -> bool:
    """A guess at whether a round is light enough for the event loop. A wrong one costs only time."""
    if sent is None or snapshot is None:
        return False
    if sent.cast is not snapshot.cast or sent.keys is not snapshot.keys or sent.clock is not snapshot.clock:
        return False
    touched = [follower for follower, session in sessions.items() if session is not follower.session]
    written = snapshot.saved.campaign.last_entry - sent.saved.campaign.last_entry
    changed = 0 if snapshot is sent else max(len(snapshot.changed), written)
    if len(touched) + changed > QUICK or any(follower.has_moved(sessions[follower]) for follower in touched):
        return False
    consoles = [session.state for session in sessions.values() if session.mode == "console"]
    return not any(state.dialog == "time" or state.opened or len(state.selected) > QUICK for state in consoles)

"""From a revision of a campaign, and the tabs that follow it, to the messages that bring them up to date."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from healthweb.ui.live.connection import Connection
from healthweb.ui.live.difference import erased
from healthweb.ui.live.follower import Follower, Surroundings
from healthweb.ui.live.rooms import ROOMS, Room
from healthweb.ui.live.session import Session
from healthweb.ui.live.store import delta_frame
from healthweb.ui.live.tab import Tab
from healthweb.ui.tab_state import Mode
from healthweb.ui.views.console_log import ConsoleLog, OlderEntries
from healthweb.ui.views.own_logs import EntriesAbout
from healthweb.ui.views.snapshot import Snapshot

Modes = list[Mode | None]
Sessions = Mapping[Follower, Session]
"""As they were when a round began. Handlers may replace them while it is rendered."""


class Message(NamedTuple):
    recipients: list[Connection]
    frame: str


Messages = Iterator[Message]


class Broadcast:
    def __init__(
        self,
        entries_about: EntriesAbout,
        origins: Callable[[Tab], tuple[str, ...]],
        older_entries: OlderEntries = lambda saved, author: (),
    ) -> None:
        self._entries_about, self._origins, self._older_entries = entries_about, origins, older_entries
        self._console_log: ConsoleLog | None = None
        self.snapshot: Snapshot | None = None
        """The one that was last sent."""
        self._rooms: dict[Mode | None, Room] = {}

    def messages(self, snapshot: Snapshot | None, sessions: Sessions) -> Iterator[Message]:
        """What many tabs share comes first, then their own parts. A player who has just acted is not kept waiting for
        the screen, and all of the console's comes last."""
        previous, self.snapshot = self.snapshot, snapshot
        by_mode: dict[Mode | None, list[Follower]] = {}
        for follower, session in sessions.items():
            by_mode.setdefault(session.mode, []).append(follower)
        touched = {follower for follower, session in sessions.items() if session is not follower.session}
        moved = {follower for follower in touched if follower.has_moved(sessions[follower])}

        for follower in moved:
            if follower.session and (left := self._rooms.get(follower.session.mode)):
                yield Message([follower.connection], delta_frame(erased(left.model)))
        self._rooms = {mode: self._rooms.get(mode) or ROOMS[mode]() for mode in ROOMS if mode in by_mode}
        online = frozenset(sessions[follower].viewer.character or "" for follower in by_mode.get("seated", ()))

        def shared_parts(modes: Modes) -> Messages:
            for mode, room in self._rooms.items():
                if snapshot and mode in modes:
                    yield from _shared(room, snapshot, by_mode[mode], moved)

        def own_parts(followers: Iterable[Follower]) -> Messages:
            for follower in followers:
                session = sessions[follower]
                shows_server = session.mode in ("console", "watching")
                if shows_server or snapshot is not previous or follower in touched:
                    surroundings = Surroundings(self._origins(follower.tab), online) if shows_server else None
                    if frame := self._own(follower, session, surroundings):
                        yield Message([follower.connection], frame)

        others: Modes = [mode for mode in by_mode if mode not in ("seated", "console")]
        seated = by_mode.get("seated", ())
        acting = touched.intersection(seated) - moved
        yield from shared_parts(["seated"])
        if snapshot and previous and snapshot is not previous:
            snapshot.follow_own_logs(previous)
        yield from own_parts(acting)
        yield from shared_parts(others)
        yield from own_parts(follower for follower in seated if follower not in acting)
        yield from own_parts(follower for mode in others for follower in by_mode[mode])
        self._load_console_log([sessions[follower] for follower in by_mode.get("console", ())])
        yield from shared_parts(["console"])
        yield from own_parts(by_mode.get("console", ()))

    def _load_console_log(self, consoles: list[Session]) -> None:
        snapshot, log = self.snapshot, self._console_log
        if not (snapshot and consoles):
            self._console_log = None
            return
        if log is None or log.saved is not snapshot.saved:
            log = self._console_log = ConsoleLog(snapshot.saved, log, self._older_entries)
        if snapshot.has_staff:
            for session in consoles:
                log.load_latest_by(session.viewer.signature)
        snapshot.take_console_log(log)

    def _own(self, follower: Follower, session: Session, surroundings: Surroundings | None) -> str | None:
        snapshot = self.snapshot
        if follower.keep_if_current(snapshot, session, surroundings):
            return None
        if not follower.has_moved(session):
            answered = follower.tab.answered(snapshot.saved.revision) if snapshot else session
            if answered is None or follower.has_moved(answered):
                return None  # its handler replaces its session, and so brings it into a later round
            session = answered
        if snapshot and session.viewer.character:
            snapshot.load_own_log(session.viewer.character, self._entries_about)
        changes = follower.update(snapshot, session, surroundings)
        return delta_frame(changes) if changes else None


def _shared(room: Room, snapshot: Snapshot, members: list[Follower], moved: set[Follower]) -> Iterator[Message]:
    changes = room.update(snapshot)
    if changes and (staying := [member.connection for member in members if member not in moved]):
        yield Message(staying, delta_frame(changes))
    if moved and (joining := [member.connection for member in members if member in moved]):
        yield Message(joining, room.whole())

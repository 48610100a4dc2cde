"""What a tab's form was made from, at each of its last few versions. A slow link may still be showing any of them."""

import secrets
from dataclasses import dataclass

from healthweb.ui.tab_state import TabState
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.tracking import Cache, Reads

MOST_KEPT = 16


@dataclass(frozen=True)
class ShownForm:
    snapshot: Snapshot
    """The latest of which that version was true."""
    state: TabState
    reads: Reads

    def holds(self, snapshot: Snapshot, state: TabState) -> bool:
        """A quick way to be sure that the form is the same, where nothing that it read has changed."""
        reads = {read: found for read, found in self.reads.items() if read[0] != "own_logs"}
        return Cache(self.state, reads).holds(snapshot, state)


class ShownForms:
    def __init__(self) -> None:
        self.version = secrets.randbelow(2**30)  # so that one from an earlier connection is not taken for one of these
        self._shown: dict[int, tuple[Snapshot, TabState, Reads]] = {}

    def at(self, version: int) -> ShownForm | None:
        found = self._shown.get(version)
        return ShownForm(*found) if found else None

    def still_true(self, snapshot: Snapshot, state: TabState, reads: Reads) -> None:
        self._shown[self.version] = snapshot, state, reads

    def changed(self, snapshot: Snapshot, state: TabState, reads: Reads, *, is_open: bool) -> None:
        """With no form open, older versions are dropped, so that 300 idle phones keep no old revisions alive."""
        self.version += 1
        kept = {number: shown for number, shown in self._shown.items() if is_open and number > self.version - MOST_KEPT}
        self._shown = kept | {self.version: (snapshot, state, reads)}

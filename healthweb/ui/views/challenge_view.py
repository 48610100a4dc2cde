"""The part of a `View` that knows how far a challenge has come."""

from collections.abc import Mapping
from typing import Any

from healthweb.campaign.pending import CHALLENGE, Challenge
from healthweb.campaign.request_summary import details_of
from healthweb.engine.contest import Contest
from healthweb.ui.views.log_view import LogView
from healthweb.ui.views.values import ChallengeView, EntryView


def stakes_in_words(contest: Contest[Any, Any], stakes: Mapping[str, Any] | None) -> str:
    return ", ".join(details_of(contest.stakes, stakes)) if stakes else ""


def step_of(challenge: Challenge) -> str:
    """Which throw it is at, and whether that is decided. One side's waiting hand does not change it."""
    again = sum(side.retested + side.overbid for side in (challenge.challenger, challenge.defender))
    return f"{again + 1}-{challenge.state}"


class ChallengeProgressView(LogView):
    def step(self, shown: ChallengeView) -> str:
        """Of one of `challenges`, which has noted the read."""
        challenge = self._snapshot.pending[CHALLENGE + shown.id]
        assert isinstance(challenge, Challenge)
        return step_of(challenge)

    def is_npc(self, character: str) -> bool:
        return bool(self.name_of(character)) and self._read("cast").cast[character].npc

    def own_moves(self) -> list[tuple[str, EntryView]]:
        """The moves in a player's own log, newest first, each with the id of its challenge."""
        challenge_of = {
            entry.id: part.removeprefix(CHALLENGE)
            for entry in self._read_key("own_logs", self.own_id) or ()
            for part in entry.changed
            if part.startswith(CHALLENGE) and not entry.undone
        }
        readable = self.own_entries() if challenge_of else ()
        return [(challenge_of[entry.id], entry) for entry in readable if entry.id in challenge_of]

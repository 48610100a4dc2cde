"""The part of a `View` that knows how far a challenge has come."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from healthweb.campaign.challenging import whose_move
from healthweb.campaign.dispatch import foresee
from healthweb.campaign.pending import CHALLENGE, Challenge
from healthweb.campaign.request_summary import fields_in_words
from healthweb.engine.contest import Contest
from healthweb.ui.views.characters import character_view
from healthweb.ui.views.log_view import LogView
from healthweb.ui.views.pending_view import PendingView
from healthweb.ui.views.values import ChallengeView, CharacterView, EntryView


class Queued(NamedTuple):
    id: str
    parties: tuple[str, str]
    needs_staff: bool
    """Whether it waits for an NPC."""


def stakes_in_words(contest: Contest[Any, Any], stakes: Mapping[str, Any] | None) -> str:
    return fields_in_words(contest.stakes, stakes) if stakes else ""


def step_of(challenge: Challenge) -> str:
    """Which throw it is at, and whether that is decided. One side's waiting hand does not change it."""
    again = sum(side.retested + side.overbid for side in (challenge.challenger, challenge.defender))
    return f"{again + 1}-{challenge.state}"


class ChallengeProgressView(LogView, PendingView):
    def challenge_queue(self) -> list[Queued]:
        """Those that need staff, then the rest, each oldest first. In a crowd it is far cheaper than `challenges`."""
        self._viewer.require_gm("see every challenge")
        _, pending = self._pending()
        cast, queue = self._snapshot.cast, []
        for challenge in pending:
            if isinstance(challenge, Challenge):
                first, second = (cast[key] for key in challenge.parties)
                if not (first.removed or second.removed):
                    needs_staff = (first.npc or second.npc) and any(cast[key].npc for key in self._awaited(challenge))
                    queue.append(Queued(challenge.id, challenge.parties, needs_staff))
        return sorted(queue, key=lambda queued: not queued.needs_staff)

    def _awaited(self, challenge: Challenge) -> list[str]:
        hand = self._snapshot.hands.get(challenge.key)
        movers = whose_move(challenge, "throw" if challenge.state == "open" else "accept")
        return [key for key in movers if hand is None or key != hand.character]

    def queued_challenge(self, queued: Queued) -> ChallengeView:
        self._viewer.require_gm("see every challenge")
        return self._challenge(self._read("pending", "hands", "cast").saved.campaign, self._stored(queued.id))

    def after_move(self, command: Mapping[str, Any], character: str) -> CharacterView | None:
        """It raises the refusal that the move would get. Unlike `preview`, it outlasts a running clock's ticks."""
        self._pending()
        step = foresee(self._campaign_for_rules(), self._viewer, command)
        return character_view(step.campaign, self._viewer, character)

    def step(self, shown: ChallengeView) -> str:
        """Of one of `challenges`, which has noted the read."""
        return step_of(self._stored(shown.id))

    def _stored(self, challenge: str) -> Challenge:
        found = self._snapshot.pending[CHALLENGE + challenge]
        assert isinstance(found, Challenge)
        return found

    def has_closed(self, challenge: str) -> bool:
        """Of one of `own_moves`. One whose other party has gone out of sight has not."""
        self._pending()
        return CHALLENGE + challenge not in self._snapshot.pending

    def own_moves(self) -> list[tuple[str, EntryView]]:
        """The moves in a player's own log, newest first, each with the id of its challenge."""
        challenge_of = {
            entry.id: part.removeprefix(CHALLENGE)
            for entry in self._own_log()
            for part in entry.changed
            if part.startswith(CHALLENGE) and not entry.undone
        }
        readable = self.own_entries() if challenge_of else ()
        return [(challenge_of[entry.id], entry) for entry in readable if entry.id in challenge_of]

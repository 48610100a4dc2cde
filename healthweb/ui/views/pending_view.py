"""The part of a `View` that knows the requests and the challenges."""

from collections.abc import Sequence
from typing import get_args

from healthweb.campaign import pending_views
from healthweb.campaign.challenging import Move, bar_to, whose_move
from healthweb.campaign.pending import Challenge, Pending, Request
from healthweb.campaign.state import Campaign
from healthweb.ui.views.base_view import BaseView
from healthweb.ui.views.values import ChallengeView, RequestView

MOVES: tuple[Move, ...] = get_args(Move)


class PendingView(BaseView):
    def _pending(self) -> tuple[Campaign, Sequence[Pending]]:
        """A player's page rests on their own alone, so that other people's challenges cost it nothing."""
        campaign = self._read("cast").saved.campaign
        if self.is_gm:
            return campaign, list(self._read("pending", "hands").pending.values())
        return campaign, [waiting for waiting, _ in self._read_key("waiting_on", self.own_id) or ()]

    @property
    def requests(self) -> list[RequestView]:
        """Oldest first."""
        campaign, pending = self._pending()
        shown = []
        for request in pending_views.seen(campaign, self._viewer, Request, pending):
            may_answer = pending_views.may_answer(campaign, self._viewer, request)
            shown.append(
                RequestView(
                    id=request.id,
                    asker=request.asker,
                    character=request.character,
                    summary=pending_views.request_view(campaign, self._viewer, request)["summary"],
                    command=request.command if may_answer else {},
                    may_answer=may_answer,
                    needs_staff=pending_views.needs_staff(campaign, request),
                )
            )
        return shown

    @property
    def challenges(self) -> list[ChallengeView]:
        """Oldest first."""
        campaign, pending = self._pending()
        seen = pending_views.seen(campaign, self._viewer, Challenge, pending)
        return [self._challenge(campaign, challenge) for challenge in seen]

    def _challenge(self, campaign: Campaign, challenge: Challenge) -> ChallengeView:
        thrower = campaign.hands[challenge.key].character if challenge.key in campaign.hands else None
        sides = (challenge.challenger, challenge.defender)
        own = [side for side in sides if self.is_gm or side.character == self.own_id]
        open_moves: list[Move] = [move for move in MOVES if not bar_to(challenge, move)]
        moves = {
            side.character: [
                move
                for move in open_moves
                if side.character in whose_move(challenge, move) and (move, side.character) != ("throw", thrower)
            ]
            for side in own
        }
        return ChallengeView(
            **pending_views.challenge_view(challenge),
            hands={side.character: side.hand for side in sides if side.hand},
            has_thrown=thrower,
            moves=moves,
            risked={side.character: side.risked for side in own},
        )

    @property
    def recent_opponents(self) -> list[str]:
        """A player's own, the latest first."""
        recent = self._read_key("opponents", self.own_id) or ()
        return [key for key in recent if self.name_of(key) and not self._read("cast").cast[key].removed]

"""What waits for someone's answer: requests and challenges. They are stored as JSON, as the rest of the state is."""

from typing import Annotated, Any, Literal

from pydantic import Field

from healthweb.engine.values import Frozen

MOST_OPEN = 5
"""Of one character's requests, and of the challenges that they have offered."""
REQUEST, CHALLENGE = "request:", "challenge:"
"""With an id after it, each is a key in `Campaign.pending`, and a part of the campaign for undo."""

Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")]
Hand = Literal["rock", "paper", "scissors"]


class _Waiting(Frozen):
    id: Id
    entry: int = 0
    """The one that opened it. They are kept in that order, so that an undo puts one back in its place."""


class Request(_Waiting):
    asker: str
    summary: str
    """It names characters as a line does."""
    character: str | None = None
    """Whom it would be done to. None for a call to staff."""
    command: dict[str, Any] = Field(default_factory=dict)
    """The action and its fields, with ids in place of names."""

    @property
    def key(self) -> str:
        return REQUEST + self.id

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.asker,) if self.character in (None, self.asker) else (self.asker, self.character)


class Contestant(Frozen):
    character: str
    risked: int = Field(default=0, ge=0, le=1000)
    hand: Hand | None = None
    """At the latest throw that was decided."""
    retested: bool = False
    overbid: bool = False


class Challenge(_Waiting):
    challenger: Contestant
    defender: Contestant
    category: str
    stakes: dict[str, Any] | None = None
    state: Literal["open", "decided"] = "open"
    winner: str | None = None

    @property
    def key(self) -> str:
        return CHALLENGE + self.id

    @property
    def parties(self) -> tuple[str, str]:
        return self.challenger.character, self.defender.character

    @property
    def was_decided(self) -> bool:
        """Even if it is open again, for a retest or an overbid."""
        return self.challenger.hand is not None

    @property
    def loser(self) -> Contestant | None:
        return self.facing(self.winner) if self.winner else None

    def side(self, character: str) -> Contestant:
        return self.challenger if character == self.challenger.character else self.defender

    def facing(self, character: str) -> Contestant:
        return self.defender if character == self.challenger.character else self.challenger

    def with_side(self, side: Contestant) -> "Challenge":
        return self.but(challenger=side) if side.character == self.challenger.character else self.but(defender=side)


Pending = Request | Challenge


class WaitingHand(Frozen):
    """The first hand of a throw. It is in no view, log or export."""

    character: str
    hand: Hand

"""The moves of a challenge between two phones."""

from typing import Any, ClassVar

from healthweb.campaign import pending_views
from healthweb.campaign.access import Viewer
from healthweb.campaign.challenging import Move, bar_to, close, contest_in, contest_of, decide, tell_both, whose_move
from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.pending import CHALLENGE, MOST_OPEN, Challenge, Contestant, Hand, WaitingHand
from healthweb.campaign.request_summary import fields_in_words
from healthweb.campaign.state import Character
from healthweb.engine.errors import Forbidden, Invalid, NotFound, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef
from healthweb.engine.words import count, listed

MOST_RECENT = 6
"""So many of each character's opponents are remembered."""


class OfferChallenge(Command):
    """Challenge someone. It waits until both have thrown, or the defender relents."""

    action = "offer_challenge"
    for_players = True

    opponent: CharacterRef = ask("Opponent")
    category: str = ask("Traits")
    stakes: dict[str, Any] | None = ask("Stakes", None, help="The damage if the challenger wins: a kind and an amount.")
    character: CharacterRef | None = ask("The challenger", None, help="A player's own by default.")

    def apply(self, draft: Draft) -> None:
        if (named := draft.own_or_named(self.character)) is None:
            raise Invalid("Say which character challenges.", "character")
        challenger, opponent = draft.character(named), draft.find(self.opponent)
        contest, look = contest_of(challenger), draft.look(named)
        if self.category not in contest.categories:
            raise Invalid(f"Traits must be {listed(contest.categories, 'or')}.", "category")
        stakes = None if self.stakes is None else parse(contest.stakes, self.stakes, "stakes").model_dump(mode="json")
        self._check_pair(draft, challenger, opponent)
        if bar := contest.bar(look):
            raise Refused(bar)
        label, risked = contest.categories[self.category], contest.risked(look)
        if contest.left(look, self.category) < risked:
            raise Refused(f"{look.who} must risk {count(risked, f'{label} Trait')}, and has too few left.")

        sides = Contestant(character=named, risked=risked), Contestant(character=opponent.id)
        offer = Challenge(
            id=draft.new_id(), challenger=sides[0], defender=sides[1], category=self.category, stakes=stakes
        )
        draft.open(offer)
        for own, other in (offer.parties, offer.parties[::-1]):
            draft.opponents[own] = tuple(dict.fromkeys([other, *draft.before.opponents.get(own, ())]))[:MOST_RECENT]
        prize = f", for {fields_in_words(contest.stakes, stakes)}" if stakes else ""
        tell_both(draft, offer, f"{look.who} challenges {mention(opponent.id)}: {label}{prize}.", named)
        if draft.dice:
            draft.result["challenge"] = offer.id

    @staticmethod
    def _check_pair(draft: Draft, challenger: Character, opponent: Character) -> None:
        """Nothing here may depend on how the opponent is: an offer to someone who cannot answer simply waits."""
        who, whom = mention(challenger.id), mention(opponent.id)
        if opponent.id == challenger.id:
            raise Refused(f"{who} needs someone else to challenge.")
        if opponent.system != challenger.system:
            raise Refused(f"{whom} does not play by the {challenger.rules.title} rules, and cannot be challenged.")
        if not (draft.viewer.is_gm or Viewer("player", opponent.id).knows_of(challenger)):
            raise Refused(f"{who} is out of the others' sight, so {whom} would never get it. Call for staff.")
        known = pending_views.seen(draft.before, draft.viewer, Challenge)
        if sum(challenge.challenger.character == challenger.id for challenge in known) >= MOST_OPEN:
            raise Refused(f"{who} has {MOST_OPEN} challenges open already. Finish or withdraw one.")


class _Move(Command):
    for_players = True
    move: ClassVar[Move]
    whose: ClassVar[str]
    """For the refusal of anyone else."""

    challenge: str = ask("The challenge", help="Its id, from the view.")
    character: CharacterRef | None = ask("The character", None, help="For staff. A player's own by default.")

    def apply(self, draft: Draft) -> None:
        challenge = draft.before.pending.get(CHALLENGE + self.challenge)
        if not isinstance(challenge, Challenge) or not pending_views.may_see(draft.before, draft.viewer, challenge):
            raise NotFound("That challenge is no longer open.", "challenge")
        character, movers = draft.own_or_named(self.character), whose_move(challenge, self.move)
        if character not in (None, *movers):
            raise (Refused if draft.viewer.is_gm else Forbidden)(f"That move is {self.whose}.")
        if not (draft.viewer.is_gm and self.move == "withdraw_challenge") and (bar := bar_to(challenge, self.move)):
            raise Refused(bar)
        if character is None and self.move == "throw":
            raise Invalid("Say which character throws.", "character")
        draft.used.add(challenge.key)
        self.make(draft, challenge, character or movers[0])

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        raise NotImplementedError


def _check_able(draft: Draft, challenge: Challenge, character: str) -> None:
    if bar := contest_in(draft, challenge).bar(draft.look(character)):
        raise Refused(bar)


class Throw(_Move):
    """Throw a hand. Nobody sees it until both are in, and then the challenge is decided."""

    action = move = "throw"
    whose = "for one of the two in the challenge"

    hand: Hand = ask("The hand")

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        waiting = draft.before.hands.get(challenge.key)
        if waiting and waiting.character == character:
            raise Refused(f"{mention(character)} has thrown already.")
        _check_able(draft, challenge, character)
        if waiting and draft.dice:
            decide(draft, challenge, {waiting.character: waiting.hand, character: self.hand})
            return
        draft.hands[challenge.key] = WaitingHand(character=character, hand=self.hand)
        draft.say(f"{mention(character)} throws, and the hand stays hidden until both are in.", "gm", character)


class Relent(_Move):
    """The defender gives way: the stakes land, and no Trait is lost."""

    action = move = "relent"
    whose = "the defender's"

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        if not draft.viewer.is_gm:
            _check_able(draft, challenge, character)
        tell_both(draft, challenge, f"{mention(character)} relents to {mention(challenge.parties[0])}.", character)
        close(draft, challenge, relented=True)


class Retest(_Move):
    """The loser throws again, once a side. The table sees to the Ability that it costs."""

    action = move = "retest"
    whose = "the loser's"

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        _check_able(draft, challenge, character)
        again = challenge.with_side(challenge.side(character).but(retested=True))
        draft.pending[challenge.key] = again.but(state="open", winner=None)
        tell_both(draft, challenge, f"{mention(character)} calls a retest, and both throw again.", character)


class Overbid(_Move):
    """The loser risks one more Trait, once a side. With twice the other's Traits they throw again; else it closes."""

    action = move = "overbid"
    whose = "the loser's"

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        _check_able(draft, challenge, character)
        contest, side, who = contest_in(draft, challenge), challenge.side(character), mention(character)
        if draft.dice is None:
            draft.play(character).explain(f"{who} risks one more Trait. Apply it to learn the outcome.", contest.rule)
            return
        draft.used.update(challenge.parties)
        raised = challenge.with_side(side.but(overbid=True, risked=side.risked + 1))
        own, other = (
            contest.left(draft.look(key), challenge.category)
            for key in (character, challenge.facing(character).character)
        )
        if own >= 2 * other:
            draft.pending[challenge.key] = raised.but(state="open", winner=None)
            tell_both(draft, challenge, f"{who} overbids, and both throw again.", character)
        else:
            tell_both(draft, challenge, f"{who}'s overbid fails, so the loss stands.", character)
            close(draft, raised)


class Accept(_Move):
    """Close a decided challenge. The loser loses what they risked, and a beaten defender takes the stakes."""

    action = move = "accept"
    whose = "the loser's"

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        who, whom = mention(character), mention(challenge.facing(character).character)
        text = (
            f"{who} loses the challenge to {whom}." if challenge.winner else f"{who} and {whom} part, and neither wins."
        )
        tell_both(draft, challenge, text, character)
        close(draft, challenge)


class WithdrawChallenge(_Move):
    """Call a challenge off: its challenger before it is decided, or staff at any time."""

    action = move = "withdraw_challenge"
    whose = "the challenger's"

    def make(self, draft: Draft, challenge: Challenge, character: str) -> None:
        draft.pending[challenge.key] = None
        whom = mention(challenge.defender.character)
        tell_both(draft, challenge, f"{mention(character)}'s challenge to {whom} is withdrawn.", character)

"""How a challenge is decided and closed, and which moves are open to each side."""

from typing import Any, Literal

from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import no_such_action, play_action
from healthweb.campaign.pending import Challenge, Hand
from healthweb.campaign.state import Character
from healthweb.engine.contest import Contest
from healthweb.engine.lines import mention

Move = Literal["throw", "relent", "retest", "overbid", "accept", "withdraw_challenge"]

BEATS: dict[Hand, Hand] = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


def contest_of(character: Character) -> Contest[Any, Any]:
    if character.rules.contest is None:
        raise no_such_action(character, "offer_challenge")
    return character.rules.contest


def contest_in(draft: Draft, challenge: Challenge) -> Contest[Any, Any]:
    return contest_of(draft.character(challenge.challenger.character))


def whose_move(challenge: Challenge, move: Move) -> tuple[str, ...]:
    """Those whose part it is to make a move, whether or not they may just now."""
    if move == "relent":
        return (challenge.defender.character,)
    if move == "withdraw_challenge":
        return (challenge.challenger.character,)
    return (challenge.loser.character,) if challenge.loser and move != "throw" else challenge.parties


def bar_to(challenge: Challenge, move: Move) -> str:
    """Why the challenge does not allow a move now, or nothing."""
    if move in ("relent", "withdraw_challenge"):
        return "The hands have been shown, so it is played to its end." if challenge.was_decided else ""
    if move == "throw":
        return "That throw is decided." if challenge.state == "decided" else ""
    if challenge.state == "open":
        return "That challenge is not decided yet."
    if move == "accept":
        return ""
    if challenge.loser is None:
        return "Neither won, so there is no loss to contest."
    is_spent = challenge.loser.retested if move == "retest" else challenge.loser.overbid
    return f"Each side may {move} only once." if is_spent else ""


def tell_both(draft: Draft, challenge: Challenge, text: str, first: str) -> None:
    """Each has a log of their own."""
    rule = contest_in(draft, challenge).rule
    draft.play(first).explain(text, rule)
    draft.play(challenge.facing(first).character).explain(text, rule)
    draft.lines[-1] = draft.lines[-1].but(echo=True)


def decide(draft: Draft, challenge: Challenge, hands: dict[str, Hand]) -> None:
    contest, (challenger, defender) = contest_in(draft, challenge), challenge.parties
    said = len(draft.lines)
    if hands[challenger] == hands[defender]:
        draft.used.update(challenge.parties)
        winner = contest.break_tie(draft.play(challenger), draft.play(defender), challenge.category)
        shown = f"{mention(challenger)} and {mention(defender)} both throw {hands[challenger]}"
    else:
        winner = challenger if BEATS[hands[challenger]] == hands[defender] else defender
        shown = f"{mention(challenger)} throws {hands[challenger]}, and {mention(defender)} {hands[defender]}"
    reasons = draft.lines[said:]
    del draft.lines[said:]
    tell_both(draft, challenge, f"{shown}: {mention(winner) if winner else 'neither'} wins.", challenger)
    draft.lines += reasons
    risked = challenge.defender.risked or contest.risked(draft.look(defender))
    draft.pending[challenge.key] = challenge.but(
        challenger=challenge.challenger.but(hand=hands[challenger]),
        defender=challenge.defender.but(hand=hands[defender], risked=risked),
        state="decided",
        winner=winner,
    )
    draft.result["winner"] = winner


def close(draft: Draft, challenge: Challenge, *, relented: bool = False) -> None:
    """The loser loses the Traits that they risked, and the stakes land on a defender who lost or gave way."""
    contest, (challenger, defender) = contest_in(draft, challenge), challenge.parties
    draft.pending[challenge.key], draft.reaches_others = None, True
    if challenge.stakes and (relented or challenge.winner == challenger) and not draft.is_dead(defender):
        said = len(draft.lines)
        play_action(draft, defender, contest.stakes, challenge.stakes | {"by": challenger}, {})
        draft.lines = draft.lines[said:] + draft.lines[:said]  # the wound is the news
    if (loser := challenge.loser) and not draft.is_dead(loser.character):
        contest.lose(draft.play(loser.character), challenge.category, loser.risked)

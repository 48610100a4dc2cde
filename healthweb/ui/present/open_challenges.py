"""One open challenge, in words and buttons."""

from typing import Any

from healthweb.engine.contest import Contest
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.words import count, listed
from healthweb.ui.models.challenges import Move, OpenChallenge, ShownHand, Side
from healthweb.ui.present.cards import card
from healthweb.ui.views.challenge_view import Queued, stakes_in_words
from healthweb.ui.views.values import ChallengeView, CharacterView
from healthweb.ui.views.view import View

NEED_NO_FITNESS = ("accept", "withdraw_challenge")


def on_a_phone(view: View, challenge: ChallengeView, own: CharacterView) -> OpenChallenge:
    is_challenger = own.id == challenge.challenger
    other = _name(view, challenge.opponent if is_challenger else challenge.challenger)
    bar, side = view.bar_to_challenge(own), _side(view, challenge, own)
    if challenge.state == "decided":
        status = _verdict(view, challenge) + (f" Waiting for {other}." if challenge.winner == own.id else "")
    elif challenge.has_thrown == own.id:
        status = f"Your hand is in, and hidden. Waiting for {other}."
    elif challenge.hands:
        reasons = (entry.lines[0].text for key, entry in view.own_moves() if key == challenge.id)
        status = bar or next(reasons, "Throw again.")
    else:
        status = bar or f"Throw, and risk {_traits(view, challenge, _risked(view, challenge, own))}."
    title = f"You challenge {other}" if is_challenger else f"{other} challenges you"
    is_due = side.throws or (challenge.state == "decided" and bool(side.moves))
    return _shown(view, challenge, title, status, [side], is_due=is_due)


def on_the_console(view: View, queued: Queued, *, for_players_too: bool) -> OpenChallenge:
    challenge = view.queued_challenge(queued)
    characters = [found for key in queued.parties if (found := view.character(key))]
    if challenge.state == "decided":
        status = _verdict(view, challenge)
    else:
        awaited = [character for character in characters if character.id != challenge.has_thrown]
        waiting = f"Waiting for {listed([isolated(character.name) for character in awaited])} to throw."
        status = " ".join([waiting, *filter(None, map(view.bar_to_challenge, awaited))])
    sides = [_side(view, challenge, character) for character in characters if for_players_too or character.npc]
    title = f"{_name(view, challenge.challenger)} challenges {_name(view, challenge.opponent)}"
    able = [side for side in sides if side.throws or side.moves]
    return _shown(view, challenge, title, status, able, is_due=queued.needs_staff)


def _shown(
    view: View, challenge: ChallengeView, title: str, status: str, sides: list[Side], *, is_due: bool
) -> OpenChallenge:
    contest = _contest(view, challenge)
    stakes = stakes_in_words(contest, challenge.stakes)
    terms = contest.categories[challenge.category] + (f", for {stakes}" if stakes else ", with no stakes")
    thrown = challenge.hands if challenge.state == "decided" else {}
    hands = [
        ShownHand("You" if key == view.own_id else _name(view, key), hand, key == challenge.winner)
        for key, hand in thrown.items()
    ]
    return OpenChallenge(challenge.id, view.step(challenge), title, terms, status, hands, sides, is_due)


def _verdict(view: View, challenge: ChallengeView) -> str:
    winner = challenge.winner
    who = "Neither wins" if not winner else "You win" if winner == view.own_id else f"{_name(view, winner)} wins"
    return f"{who} the tie." if len(set(challenge.hands.values())) == 1 else f"{who}."


def _side(view: View, challenge: ChallengeView, character: CharacterView) -> Side:
    """Staff withdraw a challenge as themselves, and may give way for someone who cannot."""
    commands = list(challenge.moves[character.id])
    if view.bar_to_challenge(character):
        commands = [move for move in commands if move in NEED_NO_FITNESS or (view.is_gm and move == "relent")]
    left_out = ("throw", "withdraw_challenge") if view.is_gm else ("throw",)
    moves = [_move(view, challenge, character, command) for command in commands if command not in left_out]
    return Side(character.id, character.name, "throw" in commands, sorted(moves, key=_accept_first))


def _accept_first(move: Move) -> bool:
    return move.command != "accept"


def _move(view: View, challenge: ChallengeView, character: CharacterView, command: str) -> Move:
    match command:
        case "relent":
            harm = _harm(view, challenge, character, command)
            return Move(command, "Relent", f"Give way, and lose no Trait.{harm}")
        case "retest":
            return Move(command, "Retest", "Spend an Ability, and throw again.")
        case "overbid":
            left = view.traits(character)[0][challenge.category]
            note = f"Risk 1 more Trait. Throw again if your {left} are at least twice theirs, or else lose."
            return Move(command, "Overbid", note)
        case "accept" if challenge.winner:
            lost = min(_risked(view, challenge, character), view.traits(character)[0][challenge.category])
            harm = _harm(view, challenge, character, command) if character.id == challenge.opponent else ""
            return Move(command, "Accept", f"Lose {_traits(view, challenge, lost)}.{harm}")
        case "accept":
            return Move(command, "Accept", "Nobody loses anything.")
    return Move(command, "Withdraw")


def _harm(view: View, challenge: ChallengeView, defender: CharacterView, command: str) -> str:
    """What the stakes would do, as a sentence to follow another."""
    if not challenge.stakes:
        return ""
    try:
        after = view.after_move({"action": command, "challenge": challenge.id, "character": defender.id}, defender.id)
    except Refusal as refusal:
        return f" {refusal.message}"
    was, level = card(defender).level, card(after or defender).level
    stakes = stakes_in_words(_contest(view, challenge), challenge.stakes)
    return f" Take {stakes}." if level == was else f" Take {stakes}: {was} → {level}."


def _risked(view: View, challenge: ChallengeView, character: CharacterView) -> int:
    """A defender's is not fixed until the first throw is decided."""
    return challenge.risked[character.id] or view.traits(character)[1]


def _traits(view: View, challenge: ChallengeView, number: int) -> str:
    return count(number, f"{_contest(view, challenge).categories[challenge.category]} Trait")


def _contest(view: View, challenge: ChallengeView) -> Contest[Any, Any]:
    contest = view.game_of(challenge.challenger).contest
    assert contest is not None, "only a game with a contest takes an offer"
    return contest


def _name(view: View, character: str) -> str:
    return isolated(view.name_of(character) or "someone")

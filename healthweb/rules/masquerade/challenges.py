"""Challenges: who wins a throw, and what wounds and powers do to a tie."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, Literal

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import StandIn
from healthweb.engine.values import CharacterRef
from healthweb.engine.words import count, signed
from healthweb.rules.masquerade.sheet import BRUISED, WOUNDED, VampireLook, VampirePlay, can_challenge, level, status

Category = Literal["physical", "social", "mental"]
Throw = Literal["win", "lose", "tie"]
Winner = Literal["self", "opponent", "neither"]

CATEGORIES = {"physical": "Physical", "social": "Social", "mental": "Mental"}
THROWS = {"win": "Won", "lose": "Lost", "tie": "Tied"}


class OnTie(IntEnum):
    """A higher one beats a lower one outright. Two alike compare Traits."""

    LOSES = 0
    COMPARES = 1
    WINS = 2


def on_tie(look: VampireLook) -> OnTie:
    if level(look) == WOUNDED:
        return OnTie.COMPARES if look.sheet.tie_breaker else OnTie.LOSES
    return OnTie.WINS if look.sheet.tie_breaker else OnTie.COMPARES


def traits_down(look: VampireLook) -> int:
    return 1 if level(look) == BRUISED or (level(look) == WOUNDED and look.sheet.tie_breaker) else 0


def traits_risked(look: VampireLook) -> int:
    return 2 if level(look) == WOUNDED else 1


def _traits(look: VampireLook, category: str) -> int:
    return look.sheet.traits_left(category) - traits_down(look)


def brings(look: VampireLook, category: str) -> str:
    """One side of a tie, in words that depend on that side's sheet alone."""
    traits = f"{signed(_traits(look, category))} in {category.capitalize()} Traits"
    down = f" (one down, being {level(look)})" if traits_down(look) else ""
    edge = {
        OnTie.WINS: "has a power that wins ties, and ",
        OnTie.COMPARES: "has a power that offsets the wounds, and " if look.sheet.tie_breaker else "",
        OnTie.LOSES: "is Wounded and loses ties, and ",
    }
    return f"{look.who} {edge[on_tie(look)]}counts {traits}{down}"


def bar_to_challenge(look: VampireLook) -> str:
    """Empty if there is none."""
    if can_challenge(look):
        return ""
    if status(look) == "active":
        return f"{look.who} must wait out the ten minutes."
    return f"{look.who} is {'dead' if look.sheet.dead else 'in torpor' if look.sheet.torpor else 'Incapacitated'}."


def decide_tie(challenger: VampireLook, opponent: VampireLook, category: str) -> tuple[Winner, str]:
    """The winner, and the reason. The reason gives both sheets away."""
    if edge := on_tie(challenger) - on_tie(opponent):
        return "self" if edge > 0 else "opponent", "That settles it outright, with no Traits compared."
    if lead := _traits(challenger, category) - _traits(opponent, category):
        return "self" if lead > 0 else "opponent", "Neither has the edge on a tie, so more Traits win."
    if challenger.house.defender_wins_equal:
        return "opponent", "The Traits are equal, so by house rule the defender wins."
    return "neither", "The Traits are equal."


class Challenge(Action):
    """For a challenge thrown by hand: the challenger says how it went, and learns who won. No sheet changes."""

    about = About("challenge", "Report a throw", "Report a throw", judged=True)

    opponent: CharacterRef = ask("Opponent", help="The one who is challenged.")
    category: Category = ask("Traits", preset="physical")
    throw: Throw = ask("The throw", labels=THROWS)

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return can_challenge(look)

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return bar_to_challenge(look)

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {
            "opponent": Hint(may_name=can_challenge),
            "category": Hint(note=f"{count(traits_risked(look), 'Trait')} at risk"),
        }

    def apply(self, play: VampirePlay) -> None:
        opponent = play.other(self.opponent)
        if opponent.id == play.id:
            raise Refused(f"{play.who} needs someone else to challenge.")
        for side in (play, opponent):
            if not can_challenge(side):
                raise Refused(f"{side.who} is in no state to take part in a challenge.")

        risked = traits_risked(play)
        play.report(traits_risked=risked)
        traits = count(risked, f"{self.category.capitalize()} Trait")
        opening = f"{play.who} risks {traits} against {opponent.who}"
        if play.blind:
            play.say(f"{opening}. Apply it to learn the outcome.", "challenges")
            return

        winner, why = self._decide(play, opponent)
        play.report(winner=winner)
        ending = {"self": "and wins", "opponent": "and loses", "neither": "and neither wins"}[winner]
        if self.throw == "tie":
            ending = f"ties the throw, {ending}"
        unopposed = StandIn(text=f"{play.who} risks {traits}, {ending}.", rule="challenges", action="challenge")
        play.say(f"{opening}, {ending}.", "challenges", unopposed)
        fares = {"self": "loses", "opponent": "wins", "neither": "neither wins nor loses"}[winner]
        outcome = f"{opponent.who} {fares} a {self.category.capitalize()} challenge"
        opponent.explain(f"{outcome} from {play.who}.", "challenges", StandIn(text=f"{outcome}.", rule="challenges"))
        if self.throw == "tie":
            own = brings(play, self.category)
            play.explain(f"Against {opponent.who}, {own}.", "ties", StandIn(text=f"On the tie, {own}.", rule="ties"))
            opponent.explain(f"On the tie, {brings(opponent, self.category)}.", "ties")
            play.confide(why, "ties")

    def _decide(self, play: VampireLook, opponent: VampireLook) -> tuple[Winner, str]:
        if self.throw == "tie":
            return decide_tie(play, opponent, self.category)
        return "self" if self.throw == "win" else "opponent", ""

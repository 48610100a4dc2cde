"""This game's Conditions, and what they take off a roll."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.conditions import MOST_CONDITIONS, AddCondition, carried, names
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount, Name
from healthweb.engine.words import dice, listed
from healthweb.rules.scale.sheet import HeroLook, HeroPlay

USUAL = ("Rattled", "Bleeding", "Blinded", "Pinned", "Exposed")
COST = 2


class AddHeroCondition(AddCondition):
    """Give a Condition without an attack: until it is cleared, for the scene, for a time, or until a turn."""

    name: Name = ask("Condition", suggest=USUAL)


class Pool(Action):
    """See how many dice a roll has left after Conditions. It changes nothing."""

    about = About("pool", "Dice pool", "Pool")

    dice: Amount = ask("Dice", suggest=range(3, 10))
    applies: Annotated[tuple[Name, ...], Field(max_length=MOST_CONDITIONS)] = ask(
        "Conditions that apply", help=f"Each costs {COST} dice."
    )

    @classmethod
    def hints(cls, look: HeroLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"applies": Hint(options=names(look.sheet))}

    def apply(self, play: HeroPlay) -> None:
        counted: dict[str, None] = {}
        for name in self.applies:
            condition = carried(play.sheet, name)
            if condition is None:
                raise Refused(f"{play.who} does not carry the Condition {name}.")
            counted[condition.name] = None
        left = max(0, self.dice - COST * len(counted))
        play.report(dice=left)
        play.explain(f"{play.who} rolls {dice(left) if left else 'no dice'}.", "conditions")
        if counted:
            each = "each of " if len(counted) > 1 else ""
            play.explain(f"That is {dice(self.dice)}, less {COST} for {each}{listed(counted)}.", "conditions")

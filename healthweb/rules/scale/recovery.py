"""Getting better: downtime, healing and repairs."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.card import Facts
from healthweb.engine.errors import Refused
from healthweb.engine.favours import WOUNDED, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount, Name
from healthweb.rules.scale.gear import named
from healthweb.rules.scale.sheet import BOXES, Hero, HeroLook, HeroPlay
from healthweb.rules.scale.wounds import mend

FAST_HEALING_SCALE = 3


def heals_fast(sheet: Hero) -> bool:
    return sheet.scale >= FAST_HEALING_SCALE


def downtime(play: HeroPlay) -> None:
    if play.sheet.wounds:
        mend(play, BOXES if heals_fast(play.sheet) else 1)


class Heal(Requestable):
    """Simply remove Wounds."""

    about = About("heal", "Heal", "Recover", effect="healing")
    wanted_when = WOUNDED

    amount: Amount = ask("Wounds", suggest=range(1, BOXES + 1))

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["wounds"] > 0

    @classmethod
    def offered(cls, look: HeroLook) -> bool:
        return look.sheet.wounds > 0

    @classmethod
    def why_not(cls, look: HeroLook) -> str:
        return f"{look.who} has no Wounds."

    def apply(self, play: HeroPlay) -> None:
        mend(play, self.amount)


class Repair(Action):
    """Make a ruined piece of gear whole."""

    about = About("repair", "Repair gear", "Recover")
    deed: ClassVar[str] = "Repair {who}'s {name}"

    name: Name = ask("Gear", kind="choice")

    @classmethod
    def offered(cls, look: HeroLook) -> bool:
        return bool(look.sheet.ruined)

    @classmethod
    def why_not(cls, look: HeroLook) -> str:
        return f"{look.who} has no ruined gear."

    @classmethod
    def hints(cls, look: HeroLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"name": Hint(options=[piece.name for piece in look.sheet.ruined])}

    def apply(self, play: HeroPlay) -> None:
        ruined = list(play.sheet.ruined)
        if piece := named(ruined, self.name):
            ruined.remove(piece)
            play.update(ruined=tuple(ruined))
            play.say(f"{play.who}'s {piece.name} is repaired.", "gear")
        elif piece := named(play.sheet.gear, self.name):
            play.say(f"{play.who}'s {piece.name} is already whole.", "gear")
        else:
            raise Refused(f"{play.who} has no gear called {self.name}.")

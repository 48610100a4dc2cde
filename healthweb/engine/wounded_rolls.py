"""For games whose wounds take dice off a pool of d10s."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.dice import MOST_DICE, Roll
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.words import count, dice

RULE = "rolling-dice"


# The game's sheet needs `penalty`: 0 or less, and None for the unconscious. Its reference needs "Rolling dice".
class RollPool(Action):
    """Roll a pool of dice, less the wound penalty. It changes nothing."""

    about = About("roll", "Roll dice", "Roll")

    pool: int = ask("Dice", ge=1, le=MOST_DICE, suggest=range(2, 10))
    difficulty: int = ask("Difficulty", 6, ge=2, le=10, suggest=range(4, 10))
    exempt: bool = ask("Wound penalty", False, labels={"yes": "Exempt", "no": "Comes off"})

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        penalty = look.sheet.penalty
        if penalty is None:
            return {"exempt": Hint(value=True, fixed=True), "pool": Hint(note="Only what the unconscious can roll")}
        if not penalty:
            return {"exempt": Hint(hidden=True)}
        return {"pool": Hint(note=f"The whole pool: wounds take off {dice(-penalty)}")}

    def apply(self, play: Play[Any, Any]) -> None:
        penalty = 0 if self.exempt else play.sheet.penalty
        if penalty is None:
            raise Refused(f"{play.who} is unconscious, and can make only a roll that is exempt from wounds.")
        pool = max(0, self.pool + penalty)
        play.report(pool=pool)
        if pool:
            self._throw(play, pool)
        else:
            play.report(dice=[], successes=0, botch=False)
            play.say(f"{play.who} has no dice left to roll, and fails.", RULE)
        if penalty:
            play.say(f"That is {dice(self.pool)}, less {-penalty} for wounds.", RULE)
        elif play.sheet.penalty != 0:
            play.say("Wounds take nothing off this roll.", RULE)

    def _throw(self, play: Play[Any, Any], pool: int) -> None:
        rolled = play.roll(Roll(pool=pool), self.difficulty)
        if rolled.pending:
            play.say(f"{play.who} will roll {dice(pool)} at difficulty {self.difficulty}.", RULE)
            return
        play.report(dice=list(rolled.faces), successes=rolled.successes, botch=rolled.botch)
        outcome = "botches" if rolled.botch else "fails"
        if rolled.successes:
            outcome = f"has {count(rolled.successes, 'success', 'successes')}"
        play.say(f"{play.who} rolls {dice(pool)} and {outcome}.", RULE)
        play.say(f"The dice show {rolled}.", RULE)

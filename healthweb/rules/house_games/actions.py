"""Harm, death, and the way back from it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.time import DAY
from healthweb.engine.values import Amount, Name
from healthweb.engine.words import folded
from healthweb.rules.house_games.sheet import AVENUES, BODILY, MOST_STEPS, SurvivorLook, SurvivorPlay
from healthweb.rules.house_games.timers import tell_recovery
from healthweb.rules.house_games.wounds import hit, meet_death, pull_through

LONG_DEAD = 7 * DAY


def _avenues(look: SurvivorLook) -> Hint:
    own = [avenue for avenue in look.sheet.cheats_death if folded(avenue) not in AVENUES]
    avenues = [*AVENUES, *dict.fromkeys(own)]
    return Hint(options=avenues, examples={avenue: "cheats it" for avenue in avenues if look.sheet.cheats(avenue)})


class Damage(Action):
    """A hit moves the character to that level, or one level worse if they are already there or beyond."""

    about = About("damage", "Damage", "Damage", effect="harm")

    amount: Amount = ask("Damage")
    avenue: Name = ask("Avenue", BODILY, help="Matters only to those who cheat death.", suggest=AVENUES)

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet = look.sheet
        worse = "Death" if sheet.steps_past == MOST_STEPS else "One worse"
        sizes = [worse if number <= sheet.wound_level else level.name for number, level in enumerate(sheet.ladder, 1)]
        sizes.append("Killing blow")
        examples = {str(amount): size for amount, size in enumerate(sizes, 1)}
        avenue = _avenues(look) if sheet.cheats_death else Hint(hidden=True)
        return {"amount": Hint(options=range(1, len(sizes) + 1), examples=examples), "avenue": avenue}

    def apply(self, play: SurvivorPlay) -> None:
        if self.amount:
            hit(play, self.amount, self.avenue)
        else:
            play.say(f"{play.who} takes no damage.", "damage")


class Kill(Action):
    """A power that kills outright, unless the character cheats death by its avenue."""

    about = About("kill", "Kill outright", "Death", gm_only=True, effect="harm")
    deed: ClassVar[str] = "Kill {who} outright"

    avenue: Name = ask("Avenue", help="How this death comes.", suggest=AVENUES)

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"avenue": _avenues(look)}

    def apply(self, play: SurvivorPlay) -> None:
        meet_death(play, self.avenue, f"{play.who} is struck by a killing power")


class Resurrect(Action):
    """Bring the dead back, Incapacitated and lessened for good. No Gift can do this."""

    about = About("resurrect", "Resurrect", "Death", gm_only=True, on_dead=True)
    deed: ClassVar[str] = "Resurrect {who}"

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return look.sheet.dead and look.house.resurrection

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        return f"{look.who} is not dead." if look.house.resurrection else "The house rule “Resurrection” is off."

    def apply(self, play: SurvivorPlay) -> None:
        died_at = play.sheet.died_at
        if not play.house.resurrection:
            raise Refused("The dead stay dead unless the house rule “Resurrection” is on.")
        if died_at is None:
            raise Refused(f"{play.who} is not dead.")
        pull_through(play)
        play.say(f"{play.who} returns from the dead, Incapacitated and treated.", "resurrection")
        if play.now - died_at >= LONG_DEAD:
            play.update(permanent_willpower=1, willpower=min(play.sheet.willpower, 1))
            play.say(f"After a week or more dead, {play.who}'s permanent Willpower is 1.", "resurrection")
        tell_recovery(play)
        play.offer(f"Coming back costs {play.who} dearly. Which stats are lost for good?", "Resurrection")

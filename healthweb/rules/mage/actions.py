"""Harm: damage with its soak, and sights that no one was meant to see."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.card import Facts
from healthweb.engine.dice import Roll
from healthweb.engine.errors import Refused
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount
from healthweb.engine.words import count
from healthweb.rules.mage.sheet import MageLook, MagePlay
from healthweb.rules.mage.wounds import offer_scar, wound

SOAK_DIFFICULTY = 6
EXAMPLES = {
    "bashing": "fists, short falls",
    "lethal": "guns, blades",
    "aggravated": "fire, acid, fangs",
    "psychic": "attacks on the mind",
}


def soak_pool(look: MageLook, kind: str) -> tuple[int, str]:
    """The dice, and where they come from."""
    sheet = look.sheet
    if kind == "psychic":
        return sheet.willpower, "Willpower"
    armor: int = getattr(sheet.armor, kind)
    if kind == "bashing" or (kind == "lethal" and sheet.awakened and look.house.cinematic_damage):
        return sheet.stamina + armor, "Stamina and armour" if armor else "Stamina"
    return armor, "armour"


class Damage(Requestable):
    """Mark levels on the track, after any soak."""

    about = About("damage", "Damage", "Damage", effect="harm")

    kind: Literal["bashing", "lethal", "aggravated", "psychic"] = ask("Kind", preset="lethal")
    amount: Amount = ask("Levels")
    soak: Roll | None = ask("Soak", None)

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"kind": Hint(examples=EXAMPLES)}

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        kind = str(answers.get("kind"))
        pool = soak_pool(look, kind)[0] if kind in EXAMPLES else 0
        return {
            "kind": Hint(examples=EXAMPLES),
            "soak": Hint(hidden=pool == 0, pool=pool, difficulty=SOAK_DIFFICULTY),
        }

    def apply(self, play: MagePlay) -> None:
        soaked, why = self._soak(play)
        play.report(soaked=soaked)
        was_full = play.sheet.full
        if landed := self.amount - soaked:
            wound(
                play,
                "bashing" if self.kind == "psychic" else self.kind,
                landed,
                f"{play.who} takes {landed:,} {self.kind}",
            )
        else:
            play.say(f"{play.who} takes no damage.")
        if landed and self.kind == "psychic":
            play.explain("Psychic damage is marked as bashing.", "the-track")
        if why:
            play.explain(why, "soak")
        if landed and self.kind in ("lethal", "aggravated"):
            offer_scar(play)
        if self.kind == "psychic" and play.sheet.full and not was_full and not play.sheet.dead:
            play.offer(f"Psychic damage incapacitated {play.who}. Does it leave a mental Flaw?", "Mental Flaw")

    def _soak(self, play: MagePlay) -> tuple[int, str]:
        if self.soak is None:
            return 0, ""
        pool, source = soak_pool(play, self.kind)
        if pool == 0:
            raise Refused(f"{play.who} has no dice to soak {self.kind} damage: that takes {source}.")
        rolled = replace(play.roll(self.soak, SOAK_DIFFICULTY, pool), botch=False)
        soaked = min(rolled.successes, self.amount)
        return soaked, f"Soak with {source}: {rolled}. That takes {soaked:,} off {self.amount:,}."


def horror_difficulty(look: MageLook, catastrophic: bool) -> int:
    return 6 if look.sheet.awakened and not catastrophic else 8


class Horror(Action):
    """Roll Willpower against something that no one was meant to know."""

    about = About("horror", "Face a horror", "Horror")
    deed: ClassVar[str] = "Have {who} face a horror"

    catastrophic: bool = ask("A catastrophic sight", False)
    roll: Roll = ask("Willpower roll")

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return not look.house.no_horror

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return "The house rule “No horror” is on."

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        difficulty = horror_difficulty(look, bool(answers.get("catastrophic")))
        return {"roll": Hint(pool=look.sheet.willpower, difficulty=difficulty)}

    def apply(self, play: MagePlay) -> None:
        if not self.offered(play):
            raise Refused(self.why_not(play))
        awakened = play.sheet.awakened
        rolled = play.roll(self.roll, horror_difficulty(play, self.catastrophic), play.sheet.willpower)
        needed = 3 if self.catastrophic and not awakened else 1
        if rolled.botch:
            outcome, words, after = "scarred", "is scarred by the sight", "The mark that it leaves is a lasting one."
            mark = "a mental Flaw, a Seeking or Quiet" if awakened else "madness"
            play.offer(f"The horror scarred {play.who}. Does it bring {mark}?", "Horror")
        elif rolled.successes < needed:
            outcome, words = "shaken", "is shaken, and faints, freezes or flees"
            after = "A mage's nightmares will pass." if awakened else "A mortal stays haunted."
        else:
            outcome, words, after = "steady", "faces the horror and stays steady", ""
        play.report(outcome=outcome)
        play.say(f"{play.who} {words}.", "horror")
        play.explain(f"Willpower, needing {count(needed, 'success', 'successes')}: {rolled}. {after}".strip(), "horror")

"""Exhaustion, and a drained maximum."""

from typing import ClassVar

from healthweb.engine.action import About
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount
from healthweb.engine.words import signed
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.life import die
from healthweb.rules.fifth_edition.sheet import FATAL_EXHAUSTION, Creature, CreatureLook, CreaturePlay

FEET_A_LEVEL = 5


def toll(sheet: Creature) -> str:
    return f"{signed(sheet.penalty)} on d20 tests, and {FEET_A_LEVEL * sheet.exhaustion} feet less speed"


def _set_exhaustion(play: CreaturePlay, level: int) -> None:
    play.update(exhaustion=min(max(level, 0), FATAL_EXHAUSTION))
    if level >= FATAL_EXHAUSTION:
        die(play, f"{play.who} reaches exhaustion {FATAL_EXHAUSTION}, and dies.", "exhaustion")
    elif level > 0:
        play.say(f"{play.who} has exhaustion {level}: {toll(play.sheet)}.", "exhaustion")
    else:
        play.say(f"{play.who} has no exhaustion.", "exhaustion")


class Exhaust(CreatureAction):
    """Each level is −2 on d20 tests and 5 feet of speed. The sixth kills."""

    about = About("exhaust", "Add exhaustion", "Exhaustion")
    deed: ClassVar[str] = "Give {who} {amount:level} of exhaustion"

    amount: Amount = ask("Levels", suggest=range(1, 4), preset=1)

    def resolve(self, play: CreaturePlay) -> None:
        _set_exhaustion(play, play.sheet.exhaustion + self.amount)


class Relieve(CreatureAction):
    """Take levels of exhaustion off."""

    about = About("relieve", "Remove exhaustion", "Exhaustion")
    deed: ClassVar[str] = "Take {amount:level} of exhaustion off {who}"

    amount: Amount = ask("Levels", suggest=range(1, 4), preset=1)

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.exhaustion > 0

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} has no exhaustion."

    def resolve(self, play: CreaturePlay) -> None:
        _set_exhaustion(play, play.sheet.exhaustion - self.amount)


class Drain(CreatureAction):
    """Lower the hit point maximum until a long rest. A maximum of 0 kills."""

    about = About("drain", "Drain the maximum", "Drain")
    deed: ClassVar[str] = "Drain {who}'s maximum by {amount}"

    amount: Amount = ask("By", suggest=range(1, 13))

    def resolve(self, play: CreaturePlay) -> None:
        sheet = play.sheet
        maximum = max(0, sheet.maximum - self.amount)
        play.update(drained=sheet.max_hp - maximum, hp=min(sheet.points, maximum))
        if maximum:
            play.say(f"{play.who}'s hit point maximum is {maximum:,} until a long rest.", "a-drained-maximum")
        else:
            die(play, f"{play.who}'s hit point maximum is drained to 0, and they die.", "a-drained-maximum")


class Restore(CreatureAction):
    """End a drain early. It gives back no hit points."""

    about = About("restore", "Restore the maximum", "Drain")
    deed: ClassVar[str] = "Restore {who}'s maximum"

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.drained > 0

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who}'s maximum is not drained."

    def resolve(self, play: CreaturePlay) -> None:
        told = f"{play.who}'s hit point maximum is {play.sheet.max_hp:,} again."
        told = told if self.offered(play) else self.why_not(play)
        play.update(drained=0)
        play.say(told, "a-drained-maximum")

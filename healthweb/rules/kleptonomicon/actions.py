"""Damage, healing and the Shield."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.card import Facts
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount, Name
from healthweb.rules.kleptonomicon.hits import hit
from healthweb.rules.kleptonomicon.kinds import Blow, Major
from healthweb.rules.kleptonomicon.picker import AMOUNTS, picker, plain_picker
from healthweb.rules.kleptonomicon.sheet import POOLS, KleptoLook, KleptoPlay, Pool


class Damage(Requestable):
    """Put a hit through defences, Shield, Health and Vitality."""

    about = About("damage", "Damage", "Damage", effect="harm")

    major: Major = ask("Major type", preset="solid", describes_amount=True)
    minor: Name | None = ask("Minor type", None, preset="sharp", remember=True, describes_amount=True)
    amount: Amount = ask("Amount", suggest=AMOUNTS)

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return plain_picker(answers)

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return picker(look, answers)

    def apply(self, play: KleptoPlay) -> None:
        blow = Blow.checked(self.major, self.minor, self.amount)
        if blow.amount:
            hit(play, blow, f"{play.who} is hit by {blow.kind} damage", "taking-a-hit")
        else:
            play.say(f"{play.who} takes no damage.", "taking-a-hit")


class Heal(Requestable):
    """Give back Health or Vitality."""

    about = About("heal", "Heal", "Heal", effect="healing")
    wanted_when = WOUNDED

    pool: Pool = ask("Restore", describes_amount=True)
    amount: Amount = ask("Amount", suggest=AMOUNTS)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return any(facts[pool] < facts[f"max_{pool}"] for pool in POOLS)

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        short = (pool for pool in POOLS if facts and facts[pool] < facts[f"max_{pool}"])
        return {"pool": Hint(value=next(short, "health"))}

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.hurt

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} is at full Health and Vitality."

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet = look.sheet
        left = {pool: f"{sheet.left(pool):,} of {sheet.most(pool):,}" for pool in POOLS}
        return {"pool": Hint(value=next(filter(sheet.missing, POOLS), "health"), examples=left)}

    def apply(self, play: KleptoPlay) -> None:
        sheet = play.sheet
        healed = min(self.amount, sheet.missing(self.pool))
        left = sheet.left(self.pool) + healed
        play.update(**{self.pool: left})
        regained = f"{healed or 'no'} {self.pool.capitalize()}"
        play.say(f"{play.who} regains {regained}, and has {left:,} of {sheet.most(self.pool):,}.", "recovery")


class Shield(Action):
    """Raise a Shield. Shields do not add up: the higher one stands."""

    about = About("shield", "Shield", "Shield")
    deed: ClassVar[str] = "Give {who} a Shield of {amount}"

    amount: Amount = ask("Amount", suggest=AMOUNTS)

    def apply(self, play: KleptoPlay) -> None:
        old = play.sheet.shield
        play.update(shield=max(old, self.amount))
        if self.amount > old:
            told = f"has a Shield of {self.amount:,}" + (f", in place of {old:,}" if old else "")
        else:
            told = f"keeps a Shield of {old:,}, as Shields do not add up" if old else "gains no Shield"
        play.say(f"{play.who} {told}.", "shield-health-and-vitality")

"""Dulling the dice penalty, with drugs or by force of will."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.errors import Refused
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.time import TURN
from healthweb.rules.house_games.sheet import SurvivorLook, SurvivorPlay
from healthweb.rules.house_games.wounds import state_phrase


class IgnorePain(Action):
    """Spend 1 temporary Willpower to have no penalty for one turn."""

    about = About("ignore_pain", "Ignore the pain", "Pain")
    deed: ClassVar[str] = "Spend 1 Willpower for {who} to ignore the pain"

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return bool(look.sheet.penalty and look.sheet.willpower)

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        if look.sheet.status != "active":
            return f"{look.who} is unconscious."
        return f"{look.who} has no {'Willpower left' if look.sheet.penalty else 'penalty to ignore'}."

    def apply(self, play: SurvivorPlay) -> None:
        sheet = play.sheet
        if sheet.status != "active":
            raise Refused(f"{play.who} is unconscious, and cannot ignore the pain.")
        if not sheet.willpower:
            raise Refused(f"{play.who} has no Willpower left to spend.")
        play.update(willpower=sheet.willpower - 1, pain_returns_at=play.now + TURN)
        play.say(f"{play.who} ignores the pain, and has no penalty for one turn.", "penalties")
        play.say(f"That costs 1 Willpower, and leaves {play.sheet.willpower}.", "penalties")


class Painkillers(Requestable):
    """Painkillers take 1 die off the penalty, until they are stopped."""

    about = About("painkillers", "Painkillers", "Pain", favour=Favour("Painkillers", "treat {} for pain"))
    deed: ClassVar[str] = "{on} painkillers for {who}"
    wanted_when = WOUNDED

    on: bool = ask("Painkillers", labels={"yes": "Start", "no": "Stop"}, phrase="{} painkillers")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return bool(facts["penalty"]) or facts["painkillers"]

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"on": Hint(value=not (facts and facts["painkillers"]))}

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return bool(look.sheet.penalty) or look.sheet.painkillers

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        return f"{look.who} {'has no penalty to dull' if look.sheet.status == 'active' else 'is unconscious'}."

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"on": Hint(value=not look.sheet.painkillers)}

    def apply(self, play: SurvivorPlay) -> None:
        play.update(painkillers=self.on)
        play.say(
            f"{play.who} is {'on' if self.on else 'off'} painkillers, and {state_phrase(play.sheet)}.", "penalties"
        )

"""Embers: a spirit goes out at 0 Glow, and rekindles 1 Glow an hour."""

from typing import Any

from healthweb.engine.action import About, Action
from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.ruleset import Demo, Passage, RuleSet, Word
from healthweb.engine.sheet import Sheet
from healthweb.engine.time import HOUR
from healthweb.engine.values import Amount, Frozen

from . import card


class House(Frozen):
    cruel_wind: bool = ask("Cruel wind", False, help="Every gust takes 1 more Glow.")


class Spirit(Sheet):
    brightness: int = ask("Brightness", 5, ge=1, le=100)
    dimmed: int = ask("Glow lost", 0, ge=0, le=100, section="Wounds")
    rekindles_at: int | None = None

    @property
    def glow(self) -> int:
        return max(0, self.brightness - self.dimmed)


def settle(play: Play[Spirit, House], _before: Spirit | None = None) -> None:
    healing = play.sheet.dimmed and play.sheet.glow
    play.update(rekindles_at=(play.sheet.rekindles_at or play.now + HOUR) if healing else None)


def rekindle(play: Play[Spirit, House], _passage: Passage) -> None:
    play.update(dimmed=play.sheet.dimmed - 1, rekindles_at=None)
    play.say(f"{play.who} rekindles 1 Glow.")
    settle(play)


class Gust(Action):
    """A gust of wind takes Glow away."""

    about = About("gust", "Gust", "Gust", effect="harm")

    strength: Amount = ask("Strength")

    def apply(self, play: Play[Spirit, House]) -> None:
        lost = min(play.sheet.glow, self.strength + play.house.cruel_wind)
        play.update(dimmed=play.sheet.dimmed + lost)
        play.say(f"{play.who} loses {lost} Glow.")
        settle(play)


def facts(look: Look[Spirit, House]) -> dict[str, Any]:
    return {"status": "active" if look.sheet.glow else "dead", "glow": look.sheet.glow}


def word(look: Look[Spirit, House]) -> Word:
    return "Dead" if not look.sheet.glow else "Hurt" if look.sheet.dimmed else "Unhurt"


RULES = RuleSet(
    name="embers",
    title="Embers",
    game="Embers, a game made up as an example",
    blurb="Keep your Glow out of the wind.",
    sheet=Spirit,
    house=House,
    actions=(Gust,),
    facts=facts,
    word=word,
    face=card.face,
    settle=settle,
    due=lambda sheet: sheet.rekindles_at,
    fall_due=rekindle,
    demo=(Demo("Wisp", commands=({"action": "gust", "strength": 2},)),),
)

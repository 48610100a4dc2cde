"""Healing, and temporary hit points."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.favours import WOUNDED, Giver
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount
from healthweb.engine.words import count
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.life import come_round, hit_points, points_phrase, regain
from healthweb.rules.fifth_edition.sheet import CreatureLook, CreaturePlay

USUAL_AMOUNTS = range(1, 13)
USUAL_DICE = ("2d4+2", "4d4+4", "2d4", "2d8")


class Heal(CreatureAction):
    """Restore hit points, up to the maximum. Any healing wakes the dying."""

    about = About("heal", "Heal", "Heal", effect="healing")
    wanted_when = WOUNDED

    amount: Amount = ask("Hit points", suggest=USUAL_AMOUNTS, dice=USUAL_DICE)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["hp"] < facts["max_hp"]

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.points < look.sheet.maximum or look.sheet.knocked_out

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} has all their hit points."

    def resolve(self, play: CreaturePlay) -> None:
        was_down = not play.sheet.points
        if gained := regain(play, self.amount):
            wakes = " and wakes" if was_down else ""
            play.say(f"{play.who} regains {hit_points(gained)}{wakes}: {points_phrase(play.sheet)}.", "healing")
        else:
            play.say(f"{play.who} regains no hit points.", "healing")
        if self.amount:
            come_round(play)


class Temporary(CreatureAction):
    """Give temporary hit points. They do not add up, and they wake nobody."""

    about = About(
        "temporary",
        "Temporary hit points",
        "Heal",
        favour=Favour("Give temporary hit points", "give temporary hit points to {}"),
    )
    deed: ClassVar[str] = "Give {who} {amount:temporary hit point}"

    amount: Amount = ask("Temporary hit points", suggest=USUAL_AMOUNTS)
    replace: bool = ask("Keep", False, labels={"no": "The higher", "yes": "The new ones"})

    @classmethod
    def hints(cls, look: CreatureLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"replace": Hint(hidden=not look.sheet.temp_hp)}

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"replace": Hint(hidden=True)}

    def resolve(self, play: CreaturePlay) -> None:
        had = play.sheet.temp_hp
        kept = self.amount if self.replace and self.amount else max(had, self.amount)
        play.update(temp_hp=kept)
        points = count(kept, "temporary hit point")
        if had and kept == had:
            play.say(f"{play.who} keeps {points}, since they do not add up.", "healing")
        else:
            play.say(f"{play.who} has {points}{f', in place of {had:,}' if had else ''}.", "healing")

"""A hit: what changes its size, and what it does."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from healthweb.engine.action import About, Hint
from healthweb.engine.conditions import carried, give
from healthweb.engine.direction import isolated
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount, Name
from healthweb.engine.words import count, folded
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.clock import SHORT_REST
from healthweb.rules.fifth_edition.concentration import disturb
from healthweb.rules.fifth_edition.life import die, drop, end_concentration, fail_saves, points_phrase, saves_so_far
from healthweb.rules.fifth_edition.sheet import (
    ALL,
    DAMAGE_TYPES,
    UNCONSCIOUS,
    Creature,
    CreatureLook,
    CreaturePlay,
    covers,
)

USUAL_AMOUNTS = range(1, 13)
USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "2d6", "8d6")
MOST_OWN_TYPES = 5


class Adjusted(NamedTuple):
    amount: int
    steps: list[str]
    """How it came to that, for those who may know the sheet."""


def adjusted(sheet: Creature, amount: int, damage_type: str | None, half: bool) -> Adjusted:
    if covers(sheet.immunities, damage_type):
        return Adjusted(0, ["an immunity stops it"])
    steps = []
    if half:
        amount //= 2
        steps.append(f"the save halves it to {amount:,}")
    resists = covers(sheet.resistances, damage_type)
    if resists or carried(sheet, "Petrified"):
        amount //= 2
        steps.append(f"{'resistance' if resists else 'being Petrified'} halves it to {amount:,}")
    if covers(sheet.vulnerabilities, damage_type):
        amount *= 2
        steps.append(f"vulnerability doubles it to {amount:,}")
    return Adjusted(amount, steps)


def _type_hint(sheet: Creature) -> Hint:
    """The usual types and the sheet's own, each with what it meets."""
    lists = {"immune": sheet.immunities, "resists": sheet.resistances, "vulnerable": sheet.vulnerabilities}
    own = {folded(name): name for types in lists.values() for name in types}
    others = [name for key, name in own.items() if key not in (ALL, *DAMAGE_TYPES)]
    options = [*DAMAGE_TYPES, *others[:MOST_OWN_TYPES]]
    met = {name: [word for word, types in lists.items() if folded(name) in map(folded, types)] for name in options}
    return Hint(options=options, examples={name: ", ".join(words) for name, words in met.items() if words})


class Damage(CreatureAction):
    """Give the damage as it was rolled. Immunity, resistance and vulnerability are applied for you."""

    about = About("damage", "Damage", "Damage", effect="harm")

    amount: Amount = ask("Damage", suggest=USUAL_AMOUNTS, dice=USUAL_DICE)
    type: Name | None = ask("Type", None, suggest=DAMAGE_TYPES, describes_amount=True)
    half: bool = ask("Saved for half", False, each=True)
    critical: bool = ask("Critical hit", False, help="Any from within 5 feet.")
    knock_out: bool = ask("Knock out", False, help="Melee only. It leaves 1 hit point in place of 0.")

    @classmethod
    def hints(cls, look: CreatureLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet, amount = look.sheet, answers.get("amount", 0)
        may_drop = sheet.points > 0
        if may_drop and isinstance(amount, int):
            landing = adjusted(sheet, amount, answers.get("type"), bool(answers.get("half"))).amount
            may_drop = landing >= sheet.points + sheet.temp_hp
        return {
            "type": _type_hint(sheet),
            "critical": Hint(hidden=sheet.points > 0),
            "knock_out": Hint(hidden=not may_drop),
        }

    def resolve(self, play: CreaturePlay) -> None:
        sheet = play.sheet
        amount, steps = adjusted(sheet, self.amount, self.type, self.half)
        absorbed = min(amount, sheet.temp_hp)
        through = amount - absorbed
        if absorbed:
            play.update(temp_hp=sheet.temp_hp - absorbed)
            steps.append(f"temporary hit points take {absorbed:,}")
        if not amount:
            play.say(f"{play.who} takes no damage.", "damage")
        elif not sheet.points:
            self._hit_at_zero(play, through)
        elif through >= sheet.points:
            self._fell(play, through - sheet.points)
        else:
            play.update(hp=sheet.points - through)
            play.say(f"{play.who} takes {amount:,} {self._damage}: {points_phrase(play.sheet)}.", "damage")
            disturb(play, amount)
        if steps:
            play.explain(f"Of {self.amount:,} {self._damage}, {', then '.join(steps)}.", "damage")

    @property
    def _damage(self) -> str:
        return f"{isolated(self.type)} damage" if self.type else "damage"

    def _fell(self, play: CreaturePlay, left_over: int) -> None:
        """The table is not told how large the hit was, since what is left over would give a resistance away."""
        sheet, dies = play.sheet, f"{play.who} drops to 0 hit points, and dies."
        if self.knock_out:
            play.update(hp=1, knocked_out_until=play.now + SHORT_REST)
            play.say(f"{play.who} is knocked out: 1 hit point, and Unconscious for an hour.", "dropping-to-0")
            give(play, UNCONSCIOUS, play.now + SHORT_REST)
            end_concentration(play)
        elif sheet.monster:
            die(play, dies, "dropping-to-0")
            play.explain("A monster makes no death saves.", "dropping-to-0")
        elif left_over >= sheet.maximum:
            die(play, dies, "dropping-to-0")
            play.explain(f"The {left_over:,} left over is at least the maximum of {sheet.maximum:,}.", "dropping-to-0")
        else:
            drop(play, f"{play.who} drops to 0 hit points, and is dying.", "dropping-to-0")

    def _hit_at_zero(self, play: CreaturePlay, through: int) -> None:
        failures, maximum, hit = 2 if self.critical else 1, play.sheet.maximum, f"{play.who} is hit at 0 hit points"
        play.update(stable=False, wakes_at=None)
        if fail_saves(play, failures):
            die(play, f"{hit}, fails a third death save, and dies.", "death-saves")
        elif through >= maximum:
            die(play, f"{hit}, and dies.", "death-saves")
            play.explain(f"The {through:,} that lands is at least the maximum of {maximum:,}.", "death-saves")
        else:
            failed = count(failures, "death save")
            play.say(f"{hit}, which fails {failed}: dying, with {saves_so_far(play.sheet)}.", "death-saves")

"""Blood: taking it in, spending it, and healing with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.tracks import Mark
from healthweb.engine.values import Amount
from healthweb.rules.masquerade.sheet import Vampire, VampireLook, VampirePlay
from healthweb.rules.masquerade.wounds import mend, state_phrase, tell_minutes_left, wound

MOST_BUTTONS = 6


@dataclass(frozen=True)
class Cure:
    levels: int
    blood: int
    willpower: int = 0

    @property
    def price(self) -> str:
        return f"{self.blood} Blood" + (f" and {self.willpower} Willpower" if self.willpower else "")


CURES: dict[Mark, Cure] = {"bashing": Cure(2, 1), "lethal": Cure(1, 1), "aggravated": Cure(1, 3, 1)}


def blood_left(sheet: Vampire) -> str:
    return f"{sheet.pool:,} Blood left" if sheet.pool else "no Blood left"


def _require_kindred(look: VampireLook) -> None:
    if not look.sheet.kindred:
        raise Refused(f"{look.who} is mortal, and only Kindred use Blood.")


def why_not_rising(look: VampireLook) -> str:
    """For what only a waking vampire can do."""
    return f"{look.who} is {'in torpor' if look.sheet.kindred else 'mortal'}."


def _bar_to_cure(look: VampireLook, kind: Mark) -> str:
    """Empty if there is none."""
    sheet, cure = look.sheet, CURES[kind]
    if not sheet.marks_of(kind):
        return f"{look.who} has no {kind} mark to heal."
    if kind == "aggravated" and sheet.healed_aggravated_tonight:
        return f"{look.who} has healed an aggravated level tonight. The next must wait for dusk."
    if sheet.pool < cure.blood or sheet.willpower < cure.willpower:
        return f"{look.who} cannot pay the {cure.price} that it takes to heal {kind} damage."
    return ""


def _curable(look: VampireLook) -> list[Mark]:
    return [kind for kind in CURES if not _bar_to_cure(look, kind)]


def _buttons_up_to(most: int) -> list[int]:
    """The first few amounts, and all of it."""
    return sorted({*range(1, min(most, MOST_BUTTONS) + 1), max(1, most)})


class Feed(Action):
    """Take in Blood, up to the maximum. A vampire in torpor can be fed."""

    about = About("feed", "Feed", "Blood")
    deed: ClassVar[str] = "Feed {who} {amount} Blood"

    amount: Amount = ask("Blood gained")

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return look.sheet.kindred and look.sheet.pool < look.sheet.max_blood

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return f"{look.who} is {'full of Blood' if look.sheet.kindred else 'mortal'}."

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        room = look.sheet.max_blood - look.sheet.pool
        return {"amount": Hint(options=_buttons_up_to(room), examples={str(room): "full"})}

    def apply(self, play: VampirePlay) -> None:
        _require_kindred(play)
        sheet = play.sheet
        gained = min(self.amount, sheet.max_blood - sheet.pool)
        play.update(blood=sheet.pool + gained)
        holds = f"{play.sheet.pool:,} of {sheet.max_blood:,}"
        play.say(f"{play.who} gains {f'{gained:,}' if gained else 'no'} Blood, and has {holds}.", "blood")


class SpendBlood(Action):
    """Spend Blood on a power. With none at all, it costs a lethal level."""

    about = About("spend_blood", "Spend Blood", "Blood")
    deed: ClassVar[str] = "Spend {amount} of {who}'s Blood"

    amount: Amount = ask("Blood spent", preset=1)

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return look.sheet.rises

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return why_not_rising(look)

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"amount": Hint(options=_buttons_up_to(look.sheet.pool))}

    def apply(self, play: VampirePlay) -> None:
        _require_kindred(play)
        pool = play.sheet.pool
        if self.amount and not pool:
            wound(play, "lethal", 1, f"With no Blood to spend, {play.who} takes 1 lethal")
        elif self.amount > pool:
            raise Refused(f"{play.who} has only {pool:,} Blood, and cannot spend {self.amount:,}.")
        else:
            play.update(blood=pool - self.amount)
            spent = f"{self.amount:,}" if self.amount else "no"
            play.say(f"{play.who} spends {spent} Blood, and has {blood_left(play.sheet)}.", "blood")


class BloodHeal(Action):
    """Close wounds with Blood."""

    about = About("blood_heal", "Heal with Blood", "Blood", effect="healing")

    kind: Mark = ask("Kind")

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return look.sheet.rises and bool(_curable(look))

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        if not look.sheet.rises:
            return why_not_rising(look)
        bars = (_bar_to_cure(look, kind) for kind in CURES if look.sheet.marks_of(kind))
        return next(bars, f"{look.who} has no marks.")

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        kinds = _curable(look)
        prices = {str(kind): f"{cure.levels} for {cure.price}" for kind, cure in CURES.items()}
        return {"kind": Hint(options=kinds, value=next(iter(kinds), None), examples=prices)}

    def apply(self, play: VampirePlay) -> None:
        _require_kindred(play)
        sheet, cure, aggravated = play.sheet, CURES[self.kind], self.kind == "aggravated"
        if sheet.torpor:
            raise Refused(f"{play.who} is in torpor, and cannot heal with Blood.")
        if bar := _bar_to_cure(play, self.kind):
            raise Refused(bar)

        play.update(
            blood=sheet.pool - cure.blood,
            willpower=sheet.willpower - cure.willpower,
            healed_aggravated_tonight=sheet.healed_aggravated_tonight or aggravated,
        )
        healed = mend(play, self.kind, cure.levels)
        play.say(f"For {cure.price}, {play.who} heals {healed} {self.kind} and {state_phrase(play)}.", "healing")
        tell_minutes_left(play)

"""Beats: what a character has to spend in an encounter."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount
from healthweb.engine.words import count
from healthweb.rules.kleptonomicon.falling import drop_if_due, units
from healthweb.rules.kleptonomicon.sheet import NEW_BEATS, Fall, KleptoLook, KleptoPlay

MOST_BUTTONS = 8


def _holding(beats: int) -> str:
    return f"owes {count(-beats, 'Beat')}" if beats < 0 else f"has {count(beats, 'Beat')}"


def renew(play: KleptoPlay) -> None:
    carried = min(play.sheet.beats, play.house.beats_kept)
    play.update(beats=NEW_BEATS + carried)
    change = f"{carried} kept" if carried > 0 else f"less {-carried} borrowed"
    play.say(f"{play.who} {_holding(play.sheet.beats)}{f': {NEW_BEATS} new, {change}' if carried else ''}.", "beats")


def _affordable(look: KleptoLook) -> int:
    return max(look.sheet.beats + look.house.beats_borrowed, 0)


def _binding_fall(look: KleptoLook) -> Fall | None:
    """A fall limits Beats on the faller's own turn only."""
    return look.sheet.fall if look.on_turn else None


def _spendable(look: KleptoLook) -> int:
    fall = _binding_fall(look)
    return min(_affordable(look), fall.beats_left) if fall else _affordable(look)


class SpendBeats(Action):
    """Spend Beats, borrowing from the next turn if there are too few."""

    about = About("spend_beats", "Spend Beats", "Beats")
    deed: ClassVar[str] = "Spend {amount:Beat} for {who}"

    amount: Amount = ask("Beats", preset=1)

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.in_encounter and _spendable(look) > 0

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        if not look.in_encounter:
            return f"{look.who} is not in an encounter."
        if _affordable(look):
            return f"{look.who} has no time left in the air this turn."
        return f"{look.who} {_holding(look.sheet.beats)}, and can borrow no more."

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        options, held = range(1, min(_spendable(look), MOST_BUTTONS) + 1), max(look.sheet.beats, 0)
        borrows = {str(beats): f"borrows {beats - held}" for beats in options if beats > held}
        return {"amount": Hint(options=options, examples=borrows)}

    def apply(self, play: KleptoPlay) -> None:
        if not play.in_encounter:
            raise Refused(f"{play.who} is not in an encounter, so has no Beats to spend.")
        if self.amount > _affordable(play):
            limit = f"up to {play.house.beats_borrowed}" if play.house.beats_borrowed else "none"
            raise Refused(
                f"{play.who} {_holding(play.sheet.beats)} and may borrow {limit}, so cannot spend {self.amount:,}."
            )
        fall = _binding_fall(play)
        if fall and self.amount > fall.beats_left:
            raise Refused(
                f"{play.who} is {units(fall.to_ground)} from the ground, "
                f"with time for {count(fall.beats_left, 'more Beat')} in the air this turn."
            )
        play.update(beats=play.sheet.beats - self.amount)
        play.say(f"{play.who} spends {count(self.amount, 'Beat')}, and now {_holding(play.sheet.beats)}.", "beats")
        if fall:
            play.update(fall=fall.but(spent=fall.spent + self.amount))
            drop_if_due(play)

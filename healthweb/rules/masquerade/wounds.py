"""Putting marks on the track, and taking them off."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import About, Hint
from healthweb.engine.card import Facts
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.mark_healing import RemoveMarks
from healthweb.engine.time import duration
from healthweb.engine.tracks import Mark
from healthweb.engine.values import Amount
from healthweb.rules.masquerade.sheet import VampireLook, VampirePlay, free_boxes, level
from healthweb.rules.masquerade.timers import OUT_OF_PLAY, begin_torpor, sync_timers

EXAMPLES = {"bashing": "fists, clubs", "lethal": "blades, bullets", "aggravated": "fire, sun, fangs"}


def state_phrase(look: VampireLook) -> str:
    """Ends a sentence about the character: "is Bruised"."""
    if look.sheet.dead:
        return "meets Final Death" if look.sheet.kindred else "dies"
    return "lies in torpor" if look.sheet.torpor else f"is {level(look)}"


def wound(play: VampirePlay, kind: Mark, amount: int, what_happened: str) -> None:
    """Mark the free boxes, then see to what is left over. `what_happened` opens the sentence that tells the table."""
    marked = min(amount, free_boxes(play))
    play.update(**{kind: play.sheet.marks_of(kind) + marked})
    sync_timers(play)
    if amount > marked:
        _overflow(play, kind, what_happened)
        return
    play.say(f"{what_happened} and {state_phrase(play)}.", "the-track")
    if not free_boxes(play) and not play.sheet.torpor:
        _tell_incapacitated(play)


def _overflow(play: VampirePlay, kind: Mark, what_happened: str) -> None:
    sheet = play.sheet
    if kind == "aggravated" or (kind == "lethal" and not sheet.kindred):
        play.update(dead=True)
        sync_timers(play)
        play.say(f"{what_happened} and {state_phrase(play)}.", "a-full-track")
        end = "destroys a vampire" if sheet.kindred else "kills a mortal"
        play.say(f"With no box left to mark, {kind} damage {end}.", "a-full-track")
    elif sheet.torpor:
        play.say(f"{what_happened} and {state_phrase(play)}.", "a-full-track")
        play.say("With no box left to mark, only aggravated damage can harm a sleeper.", "a-full-track")
    elif kind == "lethal":
        begin_torpor(play)
        play.say(f"{what_happened} and falls into torpor.", "a-full-track")
        play.say("With no box left to mark, lethal damage puts a vampire to sleep.", "a-full-track")
        tell_torpor(play)
    else:
        play.update(out_until=play.now + OUT_OF_PLAY)
        play.say(f"{what_happened} and {state_phrase(play)}.", "a-full-track")
        play.say("With no box left to mark, bashing damage only starts the count afresh.", "a-full-track")
        _tell_incapacitated(play)


def _tell_incapacitated(play: VampirePlay) -> None:
    play.say(
        f"{play.who} is out of play for {duration(OUT_OF_PLAY)}, and then helpless until a level heals.", "the-track"
    )


def tell_torpor(play: VampirePlay, *, voluntary: bool = False) -> None:
    left = duration((play.sheet.torpor_until or play.now) - play.now)
    play.say(f"{play.who} may try to wake in {left}.", "torpor")
    halved = ", halved because it was chosen" if voluntary else ""
    play.explain(f"That is the time for Humanity {play.sheet.humanity}{halved}.", "torpor")


def tell_minutes_left(play: VampirePlay) -> None:
    if play.sheet.out_until and not play.sheet.torpor:
        play.say(f"{play.who} cannot challenge for another {duration(play.sheet.out_until - play.now)}.", "the-track")


def mend(play: VampirePlay, kind: Mark, amount: int) -> int:
    """Remove up to `amount` marks, and return how many there were."""
    healed = min(amount, play.sheet.marks_of(kind))
    play.update(**{kind: play.sheet.marks_of(kind) - healed})
    sync_timers(play)
    return healed


class Damage(Requestable):
    """Mark levels on the track."""

    about = About("damage", "Damage", "Damage", effect="harm")

    kind: Mark = ask("Kind", preset="lethal")
    amount: Amount = ask("Levels")

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"kind": Hint(examples=EXAMPLES)}

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"kind": Hint(examples=EXAMPLES)}

    def apply(self, play: VampirePlay) -> None:
        if not self.amount:
            play.say(f"{play.who} takes no damage.", "the-track")
            return
        halved = self.kind == "bashing" and play.sheet.kindred and play.house.halve_bashing
        landed = max(1, self.amount // 2) if halved else self.amount
        wound(play, self.kind, landed, f"{play.who} takes {landed:,} {self.kind}")
        if landed < self.amount:
            play.say(f"By house rule Kindred halve bashing, so {self.amount:,} became {landed:,}.", "the-track")


class Heal(RemoveMarks):
    """Simply remove marks, at no cost in Blood. It wakes no one."""

    def apply(self, play: VampirePlay) -> None:
        healed = mend(play, self.kind, self.amount)
        play.say(f"{play.who} heals {healed or 'no'} {self.kind} and {state_phrase(play)}.", "healing")
        tell_minutes_left(play)

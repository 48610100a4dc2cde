"""Traps: closing, springing, and getting someone out in time."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from healthweb.engine.action import About, Action, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.conditions import give
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refused
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.lines import StandIn
from healthweb.engine.values import Amount, CharacterRef, Name
from healthweb.rules.kleptonomicon.hits import hit
from healthweb.rules.kleptonomicon.kinds import Blow, Major
from healthweb.rules.kleptonomicon.picker import AMOUNTS, picker
from healthweb.rules.kleptonomicon.sheet import KleptoLook, KleptoPlay, Trap

PASSED = {"yes": "Passed", "no": "Failed"}
WAYS = {"escape": "gets them clear", "advantage": "on the final Save", "push": "a Grapple"}
SCORES = {"high": "both get clear", "mixed": "they swap places", "low": "both are in it"}


def spring(play: KleptoPlay) -> None:
    if (trap := play.sheet.trap) and not trap.sprung:
        play.update(trap=trap.but(sprung=True))
        play.say(f"A trap springs on {play.who}: {trap.name}. Only the final Save is left.", "traps")


def _is_closing(look: KleptoLook) -> bool:
    return look.sheet.trap is not None and not look.sheet.trap.sprung


def _how_it_stands(look: KleptoLook) -> str:
    if look.sheet.trap is None:
        return f"{look.who} is not in a trap."
    if look.sheet.trap.sprung:
        return f"The trap has sprung on {look.who}. Only the final Save is left."
    return f"The trap is still closing. The final Save comes once {look.who}'s next turn begins."


def _current(look: KleptoLook) -> Trap:
    if look.sheet.trap is None:
        raise Refused(_how_it_stands(look))
    return look.sheet.trap


def _closing(look: KleptoLook) -> Trap:
    trap = _current(look)
    if trap.sprung:
        raise Refused(_how_it_stands(look))
    return trap


def _check_free(look: KleptoLook) -> None:
    if look.sheet.trap:
        raise Refused(f"{look.who} is already in a trap.")


def _close_on(play: KleptoPlay, trap: Trap) -> None:
    play.update(trap=trap)
    play.say(f"A trap is closing on {play.who}: {trap.name}.", "traps")
    if play.in_encounter:
        play.say(f"It springs as {play.who}'s next turn begins.", "traps")


class SetTrap(Action):
    """Set off a trap. What it does waits for the final Save."""

    about = About("trap", "Trap", "Trap", effect="harm", secret_amount=True)
    deed: ClassVar[str] = "Set off {name} on {who}"

    name: Name = ask("Trap", suggest=("Blades", "Darts", "Boulder", "Gas", "Flames"), remember=True)
    major: Major = ask("Major type", preset="solid")
    minor: Name | None = ask("Minor type", None, preset="sharp", remember=True)
    amount: Amount = ask("Amount", suggest=(0, *AMOUNTS))
    condition: Name | None = ask("Condition", None, help="A failed Save gives it.", suggest=("Tangled", "Caged"))
    instant: bool = ask("Instant", False, help="It springs with no time to escape or help.")

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.trap is None

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} is already in a trap."

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return picker(look, answers)

    def apply(self, play: KleptoPlay) -> None:
        trap = Trap(name=self.name, blow=Blow.checked(self.major, self.minor, self.amount), condition=self.condition)
        _check_free(play)
        if not self.amount and not self.condition:
            play.say(f"A trap that does no damage and gives no condition is no threat to {play.who}.", "traps")
            return
        if self.instant:
            play.update(trap=trap)
            spring(play)
        else:
            _close_on(play, trap)
        effects = [f"takes {self.amount:,} {trap.blow.kind}"] if self.amount else []
        if self.condition:
            effects.append(f"leaves them {isolated(self.condition)}")
        play.confide(f"A failed Save {' and '.join(effects)}.", "traps")


class TrapSave(Action):
    """The last chance to avoid what the trap does. Pass or fail, the trap is then over."""

    about = About("trap_save", "Final Save", "Trapped")

    passed: bool = ask("The Save", labels=PASSED)

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        trap = look.sheet.trap
        return trap is not None and not look.sheet.off_stage and (trap.sprung or not look.in_encounter)

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        if look.sheet.trap and look.sheet.off_stage:
            return f"{look.who} is off stage, so the trap waits."
        return _how_it_stands(look)

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"passed": Hint(note="With advantage." if look.sheet.trap and look.sheet.trap.advantage else "")}

    def apply(self, play: KleptoPlay) -> None:
        trap = _current(play)
        if not self.offered(play):
            raise Refused(self.why_not(play))
        play.update(trap=None)
        if self.passed:
            play.say(f"{play.who} passes the Save against {trap.name} and is unharmed.", "traps")
            return
        fails = f"{play.who} fails the Save against {trap.name}"
        if trap.blow.amount:
            hit(play, trap.blow, fails, "traps")
        if trap.condition and not play.sheet.dead:
            opening = play.who if trap.blow.amount else f"{fails} and"
            play.say(f"{opening} is {isolated(trap.condition)}.", "traps")
            give(play, trap.condition)


class EscapeTrap(Action):
    """Get out before the trap springs."""

    about = About("escape_trap", "Escape", "Trapped")
    deed: ClassVar[str] = "Get {who} out of the trap"

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return _is_closing(look)

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return _how_it_stands(look)

    def apply(self, play: KleptoPlay) -> None:
        trap = _closing(play)
        play.update(trap=None)
        play.say(f"{play.who} gets clear of {trap.name}.", "traps")


def _help_hints(answers: Mapping[str, Any], *, in_encounter: bool) -> dict[str, Hint]:
    return {
        "how": Hint(examples=WAYS),
        "saved": Hint(hidden=in_encounter, value=True),
        "score": Hint(hidden=answers.get("how") != "push", examples=SCORES),
    }


class HelpTrap(Requestable):
    """Someone else steps in while the trap is closing."""

    about = About("help_trap", "Get help", "Trapped", favour=Favour("Help", "help {} out of the trap"))

    helper: CharacterRef = ask("Helper")
    how: Literal["escape", "advantage", "push"] = ask("The help", preset="escape", phrase="by way of {}")
    saved: bool = ask("The helper's Save", False, help="Needed outside an encounter.", labels=PASSED, phrase="Save {}")
    score: Literal["high", "mixed", "low"] = ask(
        "The Grapple", "mixed", help="Mixed, if the victim is willing.", phrase="a {} Grapple"
    )

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["trap"] == "closing"

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return _help_hints(answers, in_encounter=bool(facts and facts["in_encounter"]))

    @classmethod
    def own_hints(cls, facts: Facts, answers: Mapping[str, Any]) -> dict[str, Hint]:
        if answers.get("how") != "push":
            return {}
        note = "Mixed or low draws the helper in, so they tap your name on their own phone, and ask."
        return {"score": Hint(options=["high"], examples=SCORES, note=note)}

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return _is_closing(look)

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return _how_it_stands(look)

    @classmethod
    def hints(cls, look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return _help_hints(answers, in_encounter=look.in_encounter)

    def apply(self, play: KleptoPlay) -> None:
        drawn_in = self.how == "push" and self.score != "high"
        helper = play.other(self.helper, changes=drawn_in)
        trap = _closing(play)
        if helper.id == play.id:
            raise Refused(f"It takes someone else to help {play.who}.")
        if not play.in_encounter and not self.saved:
            raise Refused(f"Outside an encounter, {helper.who} must pass the trap's Save to help.")
        if drawn_in:
            _check_free(helper)

        if self.how == "advantage":
            play.update(trap=trap.but(advantage=True))
            gains = StandIn(text=f"{play.who} has advantage on the final Save.", rule="traps")
            play.say(f"{helper.who} gives {play.who} advantage on the final Save.", "helping", gains)
        elif self.how == "push" and self.score == "low":
            play.say(f"{helper.who} fails to push {play.who} clear of {trap.name}.", "helping")
        else:
            play.update(trap=None)
            verb = "pushes" if self.how == "push" else "gets"
            escapes = StandIn(text=f"{play.who} gets clear of {trap.name}.", rule="traps", action="escape_trap")
            play.say(f"{helper.who} {verb} {play.who} clear of {trap.name}.", "helping", escapes)
        if drawn_in:
            _close_on(helper, trap.but(advantage=False))

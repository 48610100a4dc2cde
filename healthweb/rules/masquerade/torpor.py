"""Torpor: going into it, and the two ways out."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.errors import Refused
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.lines import StandIn
from healthweb.engine.time import duration
from healthweb.engine.values import CharacterRef
from healthweb.engine.words import count
from healthweb.rules.masquerade.blood import blood_left, why_not_rising
from healthweb.rules.masquerade.challenges import THROWS, Throw
from healthweb.rules.masquerade.sheet import VampireLook, VampirePlay, status
from healthweb.rules.masquerade.timers import begin_torpor, sync_timers, torpor_time
from healthweb.rules.masquerade.wounds import state_phrase, tell_minutes_left, tell_torpor

WAKING_TRAITS = 3


def _require_torpor(look: VampireLook) -> None:
    if not look.sheet.torpor:
        raise Refused(f"{look.who} is not in torpor.")


def _bar_to_waking(look: VampireLook) -> str:
    """Empty if there is none."""
    sheet = look.sheet
    if not sheet.torpor:
        return f"{look.who} is not in torpor."
    if sheet.torpor_until is not None:
        return f"{look.who} must sleep for another {duration(sheet.torpor_until - look.now)}."
    if not sheet.pool:
        return f"{look.who} has no Blood to wake with, and must be fed first."
    if sheet.failed_to_wake_tonight:
        return f"{look.who} has failed to wake tonight, and must wait for dusk."
    return ""


def _can_give_blood(look: VampireLook) -> bool:
    return status(look) == "active" and look.sheet.pool > 0


def _awaken(play: VampirePlay, what_happened: str) -> None:
    play.update(torpor=False)
    sync_timers(play)
    play.say(f"{what_happened} and {state_phrase(play)}.", "waking")
    tell_minutes_left(play)


class Torpor(Action):
    """Sink into torpor. Humanity sets how long it lasts."""

    about = About("torpor", "Enter torpor", "Torpor", seldom=True)
    deed: ClassVar[str] = "Send {who} into torpor"

    voluntary: bool = ask("Entered", True, labels={"yes": "By choice", "no": "By force"})

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return look.sheet.rises

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return why_not_rising(look)

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        chosen, forced = (
            duration(torpor_time(look.sheet.humanity, voluntary=voluntary)) for voluntary in (True, False)
        )
        return {"voluntary": Hint(examples={"yes": chosen, "no": forced})}

    def apply(self, play: VampirePlay) -> None:
        if not play.sheet.kindred:
            raise Refused(f"{play.who} is mortal, and only Kindred enter torpor.")
        if play.sheet.torpor:
            raise Refused(f"{play.who} is already in torpor.")
        begin_torpor(play, voluntary=self.voluntary)
        play.say(f"{play.who} {'chooses to sink' if self.voluntary else 'is forced'} into torpor.", "torpor")
        tell_torpor(play, voluntary=self.voluntary)


class Wake(Action):
    """Spend 1 Blood on a Static Mental challenge against 3 Traits."""

    about = About("wake", "Try to wake", "Torpor")

    throw: Throw = ask("The throw", labels=THROWS)

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return not _bar_to_waking(look)

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return _bar_to_waking(look)

    def apply(self, play: VampirePlay) -> None:
        if bar := _bar_to_waking(play):
            raise Refused(bar)
        sheet = play.sheet
        play.update(blood=sheet.pool - 1)
        if self.throw == "win" or (self.throw == "tie" and sheet.traits_left("mental") > WAKING_TRAITS):
            _awaken(play, f"{play.who} wakes from torpor")
        else:
            play.update(failed_to_wake_tonight=True)
            sync_timers(play)
            play.say(f"{play.who} fails to wake, and cannot try again before dusk.", "waking")
        play.say(f"The attempt costs 1 Blood, so {play.who} has {blood_left(play.sheet)}.", "waking")
        if self.throw == "tie":
            has = count(sheet.traits_left("mental"), "Mental Trait")
            play.explain(f"{play.who} has {has}, and it takes more than {WAKING_TRAITS} to win the tie.", "waking")


class Revive(Requestable):
    """End torpor now, by another vampire's blood or by a turn of the story."""

    about = About("revive", "Revive", "Torpor", gm_only=True, favour=Favour("Give Blood", "give Blood to {}"))
    wanted_when = ("Down",)

    donor: CharacterRef | None = ask("Donor", None, help="Gives 1 Blood.")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["status"] == "torpor"

    @classmethod
    def can_give(cls, giver: Giver) -> bool:
        return giver.facts["status"] == "active" and giver.facts["blood"] > 0

    @classmethod
    def offered(cls, look: VampireLook) -> bool:
        return look.sheet.torpor

    @classmethod
    def why_not(cls, look: VampireLook) -> str:
        return f"{look.who} is not in torpor."

    @classmethod
    def hints(cls, look: VampireLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"donor": Hint(may_name=_can_give_blood)}

    def apply(self, play: VampirePlay) -> None:
        _require_torpor(play)
        donor = play.other(self.donor, changes=True) if self.donor else None
        if donor and not _can_give_blood(donor):
            raise Refused(f"{donor.who} cannot be the donor: that takes an active vampire with Blood to give.")
        _awaken(play, f"{play.who} is roused from torpor")
        if donor:
            donor.update(blood=donor.sheet.pool - 1)
            play.update(blood=min(play.sheet.pool + 1, play.sheet.max_blood))
            left = blood_left(donor.sheet)
            spends = StandIn(text=f"{donor.who} spends 1 Blood, and has {left}.", rule="blood")
            donor.say(f"{donor.who} gives {play.who} 1 Blood, and has {left}.", "waking", spends)

"""Falling: time in the air, the drop, and the ways that it can end."""

from typing import ClassVar

from healthweb.engine.action import About, Action, Favour
from healthweb.engine.card import Facts
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import StandIn
from healthweb.engine.values import Amount, CharacterRef
from healthweb.engine.words import count
from healthweb.rules.kleptonomicon.hits import hit
from healthweb.rules.kleptonomicon.kinds import Blow
from healthweb.rules.kleptonomicon.sheet import Fall, KleptoLook, KleptoPlay

HARMLESS = 2
MOST_DAMAGE = 100
LONGEST_DROP = 100
DISTANCES = (3, 5, 10, 15, 20, 30, 40, 100)


def units(distance: int) -> str:
    return count(distance, "unit")


def impact(distance: int) -> Blow:
    return Blow(major="solid", minor="blunt", amount=0 if distance <= HARMLESS else min(distance, MOST_DAMAGE))


def land(play: KleptoPlay, distance: int, catcher: str | None = None) -> None:
    """The end of a fall of `distance` units in all."""
    blow = impact(distance)
    play.update(fall=None)
    lands = f"{play.who} lands after {units(distance)}"
    if catcher is None:
        hit(play, blow, lands, "falling")
    else:
        half = blow.amount // 2
        other = play.other(catcher, changes=half > 0)
        if other.id == play.id:
            raise Refused(f"It takes someone else to catch {play.who}.")
        caught = f"{play.who} is caught by {other.who} after {units(distance)}"
        hit(
            play,
            blow.but(amount=blow.amount - half),
            caught,
            "catching",
            StandIn(text=lands, rule="falling", action="fall"),
        )
        if half:
            struck = StandIn(text=f"{other.who} is hit by {blow.kind} damage", rule="taking-a-hit")
            hit(other, blow.but(amount=half), f"{other.who} takes half of {play.who}'s fall", "catching", struck)
    if 0 < distance <= HARMLESS:
        play.explain(f"A fall of {units(HARMLESS)} or less does no damage.", "falling")
    elif distance > MOST_DAMAGE:
        play.explain(f"No fall does more than {MOST_DAMAGE} damage.", "falling")


def drop(play: KleptoPlay) -> None:
    """This turn's drop, unless it is over."""
    fall = play.sheet.fall
    if fall is None or fall.dropped:
        return
    if fall.to_ground <= LONGEST_DROP:
        land(play, fall.whole)
        return
    to_ground = fall.to_ground - LONGEST_DROP
    play.update(fall=fall.but(to_ground=to_ground, fallen=fall.fallen + LONGEST_DROP, dropped=True))
    play.say(f"{play.who} drops {units(LONGEST_DROP)}, with {to_ground:,} still to go.", "in-the-air")


def drop_if_due(play: KleptoPlay) -> None:
    if play.on_turn and play.sheet.fall and not play.sheet.fall.beats_left:
        drop(play)


def hang(play: KleptoPlay, fall: Fall, what_happened: str) -> None:
    """Put the character in the air, for as long as `fall` leaves them there."""
    play.update(fall=fall)
    play.say(f"{what_happened}, {units(fall.to_ground)} from the ground.", "in-the-air")
    if not play.on_turn:
        play.say(f"Others can act before {play.who} drops.", "in-the-air")
    elif fall.beats_left:
        play.say(f"That leaves time for {count(fall.beats_left, 'Beat')} in the air.", "in-the-air")
    drop_if_due(play)


def hold_or_resume(play: KleptoPlay) -> None:
    """On going off stage, or coming back. Nobody lands on return, since they may be about to join a turn order."""
    if fall := play.sheet.fall:
        play.update(fall=fall.but(spent=0, dropped=False))
        what = "waits until they are back on stage" if play.sheet.off_stage else "goes on"
        play.say(f"{play.who}'s fall {what}, {units(fall.to_ground)} from the ground.", "off-stage")


def _current(look: KleptoLook) -> Fall:
    if look.sheet.fall is None:
        raise Refused(f"{look.who} is not falling.")
    return look.sheet.fall


class StartFall(Action):
    """Fall from a height. In an encounter, others have time to act before the landing."""

    about = About("fall", "Fall", "Fall", effect="harm")
    deed: ClassVar[str] = "Have {who} fall {distance:unit}"

    distance: Amount = ask("Units", suggest=DISTANCES)
    catcher: CharacterRef | None = ask("Catcher", None, help="Or an enemy landed on. They take half.", gm_only=True)

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.fall is None

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} is already falling."

    def apply(self, play: KleptoPlay) -> None:
        if play.sheet.fall:
            raise Refused(f"{play.who} is already falling.")
        if self.catcher or not play.in_encounter or not self.distance:
            land(play, self.distance, self.catcher)
        else:
            hang(play, Fall(to_ground=self.distance), f"{play.who} is falling")


class SteerFall(Action):
    """Aim for somewhere higher or lower, on the faller's own turn."""

    about = About("steer_fall", "Steer the fall", "Falling")
    deed: ClassVar[str] = "Steer {who} to {distance:unit} from the ground"

    distance: Amount = ask("Units to the ground", suggest=(2, *DISTANCES[:-1]))

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.fall is not None and look.on_turn

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} {'can steer only on their own turn' if look.sheet.fall else 'is not falling'}."

    def apply(self, play: KleptoPlay) -> None:
        fall = _current(play).but(to_ground=self.distance)
        if not play.on_turn:
            raise Refused(f"{play.who} can steer a fall only on their own turn.")
        if self.distance:
            hang(play, fall, f"{play.who} steers the fall")
        else:
            land(play, fall.whole)


def _bar_to_landing(look: KleptoLook) -> str:
    """Empty if there is none."""
    if look.sheet.fall is None:
        return f"{look.who} is not falling."
    if look.sheet.off_stage:
        return f"{look.who} is off stage, so the fall waits."
    return f"{look.who} is in an encounter, and drops on their own turn." if look.in_encounter else ""


class Land(Action):
    """Finish a fall that waited off stage, when there is no encounter to finish it in."""

    about = About("land", "Land", "Falling")
    deed: ClassVar[str] = "Have {who} land"

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return not _bar_to_landing(look)

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return _bar_to_landing(look)

    def apply(self, play: KleptoPlay) -> None:
        if bar := _bar_to_landing(play):
            raise Refused(bar)
        land(play, _current(play).whole)


class BreakFall(Action):
    """Land safely, thanks to a Feather spell, a Tumble or a net."""

    about = About("break_fall", "Break the fall", "Falling")
    deed: ClassVar[str] = "Break {who}'s fall"

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.fall is not None

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} is not falling."

    def apply(self, play: KleptoPlay) -> None:
        _current(play)
        play.update(fall=None)
        play.say(f"{play.who}'s fall is broken, and does no harm.", "catching")


class Catch(Action):
    """End the fall now, and share its damage with whoever is underneath."""

    about = About("catch", "Catch", "Falling", console_only=True, favour=Favour("Catch", "catch {}"))

    catcher: CharacterRef = ask("Catcher", help="Or an enemy landed on. They take half.")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["airborne"] > 0

    @classmethod
    def offered(cls, look: KleptoLook) -> bool:
        return look.sheet.fall is not None

    @classmethod
    def why_not(cls, look: KleptoLook) -> str:
        return f"{look.who} is not falling."

    def apply(self, play: KleptoPlay) -> None:
        land(play, _current(play).whole, self.catcher)

"""Death saves, first aid, and coming back."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.favours import Giver
from healthweb.engine.fields import ask
from healthweb.engine.words import signed
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.life import (
    MOST_HOURS_TO_WAKE,
    become_stable,
    die,
    fail_saves,
    regain,
    saves_so_far,
)
from healthweb.rules.fifth_edition.sheet import SAVES_NEEDED, Creature, CreatureLook, CreaturePlay

D20 = 20
DC = 10
ROLL_FOR_ME = {"": "Roll for me"}


def _ask_hours() -> Any:
    return ask(
        "Hours until they wake",
        None,
        ge=1,
        le=MOST_HOURS_TO_WAKE,
        help="1d4.",
        labels=ROLL_FOR_ME,
        phrase="waking in {} h",
    )


def face_needed(sheet: Creature) -> int:
    return DC - sheet.penalty


class _ForTheDying(CreatureAction):
    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.status == "dying"

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} is {'stable' if look.sheet.stable else 'not dying'}."


class DeathSave(_ForTheDying):
    """Roll a d20. Three successes make you stable, and three failures kill."""

    about = About("death_save", "Death save", "Death save")

    d20: int | None = ask("The d20", None, ge=1, le=D20, suggest=range(1, D20 + 1), labels=ROLL_FOR_ME, each=True)
    hours: int | None = _ask_hours()

    @classmethod
    def is_owed(cls, facts: Facts, in_fight: bool) -> bool:
        return facts["death_save_due"] if in_fight else facts["status"] == "dying"

    @classmethod
    def hints(cls, look: CreatureLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet, face = look.sheet, answers.get("d20")
        passes = isinstance(face, int) and face_needed(sheet) <= face < D20
        return {
            "d20": Hint(note=f"As it fell. {face_needed(sheet)} or more succeeds."),
            "hours": Hint(hidden=not (passes and sheet.successes == SAVES_NEEDED - 1)),
        }

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        play.update(save_owed=False)
        sheet, face = play.sheet, self.d20 or play.throw(D20)
        if face is None:
            stakes = f"{face_needed(sheet)} or more succeeds, a 1 fails twice, and a 20 gives 1 hit point"
            play.say(f"A d20 is rolled for {play.who}, who has {saves_so_far(sheet)}: {stakes}.", "death-saves")
            return
        play.report(d20=face)
        tired = f" ({signed(face + sheet.penalty)} with exhaustion)" if sheet.penalty and 1 < face < D20 else ""
        rolls = f"{play.who} rolls {face}{tired} on a death save"
        if face == D20:
            regain(play, 1)
            play.say(f"{rolls}, regains 1 hit point, and wakes.", "death-saves")
        elif face >= face_needed(sheet):
            self._succeed(play, rolls)
        elif fail_saves(play, 2 if face == 1 else 1):
            die(play, f"{rolls}, fails for the third time, and dies.", "death-saves")
        else:
            play.say(f"{rolls}, and fails{' twice' if face == 1 else ''}: {saves_so_far(play.sheet)}.", "death-saves")

    def _succeed(self, play: CreaturePlay, rolls: str) -> None:
        if play.sheet.successes == SAVES_NEEDED - 1:
            become_stable(play, self.hours, f"{rolls}, a third success, and")
        else:
            play.update(successes=play.sheet.successes + 1)
            play.say(f"{rolls}, and succeeds: {saves_so_far(play.sheet)}.", "death-saves")


class Stabilize(_ForTheDying):
    """Someone has passed a DC 10 Wisdom (Medicine) check, or used a healer's kit or a spell."""

    about = About(
        "stabilize",
        "Stabilise",
        "Stabilise",
        console_only=True,
        favour=Favour("Stabilise", "stabilise {}"),
        judged=True,
    )
    wanted_when = ("Down",)

    hours: int | None = _ask_hours()

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["status"] == "dying"

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"hours": Hint(note="Ask once you have passed a DC 10 Wisdom (Medicine) check.")}

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        become_stable(play, self.hours, play.who)


class Revive(CreatureAction):
    """Bring the dead back with 1 hit point. It ends a drain, and takes off a level of exhaustion."""

    about = About("revive", "Revive", "Revive", gm_only=True, on_dead=True)
    deed: ClassVar[str] = "Revive {who}"

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.dead

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} is not dead."

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        was = play.sheet.exhaustion
        play.update(dead=False, drained=0, exhaustion=max(0, was - 1))
        regain(play, 1)
        eased = f" Exhaustion falls to {was - 1}." if was else ""
        play.say(f"{play.who} returns to life with 1 hit point.{eased}", "healing")

"""Concentration, the saves that keep it, and the conditions that end it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Hint
from healthweb.engine.card import Facts
from healthweb.engine.conditions import AddCondition
from healthweb.engine.direction import isolated
from healthweb.engine.fields import ask
from healthweb.engine.values import Name
from healthweb.engine.words import folded, signed
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.life import end_concentration
from healthweb.rules.fifth_edition.sheet import CONDITIONS, CreatureLook, CreaturePlay

LEAST_DC = 10
MOST_DC = 30
MOST_WAITING = 100
USUAL_SPELLS = ("Bless", "Hex", "Hunter's Mark", "Haste", "Hold Person", "Spirit Guardians")


def disturb(play: CreaturePlay, damage: int) -> None:
    waiting = play.sheet.concentration_dcs
    if not play.sheet.concentrating or len(waiting) == MOST_WAITING:
        return
    dc = min(max(damage // 2, LEAST_DC), MOST_DC)
    play.update(concentration_dcs=(*waiting, dc))
    if waiting:
        play.explain(f"Another concentration save waits for {play.who}, at DC {dc}.", "concentration")
    else:
        play.say(f"{play.who} must make a DC {dc} Constitution save to keep concentrating.", "concentration")


class Concentrate(CreatureAction):
    """Begin concentrating on a spell. It ends any before it."""

    about = About("concentrate", "Concentrate", "Concentration")
    deed: ClassVar[str] = "Have {who} concentrate on {name}"

    name: Name = ask("Spell", suggest=USUAL_SPELLS)

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.points > 0 and not look.sheet.incapacitated_by

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} is {look.sheet.incapacitated_by or 'at 0 hit points'}, and cannot concentrate."

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        play.say(f"{play.who} concentrates on {isolated(self.name)}.", "concentration")
        if play.sheet.concentrating != self.name:
            end_concentration(play)
        play.update(concentrating=self.name, concentration_dcs=())


class StopConcentrating(CreatureAction):
    """Let the spell end."""

    about = About("stop_concentrating", "Stop concentrating", "Concentration")
    deed: ClassVar[str] = "End {who}'s concentration"

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.concentrating is not None

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} is not concentrating."

    def resolve(self, play: CreaturePlay) -> None:
        if not self.offered(play):
            play.say(self.why_not(play), "concentration")
        end_concentration(play)


class ConcentrationSave(CreatureAction):
    """Say how the Constitution save went. A failure ends the spell."""

    about = About("concentration_save", "Concentration save", "Concentration save")

    passed: bool = ask("The save", labels={"yes": "Passed", "no": "Failed"}, each=True)

    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return bool(look.sheet.concentration_dcs)

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"No concentration save waits for {look.who}."

    @classmethod
    def is_owed(cls, facts: Facts, in_fight: bool) -> bool:
        return facts["concentration_dc"] is not None

    @classmethod
    def hints(cls, look: CreatureLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet = look.sheet
        tired = f", with {signed(sheet.penalty)} for exhaustion" if sheet.penalty else ""
        waiting = sheet.concentration_dcs
        return {"passed": Hint(note=f"Constitution, DC {waiting[0]}{tired}.")} if waiting else {}

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        dc, *waiting = play.sheet.concentration_dcs
        play.say(f"{play.who} {'passes' if self.passed else 'fails'} the DC {dc} concentration save.", "concentration")
        if not self.passed:
            end_concentration(play)
            return
        play.update(concentration_dcs=tuple(waiting))
        if waiting:
            play.say(f"Another waits for {play.who}, at DC {waiting[0]}.", "concentration")


class AddCreatureCondition(AddCondition):
    """Mark the character with a condition: for good, for the scene, for a time, or until a turn."""

    name: Name = ask("Condition", suggest=CONDITIONS)

    def follow_up(self, play: CreaturePlay) -> None:
        if play.sheet.incapacitated_by:
            end_concentration(play)
        if folded(self.name) == "exhaustion":
            play.explain("This is only a label. “Add exhaustion” counts levels, with their penalty.", "exhaustion")

"""Named conditions, which a character of any game can carry."""

from collections.abc import Container, Mapping
from typing import Any, Literal

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.lasting import End, Until, end_for, lasting
from healthweb.engine.lasting import end_of as end_of  # games import it from here
from healthweb.engine.lines import StandIn, mentioned
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Condition, Sheet, TurnDeadline
from healthweb.engine.time import earliest
from healthweb.engine.values import Name, Sentence
from healthweb.engine.words import folded, listed

MOST_CONDITIONS = 100
MOST_REMEMBERED = 8
MOST_VALUE = 1000


def names(sheet: Sheet) -> list[str]:
    return [condition.name for condition in sheet.conditions]


def carried(sheet: Sheet, name: str) -> Condition | None:
    return next((condition for condition in sheet.conditions if folded(condition.name) == folded(name)), None)


def label(name: str, value: int | None) -> str:
    """ "Frightened 2"."""
    return isolated(name) if value is None else f"{isolated(name)} {value}"


def _revise(play: Play[Any, Any], old: Condition, **changes: Any) -> None:
    carrying = play.sheet.conditions
    play.update(conditions=tuple(old.but(**changes) if condition is old else condition for condition in carrying))


def give(play: Play[Any, Any], name: str, until: End = None) -> None:
    """A name is carried once: giving it again keeps its place and replaces its end, and says so."""
    conditions = play.sheet.conditions
    if old := carried(play.sheet, name):
        _revise(play, old, until=until)
        if old.until != until:
            was, now = lasting(old.until, play.now, play.id), lasting(until, play.now, play.id)
            play.say(f"{play.who} was already {isolated(old.name)} {was}. It now lasts {now} instead.")
    elif len(conditions) < MOST_CONDITIONS:
        play.update(conditions=(*conditions, Condition(name=name, until=until)))
    else:
        raise Refused(f"{play.who} already carries {MOST_CONDITIONS} conditions. Clear one first.")


def due(sheet: Sheet) -> int | None:
    if not sheet.conditions:
        return None
    return earliest(*(condition.until for condition in sheet.conditions if isinstance(condition.until, int)))


def expire(play: Play[Any, Any]) -> None:
    if held := play.sheet.conditions:
        _drop(play, [ended for ended in held if isinstance(ended.until, int) and ended.until <= play.now])


def end_scene(play: Play[Any, Any]) -> None:
    _drop(play, [condition for condition in play.sheet.conditions if condition.until == "scene"])


def turn_deadlines(sheet: Sheet) -> list[tuple[Condition, TurnDeadline]]:
    return [(held, held.until) for held in sheet.conditions if isinstance(held.until, TurnDeadline)]


def pass_turn(play: Play[Any, Any], character: str, edge: Literal["start", "end"]) -> None:
    """That character's turn is beginning, or ending."""
    for condition, end in turn_deadlines(play.sheet):
        if end.character != character:
            continue
        turns = end.turns - 1 if edge == "start" else end.turns
        if turns <= 0 and edge == end.at:
            _drop(play, [condition])
        elif turns != end.turns:
            _revise(play, condition, until=end.but(turns=max(0, turns)))


def end_turns_of(play: Play[Any, Any], characters: Container[str]) -> None:
    """Those characters will have no more turns."""
    _drop(play, [condition for condition, end in turn_deadlines(play.sheet) if end.character in characters])


def remind(play: Play[Any, Any]) -> None:
    for condition in play.sheet.conditions:
        if condition.note:
            play.explain(f"{play.who} is {label(condition.name, condition.value)}: {isolated(condition.note)}")


def _drop(play: Play[Any, Any], over: list[Condition]) -> None:
    if over:
        play.update(conditions=tuple(condition for condition in play.sheet.conditions if condition not in over))
    for condition in over:
        play.say(f"{play.who} is no longer {isolated(condition.name)}.")


class AddCondition(Action):
    """Mark the character with a named condition: for good, for the scene, for a time, or until a turn."""

    about = About("add_condition", "Add a condition", "Condition")

    name: Name = ask("Condition", suggest=("Dazed", "Blinded", "Pinned", "Bleeding", "Prone"))
    until: Until | None = ask("Lasts", None, kind="until")
    value: int | None = ask("Counter", None, ge=1, le=MOST_VALUE, help="As in Frightened 2.", suggest=range(1, 5))
    note: Sentence | None = ask("Reminder", None, help="It comes up as their turn begins.")

    def apply(self, play: Play[Any, Any]) -> None:
        end = end_for(play, self.until)
        marked = f"{play.who} is {label(self.name, self.value)}"
        lasts = f" {lasting(end, play.now, play.id)}" if end else ""
        unnamed = StandIn(text=f"{marked}.", action=self.about.name) if mentioned(lasts) else None
        play.say(f"{marked}{lasts}.", stand_in=unnamed)
        give(play, self.name, end)
        if given := carried(play.sheet, self.name):
            _revise(play, given, value=self.value or given.value, note=self.note or given.note)
        if self.note:
            play.explain(f"A reminder for each of {play.who}'s turns: {isolated(self.note)}")
        past = play.sheet.past_conditions
        if folded(self.name) not in map(folded, past):
            play.update(past_conditions=(*past, self.name)[-MOST_REMEMBERED:])
        self.follow_up(play)

    def follow_up(self, play: Play[Any, Any]) -> None:
        """For a game's own subclass: whatever else follows from carrying it."""


class AdjustCondition(Action):
    """Raise or lower a condition's counter. At 0 the condition ends."""

    about = About("adjust_condition", "Change a counter", "Condition")

    name: Name = ask("Condition", kind="choice")
    change: int = ask("Change", ge=-MOST_VALUE, le=MOST_VALUE, suggest=(-1, 1))

    @staticmethod
    def _counted(look: Look[Any, Any]) -> list[str]:
        return [condition.name for condition in look.sheet.conditions if condition.value is not None]

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(cls._counted(look))

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no condition with a counter."

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"name": Hint(options=cls._counted(look))}

    def apply(self, play: Play[Any, Any]) -> None:
        condition = carried(play.sheet, self.name)
        if condition is None or condition.value is None:
            raise Refused(f"{play.who} carries no condition {isolated(self.name)} with a counter.")
        value = condition.value + self.change
        if value > MOST_VALUE:
            raise Refused(f"A counter goes up to {MOST_VALUE:,}.")
        if value <= 0:
            _drop(play, [condition])
        else:
            _revise(play, condition, value=value)
            play.say(f"{play.who} is now {label(condition.name, value)}.")


class ClearCondition(Action):
    """Take a condition away."""

    about = About("clear_condition", "Clear a condition", "Condition")

    name: Name = ask("Condition", kind="choice")

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(look.sheet.conditions)

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no conditions."

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"name": Hint(options=names(look.sheet))}

    def apply(self, play: Play[Any, Any]) -> None:
        condition = carried(play.sheet, self.name)
        if condition is None:
            raise Refused(f"{play.who} does not carry the condition {isolated(self.name)}.")
        _drop(play, [condition])


class ClearAllConditions(Action):
    """Take every condition away."""

    about = About("clear_all_conditions", "Clear them all", "Condition")

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return bool(look.sheet.conditions)

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no conditions."

    def apply(self, play: Play[Any, Any]) -> None:
        carrying = names(play.sheet)
        play.update(conditions=())
        play.say(f"{play.who} is no longer {listed(carrying, 'or')}." if carrying else f"{play.who} has no conditions.")


COMMON = (AddCondition, AdjustCondition, ClearCondition, ClearAllConditions)
"""Every game has these."""

"""What a rule sees of the game (`Look`) and how it says what happens (`Play`).

A play only writes to a scratch copy of the campaign, so a refusal at any point changes nothing, and a preview is
the same function with the copy thrown away.
"""

from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from healthweb.engine.dice import Roll, Rolled, resolve
from healthweb.engine.lines import Audience, Line, StandIn, mention
from healthweb.engine.sheet import Sheet
from healthweb.engine.values import Frozen

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=Frozen)


class World(Protocol):
    """The campaign, as far as rules may reach into it. Characters are ids."""

    dice: Random | None
    result: dict[str, Any]

    @property
    def blind(self) -> bool: ...
    def sheet_of(self, character: str) -> Any: ...
    def put_sheet(self, character: str, sheet: Sheet) -> None: ...
    def note_harm(self, character: str, at: int, sheet: Sheet | None = None) -> None: ...
    def house_of(self, character: str) -> Any: ...
    def in_encounter(self, character: str) -> bool: ...
    def on_turn(self, character: str) -> bool: ...
    def current_turn(self) -> str | None: ...
    def in_order(self, named: str) -> str: ...
    def second(self, first: str, named: str, changes: bool) -> str: ...
    def rule_link(self, character: str, rule: str) -> str: ...
    def anchor(self, character: str, rule: str) -> str: ...  # the earlier name of `rule_link`
    def write(self, line: Line) -> None: ...
    def offer(self, character: str, question: str, heading: str) -> None: ...
    def withdraw(self, character: str, heading: str) -> None: ...


class Look(Generic[S, H]):
    """One character at one moment, to read."""

    def __init__(self, world: World, character: str, now: int) -> None:
        self._world = world
        self.id = character
        self.now = now
        self._house: Any = None

    @property
    def who(self) -> str:
        """Stands for the character's name in any line or refusal."""
        return mention(self.id)

    @property
    def sheet(self) -> S:
        return self._world.sheet_of(self.id)

    @property
    def house(self) -> H:
        if self._house is None:
            self._house = self._world.house_of(self.id)
        return self._house

    @property
    def in_encounter(self) -> bool:
        """Whether this character has a place in a turn order."""
        return self._world.in_encounter(self.id)

    @property
    def on_turn(self) -> bool:
        return self._world.on_turn(self.id)

    @property
    def current_turn(self) -> str | None:
        """Whose turn it is. They may be hidden, so a line that names them needs a stand-in."""
        return self._world.current_turn()

    def in_order(self, named: str) -> str:
        """The id of someone who has a place in the turn order, whatever their game."""
        return self._world.in_order(named)

    def other(self, named: str, *, changes: bool = False) -> Self:
        """A second, living character of the same game. Say if it `changes`: a player may not ask for that."""
        return type(self)(self._world, self._world.second(self.id, named, changes), self.now)


class Still(Look[Any, Any]):
    """A look at one given sheet, which need not be the character's present one. It is also quicker to read."""

    sheet: Any = None
    house: Any = None

    def __init__(self, world: World, character: str, now: int, sheet: Sheet, house: Frozen) -> None:
        self._world, self.id, self.now = world, character, now
        self.sheet, self.house = sheet, house

    def other(self, named: str, *, changes: bool = False) -> Self:
        world = self._world
        other = world.second(self.id, named, changes)
        return type(self)(world, other, self.now, world.sheet_of(other), world.house_of(other))


class Play(Look[S, H]):
    """One character at one moment, to act on. A line may quote this character's numbers, and nobody else's."""

    lines_at: int | None = None
    """When the clock is acting, the time that its lines are given."""

    def update(self, **changes: Any) -> None:
        sheet = self.sheet
        self._world.put_sheet(self.id, sheet if changes.items() <= vars(sheet).items() else sheet.but(**changes))

    def passes_through(self, at: int, **changes: Any) -> None:
        """Record how the sheet stood at time `at`. For a rule that applies several deadlines in one call."""
        self._world.note_harm(self.id, at, self.sheet.but(**changes))

    def say(self, text: str, rule: str = "", stand_in: StandIn | None = None) -> None:
        """Tell the table. Nothing from the sheet that the facts do not show."""
        self._write(text, "table", rule, stand_in)

    def explain(self, text: str, rule: str = "", stand_in: StandIn | None = None) -> None:
        """Tell the character's player and the game master."""
        self._write(text, "owner", rule, stand_in)

    def confide(self, text: str, rule: str = "") -> None:
        """Tell the game master alone."""
        self._write(text, "gm", rule)

    def offer(self, question: str, heading: str) -> None:
        """Leave something to the game master. An answer is written into the notes after `heading`."""
        self._world.offer(self.id, question, heading)

    def withdraw(self, *headings: str) -> None:
        """Close any open question under these headings, which play has now answered."""
        for heading in headings:
            self._world.withdraw(self.id, heading)

    def report(self, **result: Any) -> None:
        """Add to the command's `result`."""
        self._world.result.update(result)

    def roll(self, roll: Roll, difficulty: int, pool: int | None = None) -> Rolled:
        return resolve(roll, difficulty, pool, self._world.dice)

    def throw(self, sides: int) -> int | None:
        """One die's face. None in a preview, which rolls nothing."""
        return self._world.dice.randint(1, sides) if self._world.dice else None

    @property
    def blind(self) -> bool:
        """Whether this is a player's preview, which must not give away what depends on another's sheet."""
        return self._world.blind

    def _write(self, text: str, audience: Audience, rule: str, stand_in: StandIn | None = None) -> None:
        if stand_in:
            stand_in = stand_in.but(rule=self._link(stand_in.rule))
        link, at = self._link(rule), self.lines_at
        self._world.write(Line(text=text, audience=audience, subject=self.id, rule=link, stand_in=stand_in, at=at))

    def _link(self, rule: str) -> str:
        return self._world.rule_link(self.id, rule) if rule else ""

"""A Kleptonomicon character's sheet, with the fall and the trap that they may be in."""

from typing import Annotated, Literal

from pydantic import Field

from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.values import Amount, Frozen, Name
from healthweb.rules.kleptonomicon.kinds import Blow

Pool = Literal["health", "vitality"]
POOLS: tuple[Pool, ...] = ("health", "vitality")
Types = Annotated[tuple[Name, ...], Field(max_length=100)]
Extras = Annotated[dict[Name, Amount], Field(max_length=100)]

NEW_BEATS = 3
UNITS_A_BEAT = 10
MOST_AIR_BEATS = 10


class House(Frozen):
    full_damage_at_zero: bool = ask(
        "Full damage at 0 Health", False, help="At 0 Health, each point past the Shield costs a Vitality."
    )
    true_damage_stops: bool = ask(
        "True damage stops at 0 Health", False, help="Like any other hit, it does not spill over into Vitality."
    )
    beats_kept: int = ask(
        "Beats kept", 1, ge=0, le=100, help="How many unspent Beats carry into the next turn, from 0 to 100."
    )
    beats_borrowed: int = ask(
        "Beats borrowed", 2, ge=0, le=100, help="How many can be taken from the next turn, from 0 to 100."
    )


class Fall(Frozen):
    to_ground: int
    fallen: int = 0
    """Units already dropped."""
    spent: int = 0
    """Beats spent in the air this turn."""
    dropped: bool = False
    """Whether this turn's drop is over."""

    @property
    def whole(self) -> int:
        return self.fallen + self.to_ground

    @property
    def allowance(self) -> int:
        return min(self.to_ground // UNITS_A_BEAT, MOST_AIR_BEATS)

    @property
    def beats_left(self) -> int:
        return max(self.allowance - self.spent, 0)


class Trap(Frozen):
    name: Name
    blow: Blow
    condition: Name | None = None
    sprung: bool = False
    advantage: bool = False


class Adventurer(Sheet):
    max_health: int = ask("Full Health", 12, ge=1, le=1000)
    max_vitality: int = ask("Full Vitality", 4, ge=1, le=1000)
    armor: int = ask("Armour", 0, ge=0, le=1000, help="Comes off solid damage.")
    sealed: bool = ask("Sealed armour", False, help="It comes off fluid damage too.")
    resistances: Types = ask("Resistances", (), help="Types that are halved, such as fluid, fire or fluid/fire.")
    immunities: Types = ask("Immunities", (), help="Types that do nothing.")
    weaknesses: Extras = ask("Weaknesses", {}, help="Types, and the extra damage that they do.")
    health: int | None = ask("Health", None, ge=0, le=1000, section="Wounds")
    vitality: int | None = ask("Vitality", None, ge=0, le=1000, section="Wounds", help="0 is dead.")
    shield: int = ask("Shield", 0, ge=0, le=1000, section="Wounds")

    beats: int = 0
    fall: Fall | None = None
    trap: Trap | None = None

    def most(self, pool: Pool) -> int:
        return self.max_health if pool == "health" else self.max_vitality

    def left(self, pool: Pool) -> int:
        """A pool that was left blank is full."""
        written = self.health if pool == "health" else self.vitality
        return self.most(pool) if written is None else min(written, self.most(pool))

    def missing(self, pool: Pool) -> int:
        return self.most(pool) - self.left(pool)

    @property
    def hurt(self) -> bool:
        return any(map(self.missing, POOLS))

    @property
    def dead(self) -> bool:
        return self.vitality == 0


KleptoLook = Look[Adventurer, House]
KleptoPlay = Play[Adventurer, House]

"""A fifth-edition sheet: hit points, what changes the damage taken, and the state of someone at 0."""

from typing import Annotated, Literal

from pydantic import Field

from healthweb.engine.conditions import carried
from healthweb.engine.fields import WOUNDS, ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.values import Amount, Frozen, Name
from healthweb.engine.words import folded

MOST_POINTS = 1000
MOST_HIT_DICE = 100
LARGEST_DIE = 100
MOST_TYPES = 100
SAVES_NEEDED = 3
FATAL_EXHAUSTION = 6
ALL = "all"
UNCONSCIOUS = "Unconscious"

DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
CONDITIONS = (
    *("Blinded", "Charmed", "Deafened", "Exhaustion", "Frightened", "Grappled", "Incapacitated", "Invisible"),
    *("Paralyzed", "Petrified", "Poisoned", "Prone", "Restrained", "Stunned", UNCONSCIOUS),
)
INCAPACITATING = ("Incapacitated", "Paralyzed", "Petrified", "Stunned", UNCONSCIOUS)

Types = Annotated[tuple[Name, ...], Field(max_length=MOST_TYPES)]
Status = Literal["active", "dying", "stable", "dead"]

_TYPES_HELP = "Damage types, or “all”."


class House(Frozen):
    """It has no house rules."""


class Creature(Sheet):
    max_hp: int = ask("Hit point maximum", 10, ge=1, le=MOST_POINTS)
    armor_class: int = ask("Armour class", 10, ge=0, le=100)
    hit_dice: int = ask("Hit dice", 1, ge=0, le=MOST_HIT_DICE)
    hit_die: int = ask("Hit die size", 8, ge=1, le=LARGEST_DIE, help="8 for a d8.")
    constitution: int = ask("Constitution modifier", 0, ge=-20, le=20)
    monster: bool = ask("Monster", False, help="Dies at 0 hit points, with no death saves.", on_for_foes=True)
    resistances: Types = ask("Resistances", (), help=_TYPES_HELP, suggest=DAMAGE_TYPES)
    vulnerabilities: Types = ask("Vulnerabilities", (), help=_TYPES_HELP, suggest=DAMAGE_TYPES)
    immunities: Types = ask("Immunities", (), help=_TYPES_HELP, suggest=DAMAGE_TYPES)

    hp: Amount | None = ask("Hit points", None, help="Full, unless given.", section=WOUNDS)
    temp_hp: Amount = ask("Temporary hit points", 0, section=WOUNDS)
    drained: Amount = ask("Drained from the maximum", 0, section=WOUNDS)
    hit_dice_spent: int = ask("Hit dice spent", 0, ge=0, le=MOST_HIT_DICE, section=WOUNDS)
    exhaustion: int = ask("Exhaustion", 0, ge=0, le=FATAL_EXHAUSTION, section=WOUNDS)
    successes: int = ask("Death saves passed", 0, ge=0, le=SAVES_NEEDED - 1, section=WOUNDS)
    failures: int = ask("Death saves failed", 0, ge=0, le=SAVES_NEEDED, section=WOUNDS)
    stable: bool = ask("Stable", False, section=WOUNDS)
    dead: bool = ask("Dead", False, section=WOUNDS)

    wakes_at: int | None = None
    save_owed: bool = False
    """Their turn began while they were dying, and they have not rolled yet."""
    knocked_out_until: int | None = None
    """The end that a knock-out gave to Unconscious, which tells it from one that healing leaves alone."""
    concentrating: Name | None = None
    concentration_dcs: tuple[int, ...] = ()
    """The saves that wait, oldest first."""
    rested_at: int | None = None
    """When the last long rest ended."""
    rests_at: int | None = None
    """When the long rest of someone off stage will end."""

    @property
    def maximum(self) -> int:
        return max(0, self.max_hp - self.drained)

    @property
    def points(self) -> int:
        return self.maximum if self.hp is None else self.hp

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "active" if self.points else "stable" if self.stable else "dying"

    @property
    def bloodied(self) -> bool:
        return 2 * self.points <= self.maximum

    @property
    def penalty(self) -> int:
        return -2 * self.exhaustion

    @property
    def hit_dice_left(self) -> int:
        return max(0, self.hit_dice - self.hit_dice_spent)

    @property
    def knocked_out(self) -> bool:
        unconscious = carried(self, UNCONSCIOUS) if self.knocked_out_until else None
        return unconscious is not None and unconscious.until == self.knocked_out_until

    @property
    def incapacitated_by(self) -> str | None:
        return next((name for name in INCAPACITATING if carried(self, name)), None)


def covers(types: tuple[str, ...], damage_type: str | None) -> bool:
    return any(folded(listed) in (ALL, folded(damage_type or ALL)) for listed in types)


CreatureLook = Look[Creature, House]
CreaturePlay = Play[Creature, House]

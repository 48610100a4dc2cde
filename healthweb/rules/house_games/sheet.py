"""A House Games character's sheet, and the ladder that it describes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.sheet import Sheet
from healthweb.engine.time import DAY, Stopwatch
from healthweb.engine.values import Frozen, Name
from healthweb.engine.words import folded

Care = Literal["none", "mediocre", "excellent"]
Status = Literal["active", "incapacitated", "dying", "dead"]


@dataclass(frozen=True)
class Level:
    name: str
    penalty: int | None
    heals_in: int


BRUISED, HURT, INJURED, WOUNDED, MAULED, CRIPPLED, INCAPACITATED = LEVELS = (
    Level("Bruised", 0, 1 * DAY),
    Level("Hurt", -1, 3 * DAY),
    Level("Injured", -1, 7 * DAY),
    Level("Wounded", -2, 14 * DAY),
    Level("Mauled", -2, 30 * DAY),
    Level("Crippled", -5, 90 * DAY),
    Level("Incapacitated", None, 150 * DAY),
)
TURNS_PER_STAMINA = {1: 10, 2: 5, 3: 1}
"""How long the dying last, by their steps past Incapacitated. A further step is death."""
MOST_STEPS = max(TURNS_PER_STAMINA)
MOST_EXTRA_LEVELS = 10
SUCCESSES_TO_STABILISE = 5
BODILY = "bodily"
AVENUES = (BODILY, "mental")


def ladder_of(length: int) -> tuple[Level, ...]:
    """A ladder grows and shrinks at its light end."""
    return ((BRUISED,) * MOST_EXTRA_LEVELS + LEVELS)[-length:]


class House(Frozen):
    resurrection: bool = ask("Resurrection", False, help="The game master can bring the dead back, at a heavy price.")
    wounds_hinder_treatment: bool = ask(
        "Wounds hinder treatment", False, help="The patient's wound penalty comes off the dice to stabilise them."
    )


class StepReached(Frozen):
    """When the dying came to a step past Incapacitated."""

    step: int
    at: int


class Survivor(Sheet):
    stamina: int = ask("Stamina", 2, ge=0, le=100)
    willpower: int = ask("Willpower", 3, ge=0, le=100, help="Temporary.")
    permanent_willpower: int = ask("Permanent Willpower", 3, ge=0, le=100)
    extra_levels: int = ask("Extra levels", 0, ge=-2, le=MOST_EXTRA_LEVELS, help="From −2 to 10.")
    penalty_relief: int = ask("Penalty relief", 0, ge=-2, le=5, help="From −2 to 5.")
    cheats_death: Annotated[tuple[Name, ...], Field(max_length=50)] = ask(
        "Cheats death", (), help="The avenues that cannot kill them, such as bodily.", suggest=AVENUES
    )
    wound_level: int = ask("Wound level", 0, ge=0, le=len(LEVELS) + MOST_EXTRA_LEVELS + MOST_STEPS, section="Wounds")
    successes: int = ask("Successes to stabilise", 0, ge=0, le=SUCCESSES_TO_STABILISE - 1, section="Wounds")
    turns_left: int | None = ask(
        "Turns to live", None, ge=1, le=10_000, section="Wounds", help="For the dying. Blank leaves the countdown be."
    )
    treated: bool = ask("Treated", False, section="Wounds")
    dead: bool = ask("Dead", False, section="Wounds")

    care: Care = "none"
    painkillers: bool = False
    avenue: Name = BODILY
    """That of the latest hit."""
    healing: Stopwatch = Stopwatch()
    """Time served on the present level."""
    worsens_at: int | None = None
    dies_at: int | None = None
    steps_reached: tuple[StepReached, ...] = ()
    """What `dies_at` was worked out from, so that a correction can work it out again."""
    care_paid: int = 0
    next_bill_at: int | None = None
    died_at: int | None = None
    pain_returns_at: int | None = None

    @property
    def length(self) -> int:
        """Of the ladder, and so the number of its Incapacitated level."""
        return len(LEVELS) + self.extra_levels

    @property
    def ladder(self) -> tuple[Level, ...]:
        return ladder_of(self.length)

    def number_of(self, level: Level) -> int:
        """Where one of the worse levels stands on this character's ladder."""
        return LEVELS.index(level) + 1 + self.extra_levels

    @property
    def rung(self) -> Level | None:
        """The worst level reached on the ladder itself."""
        return self.ladder[min(self.wound_level, self.length) - 1] if self.wound_level else None

    @property
    def steps_past(self) -> int:
        return max(0, self.wound_level - self.length)

    @property
    def mortally_hurt(self) -> bool:
        """Dying, or kept from it only by being off stage."""
        return self.steps_past > 0 and not self.dead

    @property
    def dying(self) -> bool:
        return self.mortally_hurt and not self.off_stage

    @property
    def tended(self) -> bool:
        """Off stage with wounds to look after. It changes no other field, so it leaves nothing behind."""
        return self.off_stage and self.wound_level > 0 and not self.dead

    @property
    def present_care(self) -> Care:
        return self.at_least_tended(self.care)

    def at_least_tended(self, care: Care) -> Care:
        """What `care` comes to, for this character now."""
        return "mediocre" if self.tended and care == "none" else care

    @property
    def status(self) -> Status:
        if self.dead or self.dying:
            return "dead" if self.dead else "dying"
        return "incapacitated" if self.rung is INCAPACITATED else "active"

    @property
    def level(self) -> str:
        if self.dead or self.dying:
            return self.status.capitalize()
        return self.rung.name if self.rung else "Unhurt"

    @property
    def penalty(self) -> int | None:
        if self.status != "active":
            return None
        if not self.rung or not self.rung.penalty or self.pain_returns_at is not None:
            return 0
        return min(0, self.rung.penalty + self.penalty_relief + self.painkillers)

    @property
    def worsening(self) -> bool:
        return not (self.dead or self.treated or self.tended) and self.wound_level >= self.number_of(MAULED)

    def cheats(self, avenue: str) -> bool:
        return folded(avenue) in map(folded, self.cheats_death)


SurvivorLook = Look[Survivor, House]
SurvivorPlay = Play[Survivor, House]

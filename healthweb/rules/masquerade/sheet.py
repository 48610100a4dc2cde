"""The sheet of a vampire, or of a mortal among them, and the track that it describes."""

from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.tracks import MarkedSheet
from healthweb.engine.values import Frozen

HEALTHY, BRUISED, WOUNDED, INCAPACITATED = LEVELS = ("Healthy", "Bruised", "Wounded", "Incapacitated")


class House(Frozen):
    early_penalties: bool = ask(
        "Early penalties", False, help="The track loses a Healthy box, so each level comes one mark sooner."
    )
    halve_bashing: bool = ask(
        "Kindred halve bashing", False, help="A bashing hit on Kindred is halved and rounded down, but never to 0."
    )
    defender_wins_equal: bool = ask(
        "The defender wins equal Traits", False, help="A tie with Traits level goes to the one who was challenged."
    )


class Vampire(MarkedSheet):
    physical: int = ask("Physical", 5, ge=0, le=100)
    social: int = ask("Social", 5, ge=0, le=100)
    mental: int = ask("Mental", 5, ge=0, le=100)
    humanity: int = ask("Humanity", 7, ge=0, le=10)
    willpower: int = ask("Willpower", 3, ge=0, le=100)
    max_blood: int = ask("Maximum Blood", 10, ge=0, le=1000)
    blood: int | None = ask("Blood", None, ge=0, le=1000, help="Full, unless you say otherwise.")
    kindred: bool = ask("Kindred", True, help="A mortal has no Blood and no torpor.")
    tie_breaker: bool = ask("Tie-breaking power", False)
    healthy: int = ask("Healthy boxes", 2, ge=0, le=100, section="Track")
    bruised: int = ask("Bruised boxes", 3, ge=0, le=100, section="Track")
    wounded: int = ask("Wounded boxes", 2, ge=0, le=100, section="Track")
    torpor: bool = ask("In torpor", False, section="Wounds")
    dead: bool = ask("Dead", False, section="Wounds")
    lost_physical: int = ask("Physical Traits lost", 0, ge=0, le=100, section="Wounds")
    lost_social: int = ask("Social Traits lost", 0, ge=0, le=100, section="Wounds")
    lost_mental: int = ask("Mental Traits lost", 0, ge=0, le=100, section="Wounds")

    was_full: bool = False
    """Whether the ten minutes have been started for the track as it stands."""
    out_until: int | None = None
    torpor_until: int | None = None
    """None once the time is served."""
    dusk_at: int | None = None
    """The next dusk, if it matters to this character."""
    healed_aggravated_tonight: bool = False
    failed_to_wake_tonight: bool = False

    @property
    def pool(self) -> int:
        """The Blood in hand."""
        return self.blood or 0

    @property
    def has_lost_traits(self) -> bool:
        return bool(self.lost_physical or self.lost_social or self.lost_mental)

    def traits_left(self, category: str) -> int:
        return max(0, getattr(self, category) - getattr(self, f"lost_{category}"))

    @property
    def rises(self) -> bool:
        """Whether this is a vampire who gets up at dusk."""
        return self.kindred and not self.torpor and not self.dead

    @property
    def pays_to_rise(self) -> bool:
        """Off stage, a vampire hunts enough for that."""
        return self.rises and not self.off_stage


VampireLook = Look[Vampire, House]
VampirePlay = Play[Vampire, House]


def bands(look: VampireLook) -> tuple[int, ...]:
    """How many boxes each of the `LEVELS` has."""
    sheet = look.sheet
    healthy = max(0, sheet.healthy - 1) if look.house.early_penalties else sheet.healthy
    return healthy, sheet.bruised, sheet.wounded, 1


def boxes(look: VampireLook) -> int:
    return sum(bands(look))


def free_boxes(look: VampireLook) -> int:
    return max(0, sum(bands(look)) - look.sheet.marks)


def level(look: VampireLook) -> str:
    sheet = look.sheet
    if sheet.dead:
        return "Final Death" if sheet.kindred else "Dead"
    return "Torpor" if sheet.torpor else band_of(sheet.marks, bands(look))


def band_of(marks: int, sizes: tuple[int, ...]) -> str:
    healthy, bruised, wounded, _ = sizes
    if marks <= healthy + bruised:
        return HEALTHY if marks <= healthy else BRUISED
    return WOUNDED if marks <= healthy + bruised + wounded else INCAPACITATED


def status(look: VampireLook) -> str:
    sheet = look.sheet
    if sheet.dead:
        return "final_death" if sheet.kindred else "dead"
    return "torpor" if sheet.torpor else "active" if free_boxes(look) else "incapacitated"


def can_challenge(look: VampireLook) -> bool:
    return status(look) == "active" and look.sheet.out_until is None

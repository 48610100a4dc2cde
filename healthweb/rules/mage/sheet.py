"""A Mage character's sheet, and the track that it describes."""

from dataclasses import dataclass
from typing import Literal

from healthweb.engine.fields import ask
from healthweb.engine.play import Look, Play
from healthweb.engine.time import DAY, HOUR, Stopwatch
from healthweb.engine.tracks import MarkedSheet
from healthweb.engine.values import Frozen

Care = Literal["none", "basic", "good", "best"]


@dataclass(frozen=True)
class Box:
    name: str
    penalty: int | None
    movement: str
    bashing_heals: int
    lethal_heals: int


BRUISED, HURT, INJURED, WOUNDED, MAULED, CRIPPLED, INCAPACITATED = BOXES = (
    Box("Bruised", 0, "", 1 * HOUR, 1 * DAY),
    Box("Hurt", -1, "", 1 * HOUR, 3 * DAY),
    Box("Injured", -1, "Half speed", 1 * HOUR, 7 * DAY),
    Box("Wounded", -2, "Cannot run", 1 * HOUR, 30 * DAY),
    Box("Mauled", -2, "3 yards a turn", 3 * HOUR, 60 * DAY),
    Box("Crippled", -5, "Crawls 1 yard a turn", 6 * HOUR, 90 * DAY),
    Box("Incapacitated", None, "Unconscious", 12 * HOUR, 150 * DAY),
)
MOST_EXTRA_BOXES = 100


def track_of(length: int) -> tuple[Box, ...]:
    """A track grows and shrinks at its light end."""
    return ((BRUISED,) * (length - len(BOXES)) + BOXES)[-length:]


class House(Frozen):
    lethal_overflow_kills: bool = ask(
        "Lethal overflow kills",
        False,
        help="On a full track, a lethal or aggravated level kills, even with bashing left.",
    )
    cinematic_damage: bool = ask("Cinematic damage", False, help="The awakened add Stamina when soaking lethal damage.")
    no_horror: bool = ask("No horror", False, help="Leave out the optional Willpower roll against dreadful sights.")
    no_patching_up: bool = ask("No patching up", False, help="Leave out the optional field surgery.")


class Armor(Frozen):
    bashing: int = ask("against bashing", 0, ge=0, le=100)
    lethal: int = ask("against lethal", 0, ge=0, le=100)
    aggravated: int = ask("against aggravated", 0, ge=0, le=100)


class Mage(MarkedSheet):
    stamina: int = ask("Stamina", 2, ge=0, le=100)
    willpower: int = ask("Willpower", 5, ge=0, le=100)
    medicine: int = ask("Medicine", 0, ge=0, le=100)
    life: int = ask("Life", 0, ge=0, le=100)
    quintessence: int = ask("Quintessence", 0, ge=0, le=1000)
    extra_boxes: int = ask("Extra Bruised boxes", 0, ge=-4, le=MOST_EXTRA_BOXES, help="Down to −4, for a minion.")
    armor: Armor = ask("Armour", Armor(), help="In soak dice.")
    awakened: bool = ask("Awakened", True)
    impaired: bool = ask("Impaired", False, section="Wounds")
    dead: bool = ask("Dead", False, section="Wounds")

    stabilised: bool = False
    care: Care = "none"
    resting: bool = True
    worsens_at: int | None = None
    healing: Stopwatch = Stopwatch()
    """Time served on the lowest marked box."""

    patch_attempts: int = 0
    patches: int = 0
    """Successful patch-ups this story."""
    long_term_effects: bool = False
    convalescence: int = 0
    convalescing: Stopwatch = Stopwatch()

    @property
    def boxes(self) -> tuple[Box, ...]:
        return track_of(len(BOXES) + self.extra_boxes)

    @property
    def deep(self) -> int:
        """Lethal and aggravated marks."""
        return self.lethal + self.aggravated

    @property
    def box(self) -> Box | None:
        """The lowest marked box."""
        return self.boxes[self.marks - 1] if self.marks else None

    @property
    def full(self) -> bool:
        return self.marks == len(self.boxes)

    def reach(self, marks: int, box: Box) -> bool:
        """Whether that many marks come down to `box`."""
        return marks > max(0, self.extra_boxes + BOXES.index(box))

    @property
    def level(self) -> str:
        return "Dead" if self.dead else self.box.name if self.box else "Unhurt"

    @property
    def penalty(self) -> int | None:
        if self.dead or self.full:
            return None
        wounds = (self.box and self.box.penalty) or 0
        return min(wounds, -1) if self.patches or self.convalescence else wounds

    @property
    def worsening(self) -> bool:
        return not self.dead and not self.stable and self.reach(self.deep, INJURED)

    @property
    def tended(self) -> bool:
        """Off stage with wounds to look after. It changes no other field, so it leaves nothing behind."""
        return self.off_stage and self.marks > 0 and not self.dead

    @property
    def stable(self) -> bool:
        return self.stabilised or self.tended

    @property
    def present_care(self) -> Care:
        return "basic" if self.tended and self.care == "none" else self.care

    @property
    def at_rest(self) -> bool:
        return self.resting or self.off_stage


MageLook = Look[Mage, House]
MagePlay = Play[Mage, House]

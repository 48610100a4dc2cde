"""The superhero's card: four boxes, a Scale, and room for Conditions."""

from healthweb.engine.card import Chip, Face, Facts
from healthweb.engine.gauges import boxes
from healthweb.rules.scale.sheet import BOXES, level_of

MOST_GEAR_CHIPS = 2


def face(facts: Facts) -> Face:
    wounds, fate = facts["wounds"], facts["fate"]
    scale = f"Scale {facts['scale']}"
    return Face(
        level=level_of(wounds),
        aside="" if fate == "none" else fate.capitalize(),
        gauges=[boxes(("X" * wounds).ljust(BOXES, "."), label=scale, spoken=f"{wounds} of {BOXES} Wounds, {scale}")],
        chips=_gear(facts["intact_gear"], facts["ruined_gear"]),
        tone="danger" if facts["status"] == "down" else "",
        moment="is unmasked" if fate == "unmasked" else "",
    )


def _gear(intact: list[str], ruined: list[str]) -> list[Chip]:
    """A long list shrinks to a count, so that it never crowds out the Conditions."""
    pieces = len(intact) + len(ruined)
    if pieces > MOST_GEAR_CHIPS:
        return [Chip(f"Gear: {len(intact)} of {pieces} whole")]
    return [Chip(name) for name in intact] + [Chip(f"{name} ruined", kind="spent") for name in ruined]

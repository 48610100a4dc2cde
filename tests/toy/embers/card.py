"""A spirit's card: a pip for each point of Glow."""

from healthweb.engine.card import Face, Facts
from healthweb.engine.gauges import pips


def face(facts: Facts) -> Face:
    glow = facts["glow"]
    if not glow:
        return Face(level="Gone out", tone="dead", moment="goes out")
    return Face(level=f"Glow {glow}", gauges=[pips("Glow", glow, glow, "vitality")])

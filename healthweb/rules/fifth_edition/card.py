"""The fifth-edition card: a bar of hit points with the temporary ones after it, and death saves for the dying."""

from healthweb.engine.card import Chip, Face, Facts, Gauge, Tone
from healthweb.engine.gauges import bar, pips
from healthweb.engine.words import signed
from healthweb.rules.fifth_edition.sheet import SAVES_NEEDED

TONES: dict[str, Tone] = {"Dying": "danger", "Stable": "asleep", "Knocked out": "asleep", "Dead": "dead"}
MOMENTS = {"Dying": "is dying", "Dead": "dies"}


def level(facts: Facts) -> str:
    if facts["status"] != "active":
        return facts["status"].capitalize()
    if facts["knocked_out"]:
        return "Knocked out"
    return "Bloodied" if facts["bloodied"] else "Hurt" if facts["hp"] < facts["max_hp"] else "Unhurt"


def face(facts: Facts) -> Face:
    shown, is_alive = level(facts), facts["status"] != "dead"
    return Face(
        level=shown,
        aside=f"{signed(facts['penalty'])} on d20" if facts["penalty"] and is_alive else "",
        gauges=_gauges(facts),
        chips=_chips(facts) if is_alive else [],
        tone=TONES.get(shown, ""),
        moment=MOMENTS.get(shown, ""),
    )


def _gauges(facts: Facts) -> list[Gauge]:
    points = bar("Hit points", facts["hp"], facts["max_hp"], "health", extra=facts["temp_hp"], extra_label="temporary")
    points.label = f"HP of {facts['max_hp']:,}"  # it follows the number
    if facts["status"] != "dying":
        return [points]
    successes = pips("Successes", facts["successes"], SAVES_NEEDED, "health")
    return [points, successes, pips("Failures", facts["failures"], SAVES_NEEDED, "blood")]


def _chips(facts: Facts) -> list[Chip]:
    chips = []
    if facts["death_save_due"]:
        chips.append(Chip("Death save due", danger=True))
    if facts["concentration_dc"]:
        chips.append(Chip(f"Concentration DC {facts['concentration_dc']}", danger=True))
    if facts["wakes_at"]:
        chips.append(Chip("Wakes in", facts["wakes_at"]))
    if facts["concentrating"]:
        chips.append(Chip(f"Concentrating: {facts['concentrating']}"))
    if facts["exhaustion"]:
        chips.append(Chip(f"Exhaustion {facts['exhaustion']}"))
    if facts["drained"]:
        chips.append(Chip(f"Drained {facts['drained']:,}"))
    return chips

"""The Kleptonomicon card: a bar of Health with the Shield after it, pips of Vitality, and Beats in an encounter."""

from healthweb.engine.card import Chip, Face, Facts
from healthweb.engine.gauges import bar, pips
from healthweb.engine.words import count
from healthweb.rules.kleptonomicon.facts import how_hurt
from healthweb.rules.kleptonomicon.sheet import NEW_BEATS, POOLS


def face(facts: Facts) -> Face:
    gauges = [
        bar("Health", facts["health"], facts["max_health"], "health", extra=facts["shield"], extra_label="Shield"),
        pips("Vitality", facts["vitality"], facts["max_vitality"], "vitality"),
    ]
    if facts["status"] == "dead":
        return Face("Dead", gauges=gauges, tone="dead", moment="dies")
    if facts["in_encounter"]:
        gauges.append(pips("Beats", max(facts["beats"], 0), max(facts["beats"], NEW_BEATS), "beats"))
    danger = _danger(facts)
    return Face(_level(facts, danger), gauges=gauges, chips=_chips(facts), tone="danger" if danger else "")


def _danger(facts: Facts) -> str:
    if facts["vitality"] == 1 < facts["max_vitality"]:
        return "Last Vitality"
    return "" if facts["health"] else "No Health left"


def _level(facts: Facts, danger: str) -> str:
    if facts["airborne"]:
        return f"Falling, {count(facts['airborne'], 'unit')}"
    return danger or how_hurt(min(facts[pool] / facts[f"max_{pool}"] for pool in POOLS))


def _chips(facts: Facts) -> list[Chip]:
    wording = {
        "Advantage on the Save": facts["trap_advantage"],
        f"{count(facts['fall_beats_left'], 'Beat')} in the air": facts["fall_beats_left"] > 0,
        f"{count(-facts['beats'], 'Beat')} borrowed": facts["beats"] < 0,
    }
    trap = [Chip(f"Trap {facts['trap']}: {facts['trap_name']}", danger=True)] if facts["trap_name"] else []
    return trap + [Chip(text) for text, shown in wording.items() if shown]

"""The Masquerade card: the track in its four bands, over the Blood pool."""

from healthweb.engine.card import Chip, Face, Facts, Rung, Tone
from healthweb.engine.gauges import boxes, pips
from healthweb.rules.masquerade.sheet import BRUISED, INCAPACITATED, LEVELS, WOUNDED

PENALTIES = {BRUISED: "−1 on ties", WOUNDED: "loses ties"}
NOTES = PENALTIES | {INCAPACITATED: "out"}
TONES: dict[str, Tone] = {"incapacitated": "danger", "torpor": "asleep", "final_death": "dead", "dead": "dead"}
MOMENTS = {"torpor": "falls into torpor", "final_death": "meets Final Death", "dead": "dies"}


def face(facts: Facts) -> Face:
    track, tone = facts["track"], TONES.get(facts["status"], "")
    column = [level for level, size in zip(LEVELS, facts["bands"], strict=True) for _ in range(size)]
    lowest = len(track.rstrip(".")) - 1
    blood = [pips("Blood", facts["blood"], facts["max_blood"], "blood")] if facts["max_blood"] else []
    return Face(
        level=facts["level"],
        aside=PENALTIES.get(facts["level"], ""),
        gauges=[boxes(track, bands=facts["bands"]), *blood],
        chips=[] if tone == "dead" else _chips(facts),
        tone=tone,
        moment=MOMENTS.get(facts["status"], ""),
        ladder=[
            Rung(mark, level, NOTES.get(level, ""), place == lowest)
            for place, (mark, level) in enumerate(zip(track, column, strict=False))
        ],
    )


def _chips(facts: Facts) -> list[Chip]:
    status, chips = facts["status"], []
    if facts["may_wake_at"]:
        chips.append(Chip("May wake in", facts["may_wake_at"]))
    elif status == "torpor":
        chips.append(Chip("May wake now" if facts["blood"] else "May wake once fed"))
    elif facts["out_ends_at"]:
        chips.append(Chip("May challenge in" if status == "active" else "Out of play for", facts["out_ends_at"]))
    elif status == "incapacitated":
        chips.append(Chip("Can only whisper"))
    if facts["level"] == WOUNDED:
        chips.append(Chip("Risks 2 Traits"))
    if not facts["kindred"]:
        chips.append(Chip("Mortal"))
    elif not facts["blood"]:
        chips.append(Chip("Out of Blood", danger=status != "torpor"))
    return chips

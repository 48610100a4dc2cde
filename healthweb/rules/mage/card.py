"""The Mage card: the sheet's column of health boxes."""

from healthweb.engine.card import Chip, Face, Facts, Rung
from healthweb.engine.gauges import boxes
from healthweb.engine.words import dice, signed
from healthweb.rules.mage.sheet import track_of


def face(facts: Facts) -> Face:
    track, dead = facts["track"], facts["status"] == "dead"
    column = track_of(len(track))
    lowest = len(track.rstrip(".")) - 1
    return Face(
        level=facts["level"],
        aside=dice(facts["penalty"]) if facts["penalty"] else "",
        gauges=[boxes(track)],
        chips=[] if dead else _chips(facts, column[lowest].movement if lowest >= 0 else ""),
        tone="dead" if dead else "danger" if facts["status"] == "incapacitated" else "",
        moment="dies" if dead else "",
        ladder=[
            Rung(mark, box.name, "out" if box.penalty is None else signed(box.penalty), place == lowest)
            for place, (mark, box) in enumerate(zip(track, column, strict=True))
        ],
    )


def _chips(facts: Facts, movement: str) -> list[Chip]:
    care = {"basic": "Basic care", "good": "Good care", "best": "Best care"}.get(facts["care"])
    hurt = facts["track"][0] != "."
    stable = facts["stabilised"] and facts["track"][0] in "*X"
    wording = {
        movement: bool(movement),
        care or "Stable": hurt and (bool(care) or stable),
        "Not resting": not facts["resting"],
        "Patched up": facts["patched_up"],
        "Impaired": facts["impaired"],
    }
    fate = "Dies in" if set(facts["track"]) <= set("*X") else "Worsens in"
    worsens = [Chip(fate, facts["worsens_at"], danger=True)] if facts["worsening"] else []
    return worsens + [Chip(text) for text, shown in wording.items() if shown]

"""The damage picker, which hits and traps share: a major type, then a minor with an example of the pair."""

from collections.abc import Mapping, Sequence
from typing import Any

from healthweb.engine.action import Hint
from healthweb.rules.kleptonomicon.kinds import MINORS, UNSTOPPABLE, Pattern
from healthweb.rules.kleptonomicon.sheet import KleptoLook

AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
MOST_MINORS = 12

MAJOR_EXAMPLES = {
    "solid": "objects",
    "fluid": "gas, energy",
    "ethereal": "mind and spirit",
    "true": "skips the Shield",
    "vital": "Vitality alone",
}
PAIR_EXAMPLES = {
    "solid": {
        "blunt": "cudgel, thrown rock",
        "sharp": "dagger, crossbow bolt",
        "shock": "charged rod",
        "fire": "burning boulder",
        "ice": "falling icicle",
        "caustic": "flask of acid",
        "planar": "tear between worlds",
    },
    "fluid": {
        "blunt": "explosion, crushing pull",
        "sharp": "driven grit, wasps",
        "shock": "thunderbolt",
        "fire": "dragon's breath",
        "ice": "freezing beam",
        "caustic": "venom, fumes",
        "planar": "bent space, stolen time",
    },
    "ethereal": {
        "blunt": "battered will, beguiling",
        "sharp": "cutting remark",
        "shock": "stunning vision",
        "fire": "holy light",
        "ice": "dread, emptiness",
        "caustic": "withering touch",
        "planar": "faerie madness",
    },
}


def picker(look: KleptoLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
    """A minor of the table's own gets a button once this character has a defence or weakness that names it."""
    sheet = look.sheet
    named = (Pattern.of(written).minor for written in (*sheet.resistances, *sheet.immunities, *sheet.weaknesses))
    return plain_picker(answers, list(dict.fromkeys([*MINORS, *filter(None, named)]))[:MOST_MINORS])


def plain_picker(answers: Mapping[str, Any], minors: Sequence[str] = MINORS) -> dict[str, Hint]:
    major = str(answers.get("major"))
    return {
        "major": Hint(examples=MAJOR_EXAMPLES),
        "minor": Hint(hidden=major in UNSTOPPABLE, options=minors, examples=PAIR_EXAMPLES.get(major, {})),
    }

"""How much a line matters, judged in every game alike by what had just happened to its subject."""

from enum import IntEnum
from typing import Any

from healthweb.engine.ruleset import WORDS, Health, RuleSet, Word


class Gravity(IntEnum):
    """Stored with lines as numbers, which must keep their meaning."""

    ROUTINE = 0
    HARMED = 1
    TURNED = 2
    """They are a word worse off, or are up again, or no longer dying."""
    DOWN = 3
    DEAD = 4


def of_words(before: Word, after: Word) -> Gravity:
    if WORDS.index(after) > WORDS.index(before):
        return {"Dead": Gravity.DEAD, "Down": Gravity.DOWN}.get(after, Gravity.TURNED)
    return Gravity.TURNED if before != after and before in ("Down", "Dead") else Gravity.ROUTINE


def of_change(rules: RuleSet[Any, Any], before: Health, after: Health) -> Gravity:
    sinks = before.harm.level != after.harm.level and after.harm.share >= before.harm.share
    if before.word == after.word == "Down" and sinks:
        return Gravity.TURNED if rules.is_a_reprieve(before.harm.level, after.harm.level) else Gravity.DOWN
    harmed = Gravity.HARMED if after.harm.share > before.harm.share else Gravity.ROUTINE
    return max(of_words(before.word, after.word), harmed)

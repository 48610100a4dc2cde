"""Healing on a track with three kinds of mark: the action, and what a request for it suggests."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import About, Hint
from healthweb.engine.card import Facts
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.play import Look
from healthweb.engine.tracks import Mark, marked_kinds
from healthweb.engine.values import Amount


def kinds_on_track(facts: Facts | None) -> Hint:
    """For a request that heals marks: only the kinds that the track shows, the lightest chosen."""
    marks = {"bashing": "/", "lethal": "X", "aggravated": "*"}
    kinds = [kind for kind, mark in marks.items() if facts and mark in facts["track"]]
    return Hint(options=kinds, value=kinds[0]) if kinds else Hint(value="lethal")


def is_marked(facts: Facts) -> bool:
    return bool(facts["track"].strip("."))


class RemoveMarks(Requestable):
    """A game gives it an `apply`, and its own description."""

    about = About("heal", "Remove marks", "Heal", effect="healing")
    wanted_when = WOUNDED

    kind: Mark = ask("Kind")
    amount: Amount = ask("Levels")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return is_marked(facts)

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"kind": kinds_on_track(facts)}

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        return look.sheet.marks > 0

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        return f"{look.who} has no marks."

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"kind": marked_kinds(look.sheet)}

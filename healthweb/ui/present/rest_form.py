"""The party's rests, in the form for passing time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from healthweb.engine.action import Hint
from healthweb.engine.direction import isolated
from healthweb.engine.fields import specs
from healthweb.engine.rests import Rest, rests_of
from healthweb.ui.models.forms import Row
from healthweb.ui.present.asking import Asking
from healthweb.ui.present.forms import hints_for
from healthweb.ui.present.widgets import WIDGETS
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View


def _party(view: View) -> list[CharacterView]:
    on_stage = (character for character in view.characters.values() if not character.off_stage)
    return [character for character in on_stage if character.side == "party" and character.word != "Dead"]


def party_rests(view: View) -> dict[str, type[Rest]]:
    games = dict.fromkeys(character.rules for character in _party(view))
    return {name: rest for rules in games for name, rest in rests_of(rules).items()}


def resting(view: View, name: str, answers: Mapping[str, str]) -> tuple[list[Row], list[dict[str, Any]]]:
    """The rows for those who have something to decide, and their answers as the command takes them."""
    rows, decided = [], []
    for character in _party(view):
        rest = rests_of(character.rules).get(name)
        if rest is None or not view.offers(rest, character):
            continue
        fields: dict[str, Any] = {}
        for spec in specs(rest):
            hint = hints_for(view, rest, character, fields).get(spec.name, Hint())
            if not hint.hidden:
                own = replace(spec, label=f"{spec.label}, {isolated(character.name)}")
                asked, value = WIDGETS[spec.kind](Asking(f"{spec.name}@{character.id}", own, hint, answers))
                rows += asked
                if value is not None:
                    fields[spec.name] = value
        if fields:
            decided.append({"character": character.id, **fields})
    return rows, decided

"""Whom a stretch of time would harm, with what could be done for each, and whom it would not heal."""

from collections.abc import Collection, Mapping
from typing import Any

from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.ruleset import WORDS
from healthweb.engine.words import count, some
from healthweb.ui.models.forms import Option, Row
from healthweb.ui.present.cards import card
from healthweb.ui.views.values import HARMED, TREATMENTS, CharacterView
from healthweb.ui.views.view import View

MOST_AT_RISK = 6
"""So many have a line each. The rest share one."""
THE_REST = "remedy"


def with_remedies(view: View, command: Mapping[str, Any], answers: Mapping[str, str]) -> tuple[list[Row], list[Any]]:
    """A line for whoever would suffer from the command, and its `remedies` with those that are chosen there."""
    at_risk = _at_risk(view, command)
    lines = [(f"remedy.{key}", [key]) for key in list(at_risk)[:MOST_AT_RISK]]
    if rest := list(at_risk)[MOST_AT_RISK:]:
        lines.append((THE_REST, rest))
    planned = command.get("remedies", [])
    treated = {remedy["character"] for remedy in planned}
    offers = {key: _offers(view, key, is_treated=key in treated) for key in at_risk}
    given = {key: answers[name] for name, group in lines for key in group if answers.get(name) in offers[key]}
    remedies = planned + [{"character": key, "remedy": remedy} for key, remedy in given.items()]
    even_so = _at_risk(view, {**command, "remedies": remedies}) if given else at_risk

    rows = []
    for name, group in lines:
        labels = {remedy: label for key in group for remedy, label in offers[key].items()}
        chosen = answers.get(name)
        options = [Option(name, "" if key == chosen else key, label, key == chosen) for key, label in labels.items()]
        left = [key for key in group if key in even_so]
        if len(group) == 1:
            label = f"{isolated(view.characters[group[0]].name)} would {at_risk[group[0]]}"
            note = f"With that, they would still {even_so[left[0]]}." if left else "That prevents it."
        else:
            label = f"{len(group):,} more would suffer: {some([view.characters[key].name for key in group], 3)}"
            note = f"With that, {count(len(left), 'of them', 'of them')} still would." if left else "That prevents it."
        rows.append(Row(name, label, note if chosen in labels else "", options, kind="risk" if left else "remedied"))
    return rows, remedies


def _offers(view: View, character: str, *, is_treated: bool) -> dict[str, str]:
    offers = view.remedies(view.characters[character])
    return {name: label for name, label in offers.items() if not (is_treated and name in TREATMENTS)}


def _at_risk(view: View, command: Mapping[str, Any]) -> dict[str, str]:
    """What would befall each, by id. Players' characters come first, and of those the dying."""
    try:
        preview = view.preview(command)
    except Refusal:
        return {}
    harmed = {line.subject for line in preview.lines if line.gravity == HARMED}
    changes = sorted(preview.changes, key=lambda change: (change[1].npc, change[1].word != "Dead"))
    fates = {after.id: _fate(before, after, after.id in harmed) for before, after in changes}
    return {key: fate for key, fate in fates.items() if fate}


def _fate(before: CharacterView, after: CharacterView, was_harmed: bool) -> str:
    if after.word == "Dead":
        return "" if before.word == "Dead" else "die"
    if setback := after.rules.setback(before.facts or {}, after.facts or {}):
        return setback
    is_worse = before.word and after.word and WORDS.index(after.word) > WORDS.index(before.word)
    return f"worsen to {isolated(card(after).level)}" if is_worse or was_harmed else ""


def waited_for(view: View) -> list[CharacterView]:
    """Those whom "until" goes by. A foe who was cleared from a fight may take a year to heal, and nobody waits."""
    return [character for character in view.characters.values() if character.side == "party" or not character.off_stage]


def _unhealed(view: View) -> list[CharacterView]:
    hurt = (character for character in waited_for(view) if character.word not in ("Unhurt", "Dead"))
    return [character for character in hurt if view.healed_at(character) is None]


def treatments(view: View) -> dict[str, tuple[str, int]]:
    """By id, for those whom time would heal only after a remedy: that remedy, and when they would be healed."""
    return {character.id: plan for character in _unhealed(view) if (plan := view.healed_once_treated(character))}


def treated_first(view: View, treated: Mapping[str, tuple[str, int]]) -> str:
    """Each remedy's label, with those who are given it."""
    by_label: dict[str, list[str]] = {}
    for key, (remedy, _) in treated.items():
        character = view.characters[key]
        by_label.setdefault(view.remedies(character)[remedy], []).append(character.name)
    return " ".join(f"{label}: {some(names, 4)}." for label, names in by_label.items())


def left_unhealed(view: View, treated: Collection[str] = ()) -> str:
    """Whom "until healed" leaves out, and why."""
    by_reason: dict[str, list[str]] = {}
    for character in _unhealed(view):
        if character.id not in treated:
            is_worsening = any(event.danger for event in character.coming)
            reason = view.why_unhealed(character) or ("getting worse" if is_worsening else "time alone does not heal")
            by_reason.setdefault(reason, []).append(character.name)
    return "; ".join(f"{some(names, 4)} ({reason})" for reason, names in by_reason.items())

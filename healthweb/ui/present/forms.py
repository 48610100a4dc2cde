"""An action's form, made from its declaration, and the preview of what it would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any

from healthweb.engine.action import Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import listed, some
from healthweb.ui.models.forms import Form, Row
from healthweb.ui.models.log import Reason
from healthweb.ui.present.cards import card, outcome
from healthweb.ui.present.log import reasons
from healthweb.ui.present.reference import described
from healthweb.ui.present.widgets import UNFINISHED, WIDGETS, Asking
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

MOST_OUTCOMES = 8
RESERVED_KEYS = "entzyxr"


@dataclass
class Filled:
    """A form as far as it has been filled in."""

    form: Form
    command: dict[str, Any] | None = None
    """None until it is complete."""
    remember: dict[str, str] = field(default_factory=dict)


def fill(view: View, action: type[Action], targets: Sequence[CharacterView], state: TabState) -> Filled:
    """With several targets, the fields are shared, but each has a roll of their own."""
    name = action.about.name
    filled = Filled(Form(help=described(action), serial=state.serial), remember={action.about.group: name})
    shared: dict[str, Any] = {}
    own: dict[str, dict[str, Any]] = {target.id: {} for target in targets}
    missing = []
    for spec in specs(action):
        if spec.style.gm_only and not view.is_gm:
            continue
        apiece = spec.kind == "roll" and len(targets) > 1
        for target in targets if apiece else targets[:1]:
            hint = _hints(view, action, target, shared).get(spec.name, Hint())
            if hint.hidden:
                continue
            people = _people(view, spec, targets) if spec.kind == "character" else {}
            hint = _about_people(view, spec, hint, people) if people and view.is_gm else hint
            asking = Asking(
                name=f"{spec.name}@{target.id}" if apiece else spec.name,
                spec=replace(spec, label=f"{spec.label}, {isolated(target.name)}") if apiece else spec,
                hint=hint,
                answers=state.answers,
                remembered=state.remembered.get(f"{name}.{spec.name}", ""),
                people=people,
            )
            rows, value = WIDGETS[spec.kind](asking)
            filled.form.rows += rows
            if value is UNFINISHED:
                missing.append(f"the dice for {asking.spec.label}")
            elif value is None and spec.required:
                missing.append(asking.spec.label)
            elif value is not None:
                (own[target.id] if apiece else shared)[spec.name] = value
            if spec.kind != "amount" and (spec.style.remember or spec.style.preset is not None):
                filled.remember[f"{name}.{spec.name}"] = value or ""
    if view.is_gm:
        _give_keys(filled.form.rows)
    if missing:
        filled.form.missing = f"Still to choose: {listed(missing[:4])}."
    elif len(targets) > 1:
        filled.command = {"action": name, "characters": [{"character": key, **own[key]} for key in own], **shared}
    else:
        filled.command = {"action": name, "character": targets[0].id, **shared}
    return filled


def _hints(view: View, action: type[Action], target: CharacterView, answers: Mapping[str, Any]) -> dict[str, Hint]:
    try:
        return view.hints(action, target, answers)
    except Refusal:
        return {}  # the preview will say why


def _people(view: View, spec: Spec, targets: Sequence[CharacterView]) -> dict[str, str]:
    left_out = set() if spec.style.may_be_self else {target.id for target in targets}
    return {key: name for key, name in view.living(targets[0].rules).items() if key not in left_out}


def _about_people(view: View, spec: Spec, hint: Hint, people: Mapping[str, str]) -> Hint:
    if spec.style.on_turn and (encounter := view.encounter):
        hint = replace(hint, value=encounter.turn)
    if hint.describe:
        hint = replace(hint, examples={person: view.described(hint, person) for person in people})
    return hint


def _give_keys(rows: list[Row]) -> None:
    """Each choice gets a letter: its label's first if that is free, else another of its own, else any."""
    taken = set(RESERVED_KEYS)
    options = [option for row in rows if row.kind == "choice" or row.kind == "text" for option in row.options]
    for letters_of in (lambda label: label[:1], lambda label: label + ascii_lowercase):
        for option in options:
            letters = (letter for letter in letters_of(option.label.lower()) if letter in ascii_lowercase)
            option.key = option.key or next((letter for letter in letters if letter not in taken), "")
            taken.add(option.key)


def previewed(view: View, filled: Filled) -> Form:
    form = filled.form
    if filled.command is None:
        return form
    try:
        preview = view.preview(filled.command)
    except Refusal as refusal:
        form.problem = refusal.message
        return form
    outcomes = [outcome(before, after) for before, after in preview.changes]
    dying = [changed.card.name for changed in outcomes if changed.card.tone == "dead" and changed.was]
    form.fatal = f"This kills {some(dying)}." if dying else ""
    form.outcomes = sorted(outcomes, key=lambda changed: not changed.was)[:MOST_OUTCOMES]
    form.reasons = reasons(preview.lines, preview.clock)
    if unseen := [after.name for before, after in preview.changes if _is_an_unseen_moment(before, after)]:
        form.reasons.append(Reason(f"The table sees only a word for {some(unseen)}, so it will not see this moment."))
    return form


def _is_an_unseen_moment(before: CharacterView, after: CharacterView) -> bool:
    """Of a vague character's moments, only death reaches the shared screen."""
    new = card(after)
    return after.visibility == "vague" and new.tone != "dead" and new.moment not in ("", card(before).moment)

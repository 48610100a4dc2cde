"""An action's form, made from its declaration."""

import functools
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
from healthweb.ui.present.group_hints import merged
from healthweb.ui.present.reference import described
from healthweb.ui.present.widgets import UNFINISHED, WIDGETS, Asking
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

RESERVED_KEYS = "entzyxr"


@dataclass
class Filled:
    """A form as far as it has been filled in."""

    form: Form
    command: dict[str, Any] | None = None
    """None until it is complete."""
    remember: dict[str, str] = field(default_factory=dict)


def fill(view: View, action: type[Action], chosen: Sequence[CharacterView], state: TabState) -> Filled:
    """With several chosen, each is given only the answers that make sense for them, and has a roll of their own."""
    filler = _Filler(view, action, chosen, state)
    for spec in specs(action):
        if view.is_gm or not spec.style.gm_only:
            filler.ask(spec)
    return filler.finish()


class _Filler:
    def __init__(self, view: View, action: type[Action], chosen: Sequence[CharacterView], state: TabState) -> None:
        self._view, self._action, self._chosen, self._state = view, action, chosen, state
        self._name = action.about.name
        self._filled = Filled(
            Form(help=described(action), serial=state.serial), remember={action.about.group: self._name}
        )
        self._targets = [character for character in chosen if len(chosen) == 1 or view.offers(action, character)]
        self._fields: dict[str, dict[str, Any]] = {target.id: {} for target in self._targets}
        """Each target's answers so far."""
        self._missing: list[str] = []

    def ask(self, spec: Spec) -> None:
        hints = {
            target.id: _hints(self._view, self._action, target, self._fields[target.id]).get(spec.name, Hint())
            for target in self._targets
        }
        asked = [target for target in self._targets if not hints[target.id].hidden]
        if spec.kind == "roll" and len(self._chosen) > 1:
            for target in asked:
                own = replace(spec, label=f"{spec.label}, {isolated(target.name)}")
                self._give(target, spec, hints[target.id], self._put(own, f"{spec.name}@{target.id}", hints[target.id]))
        elif asked:
            free = [target for target in asked if not hints[target.id].fixed] or asked
            hint = merged([hints[target.id] for target in free])
            value = None if hint.fixed and hint.value is None else self._put(spec, spec.name, hint)
            for target in asked:
                self._give(target, spec, hints[target.id], value)

    def _put(self, spec: Spec, name: str, hint: Hint) -> Any:
        """Add a field's rows to the form, and return its answer."""
        view, key = self._view, f"{self._name}.{spec.name}"
        people = _people(view, spec, self._targets) if spec.kind == "character" else {}
        hint = _about_people(view, spec, hint, people) if people and view.is_gm else hint
        remembered, may_name = self._state.remembered.get(key, ""), functools.partial(view.may_name, hint)
        rows, value = WIDGETS[spec.kind](Asking(name, spec, hint, self._state.answers, remembered, people, may_name))
        self._filled.form.rows += rows
        if value is UNFINISHED:
            self._missing.append(f"the dice for {spec.label}")
            return None
        if value is None and spec.required:
            self._missing.append(spec.label)
        if spec.kind != "amount" and (spec.style.remember or spec.style.preset is not None):
            self._filled.remember[key] = value or ""
        return value

    def _give(self, target: CharacterView, spec: Spec, hint: Hint, value: Any) -> None:
        options = None if hint.options is None else [str(option) for option in hint.options]
        if hint.fixed:
            value = hint.value
        elif spec.kind == "words" and options is not None:
            value = [word for word in value if word in options]
        elif spec.kind == "choice" and options is not None and value is not None and value not in options:
            self._targets = [other for other in self._targets if other is not target]
        if value is not None:
            self._fields[target.id][spec.name] = value

    def finish(self) -> Filled:
        filled = self._filled
        if self._view.is_gm:
            _give_keys(filled.form.rows)
        if left_out := [character.name for character in self._chosen if character not in self._targets]:
            filled.form.left_out = f"Left out, since it would do nothing for them: {some(left_out)}."
        commands = [{"character": target.id, **self._fields[target.id]} for target in self._targets]
        if self._missing:
            filled.form.missing = f"Still to choose: {listed(self._missing[:4])}."
        elif len(commands) == 1:
            filled.command = {"action": self._name, **commands[0]}
        else:
            filled.command = {"action": self._name, "characters": commands}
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

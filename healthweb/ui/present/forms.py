"""An action's form, made from its declaration."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any

from healthweb.data_games.own_healing import heals_for_nothing
from healthweb.engine.action import Action, Hint
from healthweb.engine.conditions import COMMON, AddCondition
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.favours import Requestable
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import folded, listed, some
from healthweb.ui.models.forms import Form, Option, Row
from healthweb.ui.present.asking import MORE, Asking, Fight, fold
from healthweb.ui.present.attacks import chosen_attack
from healthweb.ui.present.credit import Credit, credit
from healthweb.ui.present.deeds import deed, is_defence
from healthweb.ui.present.group_hints import merged
from healthweb.ui.present.luck import luckiest
from healthweb.ui.present.reference import described
from healthweb.ui.present.widgets import THEIRS, UNFINISHED, WIDGETS
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

SELDOM_WANTED = ("value", "note")
"""A new condition's counter and reminder."""
MOST_PAST_CONDITIONS = 5
RESERVED_KEYS = "entzyxr"
SEND = "Send the request"
ASK_FIRST = "At this table you ask before removing your own wounds, so this is sent as a request."


@dataclass
class Filled:
    """A form as far as it has been filled in."""

    form: Form
    command: dict[str, Any] | None = None
    """None until it is complete."""
    remember: dict[str, str] = field(default_factory=dict)
    luckiest: Callable[[], dict[str, Any]] | None = None
    """Makes the command as it would be if the dice fell the targets' way. Only for one that the rules accept."""
    amount_name: str = "amount"
    """The answer that gives the amount."""


def fill(view: View, action: type[Action], chosen: Sequence[CharacterView], state: TabState) -> Filled:
    """With several chosen, each is given only the answers that make sense for them, and has a roll of their own."""
    filler = _Filler(view, action, chosen, state)
    asked = [spec for spec in specs(action) if view.is_gm or not spec.style.gm_only]
    attacker = next((spec for spec in asked if spec.kind == "character" and spec.style.on_turn), None)
    filler.ask_who(attacker)
    for spec in asked:
        if spec is not attacker:
            filler.ask(spec)
    return filler.finish()


class _Filler:
    def __init__(self, view: View, action: type[Action], chosen: Sequence[CharacterView], state: TabState) -> None:
        self._view, self._action, self._chosen, self._state = view, action, chosen, state
        self._name = action.about.name
        # The conditions' group always opens on giving one, which keeps that to four inputs.
        last_used = {} if action in COMMON else {action.about.group: self._name}
        self._filled = Filled(Form(help=described(action), serial=state.serial), remember=last_used)
        self._targets = [character for character in chosen if len(chosen) == 1 or view.offers(action, character)]
        self._fields: dict[str, dict[str, Any]] = {target.id: {} for target in self._targets}
        """Each target's answers so far."""
        self._pools: dict[str, dict[str, int | None]] = {target.id: {} for target in self._targets}
        self._missing: list[str] = []
        self._skipped: list[Spec] = []
        self._answers: Mapping[str, str] = state.answers
        self._credit = Credit()
        self._fight = _fight(view)

    def ask_who(self, attacker: Spec | None) -> None:
        """Who does it, and with what. `attacker` is the action's own field for that, which is not asked twice."""
        named = None
        if attacker:
            owner, _ = chosen_attack(self._answers)
            self._answers = ({attacker.name: owner} if owner else {}) | dict(self._answers)
            self.ask(attacker)
            named = self._fields[self._targets[0].id].get(attacker.name, "")
        self._credit = credit(self._view, self._action, self._targets, self._answers, self._fight, named)
        form, first = self._filled.form, self._credit.first_rows
        if self._credit.leads:  # its heading names the attacker, whose own row is then wanted only to change them
            form.rows = [first[0], *(form.rows if self._answers.get(MORE) else ()), *first[1:]]
        else:
            form.rows += first
        if attack := self._credit.attack:
            self._answers = attack.answers() | dict(self._answers)
            self._filled.amount_name = attack.answer_name("amount")

    def ask(self, spec: Spec) -> None:
        if self._is_folded(spec):
            return
        attack = self._credit.attack
        name = attack.answer_name(spec.name) if attack else spec.name
        hints = {target.id: self._hint(spec, target) for target in self._targets}
        asked = [target for target in self._targets if not hints[target.id].hidden]
        if spec.is_personal and len(self._chosen) > 1 and spec.kind == "switch" and spec.default is False:
            self._tick_each(spec, asked, hints)
        elif spec.is_personal and len(self._chosen) > 1:
            for target in asked:
                own = replace(spec, label=f"{spec.label}, {isolated(target.name)}")
                self._give(target, spec, hints[target.id], self._put(own, f"{spec.name}@{target.id}", hints[target.id]))
        elif asked:
            free = [target for target in asked if not hints[target.id].fixed] or asked
            hint = merged([hints[target.id] for target in free])
            value = None if hint.fixed and hint.value is None else self._put(spec, name, hint)
            for target in asked:
                self._give(target, spec, hints[target.id], value)

    def _tick_each(self, spec: Spec, asked: Sequence[CharacterView], hints: Mapping[str, Hint]) -> None:
        """One row, in which each character's name is a switch."""
        options = []
        for target in asked:
            name = f"{spec.name}@{target.id}"
            is_on = bool(self._answers.get(name))
            options.append(Option(name, "" if is_on else "yes", target.name, is_on))
            self._give(target, spec, hints[target.id], is_on)
        if options:
            self._filled.form.rows.append(Row(spec.name, spec.label, "Choose any of them.", options, kind="words"))

    def _is_folded(self, spec: Spec) -> bool:
        seldom = issubclass(self._action, AddCondition) and spec.name in SELDOM_WANTED
        return seldom and not (self._answers.get(MORE) or self._answers.get(spec.name))

    def _hints(self, target: CharacterView) -> dict[str, Hint]:
        action, answers = self._action, self._fields[target.id]
        hints = hints_for(self._view, action, target, answers)
        if self._view.is_gm or not issubclass(action, Requestable):
            return hints
        return hints | action.own_hints(target.facts or {}, answers)

    def _hint(self, spec: Spec, target: CharacterView) -> Hint:
        hint = self._hints(target).get(spec.name, Hint())
        if (attack := self._credit.attack) and spec.name in attack.fields:
            return replace(hint, fixed=False)
        takes_turns = self._fight and target.id in self._fight.order
        if takes_turns and spec.name == "until" and issubclass(self._action, AddCondition):
            return replace(hint, value="turn_end")
        return hint

    def _put(self, spec: Spec, name: str, hint: Hint) -> Any:
        """Add a field's rows to the form, and return its answer."""
        key, attack = f"{self._name}.{spec.name}", self._credit.attack
        rows, value = WIDGETS[spec.kind](self._asking(spec, name, hint, self._state.remembered.get(key, "")))
        self._filled.form.rows += rows
        if value is UNFINISHED:
            self._missing.append(f"the dice for {spec.label}")
            return None
        if value is None and spec.required:
            self._missing.append(spec.label)
        if spec.kind != "amount" and (spec.style.remember or spec.style.preset is not None) and not attack:
            self._filled.remember[key] = value or ""
        return value

    def _asking(self, spec: Spec, name: str, hint: Hint, remembered: str) -> Asking:
        view, answers, attack = self._view, self._answers, self._credit.attack
        people: dict[str, str] = {}
        if spec.kind == "character":
            people = _people(view, spec, self._targets)
            if hint.options is not None and not hint.options:
                people = {person: called for person, called in people.items() if person == view.own_id}
            hint = _about_people(view, spec, hint, people) if people and view.is_gm else hint
        elif spec.kind == "until" and self._fight:
            people = _turn_takers(view, self._fight)
        elif spec.name == "name" and issubclass(self._action, AddCondition):
            hint = replace(hint, options=_with_past_conditions(view, hint.options or spec.style.suggest))
        elif attack and is_defence(spec) and hint.pool:
            answers = {name: "roll"} | dict(answers)
        return Asking(
            name,
            spec,
            hint,
            answers,
            remembered,
            people,
            functools.partial(view.may_name, hint),
            fight=self._fight,
            targets=[target.id for target in self._targets],
            rolled=spec.name == "amount" and self._action.rolls_amount(),
            saved=attack.answers().get(name, "") if attack else "",
        )

    def _give(self, target: CharacterView, spec: Spec, hint: Hint, value: Any) -> None:
        options = None if hint.options is None else [str(option) for option in hint.options]
        if hint.fixed:
            value = hint.value
        elif spec.kind == "words" and options is not None:
            value = [word for word in value if word in options]
        elif spec.kind == "choice" and options is not None and value is not None and value not in options:
            self._targets = [other for other in self._targets if other is not target]
        elif spec.kind == "until" and isinstance(value, dict):
            value = {form: target.id if given == THEIRS else given for form, given in value.items()}
        self._pools[target.id][spec.name] = hint.pool
        if value is not None:
            self._fields[target.id][spec.name] = value
        elif is_defence(spec):
            self._skipped.append(spec)

    def finish(self) -> Filled:
        filled, action, targets = self._filled, self._action, self._targets
        filled.form.rows += self._credit.last_rows
        if not self._credit.leads:
            label = "Counter, reminder and more" if issubclass(action, AddCondition) else "More options"
            filled.form.rows.append(Row(MORE, "", kind="fold", fold=fold(MORE, label, self._answers)))
        if self._view.is_gm:
            _give_keys(filled.form.rows)
        if (attack := self._credit.attack) and not self._answers.get(MORE):
            filled.form.rows = [row for row in filled.form.rows if not attack.folds(row, self._state.answers)]
        if left_out := [character.name for character in self._chosen if character not in targets]:
            filled.form.left_out = f"Left out, since it would do nothing for them: {some(left_out)}."
        answers = [self._fields[target.id] for target in targets]
        heals = any(heals_for_nothing(action, fields) for fields in answers)
        must_ask = heals and not self._view.is_gm and self._view.own_healing == "ask"
        if must_ask:
            filled.form.rows.insert(0, Row("+asks", "", ASK_FIRST, kind="note"))
            filled.form.deed = SEND
        if self._missing:
            filled.form.missing = f"Still to choose: {listed(self._missing[:4])}."
            return filled
        ids = [target.id for target in targets]
        command = functools.partial(_command, self._name, self._credit.fields, ids)
        filled.command = command(answers)
        if must_ask:
            filled.command = {"action": "request", "command": filled.command}
            return filled
        pools = [self._pools[target.id] for target in targets]
        # It must not refer to `self`: that cycle would keep the view, and its revision, alive until a collection.
        filled.luckiest = lambda: command([luckiest(action, *own) for own in zip(answers, pools, strict=True)])
        if targets:
            filled.form.deed = deed(action, [target.name for target in targets], answers, self._skipped)
        return filled


def _command(
    action: str, shared: Mapping[str, Any], targets: Sequence[str], answers: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    commands = [{"character": target, **own} for target, own in zip(targets, answers, strict=True)]
    whom = commands[0] if len(commands) == 1 else {"characters": commands}
    return {"action": action, **shared, **whom}


def _fight(view: View) -> Fight | None:
    encounter = view.encounter
    return encounter and Fight(encounter.order, encounter.turn, encounter.round > 0)


def _turn_takers(view: View, fight: Fight) -> dict[str, str]:
    order = [person for person in fight.order if person == view.own_id or not view.is_kept_apart]
    return {person: called for person in order if (called := view.name_of(person))}


def with_turns(view: View, asking: Asking, target: str) -> Asking:
    """In a fight, how long something lasts may be until someone's turn."""
    fight = _fight(view) if asking.spec.kind == "until" else None
    return replace(asking, fight=fight, people=_turn_takers(view, fight), targets=[target]) if fight else asking


def _with_past_conditions(view: View, usual: Sequence[int | str]) -> list[int | str]:
    """The usual ones keep their places, and their keys."""
    known = {folded(str(name)) for name in usual}
    past = {folded(name): name for name in view.past_conditions if folded(name) not in known}
    return [*usual, *list(past.values())[:MOST_PAST_CONDITIONS]]


def hints_for(view: View, action: type[Action], target: CharacterView, answers: Mapping[str, Any]) -> dict[str, Hint]:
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
    """What only a fight brings gets its letters last, so that the others keep theirs."""
    taken = set(RESERVED_KEYS)
    _give_letters([option for row in rows if row.kind in ("choice", "text") for option in row.options], taken)
    _give_letters([option for row in rows if row.kind == "attack" for option in row.options], taken)
    _give_letters([option for row in rows if row.kind == "until" for option in row.options], taken)
    _give_letters([option for row in rows if row.kind == "words" for option in row.options], taken)
    for row in rows:
        if row.kind == "switch":
            _give_a_switch_letters(row, taken)


def _give_a_switch_letters(row: Row, taken: set[str]) -> None:
    """A plain Yes and No have one letter, from the question, which throws the switch either way."""
    if [option.label for option in row.options] != ["Yes", "No"] or not any(option.on for option in row.options):
        _give_letters(row.options, taken)
        return
    question = Option(row.name, "", row.label)
    _give_letters([question], taken)
    next(option for option in row.options if not option.on).key = question.key


def _give_letters(options: list[Option], taken: set[str]) -> None:
    """Each gets its label's first letter if that is free, else another of its own, else any."""
    for letters_of in (lambda label: label[:1], lambda label: label + ascii_lowercase):
        for option in options:
            letters = (letter for letter in letters_of(option.label.lower()) if letter in ascii_lowercase)
            option.key = option.key or next((letter for letter in letters if letter not in taken), "")
            taken.add(option.key)

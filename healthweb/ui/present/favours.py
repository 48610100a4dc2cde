"""What a player can ask to do to someone else, and the form for it. It knows only what the asker sees of them."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import Spec, specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import listed
from healthweb.ui.models.forms import Box, Form, Option, Row
from healthweb.ui.models.requests import Other
from healthweb.ui.present.asking import MORE, Asking, fold
from healthweb.ui.present.attacks import ATTACK, SavedAttack, attacks_on, harms
from healthweb.ui.present.credit import CAUSE
from healthweb.ui.present.deeds import is_defence
from healthweb.ui.present.forms import SEND, Filled, with_turns
from healthweb.ui.present.previews import previewed
from healthweb.ui.present.widgets import UNFINISHED, WIDGETS
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

GONE = "That character is no longer here."
WAITS = "Nothing happens until it is allowed."


def other(view: View, state: TabState) -> Other:
    choices = _choices(view, state)
    if choices is None:
        return Other("Someone else", GONE)
    filled = choices.form(view, state)
    chosen = state.editing if filled else ""
    favours = [
        Option("favour", "" if name == chosen else name, _label(action), name == chosen)
        for name, action in choices.favours.items()
    ]
    return Other(
        choices.target.name,
        choices.why_none(),
        attacks=[] if filled else [attack.option(chosen=False) for attack in choices.attacks],
        favours=favours,
        form=filled and previewed(view, filled),
    )


def likeliest(view: View, state: TabState) -> str:
    """The action whose form opens at once: an attack on a foe, unless a saved one or a challenge may be meant."""
    choices = _choices(view, state)
    if choices is None or choices.target.side != "foe" or choices.attacks or choices.asker.rules.contest:
        return ""
    return next((name for name, action in choices.favours.items() if action.about.harms), "")


def request_form(view: View, state: TabState) -> Filled | None:
    choices = _choices(view, state)
    return choices and choices.form(view, state)


def _choices(view: View, state: TabState) -> "_Choices | None":
    asker, target = view.character(view.own_id), view.character(state.other)
    if asker is None or target is None or target is asker:
        return None
    return _Choices(asker, target, view.game_of(target.id))


def _label(action: type[Action]) -> str:
    return (action.about.as_favour or action.about).label


def _favours_of(rules: RuleSet[Any, Any]) -> list[type[Action]]:
    """A game that names no attack as a favour has its first harming action offered as one."""
    favours = [action for action in rules.actions if action.about.as_favour]
    if any(harms(action, rules) for action in favours):
        return favours
    return [action for action in rules.actions if harms(action, rules) and not action.about.gm_only][:1] + favours


def _is_asked(action: type[Action], spec: Spec) -> bool:
    """The request itself names the asker, and a soak is for whoever answers."""
    return spec.kind != "character" and not spec.style.gm_only and not (action.about.harms and is_defence(spec))


class _Choices:
    def __init__(self, asker: CharacterView, target: CharacterView, rules: RuleSet[Any, Any]) -> None:
        self.asker, self.target = asker, target
        self._giver = Giver(asker.sheet or {}, asker.facts or {}) if asker.system == rules.name else None
        favours = [action for action in _favours_of(rules) if self._is_open(action)]
        if target.side == asker.side:  # an ally is far likelier to be helped
            favours.sort(key=lambda action: action.about.harms)
        self.favours = {action.about.name: action for action in favours}
        self.attacks = [attack for attack in attacks_on(rules, asker) if self._is_open(attack.action)]

    def why_none(self) -> str:
        if self.favours or self.attacks:
            return ""
        if self.asker.word == "Dead":
            return "You are dead, and can do nothing to anyone."
        name = isolated(self.target.name)
        return f"{name} is dead." if self.target.word == "Dead" else f"There is nothing that you can do to {name} now."

    def _is_open(self, action: type[Action]) -> bool:
        return self.asker.word != "Dead" and self._can_give(action) and self._is_wanted(action)

    def _can_give(self, action: type[Action]) -> bool:
        if self._giver is None:  # a healer, a donor or a catcher must be of the same game
            return action.about.harms or all(spec.kind != "character" for spec in specs(action))
        return not issubclass(action, Requestable) or action.can_give(self._giver)

    def _is_wanted(self, action: type[Action]) -> bool:
        word, facts = self.target.word, self.target.facts
        if word == "Dead" and not action.about.on_dead:
            return False
        if facts:
            return action.is_wanted(facts)
        if word and issubclass(action, Requestable):
            return word in action.wanted_when
        return not (word == "Unhurt" and action.about.heals)

    def form(self, view: View, state: TabState) -> Filled | None:
        """With a saved attack, it asks only for what that leaves out."""
        attack = next((attack for attack in self.attacks if attack.value == state.answers.get(ATTACK)), None)
        action = attack.action if attack else self.favours.get(state.editing)
        if action is None:
            return None
        filled = Filled(Form(help=WAITS, serial=state.serial))
        fields: dict[str, Any] = {}
        missing = []
        for spec in specs(action):
            if not _is_asked(action, spec):
                continue
            if attack and spec.name in attack.fields:
                value = attack.fields[spec.name]
            elif (hint := self._hints(action, fields).get(spec.name, Hint())).hidden:
                continue
            else:
                value = _ask(view, filled, action, spec, hint, state)
            if value is UNFINISHED or (value is None and spec.required):
                missing.append(f"the dice for {spec.label}" if value is UNFINISHED else spec.label)
            elif value is not None:
                fields[spec.name] = value
        if action.about.harms and "cause" not in action.model_fields:
            fields |= _cause(filled.form, attack, state.answers)
        if action.about.harms or action.rolls_amount():
            filled.form.rows.append(Row(MORE, "", kind="fold", fold=fold(MORE, "More options", state.answers)))
        filled.form.deed = SEND
        if missing:
            filled.form.missing = f"Still to choose: {listed(missing)}."
        else:
            held = {"action": action.about.name, "character": self.target.id, **fields}
            filled.command = {"action": "request", "command": held}
        return filled

    def _hints(self, action: type[Action], answers: Mapping[str, Any]) -> dict[str, Hint]:
        return action.request_hints(self._giver, self.target.facts, answers) if issubclass(action, Requestable) else {}


def _ask(view: View, filled: Filled, action: type[Action], spec: Spec, hint: Hint, state: TabState) -> Any:
    """Add a field's rows to the form, and return its answer."""
    if hint.fixed and spec.kind != "amount":
        return hint.value
    key, is_rolled = f"request.{action.about.name}.{spec.name}", spec.name == "amount" and action.rolls_amount()
    asking = Asking(spec.name, spec, hint, state.answers, state.remembered.get(key, ""), rolled=is_rolled)
    rows, value = WIDGETS[spec.kind](with_turns(view, asking, state.other))
    filled.form.rows += rows
    if spec.kind in ("choice", "text") and (spec.style.remember or spec.style.preset is not None):
        filled.remember[key] = value or ""
    return value


def _cause(form: Form, attack: SavedAttack | None, answers: Mapping[str, str]) -> dict[str, str]:
    typed = answers.get(CAUSE, "")
    if answers.get(MORE) or typed:
        box = Box(CAUSE, attack.name if attack else "A weapon, a spell", typed)
        form.rows.append(Row(CAUSE, "With what", boxes=[box], kind="text"))
    cause = typed.strip() or (attack.name if attack else "")
    return {"cause": cause} if cause else {}

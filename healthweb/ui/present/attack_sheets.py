"""The saved attacks on a sheet's form, made from what each game's harming actions declare."""

from collections.abc import Mapping, Sequence
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import Spec
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed_attacks import answer_from_text, answer_to_text, attack_fields
from healthweb.engine.words import listed, quoted
from healthweb.ui.models.sheets import AttackAction, AttackRow, Attacks, Input
from healthweb.ui.present.unused_fields import is_unused_in_attack
from healthweb.ui.present.widgets import buttons
from healthweb.ui.views.library import MOST_ATTACKS, harming_actions

Attack = Mapping[str, Any]
ASK = {"": "Ask me"}


def _asked(action: type[Action]) -> list[Spec]:
    """The amount first, and the wide rows of choices last. Whom an attack involves is only known when it is used."""
    asked = (spec for spec in attack_fields(action) if spec.kind != "character")
    return sorted(asked, key=lambda spec: (spec.name != "amount", spec.kind == "choice"))


def _input(action: type[Action], spec: Spec, text: str) -> Input:
    name = f"{action.about.name}.{spec.name}"
    choices = {
        "choice": dict(spec.choices),
        "switch": {"yes": "Yes", "no": "No"} | dict(spec.style.labels),
        "roll": {"roll": "Roll for me"},
    }.get(spec.kind)
    if choices is not None:
        labels = ASK | choices
        labels.setdefault(text, text.capitalize())
        return Input(name, spec.label, "choice", text, options=buttons(name, labels, text))
    if spec.name == "amount" and action.rolls_amount():
        examples = ["3", "2d6+3", "pool 4"]
    elif spec.kind == "until":
        examples = ["scene", "5 minutes"]
    else:
        examples = [str(word) for word in spec.style.suggest[:2]] if spec.kind == "text" else []
    return Input(name, spec.label, "short", text, listed(examples, "or"))


def _row(rules: RuleSet[Any, Any], attack: Attack) -> AttackRow:
    harming, actions = harming_actions(rules), []
    for name, action in harming.items():
        answers = attack if attack.get("action") == name else _presets(action)
        asked = [spec for spec in _asked(action) if spec.name in attack or not is_unused_in_attack(rules, spec)]
        inputs = [_input(action, spec, answer_to_text(spec, answers.get(spec.name))) for spec in asked]
        is_chosen = name == attack.get("action", next(iter(harming)))
        actions.append(AttackAction(name, action.about.label, is_chosen, inputs))
    return AttackRow(attack.get("name", ""), actions)


def _presets(action: type[Action]) -> dict[str, Any]:
    return {spec.name: spec.style.preset for spec in attack_fields(action) if spec.kind == "choice"}


def attacks_form(rules: RuleSet[Any, Any], attacks: Sequence[Attack]) -> Attacks:
    return Attacks(
        rules.name, [_row(rules, attack) for attack in attacks], _row(rules, {}), MOST_ATTACKS - len(attacks)
    )


def _values(row: AttackRow) -> dict[str, str]:
    boxes = {box.name: box.value for action in row.actions for box in action.inputs}
    return boxes | {"name": row.name, "action": next(action.name for action in row.actions if action.on)}


def opening_values(form: Attacks) -> dict[str, str]:
    """By the names that the form sends them under."""
    return {
        f"attack.{place}.{name}": text
        for place, row in enumerate(form.saved)
        for name, text in (_values(row) | {"removed": "no"}).items()
    }


def edited_attacks(
    rules: RuleSet[Any, Any], current: Sequence[Attack], sent: Mapping[str, str], changes: Mapping[str, str]
) -> list[Attack]:
    """The form's `changes`, laid over the attacks as they are now, which someone else may have changed."""
    attacks: dict[str | int, Attack] = {attack["name"]: attack for attack in current}
    blank = _values(_row(rules, {}))
    for place in range(MOST_ATTACKS):
        boxes, edits = _under(sent, f"attack.{place}."), _under(changes, f"attack.{place}.")
        was = boxes.get("was", "")
        if boxes.get("removed") == "yes":
            attacks.pop(was, None)
        elif edits and was in attacks and attacks[was]["action"] == boxes.get("action"):
            attacks[was] = _filled(rules, attacks[was], edits)
        elif edits:
            attacks[was] = _filled(rules, {}, boxes)
    for place in range(MOST_ATTACKS):
        boxes = _under(sent, f"new_attack.{place}.")
        if boxes.get("removed") != "yes" and any(boxes.get(name, text) != text for name, text in blank.items()):
            attacks[place] = _filled(rules, {}, boxes)
    return list(attacks.values())


def _under(values: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in values.items() if name.startswith(prefix)}


def _filled(rules: RuleSet[Any, Any], attack: Attack, boxes: Mapping[str, str]) -> Attack:
    filled = dict(attack) | {name: boxes[name] for name in ("name", "action") if name in boxes}
    if not filled.get("name", "").strip():
        raise Invalid("Give each attack a name, or remove it.", "attacks")
    if (action := harming_actions(rules).get(filled.get("action", ""))) is None:
        raise Invalid(f"Choose what the attack {quoted(filled['name'])} does.", "attacks")
    texts = _under(boxes, f"{action.about.name}.")
    try:
        for spec in _asked(action):
            if texts.get(spec.name, "").strip():
                filled[spec.name] = answer_from_text(action, spec, texts[spec.name])
            elif spec.name in texts:
                filled.pop(spec.name, None)
    except Invalid as refusal:
        raise Invalid(f"The attack {quoted(filled['name'])}: {refusal.message}", "attacks") from None
    return filled

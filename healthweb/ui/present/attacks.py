"""Saved attacks, as a form offers them and is filled in by them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.fields import Spec, specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import dice, signed
from healthweb.ui.models.forms import Option, Row
from healthweb.ui.views.values import CharacterView

ATTACK = "+attack"
"""The answer that names the chosen attack, as "OWNER/ACTION/NAME"."""


@dataclass(frozen=True)
class SavedAttack:
    owner: str
    place: int
    name: str
    action: type[Action]
    """The target's game's."""
    fields: Mapping[str, Any]

    @property
    def value(self) -> str:
        return f"{self.owner}/{self.action.about.name}/{self.name}"

    def answer_name(self, field: str) -> str:
        """What it fills in is answered under a name of its own, so that no earlier answer hides it."""
        return f"{field}~{self.owner}{self.place}" if field in self.fields else field

    def answers(self) -> dict[str, str]:
        """What a person would have tapped or typed."""
        answers: dict[str, str] = {}
        for spec in specs(self.action):
            if spec.name in self.fields:
                answers |= as_answers(self.answer_name(spec.name), spec, self.fields[spec.name])
        return answers

    def folds(self, row: Row, answers: Mapping[str, str]) -> bool:
        """Whether its own button says the same as the row, or the row is the detail of a roll that it makes."""
        if row.name.endswith(".how"):
            return row.name.removesuffix(".how") not in answers and not any(box.wanted for box in row.boxes)
        is_its_own = row.name in map(self.answer_name, self.fields) and row.name not in answers
        return is_its_own and row.kind in ("choice", "text") and any(option.on for option in row.options)

    def option(self, *, chosen: bool) -> Option:
        given = sorted((spec for spec in specs(self.action) if spec.name in self.fields), key=_amount_first)
        summary = ", ".join(filter(None, (_in_brief(spec, self.fields[spec.name]) for spec in given)))
        return Option(ATTACK, "" if chosen else self.value, self.name, chosen, summary)


def harms(action: type[Action], rules: RuleSet[Any, Any]) -> bool:
    """A game that marks none of its actions as harming is taken to begin with one."""
    return action.about.harms or (action is rules.actions[0] and not any(other.about.harms for other in rules.actions))


def chosen_attack(answers: Mapping[str, str]) -> tuple[str, str]:
    """Its owner and its action, or two empty strings."""
    owner, _, rest = answers.get(ATTACK, "").partition("/")
    return owner, rest.partition("/")[0]


def attacks_on(rules: RuleSet[Any, Any], owner: CharacterView) -> list[SavedAttack]:
    """One from another game is kept only if the target's game has its action, and takes all that it gives."""
    usable = []
    for place, saved in enumerate(owner.attacks):
        action = rules.action.get(saved["action"])
        fields = {name: value for name, value in saved.items() if name not in ("name", "action") and value is not None}
        if action and harms(action, rules) and _fits(action, fields):
            usable.append(SavedAttack(owner.id, place, saved["name"], action, fields))
    return usable


def _fits(action: type[Action], fields: Mapping[str, Any]) -> bool:
    declared = {spec.name: spec for spec in specs(action)}
    return all(
        name in declared and (declared[name].kind != "choice" or value in (declared[name].choices or [value]))
        for name, value in fields.items()
    )


def amount_text(amount: Any) -> str:
    """As it is typed: "3", "2d6+3", or for a pool "4 dice"."""
    return dice(amount["pool"]) if isinstance(amount, Mapping) else str(amount)


def as_answers(name: str, spec: Spec, value: Any) -> dict[str, str]:
    match spec.kind, value:
        case "switch", _:
            return {name: "yes" if value else "no"}
        case "words", _:
            return {f"{name}:{word}": "yes" for word in value}
        case "roll", _:
            return _roll_answers(name, value)
        case "until", {**parts}:
            unit, given = next(((unit, given) for unit, given in parts.items() if given), ("", ""))
            return {name: unit, f"{name}.count": str(given), f"{name}.whose": str(given)}
        case _:
            return {name: amount_text(value)}


def _roll_answers(name: str, roll: Mapping[str, Any]) -> dict[str, str]:
    if roll.get("botch") or roll.get("successes") is not None:
        return {name: "botch" if roll.get("botch") else str(roll["successes"])}
    answers = {f"{name}.{part}": str(given) for part, given in roll.items() if given}
    faces = " ".join(map(str, roll.get("dice") or ()))
    return answers | {name: "faces" if faces else "roll", f"{name}.dice": faces}


def _amount_first(spec: Spec) -> bool:
    return spec.name != "amount"


def _in_brief(spec: Spec, value: Any) -> str:
    match spec.kind:
        case "amount" if spec.name == "amount":
            return amount_text(value)
        case "amount":
            return f"{spec.label.lower()} {signed(value)}"
        case "choice":
            return spec.choices.get(value, str(value)).lower()
        case "text":
            return str(value)
        case _:
            return ""

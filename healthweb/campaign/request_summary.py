"""A request in one sentence, from its action's declaration and what the asker gave."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.direction import isolated
from healthweb.engine.fields import Spec, specs
from healthweb.engine.lines import mention
from healthweb.engine.words import count, dice, listed, signed


def summary(asker: str, character: str, action: type[Action], fields: Mapping[str, Any]) -> str:
    """As in "Ilse asks to attack Dante: 3 lethal, with Shotgun"."""
    about, whom = action.about, "themselves" if asker == character else mention(character)
    deed = about.as_favour.phrase.format(whom) if about.as_favour else f"use “{about.label}” on {whom}"
    has_cause = "cause" in fields and "cause" not in action.model_fields
    cause = f"with {isolated(fields['cause'].strip())}" if has_cause else ""
    details = ", ".join(filter(None, [fields_in_words(action, fields), cause]))
    return f"{mention(asker)} asks to {deed}{': ' if details else ''}{details}."


def fields_in_words(action: type[Action], fields: Mapping[str, Any]) -> str:
    """The amount comes first, with what kind it is."""
    given = {spec.name: spec for spec in specs(action) if spec.kind != "character" and _is_told(spec, fields)}
    parts = []
    if amount := given.pop("amount", None):
        kinds = [given.pop(name) for name, spec in list(given.items()) if name == "kind" or spec.style.describes_amount]
        kind = " ".join(_answer(spec, fields[spec.name]) for spec in kinds)
        parts.append(_amount(action, amount, fields["amount"], kind))
    parts += [_detail(spec, fields[name]) for name, spec in given.items()]
    return ", ".join(filter(None, parts))


def _is_told(spec: Spec, fields: Mapping[str, Any]) -> bool:
    """What is as usual goes without saying, unless the game has words for it."""
    value = fields.get(spec.name)
    is_usual = value == spec.default and spec.kind in ("switch", "text") and not spec.style.phrase
    return value is not None and not is_usual


def _amount(action: type[Action], spec: Spec, value: Any, kind: str) -> str:
    is_pool = isinstance(value, Mapping)
    number = dice(value["pool"]) if is_pool else _answer(spec, value)
    if not kind and spec.label == "Amount" and not action.about.harms:
        return f"by {number}"
    unit = "damage" if spec.label == "Amount" else _in_a_sentence(spec.label)
    return f"{number}{' of' if is_pool else ''} {kind or (unit.removesuffix('s') if value == 1 else unit)}"


def _detail(spec: Spec, value: Any) -> str:
    label, answer = _in_a_sentence(spec.label), _answer(spec, value)
    if not answer or spec.style.phrase:
        return answer and spec.style.phrase.format(answer)
    match spec.kind:
        case "switch" if not spec.style.labels:
            return label if value else f"not {label}"
        case "roll":
            return f"{spec.label} ({answer})"  # it is named after the game's own traits
        case "until":
            return answer
        case "text":
            return f"{label} “{answer}”"
        case _:
            return f"{label} {answer}"


def _answer(spec: Spec, value: Any) -> str:
    match spec.kind, value:
        case "roll", _:
            return _roll(value)
        case "choice", str() if value in spec.choices:
            return isolated(_in_a_sentence(spec.choices[value]))
        case "switch", _:
            answer = "yes" if value else "no"
            return _in_a_sentence(spec.style.labels.get(answer, answer))
        case "until", _:
            return _until(value)
        case "words", _:
            return listed(value)
        case _, int():
            return signed(value)
        case _, str():
            return isolated(value.strip())
    return ""


def _in_a_sentence(label: str) -> str:
    """Only a capital that begins a label is dropped: "the helper's Save", but "HP"."""
    return label if label[1:2].isupper() else label[:1].lower() + label[1:]


def _roll(roll: Mapping[str, Any]) -> str:
    """With all that changes how it is counted, since whoever allows the request allows that too."""
    terms = {
        "difficulty": f"at difficulty {roll.get('difficulty')}",
        "specialty": "with a specialty",
        "willpower": "with Willpower",
    }
    return ", ".join([_dice_or_outcome(roll), *(words for name, words in terms.items() if roll.get(name))])


def _dice_or_outcome(roll: Mapping[str, Any]) -> str:
    if roll.get("successes") is not None:
        return count(roll["successes"], "success", "successes")
    if roll.get("dice"):
        return " ".join(map(str, roll["dice"]))
    if roll.get("pool"):
        return f"{dice(roll['pool'])} to roll"
    return "a botch" if roll.get("botch") else "to be rolled"


def _until(until: Any) -> str:
    if isinstance(until, str):
        return "for this scene"
    if until.keys() & {"turn_start", "turn_end"}:
        return "until a turn"
    return "for " + listed(count(number, unit.removesuffix("s")) for unit, number in until.items())

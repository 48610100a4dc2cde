"""A request in one sentence, from its action's declaration and what the asker gave."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.direction import isolated
from healthweb.engine.fields import Spec, specs
from healthweb.engine.lines import mention
from healthweb.engine.words import count, listed, signed


def summary(asker: str, character: str, action: type[Action], fields: Mapping[str, Any]) -> str:
    """As in "Ilse asks to attack Dante: 3 lethal, with Shotgun"."""
    about, whom = action.about, "themselves" if asker == character else mention(character)
    deed = about.as_favour.phrase.format(whom) if about.as_favour else f"use “{about.label}” on {whom}"
    details = details_of(action, fields)
    if "cause" in fields and "cause" not in action.model_fields:
        details.append(f"with {isolated(fields['cause'].strip())}")
    return f"{mention(asker)} asks to {deed}{': ' if details else ''}{', '.join(details)}."


def details_of(action: type[Action], fields: Mapping[str, Any]) -> list[str]:
    """An amount and its kind go together, and come first."""
    given = {spec.name: spec for spec in specs(action) if fields.get(spec.name) is not None}
    words = {name: _in_words(spec, fields[name]) for name, spec in given.items() if spec.kind != "character"}
    first = [f"{words.pop('amount')} {words.pop('kind')}"] if words.keys() >= {"amount", "kind"} else []
    return first + [f"{given[name].label} {said}" for name, said in words.items() if said]


def _in_words(spec: Spec, value: Any) -> str:
    match spec.kind, value:
        case "roll", _:
            return f"({_roll(value)})"
        case "choice", str() if value in spec.choices:
            return spec.choices[value].lower()
        case "switch", _:
            answer = "yes" if value else "no"
            return f"({spec.style.labels.get(answer, answer).lower()})"
        case "until", _:
            return _until(value)
        case "words", _:
            return listed(map(isolated, value)) if value else ""
        case "amount", {"pool": pool}:
            return count(pool, "die", "dice") + " of"
        case _, int():
            return signed(value)
        case _, str():
            return isolated(value.strip())
    return ""


def _roll(roll: Mapping[str, Any]) -> str:
    if roll.get("successes") is not None:
        return count(roll["successes"], "success", "successes")
    if roll.get("dice"):
        return " ".join(map(str, roll["dice"]))
    if roll.get("pool"):
        return f"{count(roll['pool'], 'die', 'dice')} to roll"
    return "a botch" if roll.get("botch") else "to be rolled"


def _until(until: Any) -> str:
    if isinstance(until, str):
        return "this scene"
    if until.keys() & {"turn_start", "turn_end"}:
        return "until a turn"
    return listed(count(number, unit.removesuffix("s")) for unit, number in until.items())

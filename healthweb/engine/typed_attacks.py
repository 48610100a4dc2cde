"""Saved attacks as people type them, in a form's boxes or in one spreadsheet cell, and back.

A cell reads `Pistol: pool 4, lethal; Claws: 2d6+3, aggravated, soak roll`. Anything may be put in double quotes.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import Spec, specs
from healthweb.engine.typed import from_text, out_of_quotes, to_text, whole_number
from healthweb.engine.words import folded, listed, quoted

Harming = Mapping[str, type[Action]]
"""A game's harming actions by name, the usual one first."""

LONGEST_CELL = 20_000
LONGEST_ANSWER = 600
EXAMPLE = "“Pistol: pool 4, lethal; Knife: 2”"

_POOL = re.compile(r"pool(?: of)? *([0-9]{1,9})|([0-9]{1,9}) *(?:dice|die)", re.IGNORECASE)
_DICE = re.compile(r"[0-9]* *d *[0-9].*|[0-9]+ *d", re.IGNORECASE)
_SPAN = re.compile(r"([0-9]{1,15}) *(second|turn|round|minute|hour|day|week|month|year)s? *")
_TURN = re.compile(r"turn (start|end) (.+)", re.IGNORECASE)
_AMOUNT_AND_KIND = re.compile(
    r"(?:[0-9]{1,9} ?\((?P<dice>[^()]+)\)|(?P<amount>[0-9d+ -]+)) (?P<kind>[^\W\d_]+)(?: damage)?", re.IGNORECASE
)
_ROLL_PART = re.compile(r"([a-z]+)((?: +[0-9]{1,9})*) *")


def attack_fields(action: type[Action]) -> list[Spec]:
    """Those that a saved attack can fill in: `name` and `action` are the attack's own."""
    return [spec for spec in specs(action) if spec.name not in ("name", "action")]


def answer_to_text(spec: Spec, value: Any) -> str:
    if not isinstance(value, dict) or spec.kind == "pairs":
        return to_text(spec, value)
    given = {key: part for key, part in value.items() if part is not None and part is not False}
    if spec.kind == "until":
        return " ".join(_deadline_text(key, part) for key, part in given.items())
    return " ".join(_part_text(key, part) for key, part in given.items()) or "roll"


def _deadline_text(key: str, value: int | str) -> str:
    if isinstance(value, str):
        return f"{key.replace('_', ' ')} {value}"
    return f"{value} {key.removesuffix('s') if value == 1 else key}"


def _part_text(key: str, value: Any) -> str:
    if value is True:
        return key
    return " ".join(map(str, [key, *(value if isinstance(value, list | tuple) else [value])]))


def answer_from_text(action: type[Action], spec: Spec, text: str) -> Any:
    """Limits are left to the command that saves the attack."""
    text = text.strip()
    if len(text) > LONGEST_ANSWER:
        raise Invalid(f"{spec.label} is far too long.", "attacks")
    if spec.name == "amount" and action.rolls_amount():
        if (amount := _amount(text)) is None:
            raise Invalid(
                f"{spec.label} must be a number, dice like 2d6+3, or “pool 4”, not {quoted(text)}.", "attacks"
            )
        return amount
    if spec.kind == "until":
        return _until(spec, text)
    if spec.kind in ("roll", "group"):
        return _parts(spec, text)
    return from_text(spec, text, spec.label)


def _amount(text: str) -> int | str | dict[str, int] | None:
    if pool := _POOL.fullmatch(text):
        return {"pool": int(pool[1] or pool[2])}
    if text.startswith("+"):  # a bonus to hit, more likely than an amount
        return None
    return text if _DICE.fullmatch(text) else whole_number(text)


def _until(spec: Spec, text: str) -> Any:
    if folded(text) == "scene":
        return "scene"
    if turn := _TURN.fullmatch(text):
        return {f"turn_{turn[1].lower()}": turn[2]}
    if _SPAN.sub("", text.lower()):
        raise Invalid(f"{spec.label} must be “scene”, or a time like “5 minutes”, not {quoted(text)}.", "attacks")
    return {f"{unit}s": int(number) for number, unit in _SPAN.findall(text.lower())}


def _parts(spec: Spec, text: str) -> dict[str, Any]:
    """From "roll", a number of successes, or "pool 3 difficulty 7 specialty"."""
    if (successes := whole_number(text)) is not None:
        return {"successes": successes}
    words = text.lower().removeprefix("roll").strip()
    kinds = {part.name: part.kind for part in spec.parts}
    given = {name: [int(number) for number in numbers.split()] for name, numbers in _ROLL_PART.findall(words)}
    if _ROLL_PART.sub("", words) or given.keys() - kinds.keys():
        raise Invalid(f"{spec.label} must be “roll”, or a number of successes, not {quoted(text)}.", "attacks")
    return {
        name: numbers[0] if kinds[name] == "amount" and len(numbers) == 1 else numbers or True
        for name, numbers in given.items()
    }


def attacks_to_text(harming: Harming, attacks: Iterable[Mapping[str, Any]]) -> str:
    return "; ".join(f"{in_quotes(attack['name'])}: {attack_details(harming, attack)}" for attack in attacks)


def attack_details(harming: Harming, attack: Mapping[str, Any]) -> str:
    """ "pool 4, lethal". A field is named only where its value would not tell."""
    action, parts = harming[attack["action"]], []
    for spec in sorted(attack_fields(action), key=lambda spec: spec.name != "amount"):
        if text := answer_to_text(spec, attack.get(spec.name)):
            speaks_for_itself = _field_of(action, text) is spec and not _action_named(harming, text)
            is_bare = speaks_for_itself and in_quotes(text) == text
            parts.append(text if is_bare else f"{_spoken(spec.name)} {in_quotes(text)}")
    if not parts or attack["action"] != next(iter(harming)):
        parts.insert(0, _spoken(attack["action"]))
    return ", ".join(parts)


def attacks_from_text(harming: Harming, text: str) -> list[dict[str, Any]]:
    if len(text) > LONGEST_CELL:
        raise Invalid("The attacks are far too long.", "attacks")
    if text.count('"') % 2:
        raise Invalid("A quotation mark in the attacks is unclosed.", "attacks")
    return [_attack(harming, item) for item in _split(text, ";\r\n")]


def _attack(harming: Harming, item: str) -> dict[str, Any]:
    found = re.fullmatch(r'((?:"[^"]*")+|[^":]+) *:(.+)', item)
    if found is None:
        raise Invalid(f"Write attacks like {EXAMPLE}, not {quoted(item)}.", "attacks")
    name, parts = out_of_quotes(found[1].strip()), _split(found[2], ",")
    named = [action for part in parts if (action := _action_named(harming, part))]
    action = harming[named[0] if named else next(iter(harming))]
    attack: dict[str, Any] = {"name": name, "action": action.about.name}
    try:
        details = (part for part in parts if _action_named(harming, part) != action.about.name)
        for spec, text in (answer for part in details for answer in _answers_in(action, part)):
            if spec.name in attack:
                raise Invalid(f"{spec.label} is given twice.")
            attack[spec.name] = answer_from_text(action, spec, text)
    except Invalid as refusal:
        raise Invalid(f"The attack {quoted(name)}: {refusal.message}", "attacks") from None
    return attack


def _answers_in(action: type[Action], part: str) -> list[tuple[Spec, str]]:
    """Two, where it is written as books do: "1d6+2 slashing", or "5 (1d6+2) slashing damage"."""
    if found := _AMOUNT_AND_KIND.fullmatch(" ".join(part[:LONGEST_ANSWER].split())):
        amount, kind = (found["dice"] or found["amount"]).strip(), _bare_value(action, found["kind"])
        if kind and (spec := _field_of(action, amount)):
            return [(spec, re.sub(" ?([-+]) ?", r"\1", amount)), kind]
    return [_bare_value(action, part) or _field_and_text(action, part)]


def _bare_value(action: type[Action], text: str) -> tuple[Spec, str] | None:
    """Also one of the words that a field suggests, such as a type of damage."""
    if spec := _field_of(action, text):
        return spec, text
    texts = (spec for spec in attack_fields(action) if spec.kind == "text")
    fitting = [(spec, str(word)) for spec in texts for word in spec.style.suggest if folded(str(word)) == folded(text)]
    return fitting[0] if len(fitting) == 1 else None


def _field_and_text(action: type[Action], part: str) -> tuple[Spec, str]:
    by_words = {words: spec for spec in attack_fields(action) for words in (spec.label.lower(), _spoken(spec.name))}
    for words in sorted(by_words, key=len, reverse=True):
        if found := re.fullmatch(rf"{re.escape(words)}[\s:=]+([^\s:=].*)", part, re.IGNORECASE):
            return by_words[words], out_of_quotes(found[1])
    names = listed((_spoken(spec.name) for spec in attack_fields(action)), "or")
    raise Invalid(f"{quoted(part)} is not understood. Between commas, write {names}, and then its value.")


def _field_of(action: type[Action], text: str) -> Spec | None:
    """The one field that a bare value can be for: the amount, or a choice that has it."""
    fitting = [
        spec
        for spec in attack_fields(action)
        if (spec.name == "amount" and len(text) <= LONGEST_ANSWER and _amount(text) is not None)
        or (spec.kind == "choice" and folded(text) in map(folded, [*spec.choices, *spec.choices.values()]))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _action_named(harming: Harming, text: str) -> str | None:
    spellings = {
        folded(words): name for name, action in harming.items() for words in (action.about.label, _spoken(name))
    }
    return spellings.get(folded(text))


def _spoken(name: str) -> str:
    return name.replace("_", " ")


def _split(text: str, separators: str) -> list[str]:
    return [item for found in re.findall(f'(?:"[^"]*"|[^"{separators}])+', text) if (item := found.strip())]


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search('[,;:="]', text) else text

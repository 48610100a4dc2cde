"""Sheet fields as people type them, in a form or a spreadsheet cell, and back."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import Spec, specs
from healthweb.engine.sheet import Sheet
from healthweb.engine.words import folded, listed, quoted

YES = ("yes", "y", "true", "x", "1", "✓", "✔", "☑", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda")
NO = ("no", "n", "false", "-", "0", "☐", "falsch", "faux", "falso", "onwaar", "fałsz")
"""A spreadsheet saves its checkboxes in its own language."""

# Exactly three digits after the mark could as well be thousands: "1,000" and "1.000" are refused, not guessed at.
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?![.,][0-9]{3}$)([.,][0-9]{0,20})?([eE][+-]?[0-9]{1,2})?")
_DOTS = re.compile(r"([●•⬤⚫]*)[○◦◯⚪]*")
# Only a quotation mark that opens an item protects a comma. One further on may stand for inches.
_ITEM = re.compile(r'[^\S\r\n]*"(?:[^"]|"")*"[^,;\r\n]*|[^,;\r\n]+')
_PAIR = re.compile(r"(.*\S)[\s:=(]+([+-]?[0-9]{1,15})\)?")


@dataclass(frozen=True)
class Column:
    """One box on a form: a field, or one key of a group such as armour."""

    path: tuple[str, ...]
    label: str
    spec: Spec
    section: str

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def text(self, written: Mapping[str, Any]) -> str:
        value: Any = written
        for part in self.path:
            value = value[part]
        return to_text(self.spec, value)

    def put(self, fields: dict[str, Any], text: str) -> None:
        *groups, last = self.path
        for group in groups:
            fields = fields.setdefault(group, {})
        fields[last] = from_text(self.spec, text, self.label)


def columns(sheet: type[Sheet]) -> Iterator[Column]:
    for spec in specs(sheet):
        if spec.kind == "group":
            for part in spec.parts:
                yield Column((spec.name, part.name), f"{spec.label} {part.label}", part, spec.style.section)
        else:
            yield Column((spec.name,), spec.label, spec, spec.style.section)


def whole_number(text: str) -> int | None:
    """From "3", "3.0", "3,0", "3e0" or "●●●○○"."""
    text = "".join(str(unicodedata.decimal(letter, letter)) for letter in text[:200]).strip().replace("−", "-")
    if text and (dots := _DOTS.fullmatch(text.replace(" ", "").replace("\ufe0f", ""))):
        return len(dots[1])
    number = Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
    return int(number) if number is not None and number == int(number) else None


def from_text(spec: Spec, text: str, label: str) -> Any:
    text = text.strip()
    match spec.kind:
        case "amount":
            if (number := whole_number(text)) is None:
                raise Invalid(f"{label} must be a whole number, not {quoted(text) if text else 'empty'}.", spec.name)
            return number
        case "switch":
            word = text.lower() if (number := whole_number(text)) is None else str(number)
            if word not in YES + NO:
                raise Invalid(f"{label} must be yes or no, not {quoted(text)}.", spec.name)
            return word in YES
        case "choice":
            for value, wording in spec.choices.items():
                if folded(text) in (folded(value), folded(wording)):
                    return value
            raise Invalid(f"{label} must be {listed(spec.choices.values(), 'or')}, not {quoted(text)}.", spec.name)
        case "words":
            return [out_of_quotes(item) for item in _items(text)]
        case "pairs":
            pairs = [_pair(item, spec, label) for item in _items(text)]
            if spec.parts:
                return [{spec.parts[0].name: name, spec.parts[1].name: number} for name, number in pairs]
            if len(dict(pairs)) < len(pairs):
                raise Invalid(f"{label} names one thing twice.", spec.name)
            return dict(pairs)
        case _:
            return text


def to_text(spec: Spec, value: Any) -> str:
    match spec.kind:
        case _ if value is None:
            return ""
        case "switch":
            return "yes" if value else "no"
        case "words":
            return ", ".join(map(_quoted, value))
        case "pairs":
            pairs = (
                [(entry[spec.parts[0].name], entry[spec.parts[1].name]) for entry in value]
                if spec.parts
                else value.items()
            )
            return ", ".join(f"{_quoted(name)}: {number}" for name, number in pairs)
        case _:
            return str(value)


def _items(text: str) -> list[str]:
    return [item for found in _ITEM.findall(text) if (item := found.strip())]


def _pair(item: str, spec: Spec, label: str) -> tuple[str, int]:
    found = _PAIR.fullmatch(item) if len(item) < 300 else None
    if found is None and spec.parts and not spec.parts[1].required and not re.search(r"[:=]|[0-9]\)?$", item):
        return out_of_quotes(item), spec.parts[1].default
    if found is None:
        raise Invalid(f"{label} takes a name and a number for each, as in “Name: 2”, not {quoted(item)}.", spec.name)
    return out_of_quotes(found[1].rstrip(" :=(")), int(found[2])


def _quoted(name: str) -> str:
    plain = not re.search('[,;"]|[:=(]$', name)
    return name if plain else '"' + name.replace('"', '""') + '"'


def out_of_quotes(item: str) -> str:
    return item[1:-1].replace('""', '"') if len(item) > 1 and item[0] == item[-1] == '"' else item

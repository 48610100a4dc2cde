"""Fields are declared once, with `ask`. Forms, the API's schemas, rosters and refusals all read that declaration."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo

from healthweb.engine.values import OTHER

Kind = Literal["amount", "switch", "choice", "text", "character", "words", "pairs", "group", "roll", "until"]

WOUNDS = "Wounds"
"""The section of a sheet that play fills in, and that a new character's form leaves out."""


@dataclass(frozen=True)
class Style:
    """How a field is put to a person."""

    labels: Mapping[str, str] = field(default_factory=dict)
    """Wording for a choice's values, where capitalising them will not do, or for a switch's "yes" and "no".

    For an amount that may be left out, the label of "" is a button that leaves it out."""
    suggest: Sequence[int | str] = ()
    """Buttons for an amount or a text; anything else can still be typed."""
    preset: int | str | None = None
    """Where a form starts, for a field that the API has no default for."""
    remember: bool = False
    """A form starts with the last answer given. So does any field with a `preset`."""
    section: str = ""
    """A heading on the sheet's form."""
    gm_only: bool = False
    """Left off a player's form."""
    may_be_self: bool = False
    """A character field that may name the one acted on."""
    on_turn: bool = False
    """A character field that starts on whoever's turn it is."""
    each: bool = False
    """In a group, each character has an answer of their own, as they do for any roll."""
    dice: Sequence[str] = ()
    """Buttons for an amount that may be rolled, such as "2d6", in place of pools of d10s."""
    faces: bool = False
    """An amount that counts dice, and may be given as the list of their faces instead."""
    on_for_foes: bool = False
    """A switch on a sheet that the pages turn on for a new foe."""
    describes_amount: bool = False
    """In a request's sentence, and on Apply, its answer follows the amount, as a `kind` does: "4 fire"."""
    phrase: str = ""
    """How its answer reads in a request's sentence, where its label will not do: "{} care"."""
    kind: Kind | None = None
    """Overrides the kind that the annotation implies."""


def ask(
    label: str,
    default: Any = ...,
    *,
    help: str | None = None,
    ge: int | None = None,
    le: int | None = None,
    **style: Any,
) -> Any:
    """Declare a field that people fill in. Further keywords are those of `Style`."""
    return Field(default, title=label, description=help, ge=ge, le=le, json_schema_extra=_Carrier(Style(**style)))


@dataclass(frozen=True)
class _Carrier:
    """Takes a `Style` through pydantic, and adds nothing to the JSON schema."""

    style: Style

    def __call__(self, _schema: dict[str, Any]) -> None: ...

    def __hash__(self) -> int:
        return id(self)


@dataclass(frozen=True)
class Spec:
    """All that is known of one field."""

    name: str
    label: str
    help: str
    kind: Kind
    required: bool
    default: Any
    style: Style
    least: int | None = None
    most: int | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    parts: tuple["Spec", ...] = ()
    """A group's fields, or the name and number of each of a list of pairs (none where the pairs are a mapping)."""

    @property
    def is_personal(self) -> bool:
        """Whether its answer belongs to one character, and is never shared with another."""
        return self.kind == "roll" or self.style.each


_SPECS: WeakKeyDictionary[type[BaseModel], tuple[Spec, ...]] = WeakKeyDictionary()
"""Weak, since games that are data come and go."""


def specs(model: type[BaseModel]) -> tuple[Spec, ...]:
    """The fields of `model` that were declared with `ask`."""
    if (found := _SPECS.get(model)) is None:
        found = _SPECS[model] = tuple(
            _spec(name, info, carrier.style)
            for name, info in model.model_fields.items()
            if isinstance(carrier := info.json_schema_extra, _Carrier)
        )
    return found


def _spec(name: str, info: FieldInfo, style: Style) -> Spec:
    marks = list(info.metadata)
    annotation = _unwrap(info.annotation, marks)
    kind = style.kind or _kind(annotation, marks)
    inner = get_args(annotation)[0] if get_origin(annotation) is tuple else annotation
    values = get_args(annotation) if get_origin(annotation) is Literal else ()
    return Spec(
        name=name,
        label=info.title or name,
        help=info.description or "",
        kind=kind,
        required=info.is_required(),
        default=None if info.is_required() else info.default,
        style=style,
        least=max(_bounds(marks, "ge"), default=None),
        most=min(_bounds(marks, "le"), default=None),
        choices={value: style.labels.get(value, value.replace("_", " ").capitalize()) for value in values},
        parts=specs(inner) if _is_model(inner) else (),
    )


def _unwrap(annotation: Any, marks: list[Any]) -> Any:
    """The type under `X | None` and `Annotated`, whose marks are added to `marks`."""
    if get_origin(annotation) in (Union, UnionType):
        return _unwrap(next(member for member in get_args(annotation) if member is not NoneType), marks)
    if get_origin(annotation) is Annotated:
        inner, *extras = get_args(annotation)
        for extra in extras:
            marks.extend(extra.metadata if isinstance(extra, FieldInfo) else [extra])
        return _unwrap(inner, marks)
    return annotation


def _kind(annotation: Any, marks: list[Any]) -> Kind:
    origin = get_origin(annotation)
    if origin is Literal:
        return "choice"
    if origin is tuple:
        return "pairs" if _is_model(get_args(annotation)[0]) else "words"
    if origin is dict:
        return "pairs"
    if _is_model(annotation):
        return getattr(annotation, "field_kind", "group")
    if OTHER in marks:
        return "character"
    simple: dict[type, Kind] = {bool: "switch", int: "amount", str: "text"}
    return simple[annotation]


def _is_model(annotation: Any) -> bool:
    return get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _bounds(marks: list[Any], side: str) -> Iterator[int]:
    return (bound for mark in marks if (bound := getattr(mark, side, None)) is not None)

"""Frozen, strictly typed values, and the kinds of text that users may put in them."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from healthweb.engine.words import UNPRINTABLE

NAME_LENGTH = 60
NOTES_LENGTH = 10_000

_set = object.__setattr__


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is `model_copy` at a third of the cost, which a long advance feels."""
        before, given = self.__dict__, self.__pydantic_fields_set__
        fields = before | changes
        if len(fields) != len(before):
            raise TypeError(f"{type(self).__name__} has no field {changes.keys() - before.keys()}")
        copy = object.__new__(type(self))
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", given if given.issuperset(changes) else given.union(changes))
        _set(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


def _one_line(text: str) -> str:
    text = text.strip()
    if UNPRINTABLE.search(text):
        raise ValueError("cannot hold control characters")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text):
        raise ValueError("cannot be empty")
    return text


def _name(text: str) -> str:
    text = _one_line(text)
    if len(text) > NAME_LENGTH:
        raise ValueError(f"can be {NAME_LENGTH} characters at most")
    return text


def _paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if UNPRINTABLE.search(text.replace("\n", "").replace("\t", "")):
        raise ValueError("cannot hold control characters")
    return text


class _Other:
    """Marks a field that names a character."""


OTHER = _Other()

Name = Annotated[
    str, AfterValidator(_name), WithJsonSchema({"type": "string", "minLength": 1, "maxLength": NAME_LENGTH})
]
Sentence = Annotated[str, Field(max_length=500), AfterValidator(_one_line)]
Notes = Annotated[str, Field(max_length=NOTES_LENGTH), AfterValidator(_paragraphs)]
Amount = Annotated[int, Field(ge=0, le=1000)]
CharacterRef = Annotated[str, Field(min_length=1, max_length=400), OTHER]
"""A character's id or name."""

"""Keeping names unique, and numbering copies."""

import itertools
import re
from collections.abc import Container, Iterator

from healthweb.campaign.draft import Draft
from healthweb.engine.errors import NameTaken
from healthweb.engine.values import NAME_LENGTH
from healthweb.engine.words import folded, quoted


def with_number(name: str, number: int) -> str:
    """A long name is cut to make room."""
    return f"{name[: NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"


def numbered(name: str, taken: Container[str], first: int = 1) -> Iterator[str]:
    """ "Thug 1", "Thug 2"…, but for those whose folded form is taken."""
    for number in itertools.count(first):
        if folded(copy := with_number(name, number)) not in taken:
            yield copy


def last_number(name: str, taken: Container[str], names: list[str]) -> int:
    """Of the copies among `names`. One with the bare name is the first."""
    numbers = [int(found[1]) for other in names if (found := re.search(r" ([0-9]{1,9})$", other))]
    copies = (number for number in numbers if folded(with_number(name, number)) in taken)
    return max(copies, default=int(folded(name) in taken))


def check_free(draft: Draft, name: str, renamed: str | None = None) -> None:
    holders = {draft.before.names.get(folded(name))} | {
        character.id
        for character in draft.touched.values()
        if not character.removed and folded(character.name) == folded(name)
    }
    if any(folded(draft.character(holder).name) == folded(name) for holder in holders - {renamed} if holder):
        raise name_taken(name)


def name_taken(name: str) -> NameTaken:
    return NameTaken(f"This campaign already has a character named {quoted(name)}.", "name")

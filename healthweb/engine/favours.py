"""What a game can tell a phone about an action that one player asks to do to another."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from healthweb.engine.action import Action, Hint
from healthweb.engine.card import Facts
from healthweb.engine.ruleset import Word

WOUNDED: tuple[Word, ...] = ("Hurt", "Badly hurt", "Down")


class Giver(NamedTuple):
    """The one who asks, as their own player knows them."""

    sheet: Mapping[str, Any]
    facts: Facts


class Requestable(Action):
    """An action whose request is worth tailoring. Nothing here is given the sheet of whoever it is done to."""

    wanted_when: ClassVar[tuple[Word, ...]] = ("Unhurt", *WOUNDED, "Dead")
    """In place of `is_wanted`, for someone who is shown as a word."""

    @classmethod
    def can_give(cls, giver: Giver) -> bool:
        """False if the rules would plainly refuse this giver, who is of the same game."""
        return True

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        """For the asker's form. There is no `giver` of another game, and no `facts` where the asker cannot see them."""
        return {}

    @classmethod
    def own_hints(cls, facts: Facts, answers: Mapping[str, Any]) -> dict[str, Hint]:
        """In place of `hints` on the character's own phone, to leave out answers that would change someone else.

        A character field with empty `options` offers nobody else.
        """
        return {}

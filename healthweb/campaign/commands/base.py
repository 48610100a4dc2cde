"""What the campaign's own commands have in common."""

from typing import ClassVar

from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Character
from healthweb.engine.values import Frozen


class Command(Frozen):
    """A command about the whole campaign. All are the game master's."""

    action: ClassVar[str]

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class CharacterCommand(Frozen):
    """A game master's command about a character, whatever their game."""

    action: ClassVar[str]

    def apply(self, draft: Draft, character: Character) -> None:
        raise NotImplementedError

"""What the campaign's own commands have in common."""

from typing import ClassVar

from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Character
from healthweb.engine.values import Frozen


class Command(Frozen):
    """A command about the whole campaign."""

    action: ClassVar[str]
    for_players: ClassVar[bool] = False
    """Otherwise it is the game master's."""

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class CharacterCommand(Frozen):
    """A game master's command about a character, whatever their game."""

    action: ClassVar[str]

    def apply(self, draft: Draft, character: Character) -> None:
        raise NotImplementedError

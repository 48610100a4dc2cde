"""Who is asking, and how much of a character they may see."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from healthweb.campaign.state import Campaign, Character
from healthweb.engine.errors import Forbidden, NotFound
from healthweb.engine.words import folded, quoted


class Sight(IntEnum):
    NOTHING = 0
    WORD = 1
    FACTS = 2
    WHOLE = 3


_BY_VISIBILITY = {"hidden": Sight.NOTHING, "vague": Sight.WORD, "full": Sight.FACTS}


@dataclass(frozen=True)
class Viewer:
    role: Literal["table", "player", "gm"]
    character: str | None = None
    """A player's own."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def signature(self) -> str:
        """What the log records as an entry's author."""
        return self.character or self.role

    def sight(self, character: Character) -> Sight:
        if self.is_gm or character.id == self.character:
            return Sight.WHOLE
        return _BY_VISIBILITY[character.visibility]

    def require_key(self) -> None:
        if self.role == "table":
            raise Forbidden("That takes a key: a player's or the game master's.")

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            raise Forbidden(f"Only the game master may {what}.")

    def find(self, campaign: Campaign, named: str) -> Character:
        """By id or by name. One that this viewer cannot see answers as one that does not exist."""
        for candidate in (named, campaign.names.get(folded(named), "")):
            character = campaign.characters.get(candidate)
            if character and not character.removed and self.sight(character):
                return character
        raise NotFound(f"There is no character {quoted(named)} in this campaign.")


TABLE = Viewer("table")
GM = Viewer("gm")

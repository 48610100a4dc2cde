"""Who is asking, and how much of a character they may see."""

from enum import IntEnum
from typing import Literal, NamedTuple

from healthweb.campaign.state import Campaign, Character
from healthweb.engine.errors import Forbidden, NotFound
from healthweb.engine.words import folded, quoted


class Sight(IntEnum):
    NOTHING = 0
    WORD = 1
    FACTS = 2
    WHOLE = 3


_BY_VISIBILITY = {"hidden": Sight.NOTHING, "vague": Sight.WORD, "full": Sight.FACTS}


class Viewer(NamedTuple):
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
        sight = self.sight_in_the_log(character)
        return Sight.NOTHING if sight is not Sight.WHOLE and character.off_stage else sight

    def sight_in_the_log(self, character: Character) -> Sight:
        """Going off stage leaves the earlier lines about someone as they were."""
        if self.is_gm or character.id == self.character:
            return Sight.WHOLE
        return _BY_VISIBILITY[character.visibility]

    def name_of(self, character: Character) -> str:
        return character.name if self.is_gm else character.public_name

    def require_key(self) -> None:
        if self.role == "table":
            raise Forbidden("That takes a key: a player's or the game master's.")

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            raise Forbidden(f"Only the game master may {what}.")

    def find(self, campaign: Campaign, named: str) -> Character:
        """By id, name or alias. One that this viewer cannot see, or knows by another name, does not exist."""
        wanted = folded(named)
        for candidate in (named, campaign.names.get(wanted, "")):
            character = campaign.characters.get(candidate)
            if not character or character.removed or not self.sight(character):
                continue
            if character.id == named or self.name_of(character) == character.name:
                return character
        for character in campaign.present:
            if character.alias and folded(character.alias) == wanted and self.sight(character):
                return character
        raise NotFound(f"There is no character {quoted(named)} in this campaign.")


TABLE = Viewer("table")
GM = Viewer("gm")

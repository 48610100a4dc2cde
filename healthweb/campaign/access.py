"""Who is asking, and how much of a character they may see."""

from enum import IntEnum
from typing import Literal, NamedTuple

from healthweb.campaign.state import Campaign, Character
from healthweb.engine.errors import Forbidden, NotFound
from healthweb.engine.words import folded, quoted


class Sight(IntEnum):
    NOTHING = 0
    NAME = 1
    WORD = 2
    FACTS = 3
    WHOLE = 4


_BY_VISIBILITY = {"hidden": Sight.NOTHING, "vague": Sight.WORD, "full": Sight.FACTS}


class Viewer(NamedTuple):
    role: Literal["table", "player", "gm"]
    character: str | None = None
    """A player's own."""
    staff: str | None = None
    """The id of a member of staff, whose role is the game master's."""
    staff_name: str | None = None

    @property
    def is_gm(self) -> bool:
        """Staff included."""
        return self.role == "gm"

    @property
    def is_owner(self) -> bool:
        """The game master, and not one of their staff."""
        return self.role == "gm" and self.staff is None

    @property
    def signature(self) -> str:
        """What the log records as an entry's author."""
        return self.character or self.staff or self.role

    def _sees_whole(self, character: Character) -> bool:
        return self.role == "gm" or character.id == self.character

    def knows_of(self, character: Character) -> bool:
        return self._sees_whole(character) or (character.visibility != "hidden" and not character.off_stage)

    def sight(self, campaign: Campaign, character: Character) -> Sight:
        return self.sight_in_the_log(campaign, character) if self.knows_of(character) else Sight.NOTHING

    def sight_in_the_log(self, campaign: Campaign, character: Character) -> Sight:
        """Going off stage leaves the earlier lines about someone as they were."""
        if self._sees_whole(character):
            return Sight.WHOLE
        sight = _BY_VISIBILITY[character.visibility]
        return min(sight, Sight.NAME) if campaign.is_private else sight

    def is_kept_apart(self, campaign: Campaign) -> bool:
        """Whether they may know of others only by name."""
        return campaign.is_private and not self.is_gm

    def may_see_fight(self, campaign: Campaign) -> bool:
        """In a private game, the turn order is for those in it."""
        encounter = campaign.settings.encounter
        return not self.is_kept_apart(campaign) or (encounter is not None and self.character in encounter.order)

    def name_of(self, character: Character) -> str:
        return character.name if self.is_gm else character.public_name

    def require_key(self) -> None:
        if self.role == "table":
            raise Forbidden("That takes a key: a player's or the game master's.")

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            raise Forbidden(f"Only the game master may {what}.")

    def require_owner(self, what: str) -> None:
        self.require_gm(what)
        if not self.is_owner:
            raise Forbidden(f"Only the game master, and not their staff, may {what}.")

    def find(self, campaign: Campaign, named: str) -> Character:
        """By id, name or alias. One that this viewer cannot see, or knows by another name, does not exist."""
        wanted = folded(named)
        for candidate in (named, campaign.names.get(wanted, "")):
            character = campaign.characters.get(candidate)
            if not character or character.removed or not self.knows_of(character):
                continue
            if character.id == named or self.name_of(character) == character.name:
                return character
        for character in campaign.present:
            if character.alias and folded(character.alias) == wanted and self.knows_of(character):
                return character
        raise NotFound(f"There is no character {quoted(named)} in this campaign.")


TABLE = Viewer("table")
GM = Viewer("gm")

"""The fields that adding, correcting and keeping in the library share."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from healthweb.campaign.cast import Attacks, Side, Tags, Visibility
from healthweb.engine.amounts import DiceSum
from healthweb.engine.fields import ask
from healthweb.engine.values import Frozen, Name, Notes

_BLANK = Annotated[Literal[""], Tag("[blank]")]
_BLANK_OR_NOT = Discriminator(lambda value: "[blank]" if value == "" else "[given]")
NameOrBlank = Annotated[Annotated[Name, Tag("[given]")] | _BLANK, _BLANK_OR_NOT]
DiceOrBlank = Annotated[Annotated[DiceSum, Tag("[given]")] | _BLANK, _BLANK_OR_NOT]


class CastFields(Frozen):
    """What may be given for a character or a foe. Whatever is left out keeps its default, or stays as it is."""

    side: Side | None = ask("Side", None, help="The party by default, or other for a non-player character.")
    visibility: Visibility | None = ask("Visibility", None, help="Full for a player's character, else vague.")
    alias: NameOrBlank | None = ask("Alias", None, help="The only name that players know. Empty for none.")
    tags: Tags | None = ask("Tags", None, help="The game master's words to search by.")
    initiative: DiceOrBlank | None = ask("Initiative", None, help="Such as 1d10+5. Empty for the game's own roll.")
    attacks: Attacks | None = ask("Attacks", None)
    notes: Notes | None = ask("Notes", None, help="For the player and the game master.")
    gm_notes: Notes | None = ask("Game master's notes", None)

    def given_traits(self) -> dict[str, Any]:
        given = {name: value for name, value in self if name in CastFields.model_fields and value is not None}
        return given | {name: None for name in ("alias", "initiative") if given.get(name) == ""}

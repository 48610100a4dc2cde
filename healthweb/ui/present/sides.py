"""The characters that the table sees, sorted by where a page puts them."""

from dataclasses import dataclass, field

from healthweb.ui.present.cards import listing
from healthweb.ui.views.view import View


@dataclass
class Sides:
    """Ids, in turn order during an encounter."""

    party: list[str] = field(default_factory=list)
    foes: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    """Foes who are down or dead, and bystanders who are dead. One of the party keeps their place."""


def sides(view: View) -> Sides:
    found, characters = Sides(), view.placings
    if view.is_kept_apart:  # by name, since the roster's order may group the sides
        names = view.names
        return Sides(others=sorted(names, key=lambda key: names[key].casefold()))
    for key in view.cached(listing):
        character = characters[key]
        if character.side == "party":
            found.party.append(key)
        elif character.side == "foe":
            (found.fallen if character.is_down or character.is_dead else found.foes).append(key)
        else:
            (found.fallen if character.is_dead else found.others).append(key)
    return found

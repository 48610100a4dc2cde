"""Initiative: rolling it, and finding each number its place in the turn order."""

import math
from collections.abc import Mapping, Sequence

from healthweb.campaign.draft import Draft
from healthweb.campaign.turns import current, reorder
from healthweb.engine.amounts import Sum
from healthweb.engine.lines import mention
from healthweb.engine.words import folded, signed


def _dice_of(draft: Draft, character: str) -> Sum:
    found = draft.character(character)
    return Sum.read(found.initiative or found.rules.initiative)


def _group_of(draft: Draft, character: str) -> object:
    """Copies of one foe share a roll, unless one has been given other dice."""
    foe = draft.character(character).copy_of
    return (folded(foe), _dice_of(draft, character)) if foe else character


def tell(draft: Draft, character: str, number: int) -> None:
    draft.play(character).say(f"{mention(character)} has initiative {signed(number)}.")


def roll(draft: Draft, characters: Sequence[str], known: Mapping[str, int]) -> dict[str, int]:
    """A copy takes the number that another has in `known`. A preview takes each roll's average."""
    shared = {_group_of(draft, character): number for character, number in known.items()}
    numbers = {}
    for character in characters:
        group, dice = _group_of(draft, character), _dice_of(draft, character)
        if group in shared:
            tell(draft, character, shared[group])
        elif draft.dice is None:
            shared[group] = (dice.least + dice.most) // 2
            draft.play(character).explain(f"{mention(character)} will roll {dice} for initiative.")
        else:
            shared[group], faces = dice.throw(draft.dice)
            tell(draft, character, shared[group])
            draft.play(character).explain(f"{faces}.")
        numbers[character] = shared[group]
    return numbers


def rank(draft: Draft, numbers: Mapping[str, int], character: str) -> tuple[float, bool, int]:
    """Highest first, the party first in a tie, and those with no number last."""
    found = draft.character(character)
    if character not in numbers:
        return math.inf, False, 0
    return -numbers[character], found.side != "party", found.position


def place(draft: Draft, numbers: Mapping[str, int]) -> None:
    """Give these characters their numbers and their places. The others stay in the order that they were put in."""
    encounter = current(draft)
    known = encounter.initiative | dict(numbers)
    order = [character for character in encounter.order if character not in numbers]
    ranks = {character: rank(draft, known, character) for character in (*order, *numbers)}
    hidden = {character for character in order if draft.character(character).visibility == "hidden"}
    for character in sorted(numbers, key=ranks.__getitem__):
        # Among those in sight first, so that where a hidden one was dragged to cannot show in the table's order.
        below = (at for at, other in enumerate(order) if ranks[other] > ranks[character] and other not in hidden)
        at = next(below, len(order))
        while at and order[at - 1] in hidden and ranks[order[at - 1]] > ranks[character]:
            at -= 1
        order.insert(at, character)
        if draft.character(character).visibility == "hidden":
            hidden.add(character)
    draft.set(encounter=encounter.but(initiative=known))
    reorder(draft, tuple(order))


def join(draft: Draft, characters: Sequence[str]) -> None:
    """They go last. In a fight that goes by initiative, the game master's own are rolled for, and take their places."""
    encounter = current(draft)
    by_initiative = encounter.round == 0 or bool(encounter.initiative)
    rolled = [character for character in characters if by_initiative and draft.character(character).npc]
    place(draft, roll(draft, rolled, encounter.initiative))
    reorder(draft, tuple(dict.fromkeys([*current(draft).order, *characters])))

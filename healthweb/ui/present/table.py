"""The console's table: who is in which part of it, and whom a search or a filter finds."""

from collections import Counter

from healthweb.engine.searching import searchable
from healthweb.ui.models.cards import Count
from healthweb.ui.models.table import Group
from healthweb.ui.present.caching import once_each
from healthweb.ui.present.turn_order import in_play
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

SIDES = {"party": "Party", "foe": "Foes", "other": "Others"}


def groups(view: View) -> list[Group]:
    """The fight and then the rest, or else each side in turn. Those off stage come last."""
    order = in_play(view)
    fighting = set(order)
    rest: dict[str, list[str]] = {kind: [] for kind in (*SIDES, "off")}
    for key, character in view.placings.items():
        if key not in fighting:
            rest["off" if character.off_stage else character.side].append(key)
    if view.encounter:
        apart = [key for side in SIDES for key in rest[side]]
        parts = [Group("fight", "", list(order)), Group("apart", "Not in the fight", apart)]
    else:
        parts = [Group(side, SIDES[side], rest[side]) for side in ("party", "foe", "other")]
    return [group for group in (*parts, Group("off", "Off stage", rest["off"])) if group.ids]


def listed_in(parts: list[Group]) -> list[str]:
    return [key for group in parts for key in group.ids]


def in_view(view: View, state: TabState) -> list[str]:
    """The rows that are not folded away, from the top."""
    matching = found(view, state)
    return listed_in([group for group in groups(view) if group.kind != "off"]) if matching is None else matching


def filters(view: View) -> list[Count]:
    headings: Counter[str] = Counter()
    for alike, number in Counter(view.each(_headings).values()).items():
        headings.update(dict.fromkeys(alike, number))
    return [Count(heading, number) for heading, number in sorted(headings.items())]


@once_each
def _headings(character: CharacterView) -> frozenset[str]:
    """The filters that find them."""
    headings = {"Yours" if character.npc else "Players", "Hurt" if character.word == "Badly hurt" else character.word}
    if character.visibility == "hidden":
        headings.add("Hidden")
    if character.off_stage:
        headings.add("Off stage")
    return frozenset(headings).union([SIDES[character.side]], character.filters, character.tags)


@once_each
def _words(character: CharacterView) -> str:
    return "\n".join(map(searchable, (character.name, character.alias, *character.tags)))


def _matches(character: CharacterView, wanted: str) -> bool:
    """A side must be typed in full, or the "art" of a name would find the whole party."""
    return wanted in _words(character) or wanted in (character.side, SIDES[character.side].lower())


def found(view: View, state: TabState) -> list[str] | None:
    """The table under a search or a filter; None for all of it."""
    wanted = searchable(state.search)
    if not wanted and not state.filter:
        return None
    characters = view.characters
    named = [key for key in listed_in(groups(view)) if _matches(characters[key], wanted)]
    return [key for key in named if state.filter in _headings(characters[key])] if state.filter else named

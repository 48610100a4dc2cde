"""The shared screen's model, which the overlay reads too."""

import math
from collections import Counter
from collections.abc import Mapping

from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.ruleset import WORDS
from healthweb.engine.words import some
from healthweb.ui.models.cards import Card, Count
from healthweb.ui.models.seats import JoinCode
from healthweb.ui.page_models.screen import ScreenOwn, ScreenShared
from healthweb.ui.present import cards, news, sharing
from healthweb.ui.present.cards import PAGE_OF_CARDS
from healthweb.ui.present.sides import sides
from healthweb.ui.views.replaced import replaced
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

PAGE_OF_OTHERS = PAGE_OF_THE_STRIP = 8
MOST_FOLLOWING, MOST_AWAITED = 3, 2


def shared(view: View) -> ScreenShared:
    if view.is_private:
        return ScreenShared(head=view.cached(cards.head), order=[], cards={}, private=True)
    order, placed = view.cached(cards.listing), view.cached(sides)
    large, listed = (placed.party, placed.others) if placed.foes else (placed.party + placed.others, [])
    shown = ScreenShared(
        head=view.cached(cards.head),
        order=order,
        cards=cards.every_card(view),
        pages=_pages(large, PAGE_OF_CARDS),
        foes=_pages(placed.foes, PAGE_OF_CARDS),
        others=_pages(listed, PAGE_OF_OTHERS),
        fallen=placed.fallen,
        strip=_pages(placed.party, PAGE_OF_THE_STRIP),
        following=view.cached(_following),
        awaited=_awaited(view),
        latest=news.latest(view, 2),
    )
    if max(len(shown.pages), len(shown.foes), len(shown.others)) > 1:
        words = Counter(view.each(_word).values())
        shown.tally = [Count(word, words[word]) for word in WORDS if words[word]]
        shown.danger = view.cached(_in_danger, view.each(_name_if_in_danger), order)
    return shown


def _in_danger(_view: View, names: Mapping[str, str], order: list[str]) -> str:
    return some(list(filter(None, map(names.get, order))), 6)


def _word(character: CharacterView) -> str:
    return character.word


def _name_if_in_danger(character: CharacterView) -> str:
    return character.name if cards.card(character).tone == "danger" else ""


def _pages(ids: list[str], most: int) -> list[list[str]]:
    """Evenly filled, so that the last is not nearly empty."""
    if not ids:
        return []
    each = math.ceil(len(ids) / math.ceil(len(ids) / most))
    return [ids[start : start + each] for start in range(0, len(ids), each)]


def _following(view: View) -> list[str]:
    encounter = view.encounter
    if encounter is None or encounter.round == 0:
        return []
    coming = dict.fromkeys(view.upcoming(MOST_FOLLOWING))
    return [isolated(view.name_of(key) or "") for key in coming if key != encounter.turn]


def _awaited(view: View) -> str:
    """Nothing is known of a vague character's number."""
    if view.cached(cards.head).round or (encounter := view.encounter) is None:
        return ""
    unnumbered = (view.characters[key] for key in encounter.order if key not in encounter.initiative)
    names = [character.name for character in unnumbered if character.facts and character.word != "Dead"]
    return some(names, MOST_AWAITED) if names else ""


def moment(before: ScreenShared, after: ScreenShared) -> str:
    """What to announce across the whole screen, if anything: "Ilse dies"."""
    changed = {key: after.cards[key] for key in replaced(before.cards, after.cards)}
    moments = [
        isolated_within(f"{isolated(card.name)} {card.moment}")
        for key, card in changed.items()
        if card.moment and _has_just_happened(before.cards.get(key, card), card)
    ]
    return some(sorted(moments), 3)


def _has_just_happened(before: Card, after: Card) -> bool:
    """A card and a bare word put the same state differently, so between those only a new word is news."""
    return before.moment != after.moment and (before.vague == after.vague or before.word != after.word)


def own(view: View, origin: str) -> ScreenOwn:
    """A private game's screen does not follow the seats, since it says nothing of anyone."""
    address = origin.partition("//")[2]
    if view.joining == "closed":
        return ScreenOwn(join=JoinCode(address, ""), by_card=True) if view.is_private else ScreenOwn(join=None)
    qr = sharing.join_qr(sharing.link(origin, "play", view.code)) if view.is_private or _has_room(view) else ""
    return ScreenOwn(join=JoinCode(address, qr))


def _has_room(view: View) -> bool:
    """Where players make their own characters, more may be on their way until a fight begins."""
    seats = view.seats
    return not seats or not all(seat.taken for seat in seats) or (view.joining == "create" and not view.encounter)

"""The shared screen's model, which the overlay reads too."""

from collections import Counter

from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.ruleset import WORDS
from healthweb.engine.words import some
from healthweb.ui.models.cards import Card, Count
from healthweb.ui.models.seats import JoinCode
from healthweb.ui.page_models.screen import ScreenOwn, ScreenShared
from healthweb.ui.present import cards, news, sharing
from healthweb.ui.present.cards import PAGE_OF_CARDS
from healthweb.ui.views.view import View


def shared(view: View) -> ScreenShared:
    order, head = view.cached(cards.listing), view.cached(cards.head)
    shown = ScreenShared(
        head=head, order=order, cards=cards.every_card(view), pages=[order], latest=news.latest(view, 2)
    )
    if len(order) > PAGE_OF_CARDS:
        words = Counter(card.word for card in shown.cards.values())
        shown.pages = [order[start : start + PAGE_OF_CARDS] for start in range(0, len(order), PAGE_OF_CARDS)]
        shown.tally = [Count(word, words[word]) for word in WORDS if words[word]]
        shown.danger = some([shown.cards[key].name for key in order if shown.cards[key].tone == "danger"], 6)
    return shown


def moment(before: ScreenShared, after: ScreenShared) -> str:
    """What to announce across the whole screen, if anything: "Ilse dies"."""
    moments = [
        isolated_within(f"{isolated(card.name)} {card.moment}")
        for key, card in after.cards.items()
        if card.moment and _has_just_happened(before.cards.get(key, card), card)
    ]
    return some(sorted(moments), 3)


def _has_just_happened(before: Card, after: Card) -> bool:
    """A card and a bare word put the same state differently, so between those only a new word is news."""
    return before.moment != after.moment and (before.vague == after.vague or before.word != after.word)


def own(view: View, origin: str) -> ScreenOwn:
    if view.joining == "closed":
        return ScreenOwn(join=None)
    return ScreenOwn(join=JoinCode(origin.partition("//")[2], sharing.join_qr(sharing.link(origin, "play", view.code))))

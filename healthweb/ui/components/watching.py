"""Reading one piece of a page's model, so that a component is redrawn only when that piece changes."""

from collections.abc import Callable

import reflex as rx

from healthweb.reflex_internals import watched_var
from healthweb.ui.components.base import each
from healthweb.ui.components.reading import ModelVar, ModelVars
from healthweb.ui.live.store import Live, store
from healthweb.ui.models.cards import Card
from healthweb.ui.page_models.base import Party

_PARTY = ModelVars(Party)


def watched(name: str, piece: ModelVar, model: type) -> ModelVar:
    """For use inside an `rx.memo`. Reflex would redraw it at any change to the page's one state.

    `piece` must give a plain value, or an object that is in the model: a fresh object would redraw it for ever.
    """
    return watched_var(name, Live, f"({store()!s}) => {piece!s}", model)


def live_card(character: rx.Var[str]) -> ModelVar:
    """It is undefined for a moment when its character comes or goes."""
    return watched("liveCard", _PARTY.cards[character], Card)


def keyed(ids: ModelVar, draw: Callable[[ModelVar], rx.Component]) -> rx.Component:
    return each(ids, lambda key: rx.fragment(draw(key), key=key))

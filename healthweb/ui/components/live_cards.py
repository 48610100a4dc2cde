"""Lists in which a change to one character redraws one card.

Reflex redraws whatever reads its store at every change, so a list that read its cards there would run through them
all. Here one component reads the store and hands it to `bridge.js`, from which each card picks its own.
"""

from collections.abc import Callable

import reflex as rx
from reflex.vars import VarData

from healthweb.ui.components.base import each
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.live.difference import item_key, prefixes
from healthweb.ui.live.store import store
from healthweb.ui.models.cards import Card
from healthweb.ui.page_models.base import Party

CARD_PREFIX = str(prefixes(Party)["cards"])


@rx.memo
def _hand_over(model: rx.Var[dict]) -> rx.Component:
    hook = f"useLayoutEffect(() => hw.shareModel({model!s}))"
    return rx.fragment(rx.Var("null", _var_data=VarData(imports={"react": "useLayoutEffect"}, hooks={hook: None})))


def card_source() -> rx.Component:
    """A page that uses `live_card` needs one of these."""
    return _hand_over(model=store())


def live_card(character: rx.Var[str]) -> ModelVar:
    """For use in a memo. It is undefined for a moment when its character comes or goes."""
    key = item_key(CARD_PREFIX, f"${{{character!s}}}")
    hook = f"const liveCard = useSyncExternalStore(globalThis.hw?.subscribe, () => hw.model[`{key}`], () => undefined)"
    return rx.Var("liveCard", Card, VarData(imports={"react": "useSyncExternalStore"}, hooks={hook: None})).to(Card)


def keyed(ids: ModelVar, draw: Callable[[ModelVar], rx.Component]) -> rx.Component:
    return each(ids, lambda key: rx.fragment(draw(key), key=key))

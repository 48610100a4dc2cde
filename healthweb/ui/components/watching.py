"""Reading one piece of a page's model, so that a component is redrawn only when that piece changes."""

import json

import reflex as rx
from reflex.vars import VarData

from healthweb.ui.components.reading import ModelVar
from healthweb.ui.live.store import Live, store

_STATE = json.dumps(Live.get_full_name())
_SHARED_HOOKS = (
    "const stores = useContext(StateStoreContext)",
    f"const subscribe = useCallback((listener) => stores.subscribe({_STATE}, listener), [stores])",
)
_IMPORTS = {"react": ["useCallback", "useContext", "useSyncExternalStore"], "$/utils/context": ["StateStoreContext"]}


def watched(name: str, piece: ModelVar, model: type) -> ModelVar:
    """For use inside an `rx.memo`. Reflex would redraw it at any change to the page's one state.

    `piece` must give a plain value, or an object that is in the model: a fresh object would redraw it for ever.
    """
    read = f"() => (({store()!s}) => {piece!s})(stores.getSnapshot({_STATE}))"
    hook = f"const {name} = useSyncExternalStore(subscribe, {read}, () => undefined)"
    needs = VarData(imports=_IMPORTS, hooks=dict.fromkeys([*_SHARED_HOOKS, hook]))
    return rx.Var(name, model, needs).to(model)

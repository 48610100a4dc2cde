"""Every use of a private name of Reflex, each with its reason. `tests/test_reflex_internals.py` tests each.

Reflex's modules are imported where they are used, since this one is loaded before Reflex has its configuration.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

import reflex as rx

SERVE_WITHOUT_COMPILING = {"__REFLEX_SKIP_COMPILE": "1", "__REFLEX_MOUNT_FRONTEND_COMPILED_APP": "1"}
"""The variables that `reflex run --env prod` sets for its workers. That command builds at each start, with Node."""

CLIENT_SCRIPT = "utils/state.js"
BAKED_ENDPOINT = "const endpoint = new URL(url_str);"
PAGE_ENDPOINT = """const endpoint = new URL(url_str); // the page's own origin
  if (typeof window !== "undefined") {
    const scheme = endpoint.protocol.startsWith("ws") ? "ws" : "http";
    const tls = window.location.protocol === "https:" ? "s" : "";
    return new URL(`${scheme}${tls}://${window.location.host}${endpoint.pathname}`);
  }"""


def use_page_origin(script: str) -> str:
    """`CLIENT_SCRIPT`, connecting to wherever the page came from. Reflex fixes the socket's port when it builds."""
    if PAGE_ENDPOINT in script:
        return script
    if script.count(BAKED_ENDPOINT) != 1:
        raise RuntimeError("Reflex's getBackendURL has changed: update use_page_origin.")
    return script.replace(BAKED_ENDPOINT, PAGE_ENDPOINT)


def set_vite_option(config: str, section: str, name: str, value: str) -> str:
    """Reflex writes vite.config.js itself, and has no setting for the browsers to build for, or for a proxy."""
    return _set_line(config, f"  {section}: {{", name, value)


def add_postcss_plugin(config: str, name: str) -> str:
    """Reflex writes postcss.config.js too. The plugin runs after imports are inlined, so that it sees every rule."""
    return _set_line(config, '    "postcss-import": {},', f'"{name}"', "{}")


def add_vite_chunk(config: str, group: str) -> str:
    """Reflex has no setting for how scripts are split into files, either."""
    opening = "          groups: [\n"
    if config.count(opening) != 1:
        raise RuntimeError("Reflex's configuration no longer has one `groups: [`: update reflex_internals.")
    line = f"            {group},\n"
    return config if line in config else config.replace(opening, opening + line)


def _set_line(config: str, opening: str, name: str, value: str) -> str:
    """`config` with `name: value` as the first line after `opening`, whether or not an earlier build put it there."""
    changed, places = re.subn(
        rf"(?m)^{re.escape(opening)}\n(?: +{name}: .*\n)?", f"{opening}\n    {name}: {value},\n", config
    )
    if places != 1:
        raise RuntimeError(f"Reflex's configuration no longer has one `{opening.strip()}`: update reflex_internals.")
    return changed


def plain_app(broken: rx.Component, **options: Any) -> rx.App:
    """An `rx.App` with no toaster and no connection overlay, which shows `broken` in place of a stack trace.

    Of the three, only the toaster has an option. The others are known by their keys among Reflex's default wrappers.
    """
    from reflex_base.vars.function import ArgsFunctionOperation
    from reflex_components_core.base.error_boundary import ErrorBoundary

    app = rx.App(toaster=None, **options)
    del app.app_wraps[5, "Overlay"]
    fallback = ArgsFunctionOperation.create((), rx.Var.create(broken), _var_type=rx.Component)
    app.app_wraps[55, "ErrorBoundary"] = lambda _stateful: ErrorBoundary.create(fallback_render=fallback)
    return app


def watched_var(name: str, state: type[rx.State], pick: str, model: type) -> Any:
    """A var that the script `pick` takes from a state. Reflex's own vars redraw their reader at any change to it."""
    from reflex.vars import VarData

    key = json.dumps(state.get_full_name())
    hooks = (
        "const stores = useContext(StateStoreContext)",
        f"const subscribe = useCallback((listener) => stores.subscribe({key}, listener), [stores])",
        f"const {name} = useSyncExternalStore(subscribe, () => ({pick})(stores.getSnapshot({key})), () => undefined)",
    )
    imports = {"react": ["useCallback", "useContext", "useSyncExternalStore"], "$/utils/context": ["StateStoreContext"]}
    return rx.Var(name, model, VarData(imports=imports, hooks=dict.fromkeys(hooks))).to(model)


def forget_state(app: rx.App, sid: str, token: str) -> None:
    """Drop the state of a socket that has closed, unless its tab is back on another.

    Reflex would keep it for an hour, and has no public way to drop one, so memory would grow with each page opened.
    Our states hold nothing, and are made afresh on a reconnect.
    """
    from reflex.istate.manager.token import BaseStateToken

    manager: Any = app.state_manager
    namespace: Any = app.event_namespace
    lock = manager._states_locks.get(token)
    if token and namespace.token_to_sid.get(token, sid) == sid and not (lock and lock.locked()):
        manager._purge_token(BaseStateToken(ident=token, cls=rx.State))


def token_of(app: rx.App, sid: str) -> str:
    """Empty for a socket that Reflex does not know. It would log such a socket's events, keys and all."""
    namespace: Any = app.event_namespace
    return namespace.sid_to_token.get(sid, "")


def running_app() -> rx.App:
    """Reflex makes states itself, and gives a handler no public way to its app."""
    from reflex_base.registry import RegistrationContext

    return RegistrationContext.get().app


def event_handlers() -> dict[str, Callable[..., Any]]:
    """The function behind each event's name, Reflex's own included, so that all but a few can be kept from clients."""
    from reflex_base.registry import RegistrationContext

    return {name: registered.handler.fn for name, registered in RegistrationContext.get().event_handlers.items()}


def check_form_data(value: Any, hint: Any) -> None:
    """Raises `TypeError` or `ValueError` for an argument that Reflex would fail to unpack as a form, and would log."""
    from reflex_base.utils.form import transform_form_data

    transform_form_data(value, hint)

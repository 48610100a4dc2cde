"""Every use of a private name of Reflex, each with its reason. `tests/test_reflex_internals.py` tests each."""

from typing import Any

import reflex as rx
from reflex.istate.manager.token import BaseStateToken


def forget_state(app: rx.App, sid: str, token: str) -> None:
    """Drop the state of a socket that has closed, unless its tab is back on another.

    Reflex would keep it for an hour, and has no public way to drop one, so memory would grow with each page opened.
    Our states hold nothing, and are made afresh on a reconnect.
    """
    manager: Any = app.state_manager
    namespace: Any = app.event_namespace
    lock = manager._states_locks.get(token)
    if token and namespace.token_to_sid.get(token, sid) == sid and not (lock and lock.locked()):
        manager._purge_token(BaseStateToken(ident=token, cls=rx.State))

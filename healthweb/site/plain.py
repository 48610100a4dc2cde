"""A Reflex app without the parts that Reflex adds to every page."""

from typing import Any

import reflex as rx
from reflex_base.vars.function import ArgsFunctionOperation
from reflex_components_core.base.error_boundary import ErrorBoundary


def plain_app(broken: rx.Component, **options: Any) -> rx.App:
    """An `rx.App` with no toaster and no connection overlay, which shows `broken` in place of a stack trace."""
    app = rx.App(toaster=None, **options)
    del app.app_wraps[5, "Overlay"]
    fallback = ArgsFunctionOperation.create((), rx.Var.create(broken), _var_type=rx.Component)
    app.app_wraps[55, "ErrorBoundary"] = lambda _stateful: ErrorBoundary.create(fallback_render=fallback)
    return app

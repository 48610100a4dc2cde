"""A Reflex app without the parts that Reflex adds to every page."""

from typing import Any

import reflex as rx


def plain_app(**options: Any) -> rx.App:
    """An `rx.App` with no toaster and no connection overlay: the pages show a lost connection themselves."""
    app = rx.App(toaster=None, **options)
    del app.app_wraps[5, "Overlay"]
    return app

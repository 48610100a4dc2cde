"""Lets a page import stylesheets of its own. Reflex sends those that it is told of to every page."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import reflex as rx

FOLDER = "styles/pages"


class PageStylesPlugin(rx.plugins.Plugin):
    """Puts the stylesheets among the build's sources, where Vite lowers each and loads it with its page."""

    def get_static_assets(self, **context: Any) -> list[tuple[Path, str | bytes]]:
        return [(Path(FOLDER, sheet.name), sheet.read_bytes()) for sheet in Path("assets/styles").glob("*.css")]


def with_styles(page: Callable[[], rx.Component], *sheets: str) -> Callable[[], rx.Component]:
    """The page, with stylesheets that follow the shared ones."""

    class Styled(rx.Fragment):
        def add_imports(self) -> dict[str, Any]:
            return {"": [f"$/{FOLDER}/{name}.css" for name in sheets]}

    return functools.wraps(page)(lambda: Styled.create(page()))

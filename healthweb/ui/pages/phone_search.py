"""Finding a name on a phone."""

import json

import reflex as rx

from healthweb.engine.searching import ACCENTS, PLAIN_LETTERS
from healthweb.ui.components.base import el, js
from healthweb.ui.components.browser_state import BROWSER, publish
from healthweb.ui.components.reading import ModelVar


def _searchable(text: ModelVar) -> str:
    """`searching.searchable`, as a script, so that a crowd's typing never reaches the server."""
    unaccented = f"({text} ?? '').normalize('NFKD').toLowerCase().replace(/{ACCENTS}/g, '')"
    return f"{unaccented}.replace(/[^ -~]/g, (letter) => ({json.dumps(PLAIN_LETTERS)})[letter] ?? letter).trim()"


def is_found(name: ModelVar) -> ModelVar:
    return js(f"{_searchable(name)}.includes({_searchable(BROWSER.seat_search)})", bool)


def search_box(label: str) -> rx.Component:
    return el.input(
        type="search",
        placeholder=label,
        aria_label=label,
        on_change=lambda text: publish("seat_search", text),
        on_unmount=publish("seat_search", ""),
    )

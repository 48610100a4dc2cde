"""The few elements that everything is made of."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import ModelVar

el = rx.el


def js(expression: str, model: Any = str) -> ModelVar:
    """Worked out in the browser when it is used: for a handler's argument, at the click."""
    return rx.Var(expression).to(model)


def size(items: ModelVar) -> ModelVar:
    """The length of a list or a text, which may be missing."""
    return js(f"({items}?.length ?? 0)", int)


def filled(items: ModelVar) -> ModelVar:
    """A list that is there, even if it was left out."""
    return rx.cond(items, items, [])


def when(condition: Any, *children: Any) -> rx.Component:
    return rx.cond(condition, rx.fragment(*children))


def each(items: ModelVar, draw: Callable[..., rx.Component]) -> rx.Component:
    return rx.foreach(items, draw)


def div(class_name: str, *children: Any, **props: Any) -> rx.Component:
    return el.div(*children, class_name=class_name, **props)


def span(class_name: str, *children: Any, **props: Any) -> rx.Component:
    return el.span(*children, class_name=class_name, **props)


def button(label: Any, on_click: Any, class_name: str = "", *, hotkey: str = "", **props: Any) -> rx.Component:
    hint = [el.kbd(hotkey, aria_hidden="true")] if hotkey else []
    return el.button(label, *hint, type="button", on_click=on_click, class_name=class_name, **props)


def two_press_button(label: Any, on_click: Any, class_name: str = "", *, warning: Any, **props: Any) -> rx.Component:
    """`confirm.js` holds back the first press, which shows the warning. With an empty warning, one press is enough."""
    alert = el.small(warning, class_name="press-again", role="alert")
    content = rx.fragment(label, when(BROWSER.warning.bool() & (BROWSER.warning == warning), alert))
    return button(content, on_click, class_name, data_warning=warning, **props)


def toggle(label: Any, on: Any, on_click: Any, *more: Any, **props: Any) -> rx.Component:
    return el.button(label, *more, type="button", on_click=on_click, aria_pressed=rx.cond(on, "true", "false"), **props)


def link(label: Any, href: Any, class_name: str = "", **props: Any) -> rx.Component:
    """Always a full page load, so that nothing pushed for one page outlives it."""
    return el.elements.a(label, href=href, class_name=class_name, **props)


def countdown(at: ModelVar, unit: Any = "time") -> rx.Component:
    """Filled in, and kept running, by `clock.js`. The unit is "turns", or whatever suits."""
    return el.span(data_at=at, data_unit=unit)


def file_button(label: Any, accept: str, method: str, route: Any) -> rx.Component:
    """`files.js` sends the chosen file to an API route of this campaign, and says how it went in a `file_status`."""
    return el.label(
        label, el.input(type="file", accept=accept, data_method=method, data_route=route), class_name="pick"
    )


def download_button(label: Any, route: Any) -> rx.Component:
    return el.button(label, type="button", data_method="GET", data_route=route)


def file_status() -> rx.Component:
    status = BROWSER.file_status
    return el.p(status.text, class_name="file-status", role="status", data_bad=rx.cond(status.bad, True, None))

"""One module a page."""

import reflex as rx

from healthweb.site import build_id
from healthweb.ui.pages.cards import cards
from healthweb.ui.pages.console import console
from healthweb.ui.pages.mishaps import not_found
from healthweb.ui.pages.phone import phone
from healthweb.ui.pages.rules import rules
from healthweb.ui.pages.screen import overlay, screen
from healthweb.ui.pages.start import start
from healthweb.ui.states.joining import Joining
from healthweb.ui.states.start import Start

STYLES = [f"/styles/{name}.css" for name in ("base", "card", "forms", "console", "screen", "phone", "reading")]
SCRIPTS = (
    "browser",
    "credentials",
    "clock",
    "screen",
    "awake",
    "keyboard",
    "files",
    "imports",
    "confirm",
    "connection",
    "page",
)
DESCRIPTION = "Wounds, healing and death at a role-playing table."


def head() -> list[rx.Component]:
    return [
        rx.el.meta(name="healthweb-build", content=build_id()),
        rx.el.link(rel="icon", href="/icon.svg", type="image/svg+xml"),
        rx.el.link(rel="apple-touch-icon", href="/icon-192.png"),
        rx.el.link(rel="manifest", href="/manifest.json"),
        rx.el.meta(name="theme-color", content="#101218"),
        *(rx.el.script(src=f"/scripts/{name}.js?{build_id()}") for name in SCRIPTS),
    ]


def add_pages(app: rx.App) -> None:
    app.add_page(start, "/", "Healthweb", DESCRIPTION, on_load=Start.welcome)
    app.add_page(rules, "/rules", "The rules · Healthweb", DESCRIPTION)
    app.add_page(not_found, "404", "Healthweb", DESCRIPTION)
    for route, page in {"gm": console, "screen": screen, "overlay": overlay, "play": phone, "cards": cards}.items():
        app.add_page(page, f"/{route}/[code]", "Healthweb", DESCRIPTION, on_load=Joining.greet)

"""One module a page."""

import json

import reflex as rx

from healthweb.site import build_id
from healthweb.site.page_styles import with_styles
from healthweb.ui.pages.builder import builder, campaign_builder
from healthweb.ui.pages.cards import cards
from healthweb.ui.pages.console import console
from healthweb.ui.pages.mishaps import not_found
from healthweb.ui.pages.phone import phone
from healthweb.ui.pages.rules import rules
from healthweb.ui.pages.screen import overlay, screen
from healthweb.ui.pages.start import start
from healthweb.ui.pages.story import story
from healthweb.ui.states.building import Building
from healthweb.ui.states.joining import Joining
from healthweb.ui.states.start import Start

# Every page loads these. What a phone never uses is given to its own page, in `add_pages`.
STYLES = [f"/styles/{name}.css" for name in ("base", "card", "forms")]
# In the order that they run. Each is a request for a phone, so what a phone never uses goes in PAGE_SCRIPTS.
SCRIPTS = (
    "browser",
    "credentials",
    "bridge",
    "theme",
    "dialogs",
    "notices",
    "focus",
    "api",
    "portraits",
    "clock",
    "confirm",
    "connection",
)
PAGE_SCRIPTS = {
    "": ("start", "files"),
    "gm": (
        "choices",
        "typeahead",
        "keyboard",
        "thumb_bar",
        "rows",
        "scrolling",
        "clipboard",
        "files",
        "imports",
        "chronicle",
    ),
    "story": ("clipboard", "chronicle"),
    "build": ("builder",),
    "cards": ("printing",),
    "play": ("choices", "buzz", "announcement", "banners"),
    "screen": ("screen", "awake"),
    "overlay": ("screen", "awake"),
}
DESCRIPTION = "Wounds, healing and death at a role-playing table."


def _page_scripts() -> rx.Component:
    """All pages share one head, so the browser picks. Written into the page, they run before anything is drawn."""
    tag = f'`\\x3cscript src="/scripts/${{name}}.js?{build_id()}">\\x3c/script>`'
    names = f"new Map({json.dumps(list(PAGE_SCRIPTS.items()))}).get(hw.page) || []"
    code = f"for (const name of {names}) document.write({tag});"
    # React pairs scripts by position, which an old browser's polyfills shift, so it must not compare this one's text.
    return rx.el.script(code, custom_attrs={"suppressHydrationWarning": True})


def head() -> list[rx.Component]:
    return [
        rx.el.meta(name="healthweb-build", content=build_id()),
        rx.el.link(rel="icon", href="/icon.svg", type="image/svg+xml"),
        rx.el.link(rel="apple-touch-icon", href="/icon-192.png"),
        rx.el.link(rel="manifest", href="/manifest.json"),
        rx.el.meta(name="theme-color", content="#101218"),
        *(rx.el.script(src=f"/scripts/{name}.js?{build_id()}") for name in SCRIPTS),
        _page_scripts(),
    ]


def add_pages(app: rx.App) -> None:
    app.add_page(with_styles(start, "reading"), "/", "Healthweb", DESCRIPTION, on_load=Start.welcome)
    app.add_page(with_styles(rules, "reading"), "/rules", "The rules · Healthweb", DESCRIPTION)
    app.add_page(
        with_styles(builder, "builder"), "/build", "Your own game · Healthweb", DESCRIPTION, on_load=Building.welcome
    )
    app.add_page(not_found, "404", "Healthweb", DESCRIPTION)
    campaign_pages = {
        "gm": with_styles(console, "console", "panel", "prepare", "requests", "challenges", "chronicle"),
        "story": with_styles(story, "chronicle"),
        "screen": with_styles(screen, "screen"),
        "overlay": with_styles(overlay, "screen"),
        "play": with_styles(phone, "phone", "banners", "requests", "challenges"),
        "cards": with_styles(cards, "printed"),
        "build": with_styles(campaign_builder, "builder"),
    }
    for route, page in campaign_pages.items():
        app.add_page(page, f"/{route}/[code]", "Healthweb", DESCRIPTION, on_load=Joining.greet)

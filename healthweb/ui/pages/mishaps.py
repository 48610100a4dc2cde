"""Pages that say what went wrong, and what to do."""

import reflex as rx

from healthweb.ui.components.base import el, js, link, when
from healthweb.ui.components.reading import PAGE
from healthweb.ui.components.shell import signpost


def not_found() -> rx.Component:
    return signpost(
        "There is no such page", el.p("Check the address, or join by code."), link("Start page", "/", "button go")
    )


def broken() -> rx.Component:
    return signpost(
        "This page has stopped", el.p("Nothing is lost. Reload it to carry on."), link("Reload", "", "button go")
    )


def locked() -> rx.Component:
    ended = el.b("The key that it had has been ended. If you are staff, ask the game master for a new link.")
    return signpost(
        "This browser has no key to this console",
        when(js(f"({PAGE.mode} && hw.key())"), el.p(ended, role="alert")),
        el.p(
            "Open the link from a console that works: Share, then “Carry the console to another device”. "
            "If the key is lost, run ",
            el.code("healthweb link CODE"),
            " on the computer that serves the campaign.",
        ),
        link("Join as a player", js("hw.sibling('play')"), "button go"),
    )

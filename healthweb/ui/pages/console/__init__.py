"""The game master's console."""

import reflex as rx

from healthweb.ui.components.base import button, div, el, js, link, span, when
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.components.shell import campaign_page, clock, shown_version, theme_button
from healthweb.ui.pages.console import dialogs
from healthweb.ui.pages.console.importing import import_dialog
from healthweb.ui.pages.console.order import order_dialog
from healthweb.ui.pages.console.panel import chosen_panel
from healthweb.ui.pages.console.prepare import prepare_dialogs, prepare_page, section_tabs
from healthweb.ui.pages.console.roster import roster
from healthweb.ui.pages.console.share import share_dialog
from healthweb.ui.pages.console.side import side
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import Keyboard


def _top() -> rx.Component:
    last, online = CONSOLE.undo, CONSOLE.online
    return el.header(
        el.h1(CONSOLE.head.name, dir="auto"),
        section_tabs(),
        span("now", clock(), when(CONSOLE.head.epoch, span("chip", "Real time"))),
        el.nav(
            rx.cond(
                CONSOLE.head.round,
                rx.fragment(
                    button("Next turn", Console.command("next_turn"), hotkey="N", data_once=True),
                    button("Order", Console.open("order")),
                    button("End encounter", Console.command("end_encounter"), data_once=True),
                ),
                button("Encounter", Console.open("order"), hotkey="N"),
            ),
            button("Pass time", Console.open("time"), hotkey="T"),
            button(
                rx.fragment(el.span("Undo"), el.small(last.text | "Nothing to undo", dir="auto")),
                Acting.undo(last.entry),
                "undo-last",
                hotkey="Z",
                disabled=~last,
                title=last.text,
                data_once=True,
            ),
            button("Redo", Console.command("redo"), hotkey="Y", disabled=~CONSOLE.redo, data_once=True),
            link("Screen", "/screen/" + CONSOLE.head.code, "button", target="_blank"),
            button(el.span("Share", when(online, " · ", online, " online")), Console.open("share")),
            aria_label="The campaign",
        ),
        class_name="top",
    )


def _foot() -> rx.Component:
    return el.footer(
        link("Home", "/", "button quiet"),
        button("Campaign", Console.open("settings"), "quiet", title="House rules, its name, and export"),
        link("Rules", "/rules", "button quiet", target="rules"),
        button("Keys", Console.open("help"), "quiet", hotkey="?"),
        theme_button(),
    )


def console() -> rx.Component:
    keyboard = el.button(on_click=Keyboard.press(js("hw.pressed"), shown_version()), hidden=True, data_keyboard=True)
    whole = div(
        "desk",
        _top(),
        rx.cond(CONSOLE.tab.section == "prepare", prepare_page(), rx.fragment(roster(), chosen_panel(), side())),
        *(_foot(), keyboard),
        *(dialogs.add(), dialogs.edit(), dialogs.settings(), dialogs.time(), order_dialog(), *prepare_dialogs()),
        *(dialogs.history(), dialogs.undo(), dialogs.keys(), share_dialog(), import_dialog()),
    )
    return campaign_page("console", ("console", whole), ("locked", locked()))

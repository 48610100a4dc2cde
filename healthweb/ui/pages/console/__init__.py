"""The game master's console."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, el, js, link, span, toggle, when
from healthweb.ui.components.chronicle import chronicle_page
from healthweb.ui.components.log import rules_address
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.components.shell import campaign_page, shown_version, theme_button
from healthweb.ui.models.log import Undoable
from healthweb.ui.pages.console import dialogs
from healthweb.ui.pages.console.announce import announce_dialog
from healthweb.ui.pages.console.chapters import chapter_form
from healthweb.ui.pages.console.importing import import_dialog
from healthweb.ui.pages.console.order import fight_dialog, order_dialog
from healthweb.ui.pages.console.panel import chosen_panel
from healthweb.ui.pages.console.prepare import prepare_dialogs, prepare_page
from healthweb.ui.pages.console.roster import roster
from healthweb.ui.pages.console.share import share_dialog
from healthweb.ui.pages.console.side import side
from healthweb.ui.pages.console.thumb_bar import thumb_bar
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.states.preparing import Preparing
from healthweb.ui.tab_state import Section


def _lead() -> rx.Component:
    """Its name stays the same from turn to turn, and a screen reader hears the rest as its description."""
    head, unrolled = CONSOLE.head, CONSOLE.fight.unrolled
    detail = rx.cond(
        head.round,
        when(head.next_name, ": ", head.next_name),
        when(unrolled, el.small("rolling for ", unrolled, " more")),
    )
    label = el.span(
        rx.cond(head.round, "Next turn", "Begin round 1"), el.span(detail, id="lead-detail", aria_hidden="true")
    )
    return rx.cond(
        head.fighting,
        button(
            label, Console.command("next_turn"), "lead go", hotkey="N", aria_describedby="lead-detail", data_once=True
        ),
        button(el.span("Start a fight"), Console.open("fight"), "lead", hotkey="N"),
    )


def _section_tabs() -> rx.Component:
    """Requests and questions show only at the table, so its tab counts them for whoever is on another."""

    def tab(section: Section, label: Any, **props: Any) -> rx.Component:
        return toggle(label, CONSOLE.tab.section == section, Preparing.show(section), **props)

    waiting = when(
        CONSOLE.awaiting.bool() & (CONSOLE.tab.section != "table"),
        span("chip", CONSOLE.awaiting, span("unseen", " to answer")),
    )
    return el.nav(
        tab("table", el.span("Table", el.span(waiting, id="waiting", aria_hidden="true")), aria_describedby="waiting"),
        tab("prepare", "Prepare"),
        tab("chronicle", "Chronicle"),
        class_name="sections",
        aria_label="The console's tabs",
    )


def _marks() -> rx.Component:
    private, member = CONSOLE.private_game, CONSOLE.staff_name
    return when(
        private | member,
        span(
            "marks",
            when(private, span("chip", "Private game", title="A player knows only their own sheet.")),
            when(member, span("chip staff-name", "Staff: ", el.bdi(member), title=member)),
        ),
    )


def _top() -> rx.Component:
    last, online = js(f"({CONSOLE.own_undo} ?? {CONSOLE.undo})", Undoable), CONSOLE.online
    undone = "Undo: " + last.text
    return el.header(
        el.h1(CONSOLE.head.name, dir="auto"),
        _section_tabs(),
        _marks(),
        span("now", span("clock", data_clock=True), when(CONSOLE.head.epoch, span("chip", "Real time"))),
        el.nav(
            button("Pass time", Console.open("time"), "quiet", title="T"),
            button(
                rx.fragment(el.span("Undo"), el.small(last.text | "Nothing yet", dir="auto")),
                Acting.undo(last.entry),
                "quiet undo-last",
                disabled=~last,
                title=rx.cond(last, undone, "Nothing to undo"),
                aria_label=rx.cond(
                    last,
                    rx.cond(CONSOLE.own_undo, "Undo your latest: ", "Undo the latest: ") + last.text,
                    "Undo: nothing yet",
                ),
                data_once=True,
            ),
            button("Redo", Console.command("redo"), "quiet", title="Y", disabled=~CONSOLE.redo, data_once=True),
            button("Announce", Console.open("announce"), "quiet on-a-phone"),
            link("Screen", "/screen/" + CONSOLE.head.code, "button quiet", target="_blank"),
            button(
                el.span("Share", when(online, " · ", online, span("unseen", " online"))), Console.open("share"), "quiet"
            ),
            class_name="campaign",
            aria_label="The campaign",
        ),
        _lead(),
        class_name="top",
        data_crowded=CONSOLE.private_game.bool() | CONSOLE.staff_name.bool() | CONSOLE.head.calendar.bool(),
    )


def _foot() -> rx.Component:
    return el.footer(
        link("Home", "/", "button quiet"),
        button(
            "Campaign", Console.open("settings"), "quiet", title="House rules, your own games, its name, and export"
        ),
        link("Rules", rules_address(), "button quiet", target="rules"),
        button("Keys", Console.open("help"), "quiet", hotkey="?"),
        theme_button(),
    )


def _dialogs() -> list[rx.Component]:
    return [
        dialogs.add(),
        dialogs.edit(),
        dialogs.settings(),
        dialogs.time(),
        order_dialog(),
        fight_dialog(),
        *prepare_dialogs(),
        dialogs.history(),
        dialogs.undo(),
        dialogs.keys(),
        share_dialog(),
        import_dialog(),
        announce_dialog(),
    ]


def console() -> rx.Component:
    keyboard = el.button(on_click=Keyboard.press(js("hw.pressed"), shown_version()), hidden=True, data_keyboard=True)
    whole = div(
        "desk",
        _top(),
        rx.match(
            CONSOLE.tab.section,
            ("prepare", prepare_page()),
            ("chronicle", chronicle_page(chapter_form())),
            rx.fragment(roster(), chosen_panel(), side()),
        ),
        _foot(),
        thumb_bar(),
        keyboard,
        *_dialogs(),
        data_section=CONSOLE.tab.section,
    )
    return campaign_page("console", ("console", whole), ("locked", locked()))

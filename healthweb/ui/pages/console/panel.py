"""The chosen characters, and their actions."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, when
from healthweb.ui.components.form import actions
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.pages.console.share import cards_link
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.roster import Roster

LONG_NAME = 24


def chosen_panel() -> rx.Component:
    panel = CONSOLE.panel
    chosen_ones = rx.fragment(
        el.header(
            el.h2(panel.title, dir="auto", data_long=size(panel.title) > LONG_NAME),
            button(
                rx.cond(panel.off_stage, "Bring on", "Off stage"),
                Acting.stage(~panel.off_stage),
                "quiet",
                data_once=True,
            ),
            button(rx.cond(panel.hidden, "Reveal", "Hide"), Roster.hide(~panel.hidden), "quiet", data_once=True),
            rx.cond(
                panel.single,
                button("Sheet", Console.open("edit"), "quiet", hotkey="E"),
                button("Remove", Roster.remove, "quiet"),
            ),
            el.p(when(panel.alias, el.b("As “", el.bdi(panel.alias), "”"), " · "), panel.subtitle, class_name="quiet"),
        ),
        actions(panel),
        when(
            ~panel.groups.bool(),
            el.p(
                rx.cond(
                    panel.single,
                    "The rules have nothing more for the dead. You can undo it, or correct the sheet by hand.",
                    "These have no action in common. Leave out the dead, or those of another game.",
                ),
                class_name="quiet",
            ),
        ),
        each(panel.notes, lambda note: div("notes", el.h3(note.heading), el.p(note.text, dir="auto"))),
    )
    nobody = div(
        "empty",
        el.h2("Nobody is here yet"),
        el.p(
            rx.cond(
                CONSOLE.needs_cards,
                "Add the characters, or import them all. Then print their cards: each seats the player who scans it.",
                "Add the party and their foes. Then pick one, and deal a wound: the TV and the phones show it at once.",
            )
        ),
        div(
            "options",
            button("Add a character", Console.open("add"), "go"),
            button("Import a roster", Console.open("import")),
            when(CONSOLE.needs_cards, cards_link("Printable cards")),
        ),
    )
    unpicked = div("empty", el.h2("Pick a character"), el.p("Then wound them, heal them or open their sheet, here."))
    return el.main(rx.cond(panel, chosen_ones, rx.cond(size(CONSOLE.order), unpicked, nobody)), class_name="panel")

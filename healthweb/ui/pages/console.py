"""The game master's console."""

import reflex as rx

from healthweb.ui.components import card, dialogs
from healthweb.ui.components.base import (
    Pushed,
    button,
    chosen,
    countdown,
    div,
    each,
    el,
    filled,
    js,
    link,
    pushed,
    size,
    span,
    toggle,
    when,
)
from healthweb.ui.components.form import actions
from healthweb.ui.components.importing import import_dialog
from healthweb.ui.components.log import entry
from healthweb.ui.components.share import share_dialog
from healthweb.ui.components.shell import campaign_page, clock, head, theme_button
from healthweb.ui.models import Card, Item, Logged, Panel
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console, Roster
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.states.sharing import Sharing

LONG_ROSTER = 8


def _top() -> rx.Component:
    last, online = pushed("undo", Item), pushed("online", int)
    return el.header(
        el.h1(head().name, dir="auto"),
        span("now", clock(), when(head().epoch, span("chip", "Real time"))),
        el.nav(
            rx.cond(
                head().round,
                rx.fragment(
                    button("Next turn", Console.command("next_turn"), hotkey="N", data_once=True),
                    button("Order", Console.open("order")),
                    button("End encounter", Console.command("end_encounter"), data_once=True),
                ),
                button("Encounter", Console.open("order"), hotkey="N"),
            ),
            button("Pass time", Console.open("time"), hotkey="T"),
            button(
                "Undo",
                Acting.undo(js(f"Number({last.id})", int)),
                hotkey="Z",
                disabled=~last,
                title=last.text,
                data_once=True,
            ),
            button("Redo", Console.command("redo"), hotkey="Y", disabled=~pushed("redo", bool), data_once=True),
            link("Screen", "/screen/" + head().code, "button", target="_blank"),
            button(el.span("Share", when(online, " · ", online, " online")), Console.open("share")),
            aria_label="The campaign",
        ),
        class_name="top",
    )


@rx.memo
def roster_row(card_: rx.Var[Card], turn: rx.Var[bool], picked: rx.Var[bool]) -> rx.Component:
    shown: Pushed = card_
    return el.li(
        toggle(
            rx.fragment(*card.row_content(shown)),
            picked,
            lambda click: Roster.pick(shown.id, click.shift_key | click.ctrl_key | click.meta_key),
            class_name="member",
            aria_current=turn,
            **card.marked(shown),
        )
    )


def _row(one: Pushed) -> rx.Component:
    row = roster_row(
        card_=card.card_of(one), turn=head().turn == one, picked=filled(chosen("selected", list[str])).contains(one)
    )
    return rx.fragment(when(card.card_of(one), row), key=one)


def _finder() -> rx.Component:
    return div(
        "finder",
        el.input(
            type="search",
            default_value=chosen("search"),
            on_change=Roster.search,
            placeholder="Find by name",
            aria_label="Find by name",
            max_length=200,
            data_search=True,
        ),
        el.details(
            el.summary(chosen("filter") | "Filter", data_on=chosen("filter").bool()),
            div(
                "options filters",
                each(
                    pushed("filters", list[Item]),
                    lambda one: toggle(
                        one.text, chosen("filter") == one.id, Roster.filter(one.id), el.small(one.note), key=one.id
                    ),
                ),
            ),
        ),
    )


def _roster() -> rx.Component:
    everyone, found, several = pushed("order", list[str]), pushed("found", list[str]), chosen("several", bool)
    return el.section(
        when((size(everyone) > LONG_ROSTER) | found.is_not_none(), _finder()),
        el.ul(each(rx.cond(found.is_not_none(), found, everyone), _row), class_name="members"),
        when(
            found.is_not_none() & (size(found) == 0),
            el.p("Nobody matches.", class_name="quiet"),
            when(chosen("filter"), button("Show everyone", Roster.filter(""))),
        ),
        div(
            "options tools",
            button("Add", Console.open("add"), hotkey="+", aria_label="Add a character"),
            button("Import", Console.open("import")),
            when(size(everyone) > 1, toggle("Pick several", several, Roster.pick_several(~several))),
            when(several, button("All", Roster.pick_all)),
        ),
        class_name="roster",
        aria_label="Characters",
    )


def _panel() -> rx.Component:
    panel = pushed("panel", Panel)
    chosen_ones = rx.fragment(
        el.header(
            el.div(el.h2(panel.title, dir="auto"), el.p(panel.subtitle, class_name="quiet")),
            button(rx.cond(panel.hidden, "Reveal", "Hide"), Roster.hide(~panel.hidden), "quiet", data_once=True),
            rx.cond(
                panel.single,
                button("Sheet", Console.open("edit"), "quiet", hotkey="E"),
                button("Remove", Roster.remove, "quiet"),
            ),
        ),
        rx.cond(
            panel.groups,
            actions(panel),
            el.p(
                rx.cond(
                    panel.single,
                    "The rules have nothing more for the dead. You can undo it, or correct the sheet by hand.",
                    "These have no action in common. Leave out the dead, or those of another game.",
                ),
                class_name="quiet",
            ),
        ),
        each(panel.notes, lambda note: div("notes", el.h3(note.when), el.p(note.text, dir="auto"))),
    )
    nobody = div(
        "empty",
        el.h2(rx.cond(size(pushed("order", list[str])), "Pick a character", "Nobody is here yet")),
        el.p("Add the party and their foes. Then pick one, and deal a wound: the TV and the phones show it at once."),
        div(
            "options",
            button("Add a character", Console.open("add"), "go"),
            button("Import a roster", Console.open("import")),
        ),
    )
    return el.main(rx.cond(panel, chosen_ones, nobody), class_name="panel")


def _prompt(prompt: Pushed) -> rx.Component:
    answer = el.input(
        name="text",
        required=True,
        max_length=500,
        aria_label=prompt.text,
        placeholder="Your ruling",
        auto_complete="off",
    )
    return el.form(
        el.p(prompt.text, " ", el.small("More questions wait behind this one.")),
        el.input(name="prompt", default_value=prompt.id, hidden=True),
        div(
            "options",
            answer,
            el.button("Write it down", type="submit"),
            button("Wave off", Console.wave_off(prompt.id), "quiet", data_once=True),
        ),
        on_submit=Console.answer_prompt,
        class_name="ask prompt",
        key=prompt.id,
    )


def _request(asked: Pushed) -> rx.Component:
    return div(
        "ask",
        el.p("A phone showing ", el.b(asked.note), " asks to play ", el.b(asked.text, dir="auto"), "."),
        div(
            "options",
            button("Let them in", Sharing.answer_request(asked.id, asked.note, True), "go"),
            button("Refuse", Sharing.answer_request(asked.id, asked.note, False), "quiet"),
        ),
        key=asked.id,
    )


def _gap() -> rx.Component:
    away = pushed("away", str)
    return when(
        away,
        div(
            "ask",
            el.p("The clock paused itself: this computer was away for ", away, ". Did that time pass in the story?"),
            div(
                "options",
                button("No, carry on", Console.set_clock(True, False), "go"),
                button("Yes, pass it", Console.set_clock(True, True)),
                button("Stay paused", Console.set_clock(False, False), "quiet"),
            ),
        ),
    )


def _side() -> rx.Component:
    coming, numbers = pushed("coming", list[Item]), pushed("log", list[int])
    return el.aside(
        el.div(_gap(), each(pushed("requests", list[Item]), _request), class_name="asks-of-gm", role="status"),
        when(
            size(coming),
            el.section(
                el.h2("Coming up"),
                el.ul(
                    each(coming, lambda one: el.li(one.text, " in ", countdown(one.at, one.note), data_danger=one.on))
                ),
                class_name="coming",
            ),
        ),
        div("prompts", each(pushed("prompts", list[Item]), _prompt)),
        div(
            "log",
            each(numbers, lambda number: entry(item=pushed(f"e-{number}", Logged), key=number)),
            role="log",
            aria_label="What has happened",
        ),
        when(filled(numbers)[-1] > 1, button("Earlier entries", Console.look_back, "quiet")),
        class_name="side",
        aria_label="The clock and the log",
        tab_index=0,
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
    keyboard = el.button(on_click=Keyboard.press(js("hw.pressed")), hidden=True, data_keyboard=True)
    modals = (
        import_dialog,
        dialogs.add,
        dialogs.edit,
        dialogs.settings,
        dialogs.time,
        dialogs.order,
        dialogs.history,
        dialogs.keys,
    )
    whole = div(
        "desk", _top(), _roster(), _panel(), _side(), _foot(), keyboard, share_dialog(), *(one() for one in modals)
    )
    return campaign_page("console", ("console", whole), ("locked", locked()))

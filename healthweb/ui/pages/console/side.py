"""What waits on the game master, what is coming up, and the log."""

import reflex as rx

from healthweb.ui.components.base import button, countdown, div, each, el, filled, size, span, when
from healthweb.ui.components.log import brief_entry
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.watching import keyed
from healthweb.ui.pages.console.announce import present_announcement
from healthweb.ui.pages.console.challenges import open_challenges
from healthweb.ui.pages.console.chapters import chapter_offer
from healthweb.ui.pages.console.requests import open_requests
from healthweb.ui.pages.console.share import cards_link, seat_request
from healthweb.ui.states.console import Console


def _prompt(prompt: ModelVar) -> rx.Component:
    answer = el.input(
        name="text",
        required=True,
        max_length=500,
        aria_label=prompt.text,
        placeholder="Your ruling",
        auto_complete="off",
    )
    return el.form(
        el.h2("Needs you"),
        el.p(prompt.text),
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


def _gap() -> rx.Component:
    away = CONSOLE.away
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


def _reminders() -> rx.Component:
    reminders = CONSOLE.reminders
    return when(
        size(reminders),
        div(
            "ask reminders",
            el.h2("This turn: ", CONSOLE.head.turn_name),
            each(reminders, lambda held: el.p(el.b(held.condition, ":"), " ", el.bdi(held.note))),
        ),
    )


def _cards_to_print() -> rx.Component:
    return when(
        CONSOLE.needs_cards & (size(CONSOLE.order) > 0),
        div(
            "ask",
            el.p("Joining is closed, so a player takes their seat by scanning their card."),
            cards_link("Print the cards"),
        ),
    )


def _upcoming(event: ModelVar) -> rx.Component:
    moment = rx.cond(event.by_turn, event.by_turn, rx.fragment("in ", countdown(event.at, event.unit)))
    return el.li(event.text, " ", span("quiet", moment), data_danger=event.danger)


def side() -> rx.Component:
    coming, numbers = CONSOLE.coming, CONSOLE.log
    prompts = CONSOLE.questions
    older = el.details(el.summary("Older questions: ", size(prompts) - 1))
    return el.aside(
        el.div(_gap(), each(CONSOLE.requests, seat_request), class_name="asks-of-gm", role="status"),
        chapter_offer(),
        open_requests(),
        open_challenges(),
        el.div(_reminders(), role="status"),
        div("prompts", when(size(prompts) > 1, older), each(prompts, _prompt)),
        _cards_to_print(),
        present_announcement(),
        when(size(coming), el.section(el.h2("Coming up"), el.ul(each(coming, _upcoming)), class_name="coming")),
        el.section(
            el.header(
                el.h2("Log"),
                when(
                    CONSOLE.moves_left_out,
                    button("Every move", Console.whole_log, "quiet", title="With challenges' offers and throws"),
                ),
                button("Announce", Console.open("announce"), "quiet not-on-a-phone", title="To every phone (Shift A)"),
            ),
            div(
                "log",
                keyed(numbers, lambda number: brief_entry(item=CONSOLE.entries[number])),
                role="log",
                aria_label="What has happened",
            ),
            when(filled(numbers)[-1] > 1, button("Earlier entries", Console.look_back, "quiet")),
            class_name="happened",
        ),
        class_name="side",
        aria_label="The clock and the log",
        tab_index=0,
    )

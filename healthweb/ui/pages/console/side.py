"""What waits on the game master, what is coming up, and the log."""

import reflex as rx

from healthweb.ui.components.base import (
    Pushed,
    button,
    countdown,
    div,
    each,
    el,
    filled,
    pushed,
    size,
    when,
)
from healthweb.ui.components.log import entry
from healthweb.ui.models import Item, Logged
from healthweb.ui.states.console import Console
from healthweb.ui.states.sharing import Sharing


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


def _request(asked: Pushed) -> rx.Component:
    return div(
        "ask",
        el.p("A phone showing ", el.b(asked.note), " asks to play ", el.b(asked.text), "."),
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


def side() -> rx.Component:
    coming, numbers = pushed("coming", list[Item]), pushed("log", list[int])
    prompts = pushed("prompts", list[Item])
    older = el.details(el.summary("Older questions: ", size(prompts) - 1))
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
        div("prompts", when(size(prompts) > 1, older), each(prompts, _prompt)),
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

"""Marking the story's time: beginning a chapter, and setting the calendar."""

import reflex as rx

from healthweb.ui.components.base import button, div, el, when
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.states.chronicling import Chronicling


def chapter_form(*more: rx.Component) -> rx.Component:
    title = el.input(
        name="title",
        max_length=60,
        aria_label="The chapter's title",
        placeholder="A title, if you like",
        auto_complete="off",
    )
    return el.form(
        div("options", title, el.button("Begin a chapter", type="submit"), *more),
        on_submit=Chronicling.begin_chapter,
        reset_on_submit=True,
        class_name="new-chapter",
    )


def chapter_offer() -> rx.Component:
    return when(
        CONSOLE.offers_chapter,
        div(
            "ask",
            el.p("A new game night? A chapter of its own gives it a recap of its own."),
            chapter_form(button("Not now", Chronicling.decline_chapter, "quiet")),
        ),
    )


def calendar_form() -> rx.Component:
    has_dates = CONSOLE.head.calendar.bool()
    return el.details(
        el.summary(rx.cond(has_dates, "Change the calendar", "Use a calendar")),
        el.form(
            el.label("In the story, today is ", el.input(name="date", type="date", required=True)),
            el.button("Set the date", type="submit"),
            when(has_dates, button("Count nights again", Chronicling.drop_calendar, "quiet", data_once=True)),
            on_submit=Chronicling.set_calendar,
            class_name="options",
        ),
        el.small("This names the present day, and does not move the clock."),
        class_name="folded calendar",
    )

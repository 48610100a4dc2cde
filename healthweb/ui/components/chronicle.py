"""The chronicle, for the console's tab and for a phone's own page."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, toggle, when
from healthweb.ui.components.history import character_history
from healthweb.ui.components.reading import STORY, ModelVar
from healthweb.ui.states.chronicling import Chronicling


def _sentences(sentences: ModelVar) -> rx.Component:
    return el.ul(each(sentences, lambda told: el.li(el.b(told.who), told.rest, data_grave=told.grave)))


def _chapter(chapter: ModelVar) -> rx.Component:
    # `clipboard.js` copies from the box beside the button.
    copy = div(
        "copy-recap",
        el.textarea(value=chapter.to_copy, read_only=True, class_name="unseen", tab_index=-1, aria_hidden="true"),
        el.button("Copy the recap", type="button", data_copy=True, data_offline=True),
        el.small("For your group's chat. The copy leaves out whatever the whole table may not know."),
    )
    return el.article(
        el.h2(chapter.heading),
        el.p(chapter.days, class_name="quiet"),
        copy,
        each(chapter.passages, lambda passage: el.section(el.h3(passage.heading), _sentences(passage.sentences))),
        when(chapter.routine, el.p(chapter.routine, class_name="quiet")),
        when(size(chapter.standing), el.section(el.h3("How everyone stands now"), _sentences(chapter.standing))),
        class_name="chapter",
    )


def _find(find: ModelVar) -> rx.Component:
    return el.li(
        el.small(find.when, when(find.undone, " · Undone")),
        each(find.lines, lambda line: el.p(line.text, when(line.credit, " ", el.small(line.credit)))),
        when(find.more, el.small(find.more)),
        data_undone=find.undone,
        key=find.entry,
    )


def _finds(chronicle: ModelVar) -> rx.Component:
    return el.div(
        el.p(
            rx.cond(size(chronicle.finds), "The latest first.", "Nothing matches."), class_name="quiet", role="status"
        ),
        el.ul(each(chronicle.finds, _find), class_name="finds"),
        div(
            "options",
            when(chronicle.finds_before, button("Earlier", Chronicling.look_before(chronicle.finds_before))),
            when(STORY.tab.reading.before, button("Back to the latest", Chronicling.look_before(0), "quiet")),
        ),
    )


def _story(chronicle: ModelVar, for_staff: rx.Component) -> rx.Component:
    reading = STORY.tab.reading
    search = el.input(
        type="search",
        default_value=reading.search,
        on_change=Chronicling.search,
        placeholder="Search the story",
        aria_label="Search the story",
        max_length=200,
    )
    theirs = el.span("Only ", el.bdi(chronicle.history.card.name))
    only = toggle(theirs, reading.only_theirs, Chronicling.narrow(~reading.only_theirs))
    others = each(
        chronicle.chapters,
        lambda other: button(other.heading, Chronicling.open_chapter(other.number), "quiet", key=other.number),
    )
    return el.section(
        div("options searching", search, when(chronicle.history, only)),
        when(chronicle.problem, el.p(chronicle.problem, class_name="ask", role="alert")),
        when(chronicle.is_searching, _finds(chronicle)),
        when(chronicle.chapter, _chapter(chronicle.chapter), for_staff),
        when(size(chronicle.chapters), el.nav(others, class_name="chapters", aria_label="Other chapters")),
        class_name="story",
        aria_label="The story",
    )


def _cast(chronicle: ModelVar) -> rx.Component:
    def member(option: ModelVar) -> rx.Component:
        return toggle(el.bdi(option.label), option.on, Chronicling.pick(option.value), key=option.value)

    more = when(chronicle.more_cast, el.small(chronicle.more_cast))
    return when(
        size(chronicle.cast),
        div("options cast", each(chronicle.cast, member), more, role="group", aria_label="Whose history"),
    )


def chronicle_page(*for_staff: rx.Component) -> rx.Component:
    chronicle = STORY.chronicle
    history = el.section(
        _cast(chronicle),
        rx.cond(
            chronicle.history,
            character_history(chronicle.history, chronicle.may_write),
            el.p("A character's wounds are plotted here, for whoever may see their track.", class_name="quiet"),
        ),
        class_name="history",
        aria_label="One character's history",
        tab_index=0,
    )
    is_stale = STORY.stamp.bool() & (STORY.stamp != chronicle.stamp)
    return el.main(
        when(is_stale, el.button(on_click=Chronicling.refresh, hidden=True, data_stale=True)),
        rx.cond(
            chronicle,
            rx.fragment(history, _story(chronicle, rx.fragment(*for_staff))),
            el.p("Reading the log…", class_name="empty", role="status"),
        ),
        class_name="chronicle",
    )

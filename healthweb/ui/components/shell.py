"""What every page has around it: the state of its connection, notices, dialogs, and pages that say what to do."""

from typing import Any

import reflex as rx

from healthweb.ui.components.announcement import spoken_announcement
from healthweb.ui.components.base import button, div, el, js, link, span, two_press_button, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import PAGE, ModelVar
from healthweb.ui.states.acting import Acting


def shown_version() -> ModelVar:
    """Of the form, as it is drawn at the moment of the click."""
    return js("Number(hw.live().version)", int)


def clock() -> rx.Component:
    return span(
        "clock", el.span(data_clock=True), when(PAGE.head.round, " · ", span("nth-round", "Round ", PAGE.head.round))
    )


def theme_button() -> rx.Component:
    return button("◐", rx.call_script("hw.flipTheme()"), "quiet theme", aria_label="Switch between dark and light")


def lost_banner() -> rx.Component:
    since = BROWSER.out_of_range_since
    return div(
        "lost",
        when(since, el.p("Out of range since ", since)),
        el.p("Connection lost. This may be out of date. Reconnecting…"),
        role="alert",
    )


def notice(text: ModelVar, serial: ModelVar, *, bad: Any) -> rx.Component:
    """A new serial shows the same text again."""
    return div("notices", when(text, el.p(text, data_bad=bad, key=serial)), role="status")


def campaign_notice() -> rx.Component:
    return notice(PAGE.notice.text, PAGE.notice.serial, bad=PAGE.notice.bad)


def dialog(name: str, title: Any, *children: Any, warn_unsaved: bool = False) -> rx.Component:
    """`dialogs.js` opens it as a modal, so the browser keeps the focus inside."""
    if warn_unsaved:
        warning = rx.cond(BROWSER.sheet_changed, "Not saved yet. Press again to drop your changes.", "")
        close = two_press_button("Close", Acting.close, "quiet", warning=warning, data_close=True)
    else:
        close = button("Close", Acting.close, "quiet", data_close=True)
    return when(
        PAGE.tab.dialog == name,
        el.dialog(
            lost_banner(),
            spoken_announcement(),
            el.header(el.h2(title, dir="auto"), close),
            *children,
            campaign_notice(),
            aria_label=title,
            data_dialog=name,
        ),
    )


def signpost(title: Any, *lines: Any) -> rx.Component:
    return el.main(el.h1(title), *lines, class_name="signpost")


def campaign_page(page: str, *modes: tuple[str, rx.Component]) -> rx.Component:
    """`modes` are what the page shows for each mode that its key can give it."""
    forget = button("Take it off this device's list", rx.call_script("hw.forget(hw.code)"))
    missing = signpost(
        "No campaign has this code",
        el.p("Check its six letters with the game master. If they match, the campaign has been deleted."),
        link("Enter another code", "/", "button go"),
        when(BROWSER.campaign_is_listed, forget),
    )
    problem = PAGE.problem
    return div(
        f"page {page}",
        # What the scripts need to know.
        el.div(
            hidden=True,
            data_live=True,
            data_mode=PAGE.mode,
            data_name=PAGE.head.name,
            data_title=PAGE.head.title,
            data_time=PAGE.head.clock,
            data_epoch=PAGE.head.epoch,
            data_calendar=PAGE.head.calendar,
            data_round_seconds=PAGE.head.round_seconds,
            data_version=PAGE.version,
            data_now=PAGE.now,
            data_tab=PAGE.tab.to_string(),
        ),
        lost_banner(),
        rx.match(PAGE.mode, *modes, ("missing", missing), signpost("Healthweb", el.p(problem | "Connecting…"))),
        when(~PAGE.tab.dialog, campaign_notice()),
    )

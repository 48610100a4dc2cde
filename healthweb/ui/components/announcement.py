"""The staff's announcement, on a phone."""

import reflex as rx

from healthweb.ui.components.base import div, el, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import PAGE


def announcement() -> rx.Component:
    """A new one stays at the top of the window. `announcement.js` puts it aside, into its place on the page."""
    text = PAGE.head.announcement
    is_new = BROWSER.announcement_read != text
    shown = div(
        "announcement",
        el.p(el.b("Announcement: "), el.bdi(text), tab_index=0),
        when(is_new, el.button("Got it", type="button", data_offline=True)),
        data_text=text,
        data_new=rx.cond(is_new, True, None),
        key=text,
    )
    return div("announcements", when(text, shown), aria_live="polite")


def spoken_announcement() -> rx.Component:
    """For inside a dialog, since a screen reader hears nothing of the page behind one."""
    return when(PAGE.mode == "seated", el.p(PAGE.head.announcement, class_name="unseen", aria_live="polite"))

"""The Prepare tab."""

import reflex as rx

from healthweb.ui.components.base import each, el, toggle
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.states.prepare import Preparing
from healthweb.ui.tab_state import Section


def section_tabs() -> rx.Component:
    tabs: dict[Section, str] = {"table": "Table", "prepare": "Prepare"}
    return el.nav(
        *(toggle(label, CONSOLE.tab.section == section, Preparing.show(section)) for section, label in tabs.items()),
        class_name="sections",
        aria_label="The console's tabs",
    )


def prepare_page() -> rx.Component:
    return el.main(el.ul(each(CONSOLE.prepare.foes, el.li)), class_name="prepare")


def prepare_dialogs() -> list[rx.Component]:
    return []

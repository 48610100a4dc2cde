"""The Prepare tab."""

import reflex as rx

from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.tab_state import Section


class Preparing(rx.State):
    @rx.event
    @guarded("console")
    async def show(self, section: Section) -> None:
        context().tab.show_section(section)

"""Reading the chronicle, and writing in it."""

import reflex as rx

from healthweb.engine.errors import Invalid, Refusal
from healthweb.service import chronicle as reader
from healthweb.ui.models.chronicle import Chronicle
from healthweb.ui.present.chronicle import chronicle
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.tab_state import Reading
from healthweb.ui.views.chronicle_view import ChronicleView


async def read(**choices: object) -> None:
    """The stamp is the one last sent, so it is never newer than what is read."""
    tab = context().tab
    if tab.state.reading is None:
        choices = {"character": next(iter(tab.state.selected), "")} | choices
    tab.read(**choices)
    reading, stamp = tab.state.reading or Reading(), context().channel.followers[context().connection].stamp
    mark = await (context().run if tab.viewer.role != "table" else context().run_without_key)(reader.bookmark)
    try:
        shown = await reader.read(context().service, mark, lambda log: chronicle(ChronicleView(log), reading, stamp))
    except Refusal as refusal:
        shown = Chronicle(stamp, problem=refusal.on_a_page)
    tab.show_chronicle(shown, mark.viewer)


class Chronicling(rx.State):
    @rx.event
    @guarded("console", "reading")
    async def refresh(self) -> None:
        await read()

    @rx.event
    @guarded("console", "reading")
    async def pick(self, character: str) -> None:
        await read(character=character, stretch=None, before=0)

    @rx.event
    @guarded("console", "reading")
    async def plot(self, stretch: int) -> None:
        await read(stretch=stretch)

    @rx.event
    @guarded("console", "reading")
    async def open_chapter(self, number: int) -> None:
        await read(chapter=number)

    @rx.event
    @guarded("console", "reading")
    async def search(self, text: str) -> None:
        context().tab.read(search=text, before=0)
        context().tab.mark_chronicle_stale()

    @rx.event
    @guarded("console", "reading")
    async def narrow(self, only_theirs: bool) -> None:
        await read(only_theirs=only_theirs, before=0)

    @rx.event
    @guarded("console", "reading")
    async def look_before(self, entry: int) -> None:
        await read(before=entry)

    @rx.event
    @guarded("console")
    async def add_scar(self, sent: dict[str, str]) -> None:
        if not (text := sent.get("text", "").strip()):
            raise Invalid("Say what the mark is first.")
        cause = sent.get("cause", "").strip() or None
        await context().send_and_tell(
            {"action": "add_scar", "character": sent.get("character"), "text": text, "cause": cause}
        )

    @rx.event
    @guarded("console")
    async def remove_scar(self, character: str, text: str) -> None:
        await context().send_and_tell({"action": "remove_scar", "character": character, "text": text})

    @rx.event
    @guarded("console")
    async def begin_chapter(self, sent: dict[str, str]) -> None:
        await context().send_and_tell({"action": "begin_chapter", "title": sent.get("title", "").strip() or None})
        context().tab.offer_chapter(0)
        if context().tab.state.reading:
            context().tab.read(chapter=0)

    @rx.event
    @guarded("console")
    async def decline_chapter(self) -> None:
        context().tab.offer_chapter(0)

    @rx.event
    @guarded("console")
    async def set_calendar(self, sent: dict[str, str]) -> None:
        await context().send_and_tell({"action": "set_calendar", "date": sent.get("date", "")})

    @rx.event
    @guarded("console")
    async def drop_calendar(self) -> None:
        await context().send_and_tell({"action": "set_calendar", "date": None})

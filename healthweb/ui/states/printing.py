"""The printable cards' tracks."""

import asyncio
from typing import Any

import reflex as rx

from healthweb.ui.page_models.others import Tracks
from healthweb.ui.present.printed import pencil_sheets
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded


class Printing(rx.State):
    @rx.event
    @guarded("console")
    async def show_tracks(self, wanted: bool, then_print: bool) -> Any:
        """Print asks again, since the page may have been open for some time."""
        tracks = await asyncio.to_thread(pencil_sheets, context().view()) if wanted else None
        context().connection.show(Tracks(tracks=tracks))
        return rx.call_script("requestAnimationFrame(() => setTimeout(print))") if then_print else None

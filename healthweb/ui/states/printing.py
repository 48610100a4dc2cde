"""Making the printable cards, with or without their tracks."""

import asyncio
from uuid import uuid4

import reflex as rx

from healthweb.service import seats
from healthweb.ui.page_models.others import Invitations, Tracks
from healthweb.ui.present.printed import pencil_sheets
from healthweb.ui.present.sharing import invitation_cards
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded


class Printing(rx.State):
    @rx.event
    @guarded("console")
    async def make_cards(self) -> None:
        keys = await context().run(seats.invite)
        origin = context().channel.origins(context().tab)[0]
        cards = await asyncio.to_thread(invitation_cards, context().view(), origin, keys)
        context().connection.show(Invitations(invitations=cards))

    @rx.event
    @guarded("console")
    async def show_tracks(self, wanted: bool, then_print: bool) -> None:
        """Print asks again, since the page may have been open for some time."""
        tracks = await asyncio.to_thread(pencil_sheets, context().view()) if wanted else None
        context().connection.show(Tracks(tracks=tracks, print_order=uuid4().hex if then_print else ""))

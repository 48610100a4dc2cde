"""Offering a challenge, and its moves: from a phone, or from the console for anyone."""

from typing import Any, get_args

import reflex as rx

from healthweb.campaign import pending_views
from healthweb.campaign.challenging import Move
from healthweb.campaign.pending import CHALLENGE, Challenge, Hand
from healthweb.engine.errors import Invalid, Refused
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.present.challenges import SEEN
from healthweb.ui.present.offers import CHALLENGER, fill_offer
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.views.challenge_view import step_of

MOVED_ON = "That challenge moved on before your tap arrived, so the tap did nothing."


def _command(move: str) -> dict[str, Any]:
    if move in get_args(Hand):
        return {"action": "throw", "hand": move}
    if move not in get_args(Move):
        raise Invalid("A challenge has no such move.")
    return {"action": move}


class Challenging(rx.State):
    @rx.event
    @guarded("console", "seated")
    async def begin(self) -> None:
        """On the console it starts from the selected character, if that is an NPC."""
        tab = context().tab
        tab.open_dialog("challenge")
        if tab.viewer.is_gm:
            view = context().view()
            npcs = (key for key in tab.state.selected if view.name_of(key) and view.is_npc(key))
            tab.answer(CHALLENGER, next(npcs, ""))

    @rx.event
    @guarded("console")
    async def list_all(self) -> None:
        context().tab.open_dialog("challenge")

    @rx.event
    @guarded("console", "seated")
    async def offer(self) -> None:
        tab = context().tab
        if tab.just_applied:
            return
        filled = fill_offer(context().view(), tab.state)
        if filled is None or filled.command is None:
            raise Refused("Pick whom to challenge first.")
        await context().send_command(filled.command)
        tab.form_applied(filled.remember)

    @rx.event
    @guarded("console", "seated")
    async def move(self, challenge: str, step: str, character: str, move: str) -> None:
        """`move` is a hand or a command, and `step` is the one that the page was showing."""
        command = _command(move) | {"challenge": challenge, "character": character or None}

        def checked(unit: UnitOfWork) -> dict[str, Any]:
            found = unit.campaign.pending.get(CHALLENGE + challenge)
            seen = pending_views.seen(unit.campaign, unit.viewer, Challenge, [found] if found else [])
            if seen and step_of(seen[0]) != step:
                raise Refused(MOVED_ON)
            return command

        await context().send_command_for(checked)

    @rx.event
    @guarded("seated")
    async def put_away(self, entry: int) -> None:
        context().tab.form_applied({SEEN: str(entry)})

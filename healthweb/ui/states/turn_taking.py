"""A player gives their initiative, and ends their turn."""

import re

import reflex as rx

from healthweb.engine.errors import Invalid
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded

WHOLE_NUMBER = re.compile(r"[+-]?\d{1,9}")


class TurnTaking(rx.State):
    @rx.event
    @guarded("seated")
    async def roll_initiative(self) -> None:
        await context().send_command({"action": "set_initiative"})

    @rx.event
    @guarded("seated")
    async def give_initiative(self, sent: dict[str, str]) -> None:
        typed = sent.get("thrown", "").strip().replace("−", "-")
        if not WHOLE_NUMBER.fullmatch(typed):
            raise Invalid("Type the whole number that you threw, with any bonus added, such as 14.")
        await context().send_command({"action": "set_initiative", "value": int(typed)})

    @rx.event
    @guarded("seated")
    async def end_turn(self) -> None:
        await context().send_command({"action": "end_turn"})

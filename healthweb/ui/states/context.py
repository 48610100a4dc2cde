"""What a handler works with: the socket that it was called through, and that socket's tab."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from uuid import uuid4

import reflex as rx

from healthweb.service import commands
from healthweb.service.admission import NoCampaign
from healthweb.service.campaign_service import CampaignService
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.live.channel import Channel
from healthweb.ui.live.connection import Connection
from healthweb.ui.live.hub import Hub
from healthweb.ui.live.tab import Tab
from healthweb.ui.page_models.others import Refused
from healthweb.ui.views.view import View

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    hub: Hub
    connection: Connection
    state: rx.State
    joined: Tab | None
    """The socket's tab when the call began, if it had joined a campaign."""

    @property
    def address(self) -> str:
        return self.state.router.session.client_ip

    @property
    def service(self) -> CampaignService:
        return self.hub.service

    @property
    def tab(self) -> Tab:
        assert self.joined is not None, "the guard lets in no socket outside the handler's modes"
        return self.joined

    @property
    def channel(self) -> Channel:
        if (channel := self.hub.channels.get(self.tab.caller.code)) is None:
            raise NoCampaign
        return channel

    def view(self) -> View:
        """Of the latest revision."""
        if (snapshot := self.channel.snapshot()) is None:
            raise NoCampaign
        return View(snapshot, self.tab.viewer)

    async def run(self, work: Callable[[UnitOfWork], T], *, commits: bool = False) -> T:
        """With the tab's key. The hub counted this request against its rate when it arrived."""
        return await self.service.run_locked(self.tab.caller.code, work, self.tab.session.key_digest, commits=commits)

    async def run_without_key(self, work: Callable[[UnitOfWork], T]) -> T:
        return await self.service.run(replace(self.tab.caller, key=None), work)

    async def send_command(self, command: dict[str, Any]) -> Any:
        return await self.send_command_for(lambda _: command)

    async def send_and_tell(self, command: dict[str, Any], *, closes_dialog: bool = False) -> None:
        answer = await self.send_command(command)
        if closes_dialog:
            self.tab.close_dialog()
        self.tab.tell(answer["explanation"][0])

    async def send_command_for(self, make: Callable[[UnitOfWork], dict[str, Any]]) -> Any:
        """A command that is made under the campaign's lock, so that nobody else's can come between.

        It has the tab's present id, so that the same click after a lost answer applies nothing twice.
        """
        with_id = {"command_id": self.tab.state.command_id}
        answer = await self.run(lambda unit: commands.command(unit, make(unit) | with_id), commits=True)
        self.tab.command_done(answer["revision"])
        return answer

    def refuse(self, message: str) -> None:
        if tab := self.hub.tabs.get(self.connection):
            tab.tell(message, bad=True)
        else:
            self.connection.show(Refused(problem=message, attempt=uuid4().hex))


CURRENT: ContextVar[Context] = ContextVar("handler_context")
"""Set by the guard for the length of one call. Reflex makes states itself, so nothing can be passed in to them."""


def context() -> Context:
    return CURRENT.get()

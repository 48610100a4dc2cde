"""All the open pages of this server."""

from collections.abc import Callable, Container
from ipaddress import ip_address
from urllib.parse import urlsplit

import reflex as rx

from healthweb.engine.errors import RateLimited
from healthweb.service import rates
from healthweb.service.campaign_service import CampaignService
from healthweb.ui.live.channel import Channel
from healthweb.ui.live.gate import Events, Gate
from healthweb.ui.live.tab import Tab
from healthweb.ui.live.wire import Wire


class Hub:
    service: CampaignService
    wire: Wire

    def __init__(self) -> None:
        self.tabs: dict[str, Tab] = {}
        """By socket id."""
        self.channels: dict[str, Channel] = {}
        self._network: Callable[[], list[str]] = list

    def connect(
        self, app: rx.App, service: CampaignService, network: Callable[[], list[str]], guarded: Container[str]
    ) -> None:
        """`network` gives the addresses at which other devices reach this server, best first.

        `guarded` names the handlers that a socket may call.
        """
        self.service, self._network = service, network
        self.wire = Wire(app, self.leave)
        Gate(app, Events(guarded), self._admit)
        service.listeners.append(self._changed)

    def join(self, sid: str, tab: Tab) -> None:
        self.leave(sid)
        code = tab.caller.code
        if code not in self.channels:
            self.channels[code] = Channel(code, self.service, self.wire, self.origins)
        self.tabs[sid] = tab
        self.channels[code].tabs.add(tab)
        self.wake(tab)

    def leave(self, sid: str) -> None:
        if tab := self.tabs.pop(sid, None):
            channel = self.channels[tab.caller.code]
            channel.tabs.discard(tab)
            if channel.tabs:
                channel.wake()
            else:
                self.channels.pop(channel.code).close()

    def wake(self, tab: Tab) -> None:
        if channel := self.channels.get(tab.caller.code):
            channel.wake(tab)

    def answer(self, tab: Tab) -> None:
        """Let a page know that its request was heard, and send it whatever came of that."""
        tab.busy = False
        tab.choices = tab.choices.but(heard=tab.choices.heard + 1)
        self.wake(tab)

    def origins(self, tab: Tab) -> list[str]:
        """For links. The address that the page itself came from is known to work, unless it is this machine's own."""
        own = [] if _is_local(tab.origin) else [tab.origin]
        return list(dict.fromkeys(own + self._network()))

    def _admit(self, sid: str) -> bool:
        """Count a message as a request to the API is counted.

        A socket outside any campaign is counted alone, so that it cannot keep others at its address from joining.
        """
        tab = self.tabs.get(sid)
        try:
            if tab and self.service.saved(tab.caller.code):
                self.service.count(tab.caller)
            else:
                self.service.rates.spend(rates.WITH_A_KEY, sid)
        except RateLimited as refusal:
            if tab:
                tab.tell(refusal.message, bad=True)
                self.answer(tab)
            return False
        return True

    def _changed(self, code: str) -> None:
        if channel := self.channels.get(code):
            channel.wake()


def _is_local(origin: str) -> bool:
    try:
        host = urlsplit(origin).hostname or "localhost"
    except ValueError:
        return True
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


hub = Hub()
"""Reflex makes its handlers' states itself, so they reach the service through this one shared object."""

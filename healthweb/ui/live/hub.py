"""All the open pages of this server."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

import reflex as rx

from healthweb.service.door import Service
from healthweb.ui.live.channel import Channel
from healthweb.ui.live.tab import Tab
from healthweb.ui.live.wire import Wire


class Hub:
    service: Service
    wire: Wire

    def __init__(self) -> None:
        self.tabs: dict[str, Tab] = {}
        """By socket id."""
        self.channels: dict[str, Channel] = {}
        self._network: Callable[[], list[str]] = list

    def connect(self, app: rx.App, service: Service, network: Callable[[], list[str]]) -> None:
        """`network` gives the addresses at which other devices reach this server, best first."""
        self.service, self._network = service, network
        self.wire = Wire(app, self.leave)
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

    def origins(self, tab: Tab) -> list[str]:
        """For links. The address that the page itself came from is known to work, unless it is this machine's own."""
        own = [] if _is_local(tab.origin) else [tab.origin]
        return list(dict.fromkeys(own + self._network()))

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

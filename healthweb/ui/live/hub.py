"""All the open tabs of this server."""

from collections.abc import Callable

from healthweb.engine.errors import RateLimited
from healthweb.service import rates
from healthweb.service.campaign_service import CampaignService
from healthweb.ui.live.channel import Channel
from healthweb.ui.live.connection import Connection
from healthweb.ui.live.follower import Follower
from healthweb.ui.live.origins import Origins
from healthweb.ui.live.tab import Tab


class Hub:
    def __init__(self, service: CampaignService, network: Callable[[], list[str]]) -> None:
        """`network` gives the addresses at which other devices reach this server, best first."""
        self.service, self._origins = service, Origins(network)
        self.tabs: dict[Connection, Tab] = {}
        self.channels: dict[str, Channel] = {}
        """By campaign code."""
        service.listeners.append(self._changed)

    def join(self, connection: Connection, tab: Tab) -> None:
        self.leave(connection)
        code = tab.caller.code
        if code not in self.channels:
            self.channels[code] = Channel(code, self.service, self._origins)
        self.tabs[connection] = tab
        self.channels[code].followers[connection] = Follower(tab, connection)
        self.check_access(tab)
        self.channels[code].wake()

    def leave(self, connection: Connection) -> None:
        if tab := self.tabs.pop(connection, None):
            channel = self.channels[tab.caller.code]
            del channel.followers[connection]
            if channel.followers:
                channel.wake()
            else:
                self.channels.pop(channel.code).close()

    def check_access(self, tab: Tab) -> None:
        tab.check_access(self.channels[tab.caller.code].latest())

    def answer(self, tab: Tab) -> None:
        """Let a tab know that its request was heard, and send it whatever came of that."""
        self.check_access(tab)
        tab.acknowledge()
        self.channels[tab.caller.code].wake()

    def admit(self, connection: Connection) -> bool:
        """Count a message as a request to the API is counted.

        A socket outside any campaign is counted alone, so that it cannot keep others at its address from joining.
        """
        tab = self.tabs.get(connection)
        try:
            if tab and self.service.saved(tab.caller.code):
                self.service.count(tab.caller)
            else:
                self.service.rates.spend(rates.WITH_A_KEY, connection.id)
        except RateLimited as refusal:
            if tab:
                tab.tell(refusal.message, bad=True)
                self.answer(tab)
            return False
        return True

    def _changed(self, code: str) -> None:
        if channel := self.channels.get(code):
            channel.wake()

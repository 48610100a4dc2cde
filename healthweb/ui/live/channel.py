"""One campaign's open pages, and the one task that sends to them, so that what they hear is in order."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from healthweb.campaign.access import GM
from healthweb.service.campaign_service import CampaignService
from healthweb.store.saved import Saved
from healthweb.ui.live import own_log, personal
from healthweb.ui.live.feeds import ConsoleFeed, Feed, LobbyFeed, PartyFeed, ScreenFeed, differences
from healthweb.ui.live.news import News
from healthweb.ui.live.tab import Mode, Tab
from healthweb.ui.live.wire import Wire
from healthweb.ui.present.panel import targets

FEEDS: dict[Mode | None, type[Feed]] = {
    "console": ConsoleFeed,
    "watching": ScreenFeed,
    "seated": PartyFeed,
    "lobby": LobbyFeed,
    "waiting": LobbyFeed,
}
QUICK = 8
"""More cards or pages than this are rendered in a thread, so that other tables are not kept waiting."""
SECONDS_A_PAGE = 0.0002
"""The pause after a round of sending, for each page. What happens meanwhile goes out together in the next."""

logger = logging.getLogger(__name__)

Letter = tuple[list[Tab], Any]


class Channel:
    def __init__(self, code: str, service: CampaignService, wire: Wire, origins: Callable[[Tab], list[str]]) -> None:
        self.code, self._service, self._wire, self._origins = code, service, wire, origins
        self.tabs: set[Tab] = set()
        self.feeds: dict[type[Feed], Feed] = {}
        self.origin = ""
        """The address that the game master chose for links."""
        self._saved: Saved | None = None
        self._online: set[str] = set()
        """The characters whose phones are connected."""
        self._dirty: set[Tab] = set()
        self._woken = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def wake(self, *tabs: Tab) -> None:
        """The campaign changed, or these pages' own choices did."""
        self._dirty.update(tabs)
        self._woken.set()

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            try:
                reached = await self._round()
            except Exception:
                logger.exception("Could not update the pages of a campaign")
                self._start_over()
                reached = round(1 / SECONDS_A_PAGE)
            if reached > QUICK * 3:
                await asyncio.sleep(reached * SECONDS_A_PAGE)

    def _start_over(self) -> None:
        """What was rendered may not have been sent. Forms are emptied, in case one of them was the cause."""
        self.feeds, self._saved = {}, None
        for tab in self.tabs:
            tab.mode, tab.sent, tab.choices = None, {}, tab.choices.afresh(selected=(), dialog="")
        self.wake(*self.tabs)

    async def _round(self) -> int:
        saved, tabs = self._service.saved(self.code), list(self.tabs)
        dirty, self._dirty = self._dirty & self.tabs, set()
        news = saved and News.between(self._saved, saved)
        self._saved = saved
        if saved:
            _close_orphaned_sheets(saved, tabs)
        letters, reached = self._letters(news, tabs, dirty), 0
        if not self._is_quick(news, tabs, dirty):
            letters = await asyncio.to_thread(list, letters)
        for readers, message in letters:
            self._wire.send((tab.socket for tab in readers), message)
            reached += len(readers)
            await asyncio.sleep(0)  # so that it is on its way while the next is rendered
        return reached

    @staticmethod
    def _is_quick(news: News | None, tabs: list[Tab], dirty: set[Tab]) -> bool:
        if news is None or news.cast or news.keys or news.jumped or len(news.characters) + len(dirty) > QUICK:
            return False
        consoles = (tab.choices for tab in tabs if tab.page == "gm")
        previewing_much = any(one.dialog == "time" or len(one.selected) > QUICK for one in consoles)
        return not previewing_much and all(tab.mode for tab in dirty)

    def _letters(self, news: News | None, tabs: list[Tab], dirty: set[Tab]) -> Iterator[Letter]:
        """What many pages share comes first, then phones' own parts, and last the console's."""
        moved: set[Tab] = set()
        yield from self._reseat(news, tabs if news is None or news.keys or news.cast else dirty, moved)
        if news:
            yield from self._feed_letters(news, tabs, moved)
        online = {tab.viewer.character or "" for tab in tabs if tab.mode == "seated"}
        concerned = moved | {tab for tab in tabs if news and _concerns(tab, news)}
        if online != self._online:
            self._online = online
            concerned |= {tab for tab in tabs if tab.mode == "console"}
        for tab in sorted((tab for tab in concerned | dirty if tab.mode), key=lambda tab: tab.mode == "console"):
            if news and tab.mode == "seated" and tab in concerned:
                own_log.follow(self._service.engine, tab, news, afresh=tab in moved)
                tab.me = None
            if tab.busy and tab not in moved:
                continue  # its handler is about to change its form, and will then ask for it
            if changes := differences(tab.sent, dict.fromkeys(tab.sent) | self._personal(tab, news)):
                yield [tab], self._wire.encode(changes | ({"now": time.time()} if tab in moved else {}))

    def _reseat(self, news: News | None, tabs: Iterable[Tab], moved: set[Tab]) -> Iterator[Letter]:
        """Check keys afresh. A page whose standing changed is added to `moved`, and forgets what it showed."""
        for tab in tabs:
            mode, viewer = tab.standing(news and news.saved)
            if (mode, viewer) != (tab.mode, tab.viewer):
                if old := tab.mode in FEEDS and self.feeds.get(FEEDS[tab.mode]):
                    yield [tab], self._wire.encode(dict.fromkeys(old.shown))
                    tab.choices = tab.choices.afresh(dialog="", search="")
                    tab.tell("")
                if (tab.mode, mode) == ("waiting", "lobby") and tab.caller.key:
                    tab.caller = replace(tab.caller, key=None)
                    tab.tell("This phone was not let in. Speak to the game master, then tap your name again.", bad=True)
                tab.mode, tab.viewer = mode, viewer
                moved.add(tab)

    def _feed_letters(self, news: News, tabs: list[Tab], moved: set[Tab]) -> Iterator[Letter]:
        audiences: dict[type[Feed], list[Tab]] = {}
        for tab in tabs:
            if kind := FEEDS.get(tab.mode):
                audiences.setdefault(kind, []).append(tab)
        known, self.feeds = self.feeds, {kind: self.feeds.get(kind) or kind() for kind in audiences}
        for kind, readers in sorted(audiences.items(), key=lambda audience: audience[0] is ConsoleFeed):
            feed = self.feeds[kind]
            if kind not in known or news.revised:
                changes = feed.update(news if kind in known else News.everything(news.saved))
                if changes:
                    feed.whole = None
                    if staying := [tab for tab in readers if tab not in moved]:
                        yield staying, self._wire.encode(changes)
            if moved and (joining := [tab for tab in readers if tab in moved]):
                feed.whole = feed.whole or self._wire.encode(feed.shown)
                yield joining, feed.whole

    def _personal(self, tab: Tab, news: News | None) -> dict[str, Any]:
        shown: dict[str, Any] = {"mode": tab.mode, "choices": tab.choices.model_dump(), "notice": tab.notice}
        if news is None:
            return shown
        match tab.mode:
            case "console" if isinstance(feed := self.feeds[ConsoleFeed], ConsoleFeed):
                shown |= personal.console(tab, news.saved, feed, self.origins(tab), self._online)
            case "seated":
                shown |= personal.seated(tab, news.saved)
            case "lobby" | "waiting":
                shown |= personal.unseated(tab, news.saved)
            case "watching":
                shown |= personal.watching(news.saved, self.origins(tab)[0])
        return shown

    def origins(self, tab: Tab) -> list[str]:
        """For links, the chosen one first."""
        return sorted(self._origins(tab), key=lambda origin: origin != self.origin)


def _close_orphaned_sheets(saved: Saved, tabs: list[Tab]) -> None:
    for tab in tabs:
        if tab.choices.dialog == "edit" and not targets(saved.campaign, GM, tab.choices):
            tab.choices = tab.choices.afresh(dialog="")


def _concerns(tab: Tab, news: News) -> bool:
    """Whether a page's own part may have changed. A hit on one of 300 characters concerns one phone."""
    if news.settings or news.cast:
        return True
    if tab.mode == "console":
        return news.revised
    if tab.mode != "seated":
        return False
    me = tab.viewer.character
    named = not news.characters.isdisjoint(tab.choices.answers.values())
    mentioned = news.gap or any(me in entry.subjects for entry in news.entries)
    return news.jumped or me in news.characters or named or mentioned

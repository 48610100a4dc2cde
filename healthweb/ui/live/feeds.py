"""What all the pages of one kind share. Each feed is rendered once for them all, and says only what changed."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from healthweb.campaign import views
from healthweb.campaign.access import GM, TABLE, Viewer
from healthweb.campaign.draft import Draft
from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.ruleset import WORDS, Coming
from healthweb.engine.time import duration
from healthweb.engine.words import some
from healthweb.service.seats import is_players, request_number
from healthweb.ui.live.news import News
from healthweb.ui.models import Card, Item, Notice
from healthweb.ui.present import cards, log

PAGE_OF_CARDS = 24


def differences(shown: dict[str, Any], fresh: Mapping[str, Any]) -> dict[str, Any]:
    """Bring `shown` up to date, and return what changed.

    A page never drops a key, so None is how one is emptied. It is kept in `shown`, for pages that reconnect with an
    old value; but not for the keys of single items ("c-…"), whose very names would count the hidden.
    """
    changes = {key: new for key, new in fresh.items() if shown.get(key, None if "-" in key else ...) != new}
    for key, value in changes.items():
        if value is None and "-" in key:
            del shown[key]
        else:
            shown[key] = value
    return changes


class Feed:
    """The cards and the heading."""

    viewer: Viewer = TABLE

    def __init__(self) -> None:
        self.shown: dict[str, Any] = {}
        self.whole: Any = None
        """`shown`, encoded for pages that join, until it next changes."""

    def update(self, news: News) -> dict[str, Any]:
        return differences(self.shown, self.render(news))

    def render(self, news: News) -> dict[str, Any]:
        campaign = news.saved.campaign
        fresh: dict[str, Any] = {
            f"c-{key}": cards.card(campaign, self.viewer, campaign.characters[key]) for key in news.characters
        }
        if news.cast or news.settings:
            fresh["order"] = cards.listing(campaign, self.viewer)
        if news.cast or news.settings or news.jumped or self._someone_died_or_rose(fresh):
            fresh["head"] = cards.head(news.saved, self.viewer)
        return fresh

    def _someone_died_or_rose(self, fresh: Mapping[str, Any]) -> bool:
        pairs = ((self.shown.get(key), card) for key, card in fresh.items() if isinstance(card, Card))
        return any(old and (old.tone == "dead") != (new.tone == "dead") for old, new in pairs)


class PartyFeed(Feed):
    """All that a seated phone shares with the others. Of a crowd, it gets only each one's name and level."""

    def __init__(self) -> None:
        super().__init__()
        self._crowd = False

    def render(self, news: News) -> dict[str, Any]:
        campaign = news.saved.campaign
        if news.cast and self._crowd != (len(cards.listing(campaign, TABLE)) > PAGE_OF_CARDS):
            self._crowd, news = not self._crowd, replace(news, characters=frozenset(campaign.characters))
        fresh = super().render(news)
        return {key: _brief(one) if self._crowd and isinstance(one, Card) else one for key, one in fresh.items()}


def _brief(card: Card) -> Card:
    return Card(card.level, id=card.id, name=card.name, status=card.status, tone=card.tone)


class LobbyFeed(Feed):
    """For a phone with no seat yet: whom it could be."""

    def render(self, news: News) -> dict[str, Any]:
        if not (news.cast or news.keys or news.settings):
            return {}
        campaign, taken = news.saved.campaign, set(news.saved.holders("seat").values())
        players = sorted(filter(is_players, campaign.present), key=lambda one: one.name.casefold())
        return (
            dict.fromkeys(key for key in self.shown if key.startswith("s-"))
            | {f"s-{one.id}": Item(one.id, one.name, on=one.id in taken) for one in players}
            | {"seats": [one.id for one in players], "joining": campaign.settings.joining}
            | {"head": cards.head(news.saved, TABLE)}
        )


class ScreenFeed(Feed):
    def __init__(self) -> None:
        super().__init__()
        self._moments = itertools.count(1)

    def update(self, news: News) -> dict[str, Any]:
        fresh = self.render(news)
        moments = [
            isolated_within(f"{isolated(card.name)} {card.moment}")
            for key, card in fresh.items()
            if isinstance(card, Card) and card.moment and key in self.shown and self.shown[key].moment != card.moment
        ]
        changes = differences(self.shown, fresh)
        if changes:
            changes |= differences(self.shown, self._layout())
        if moments:  # not kept in `shown`: a screen that joins later has missed it
            text = some(sorted(moments), 3)
            changes["moment"] = Notice(text, next(self._moments))
        return changes

    def render(self, news: News) -> dict[str, Any]:
        return super().render(news) | {
            "latest": log.latest(news.saved.campaign, reversed(news.saved.recent.values()), 2)
        }

    def _layout(self) -> dict[str, Any]:
        order = self.shown["order"]
        if len(order) <= PAGE_OF_CARDS:
            return {"pages": [order], "tally": None, "danger": None}
        everyone: list[Card] = [self.shown[f"c-{key}"] for key in order]
        words = Counter(card.word for card in everyone)
        danger = [card.name for card in everyone if card.tone == "danger"]
        return {
            "pages": [order[start : start + PAGE_OF_CARDS] for start in range(0, len(order), PAGE_OF_CARDS)],
            "tally": [Item(word, word, str(words[word])) for word in WORDS if words[word]],
            "danger": some(danger, 6),
        }


class ConsoleFeed(Feed):
    viewer = GM
    ENTRIES = 30
    REQUESTS = 20
    PROMPTS = 20

    def __init__(self) -> None:
        super().__init__()
        self._coming: dict[str, Sequence[Coming]] = {}
        self.filters: dict[str, set[str]] = {}
        """The characters under each heading."""

    def render(self, news: News) -> dict[str, Any]:
        saved, campaign = news.saved, news.saved.campaign
        for key in news.characters:
            self._index(news, key)
        fresh = super().render(news) | self._log(news)
        if news.keys or news.cast:
            fresh["requests"] = [
                Item(one, isolated(campaign.name_of(one)), request_number(digest))
                for digest, one in saved.holders("request").items()
                if one
            ][: self.REQUESTS]
        return fresh | {
            "coming": log.coming_up(campaign, self._coming),
            "prompts": [Item(one["id"], one["question"]) for one in views.prompts_view(campaign)[-self.PROMPTS :]],
            "away": duration(campaign.settings.away) if campaign.settings.away else None,
            "filters": [Item(name, name, str(len(who))) for name, who in sorted(self.filters.items()) if who],
        }

    def _index(self, news: News, key: str) -> None:
        campaign = news.saved.campaign
        one, draft = campaign.characters[key], Draft(campaign)
        if coming := log.coming_for(campaign, key):
            self._coming[key] = coming
        else:
            self._coming.pop(key, None)
        for who in self.filters.values():
            who.discard(key)
        if not one.removed:
            word = draft.word(key)
            headings = ["Yours" if one.npc else "Players", "Hurt" if word == "Badly hurt" else word]
            if one.visibility == "hidden":
                headings.append("Hidden")
            for name in (*headings, *one.rules.filters(draft.look(key))):
                self.filters.setdefault(name, set()).add(key)

    def _log(self, news: News) -> dict[str, Any]:
        campaign, recent = news.saved.campaign, news.saved.recent
        numbers = list(itertools.islice(reversed(recent), self.ENTRIES))
        stale = numbers if news.cast else [entry.id for entry in news.entries if entry.id >= numbers[-1]]
        fresh: dict[str, Any] = {f"e-{number}": None for number in set(self.shown.get("log", ())) - set(numbers)}
        fresh |= {f"e-{number}": log.logged(campaign, GM, recent[number]) for number in stale}
        last = log.last_undoable(news.saved)
        opening = last and views.read_lines(campaign, GM, last.lines[:1])
        return fresh | {
            "log": numbers,
            "undo": Item(str(last.id), opening[0].text if opening else "") if last else None,
            "redo": bool(campaign.redo) or None,
        }

"""After any play, a page that followed the differences equals one that is loaded afresh."""

import contextlib
import copy
import json
from random import Random

import pytest

from healthweb.campaign.access import GM
from healthweb.engine.errors import Refusal
from healthweb.service import campaigns, commands, seats, staff
from healthweb.service.keys import Caller, digest
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.settings import Settings
from healthweb.store import reading, writing
from healthweb.store import saved as saved_module
from healthweb.store.database import open_database
from healthweb.store.logbook import Logbook
from healthweb.store.older_entries import older_entries
from healthweb.ui.live.broadcast import Broadcast
from healthweb.ui.live.follower import Follower
from healthweb.ui.live.tab import Tab
from healthweb.ui.tab_state import TabState
from healthweb.ui.views import console_log, own_logs
from healthweb.ui.views import snapshot as snapshot_module
from healthweb.ui.views.snapshot import Snapshot
from tests import random_fights, random_play, random_together
from tests.garbage import garbage
from tests.random_play import CAST

TRANSIENT = ("now", "moment", "version")


class Browser:
    """Stands for a connection, and keeps what it is sent as a page's store does."""

    def __init__(self):
        self.store = {}

    def send(self, frame):
        for delta in json.loads(frame.partition(",")[2])[1]["delta"].values():
            self.store |= delta

    def shown(self):
        return {key: value for key, value in self.store.items() if value is not None and key not in TRANSIENT}


class Pages:
    def __init__(self, engine, tabs):
        self.followers = [Follower(tab, Browser()) for tab in tabs]
        self.broadcast = Broadcast(
            lambda saved, *asked: Logbook(engine, saved).about(*asked),
            lambda _: ("http://a",),
            lambda *asked: older_entries(engine, *asked),
        )

    def follow(self, saved):
        sessions = {follower: follower.tab.session for follower in self.followers}
        for recipients, frame in self.broadcast.messages(Snapshot(saved, self.broadcast.snapshot), sessions):
            for browser in recipients:
                browser.send(frame)
        return [follower.connection.shown() for follower in self.followers]


class Game:
    """Played through the service's own functions, with a tab in every mode."""

    def __init__(self, engine, rng):
        table = random_play.new_table(rng, *rng.choice([(), ("masquerade",)]))
        table.do("start_encounter", order=list(CAST))
        log = [(entry, table.changes[number]) for number, entry in table.entries.items()]
        made = campaigns.insert_campaign(engine, table.campaign, log)
        self.engine, self.rng, self.code, self.key, self.now = engine, rng, made["code"], made["gm_key"], 1e9
        self.saved = self.read(None)
        self.ids = [table.character(name).id for name in CAST]
        keys = [self.run(seats.claim, {"character": name})["seat_key"] for name in "ab"]
        self.seats = dict(zip(self.ids, keys, strict=False))
        storyteller = self.run(staff.add, {"name": "Noor"})["staff_key"]
        asking = self.run(seats.request_seat, "b")
        opened = [("gm", self.key), ("gm", storyteller), ("screen", None), ("gm", None)]
        opened += [("play", key) for key in (*keys, asking, None)]
        self.tabs = [Tab(page, Caller(self.code, key), "http://a", TabState()) for page, key in opened]
        self.reader = Tab("gm", Caller(self.code, self.key), "http://a", TabState())
        """Only ever reads the log's history, so nothing else brings its page up to date."""

    @property
    def campaign(self):
        return self.saved.campaign

    def read(self, known):
        with self.engine.connect() as connection:
            return reading.read(connection, self.code, known)

    def run(self, work, *arguments, key=None):
        unit = UnitOfWork(self.engine, self.saved, digest(key or self.key), self.now)
        try:
            return work(unit, *arguments)
        finally:
            self.saved = unit.saved

    def play(self):
        rng, who = self.rng, self.rng.choice(self.ids)
        if rng.random() < 0.3:
            viewer, action, fields = random_together.command(rng, self.campaign, self.ids[:2])
            with contextlib.suppress(Refusal):
                self.run(commands.command, {"action": action, **fields}, key=self.seats.get(viewer.character))
            return
        action, fields = rng.choice(
            [
                *[random_play.command(rng, self)] * 14,
                *[random_fights.command(rng, self.campaign, CAST)] * 12,
                ("edit_character", {"character": who, "visibility": rng.choice(["full", "vague", "hidden"])}),
                ("edit_character", {"character": who, "npc": rng.random() < 0.3, "notes": str(rng.random())}),
                ("add_character", {"name": "Thug", "count": rng.choice([2, 12]), "npc": rng.random() < 0.5}),
                ("edit_character", {"character": "Thug 1", "name": f"Renamed {rng.random()}"}),
                ("remove_character", {"character": rng.choice([who, "Thug 2", "Thug 3"])}),
                ("set_joining", {"mode": rng.choice(["closed", "claim", "create"])}),
                ("set_table", {"privacy": rng.choice(["open", "private"]), "own_healing": rng.choice(["free", "ask"])}),
                ("announce", {"text": rng.choice(["Dawn", "Dusk", None])}),
                ("release_seat", {"character": rng.choice(["b", "c"])}),
                *[("edit_character", {"character": who, "sheet": {"dead": rng.random() < 0.5}})] * 3,
                *[("undo", {})] * 3,
            ]
        )
        with contextlib.suppress(Refusal):
            self.run(
                commands.command,
                {"action": action, **fields},
                key=rng.choice([None] * 3 + [self.tabs[1].caller.key, self.tabs[4].caller.key]),
            )

    def use(self, tab, shown):
        """Tap something that the page shows."""
        rng, panel = self.rng, shown.get("panel", {})
        form = shown.get("time") or panel.get("form", {})
        options = [option for row in form.get("rows", ()) for option in row.get("options", ())]
        actions = [*panel.get("groups", ()), *panel.get("actions", ())]
        if options and rng.random() < 0.7:
            option = rng.choice(options)
            tab.answer(option["name"], option.get("value", ""))
        elif actions and rng.random() < 0.5:
            tab.choose_action(rng.choice(actions)["value"])
        elif tab.mode == "console":
            rng.choice(
                [
                    *[lambda: tab.select(*rng.sample(self.ids, rng.choice([1, 1, 2])))] * 3,
                    lambda: tab.open_dialog(rng.choice(["add", "time", "order", "share"])),
                    lambda: tab.set_order(tuple(self.ids), ()),
                    lambda: tab.toggle_filter(rng.choice(["Hurt", "Hidden"])),
                    lambda: tab.search(rng.choice(["", "thug"])),
                    tab.close_dialog,
                ]
            )()


def reopened(tab, engine, saved):
    """The same tab on a new connection, with any page of history read again."""
    fresh = copy.copy(tab)
    if history := tab.session.history:
        fresh._set(history=tuple(Logbook(engine, saved).before(history[0].id + 1)))
    return fresh


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """Few entries are kept at hand, so that play soon reaches past them."""
    for module in (saved_module, reading, writing, own_logs, console_log):
        monkeypatch.setattr(module, "RECENT", 8)
    monkeypatch.setattr(own_logs, "OWN_ENTRIES", 3)
    engine = open_database(Settings(data=tmp_path, database_url=None))
    yield engine
    engine.dispose()


@pytest.mark.parametrize("seed", range(10))
def test_a_page_that_followed_the_differences_equals_one_loaded_afresh(engine, seed):
    rng = Random(seed)
    game, modes = Game(engine, rng), set()
    tabs = [*game.tabs, game.reader]
    pages, followed, on_another_server = Pages(engine, tabs), None, seed % 2
    for _ in range(45):
        for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 12])):
            game.play()
        followed = game.read(followed) if on_another_server else game.saved
        for tab, follower in zip(tabs, pages.followers, strict=True):
            tab.check_access(followed)
            modes.add(tab.mode)
            if tab is game.reader and rng.random() < 0.3:
                tab.show_history(tuple(Logbook(engine, followed).before(None)), 0)
            elif tab is not game.reader and rng.random() < 0.4:
                game.use(tab, follower.connection.shown())
        afresh = game.read(None)
        loaded = Pages(engine, [reopened(tab, engine, afresh) for tab in tabs]).follow(afresh)
        for tab, shown, wanted in zip(tabs, pages.follow(followed), loaded, strict=True):
            differing = [key for key in shown.keys() | wanted.keys() if shown.get(key) != wanted.get(key)]
            assert not differing, f"{tab.mode}: {[(key, shown.get(key), wanted.get(key)) for key in differing]}"
    assert modes == {"console", "watching", "locked", "seated", "waiting", "lobby"}


@pytest.mark.parametrize("seed", range(4))
def test_no_revision_waits_for_the_garbage_collector(engine, seed):
    """One that is caught in a cycle stays in memory with all its views, and every table waits while it is found."""
    rng = Random(seed)
    game = Game(engine, rng)
    pages = Pages(engine, game.tabs)
    with garbage() as found:
        for _ in range(45):
            game.play()
            for tab, follower in zip(game.tabs, pages.followers, strict=True):
                tab.check_access(game.saved)
                game.use(tab, follower.connection.shown())
            pages.follow(game.saved)
    assert Snapshot not in found


def test_an_entrys_view_is_kept_only_while_the_entry_is_at_hand(engine, monkeypatch):
    monkeypatch.setattr(snapshot_module, "RECENT", 8)
    game = Game(engine, Random(0))
    snapshot = Snapshot(game.saved)
    for number in range(12):
        game.run(commands.command, {"action": "announce", "text": f"Bell {number}"})
        snapshot = Snapshot(game.saved, snapshot)
        assert len(list(snapshot.readable(GM, game.saved.recent.values()))) == len(game.saved.recent)
        assert snapshot.entry_views[GM].keys() == game.saved.recent.keys()

"""Several consoles, each with a key and an Undo of its own, and what they set for a live game."""

import json

import pytest

from healthweb.service import commands, seats, staff
from healthweb.service.keys import Caller
from healthweb.store.saved import RECENT
from healthweb.ui.live import channel
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.states.roster import Roster
from healthweb.ui.states.sharing import Sharing
from healthweb.ui.states.start import Start
from tests.pages import Page, hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


async def hire(game, name):
    return (await game.service.run(game.gm, lambda unit: staff.add(unit, {"name": name})))["staff_key"]


async def do_with(game, key, action, /, **fields):
    caller = Caller(game.gm.code, key)
    answer = await game.service.run(caller, lambda unit: commands.command(unit, {"action": action, **fields}))
    await game.settle()
    return answer


async def hit(game, key, name):
    return (await do_with(game, key, "damage", character=name, kind="bashing", amount=1))["entry"]


async def press(console, key):
    await console.call(Keyboard.press, key=key, version=0)


def log(console):
    return [console.store[f"e-{number}"] for number in console.store["log"]]


def offer(table):
    made = table.do("offer_challenge", by=table.player("a"), opponent="b", category="physical")
    return made.result["challenge"]


def dither(table, entries):
    for _ in range(entries // 2):
        table.do("withdraw_challenge", by=table.player("a"), challenge=offer(table))


async def test_a_new_key_is_shown_once_and_ending_it_locks_that_console_alone(tmp_path):
    async with hosted_game(tmp_path, Table()) as game:
        owner, other = await game.console(), await game.open("gm", await hire(game, "Zoë"))
        await owner.call(Console.open, dialog="share")
        await owner.call(Sharing.add_staff, sent={"name": "<b>Marta</b>"})
        handover = owner.store["handover"]
        assert (handover["title"], handover["for_staff"]) == ("<b>Marta</b>", True)
        key = handover["link"].partition("#key=")[2]
        marta = await game.open("gm", key)
        assert (marta.store["staff_name"], owner.store["staff_name"]) == ("<b>Marta</b>", "")

        await owner.call(Acting.close)
        await owner.call(Console.open, dialog="share")
        await other.call(Console.open, dialog="share")
        assert key not in json.dumps([owner.store, other.store])
        assert "staff" not in other.store["share"]
        members = {member["name"]: member["id"] for member in owner.store["share"]["staff"]}

        await other.call(Sharing.end_staff, member=members["<b>Marta</b>"])
        assert "not their staff" in other.notice
        await owner.call(Sharing.end_staff, member=members["<b>Marta</b>"])
        assert [page.store["mode"] for page in (marta, other, owner)] == ["locked", "console", "console"]
        assert not (marta.store["log"] or marta.store["staff_name"])
        assert [member["name"] for member in owner.store["share"]["staff"]] == ["Zoë"]


@pytest.mark.parametrize("name", [" ", "zoë", "x" * 61])
async def test_a_name_that_is_empty_taken_or_too_long_adds_no_staff(tmp_path, name):
    async with hosted_game(tmp_path, Table()) as game:
        await hire(game, "Zoë")
        owner = await game.console()
        await owner.call(Sharing.add_staff, sent={"name": name})
        assert owner.store["notice"]["bad"]
        assert list(staff.members(game.saved).values()) == ["Zoë"]


async def test_a_lone_game_master_sees_only_players_named_until_there_are_staff(tmp_path):
    table = Table()
    table.do("damage", by=table.player(), kind="bashing", amount=1)
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        assert [entry.get("author") for entry in log(console)] == ["a", None]
        await hit(game, await hire(game, "Marta"), "a")
        assert [entry.get("author") for entry in log(console)] == ["Marta", "a", "Game master"]
        await console.call(Console.whole_log)
        assert [entry["author"] for entry in console.store["history"]] == ["Marta", "a", "Game master"]


async def test_with_staff_each_console_names_and_undoes_its_own_latest_entry(tmp_path):
    async with hosted_game(tmp_path, Table(b={}, c={})) as game:
        key = await hire(game, "Marta")
        owner, marta = await game.console(), await game.open("gm", key)
        await press(marta, "z")
        assert (marta.store["own_undo"], marta.store["undo"]) == (None, None)
        assert "nothing of your own" in marta.notice

        owners, martas = await hit(game, game.gm.key, "a"), await hit(game, key, "b")
        await hit(game, await hire(game, "Zoë"), "c")
        assert [page.store["own_undo"]["entry"] for page in (owner, marta)] == [owners, martas]
        assert marta.store["own_undo"]["text"] == marta.store[f"e-{martas}"]["headline"]["text"]
        await press(owner, "z")
        assert [(await game.facts(name))["track"][0] for name in "abc"] == [".", "/", "/"]
        await owner.call(Acting.undo, entry=martas)
        assert marta.store["own_undo"] is None


async def test_ones_own_entry_is_undone_long_after_it_has_left_those_at_hand(tmp_path, monkeypatch):
    reads, read = [], channel.older_entries
    monkeypatch.setattr(channel, "older_entries", lambda *asked: reads.append(asked) or read(*asked))
    async with hosted_game(tmp_path, Table(b={})) as game:
        key = await hire(game, "Marta")
        first, second = await hit(game, key, "a"), await hit(game, key, "b")
        stayed = await game.open("gm", key)
        reads.clear()
        for number in range(RECENT + 5):
            await game.do("announce", text=f"Number {number}")
        assert (stayed.store["own_undo"]["entry"], reads) == (second, [])

        game.hub.leave(stayed)
        returned = await game.open("gm", key)
        assert returned.store["own_undo"] == stayed.store["own_undo"]
        await press(returned, "z")
        assert [(await game.facts(name))["track"][0] for name in "ab"] == ["/", "."]
        assert returned.store["own_undo"]["entry"] == first
        await press(returned, "y")
        assert returned.store["own_undo"]["entry"] == second


async def test_the_log_keeps_a_challenges_outcome_and_leaves_its_moves_to_the_history(tmp_path):
    table = Table("masquerade", b={})
    challenge = offer(table)
    table.do("throw", by=table.player("a"), challenge=challenge, hand="rock")
    table.do("throw", by=table.player("b"), challenge=challenge, hand="scissors")
    outcome = table.do("accept", by=table.player("b"), challenge=challenge).entry
    dither(table, 2)
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        assert (console.store["log"], console.store["moves_left_out"]) == ([outcome + 2, outcome, 2, 1], True)
        await console.call(Console.whole_log)
        assert [entry["id"] for entry in console.store["history"]] == list(range(outcome + 2, 0, -1))


async def test_hundreds_of_moves_push_no_wound_out_of_the_log(tmp_path):
    table = Table("masquerade", b={})
    wound = table.do("damage", kind="bashing", amount=2).entry
    dither(table, RECENT - 4)
    async with hosted_game(tmp_path, table) as game:
        stayed = await game.console()
        for _ in range(4):
            made = await game.do("offer_challenge", character="a", opponent="b", category="physical")
            await game.do("withdraw_challenge", challenge=made["result"]["challenge"])
        assert wound not in game.saved.recent
        assert stayed.store["log"][1:] == [wound, 2, 1]
        game.hub.leave(stayed)
        returned = await game.console()
        assert log(returned) == log(stayed)
        await returned.call(Acting.undo, entry=wound)
        assert returned.store[f"e-{wound}"]["undone"]


async def test_staff_are_told_how_many_things_wait_for_them(tmp_path):
    table = Table("masquerade", b={})
    table.do("add_character", name="Sheriff", npc=True)
    offer(table)
    table.do("call_staff", by=table.player(), text="To the garden")
    against = table.do("offer_challenge", by=table.player(), opponent="Sheriff", category="social").result["challenge"]
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        assert console.store["awaiting"] == 2
        thrown = await game.do("throw", challenge=against, character="Sheriff", hand="rock")
        assert console.store["awaiting"] == 1
        assert console.store["undo"]["entry"] == thrown["entry"] - 1


async def test_the_tables_settings_are_saved_as_one_entry_and_a_stale_form_erases_nothing(tmp_path):
    async with hosted_game(tmp_path, Table("masquerade")) as game:
        first, second = await game.console(), await game.console()
        for console in (first, second):
            await console.call(Console.open, dialog="settings")
        sheet, entries = first.store["sheet"], game.saved.campaign.last_entry
        boxes = {box["name"]: box.get("value", "") for section in sheet["sections"] for box in section["inputs"]}
        opened = boxes | {"was": sheet["was"], "name": "Test"}
        await first.call(Roster.save, sent=opened | {"name": "Elysium", "privacy": "private"})
        assert (game.saved.campaign.last_entry, second.store["private_game"]) == (entries + 1, True)
        await second.call(Roster.save, sent=opened | {"own_healing": "ask"})
        settings = game.saved.campaign.settings
        assert (settings.name, settings.privacy, settings.own_healing) == ("Elysium", "private", "ask")


async def test_an_announcement_is_written_seen_and_taken_down(tmp_path):
    async with hosted_game(tmp_path, Table()) as game:
        console, other = await game.console(), await game.console()
        await press(console, "A")
        await console.call(Console.announce, sent={"text": "  "})
        assert (console.notice, console.store["tab"]["dialog"]) == ("Write the announcement first.", "announce")
        await console.call(Console.announce, sent={"text": "Court at {ten}"})
        assert (other.store["announced"], console.store["tab"]["dialog"]) == ("Court at {ten}", "")
        await other.call(Console.take_down)
        assert (console.store["announced"], game.saved.campaign.settings.announcement) == ("", None)


@pytest.mark.parametrize(("live", "wanted"), [(False, ("open", "claim", "add")), (True, ("private", "closed", ""))])
async def test_a_live_game_starts_private_and_points_to_cards_until_they_are_printed(
    tmp_path, monkeypatch, live, wanted
):
    monkeypatch.setattr("healthweb.ui.states.start.script", lambda _, code, key: Caller(code, key))
    async with hosted_game(tmp_path, Table()) as game:
        create = Start.create_live if live else Start.create
        game.gm = await Page(game).call(create, name="", game="masquerade", creator_key="")
        console, settings = await game.console(), game.saved.campaign.settings
        assert (settings.privacy, settings.joining, console.store["tab"]["dialog"]) == wanted
        await game.do("add_character", name="Lucita")
        assert console.store["needs_cards"] is live
        await game.service.run(game.gm, seats.invite)
        await game.settle()
        assert not console.store["needs_cards"]

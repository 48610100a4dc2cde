"""Challenges on the phones and the console, through their handlers."""

import contextlib
import json
from dataclasses import replace

import pytest

from healthweb.ui.present.challenges import FIND, MOST_AT_THE_SIDE, MOST_LISTED, for_phone
from healthweb.ui.present.offers import CATEGORY, CHALLENGER, MOST_NAMES, OPPONENT
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.challenging import MOVED_ON, Challenging
from healthweb.ui.states.requesting import Requesting
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.tracking import Cache
from healthweb.ui.views.view import View
from tests.pages import hosted_game
from tests.table import Table
from tests.views import snapshot_of, view_in

pytestmark = pytest.mark.anyio


@contextlib.asynccontextmanager
async def night(folder, privacy="private", a=None, b=None, guests=0):
    table = Table("masquerade", a, b=b, c=None)
    table.do("add_character", name="Sheriff", npc=True)
    if guests:
        table.do("add_character", name="Guest", count=guests)
    table.do("set_table", privacy=privacy)
    async with hosted_game(folder, table) as game:
        yield game, await game.phone("a"), await game.phone("b")


def shown(page):
    return page.store["challenges"]


def duel(page):
    return shown(page)["pressing"][0]


def moves(page):
    """The labels and notes of its buttons, but for the hands."""
    return {move["label"]: move.get("note") for side in duel(page)["sides"] for move in side.get("moves", ())}


def labels(page, field):
    row = next(row for row in shown(page)["offer"]["rows"] if row["label"] == field)
    return [option["label"] for option in row.get("options", ())]


def chosen(page):
    rows = shown(page)["offer"]["rows"]
    return [option["label"] for row in rows for option in row["options"] if option.get("on")]


async def pick(page, name):
    await page.call(Challenging.begin)
    await page.call(Acting.tap, name=OPPONENT, value=page.game.id_of(name))


async def challenge(page, name):
    await pick(page, name)
    await page.call(Challenging.offer)


async def tap(page, move, seen=None):
    """Presses a button that is on the page, or that was when it showed `seen`."""
    seen = seen or duel(page)
    side = seen["sides"][0]
    assert side.get("throws") if move in ("rock", "paper", "scissors") else move in str(side["moves"])
    await page.call(Challenging.move, challenge=seen["id"], step=seen["step"], character=side["character"], move=move)


async def sheet(game, name):
    return next(character["sheet"] for character in (await game.view())["characters"] if character["name"] == name)


@pytest.mark.parametrize(("answer", "taps"), [("scissors", (2, 2)), ("paper", (3, 1)), ("rock", (3, 1))])
async def test_once_the_opponent_is_picked_it_takes_three_taps_and_two_at_most(tmp_path, answer, taps):
    async with night(tmp_path) as (game, a, b):
        await pick(a, "b")
        before = [page.store["tab"]["heard"] for page in (a, b)]
        await a.call(Challenging.offer)
        await tap(a, "rock")
        await tap(b, answer)
        await tap(a if "Accept" in moves(a) else b, "accept")
        assert (a.store["tab"]["heard"] - before[0], b.store["tab"]["heard"] - before[1]) == taps
        assert (await game.view())["challenges"] == []
        assert (await sheet(game, "b"))["lethal"] == (answer == "scissors")


@pytest.mark.parametrize("first", ["rock", "paper", "scissors"])
async def test_no_page_is_sent_a_hand_until_both_are_in(tmp_path, first):
    async with night(tmp_path) as (game, a, b):
        console = await game.console()
        await console.call(Challenging.list_all)
        await challenge(a, "b")
        await tap(a, first)
        assert [first in json.dumps(page.store) for page in (a, b, console)] == [False] * 3
        assert not duel(a)["sides"][0].get("throws")
        await tap(b, "paper")
        for page in (a, b, console):
            assert [hand["hand"] for hand in duel(page)["hands"]] == [first, "paper"]


async def test_the_loser_is_told_what_each_move_costs_and_the_winner_that_it_has_closed(tmp_path):
    async with night(tmp_path, b={"lethal": 5, "physical": 7}) as (_, a, b):
        await challenge(a, "b")
        assert moves(b) == {"Relent": "Give way, and lose no Trait. Take 1 lethal: Bruised → Wounded."}
        await tap(a, "rock")
        await tap(b, "scissors")
        assert moves(a) == {}
        assert moves(b) == {
            "Accept": "Lose 1 Physical Trait. Take 1 lethal: Bruised → Wounded.",
            "Retest": "Spend an Ability, and throw again.",
            "Overbid": "Risk 1 more Trait. Throw again if your 7 are at least twice theirs, or else lose.",
        }
        await tap(b, "overbid")
        assert shown(a)["closed"]["lines"] == ["b's overbid fails, so the loss stands."]
        await a.call(Challenging.put_away, entry=shown(a)["closed"]["entry"])
        assert shown(a) == {"may_offer": True}


async def test_a_double_tap_counts_once(tmp_path):
    async with night(tmp_path) as (game, a, b):
        await challenge(a, "b")
        await a.call(Challenging.offer)
        assert (len((await game.view())["challenges"]), a.notice) == (1, "")
        await tap(a, "rock")
        await tap(b, "scissors")
        seen = duel(b)
        for _ in range(2):
            await tap(b, "accept", seen)
        assert (await sheet(game, "b"))["lethal"] == 1


async def test_a_tap_meant_for_one_throw_never_lands_on_the_next(tmp_path):
    async with night(tmp_path, b={"physical": 10}) as (_, a, b):
        await challenge(a, "b")
        for again in ("retest", "overbid"):
            seen = duel(a)
            await tap(a, "rock")
            await tap(b, "scissors")
            await tap(b, again)
            await tap(a, "rock", seen)
            assert (a.notice, duel(a)["sides"][0]["throws"]) == (MOVED_ON, True)
            assert again in duel(a)["status"]
            assert "hands" not in duel(a)


async def test_the_form_starts_on_what_was_last_used_with_those_traits(tmp_path):
    async with night(tmp_path) as (_, a, _):
        await pick(a, "b")
        assert chosen(a) == ["b", "Physical", "Damage", "Lethal", "1"]
        await a.call(Acting.tap, name="challenge:physical.amount", value="3")
        await a.call(Challenging.offer)
        await pick(a, "c")
        assert chosen(a) == ["c", "Physical", "Damage", "Lethal", "3"]
        await a.call(Acting.tap, name=CATEGORY, value="social")
        await a.call(Challenging.offer)
        await pick(a, "b")
        assert chosen(a) == ["b", "Social", "None"]


@pytest.mark.parametrize("typed", ["-1", "many", "9" * 30])
async def test_bad_stakes_are_explained_and_offer_nothing(tmp_path, typed):
    async with night(tmp_path) as (game, a, _):
        await pick(a, "b")
        await a.call(Acting.type_in, name="challenge:physical.amount", text=typed)
        assert "Levels" in shown(a)["offer"]["problem"]
        await a.call(Challenging.offer)
        assert (await game.view())["challenges"] == []
        assert "Levels" in a.notice


async def test_the_picker_puts_recent_opponents_first_and_sends_only_a_few_names(tmp_path):
    async with night(tmp_path, guests=296) as (_, a, _):
        for name in ("Guest 200", "Sheriff"):
            await challenge(a, name)
        await a.call(Challenging.begin)
        assert labels(a, "Opponent")[:3] == ["Sheriff", "Guest 200", "b"]
        assert len(labels(a, "Opponent")) == MOST_NAMES
        await a.call(Acting.type_in, name=f"{OPPONENT}.find", text="GUEST 296")
        assert labels(a, "Opponent") == ["Guest 296"]


@pytest.mark.parametrize(("privacy", "listed"), [("private", ["b", "c", "Sheriff"]), ("open", ["b", "Sheriff"])])
async def test_only_an_open_games_picker_leaves_out_the_dead(tmp_path, privacy, listed):
    async with night(tmp_path, privacy) as (game, a, _):
        await game.do("damage", character="c", kind="aggravated", amount=9)
        await a.call(Challenging.begin)
        assert labels(a, "Opponent") == listed


async def test_in_a_private_game_a_challenger_cannot_tell_that_their_opponent_has_died(tmp_path):
    async with night(tmp_path) as (game, a, b):
        await challenge(a, "b")
        await pick(a, "b")
        before = json.dumps(a.store)
        await game.do("damage", character="b", kind="aggravated", amount=9)
        assert json.dumps(a.store) == before
        assert shown(b).keys() == {"rest"}
        assert shown(b)["rest"][0]["status"] == "b is dead."


async def test_a_third_phone_is_sent_nothing_and_can_make_no_move(tmp_path):
    async with night(tmp_path) as (game, a, b):
        third = await game.phone("c")
        third.is_slow = True
        await challenge(a, "b")
        seen = duel(b)
        await tap(b, "relent")
        assert third.in_flight == []
        third.is_slow = False
        await challenge(a, "b")
        await tap(third, "rock", duel(b) | {"step": "another"})
        told = third.notice
        await tap(third, "rock", seen)
        assert told == third.notice == "That challenge is no longer open."


async def test_the_dock_has_the_challenge_that_waits_for_the_player(tmp_path):
    async with night(tmp_path) as (game, a, _):
        await challenge(a, "b")
        await game.do("offer_challenge", character="Sheriff", opponent="a", category="mental")
        await tap(a, "rock")
        assert (duel(a)["title"], shown(a)["rest"][0]["title"]) == ("Sheriff challenges you", "You challenge b")


async def test_the_console_offers_throws_and_accepts_for_an_npc(tmp_path):
    async with night(tmp_path) as (game, a, _):
        console = await game.console()
        await console.call(Challenging.begin)
        assert labels(console, "Challenger")[0] == "Sheriff"
        await console.call(Acting.tap, name=CHALLENGER, value=game.id_of("Sheriff"))
        await console.call(Acting.tap, name=OPPONENT, value=game.id_of("a"))
        await console.call(Challenging.offer)
        assert [side["name"] for side in duel(console)["sides"]] == ["Sheriff"]
        await tap(console, "rock")
        await tap(a, "paper")
        await tap(console, "accept")
        assert (await sheet(game, "Sheriff"))["lost_physical"] == 1


async def test_in_a_crowd_the_console_leads_with_those_that_need_staff_and_finds_the_rest(tmp_path):
    async with night(tmp_path, guests=30) as (game, a, _):
        for number in range(1, 31):
            await game.do("offer_challenge", character=f"Guest {number}", opponent="c", category="social")
        await challenge(a, "Sheriff")
        console = await game.console()
        await console.call(Challenging.list_all)
        assert (duel(console)["title"], shown(console)["due"]) == ("a challenges Sheriff", 1)
        assert [len(shown(console)[part]) for part in ("pressing", "rest")] == [MOST_AT_THE_SIDE, MOST_LISTED]
        await console.call(Acting.type_in, name=FIND, text="guest 30")
        [found] = shown(console)["rest"]
        await tap(console, "rock", found)
        assert shown(console)["rest"][0]["status"] == "Waiting for c to throw."
        await console.call(Challenging.move, challenge=found["id"], step=found["step"], character="", move="undo")
        assert console.notice == "A challenge has no such move."
        arguments = {"challenge": found["id"], "step": found["step"], "character": ""}
        await console.call(Challenging.move, **arguments, move="withdraw_challenge")
        assert shown(console)["total"] == 30


async def test_only_those_whose_game_has_challenges_are_offered_them(tmp_path):
    async with hosted_game(tmp_path, Table("mage")) as game:
        mage, console = await game.phone("a"), await game.console()
        assert (shown(mage), shown(console)) == (None, None)
        await game.do("add_character", name="Visitor", system="masquerade")
        visitor = await game.phone("Visitor")
        await visitor.call(Challenging.begin)
        assert (shown(mage), shown(console), labels(visitor, "Opponent")) == (None, {"may_offer": True}, [])


async def test_the_console_stops_asking_once_the_npc_has_thrown_or_is_removed(tmp_path):
    async with night(tmp_path) as (game, a, _):
        console = await game.console()
        await challenge(a, "Sheriff")
        await tap(console, "rock")
        assert (shown(console)["total"], shown(console).get("due", 0)) == (1, 0)
        await game.do("remove_character", character="Sheriff")
        assert shown(console) == shown(a) == {"may_offer": True}


def test_a_defenders_phone_is_not_redrawn_for_other_peoples_challenges_or_a_running_clock():
    table = Table("masquerade", b=None, c=None, d=None)
    stakes, state, cache = {"kind": "lethal", "amount": 1}, TabState(), Cache()
    table.do("offer_challenge", character="b", opponent="a", category="physical", stakes=stakes)
    first = Snapshot(replace(snapshot_of(table).saved, anchor=1000))
    view_in(first, table.player())
    assert "Take 1 lethal" in str(View.render(cache, first, table.player(), for_phone, state))

    other = table.do("offer_challenge", character="c", opponent="d", category="physical", stakes=stakes)
    table.do("relent", challenge=other.result["challenge"])
    ticked = replace(table.campaign, clock=table.campaign.clock + 5)
    second = Snapshot(replace(snapshot_of(table, first).saved, campaign=ticked, anchor=1005), first)
    second.follow_own_logs(first)
    assert cache.holds(second, (state,))


async def test_the_dialog_about_another_character_offers_them_a_challenge(tmp_path):
    async with night(tmp_path) as (game, a, b):
        await a.call(Requesting.pick, character=game.id_of("b"))
        assert chosen(a) == ["Physical", "Damage", "Lethal", "1"]
        await a.call(Challenging.offer)
        assert (a.store["tab"]["dialog"], duel(b)["title"]) == ("", "a challenges you")

"""On pages, undo takes back what the person means, what matters is never cut, and what is announced just happened."""

import json

import pytest

from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.joining import Joining
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.tab_state import PREVIEW
from tests.campaign.test_undo import hit
from tests.campaign.test_undo_together import wait
from tests.pages import hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


def texts(reasons):
    return [reason["text"] for reason in reasons]


def top_entry(console):
    return console.store[f"e-{console.store['log'][0]}"]


def crowd():
    """Twenty bruised thugs, and after them a player's character who will not last the week."""
    table = Table()
    table.do("add_character", name="Thug", count=20, npc=True, sheet={"bashing": 3})
    table.do("add_character", name="Wren", sheet={"lethal": 4})
    return table


async def test_z_takes_a_hit_that_did_nothing_and_not_the_wound_before_it(tmp_path):
    table = Table(b={})
    hit(table, "b")
    soaked = table.do("damage", kind="bashing", amount=1, soak={"successes": 1}).entry
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        assert console.store["undo"] == {"entry": soaked, "text": top_entry(console)["headline"]["text"]}
        await console.call(Keyboard.press, key="z", version=0)
        assert top_entry(console)["undone"]
        assert (await game.facts("b"))["track"] == "/......"


async def test_z_brings_back_a_question_that_was_waved_off(tmp_path):
    table = Table(b={})
    hit(table, "b")
    table.do("horror", roll={"botch": True})
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await console.call(Console.wave_off, prompt=console.store["questions"][0]["id"])
        await console.call(Keyboard.press, key="z", version=0)
        assert (len(console.store["questions"]), (await game.facts("b"))["track"]) == (1, "/......")


async def test_the_console_lists_what_rests_on_an_entry_and_undoes_only_the_list_that_it_showed(tmp_path):
    table = Table()
    first, second = hit(table), hit(table)
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await console.call(Acting.undo, entry=first)
        assert [item["id"] for item in console.store["resting"]] == [first, second]
        await game.do("damage", character="a", kind="bashing", amount=1)
        await console.call(Console.undo_all)
        assert "nothing was undone" in console.notice
        assert (len(console.store["resting"]), (await game.facts("a"))["track"]) == (3, "///....")
        await console.call(Console.undo_all)
        assert (console.store["resting"], (await game.facts("a"))["track"]) == (None, ".......")
        await console.call(Console.command, action="redo")
        assert (await game.facts("a"))["track"] == "///...."


async def test_a_phone_can_undo_its_own_hit_after_the_clock_has_begun_to_heal_it(tmp_path):
    table = Table()
    own = hit(table, amount=2, by=table.player())
    wait(table, 1)
    async with hosted_game(tmp_path, table) as game:
        phone = await game.phone("a")
        assert [number for number in phone.store["log"] if phone.store[f"e-{number}"].get("can_undo")] == [own]
        await phone.call(Acting.undo, entry=own)
        assert (await game.facts("a"))["track"] == "......."


async def test_a_week_leads_with_the_death_and_sends_the_rest_only_when_it_is_opened(tmp_path):
    async with hosted_game(tmp_path, crowd()) as game:
        console = await game.console()
        await console.call(Console.open, dialog="time")
        await console.call(Acting.tap, name="span", value="week")
        previewed = console.store["time"]["reasons"]
        await console.call(Acting.toggle_lines, entry=PREVIEW)
        whole = texts(console.store["opened"]["reasons"])
        await console.call(Acting.apply, version=console.store["version"])

        entry = top_entry(console)
        assert texts(entry["reasons"]) == texts(previewed[1:])
        assert entry["reasons"][0]["text"].endswith("Wren worsens by 1 lethal and dies.")
        assert entry["reasons"][-1]["folded"]
        assert "Thug 20 heals" not in json.dumps(console.store)
        await console.call(Acting.toggle_lines, entry=entry["id"])
        assert texts(console.store["opened"]["reasons"]) == whole == (await game.view())["log"][-1]["lines"]
        await console.call(Acting.toggle_lines, entry=entry["id"])
        assert console.store["opened"] is None


async def test_a_phone_opens_only_its_own_lines(tmp_path):
    table = crowd()
    foreign, week = hit(table, "Thug 1"), table.do("advance", days=7).entry
    async with hosted_game(tmp_path, table) as game:
        phone = await game.phone("Wren")
        await phone.call(Acting.toggle_lines, entry=week)
        lines = " ".join(texts(phone.store["opened"]["reasons"]))
        assert "dies" in lines and "Thug" not in lines
        await phone.call(Acting.toggle_lines, entry=foreign)
        assert phone.store["opened"] is None


async def test_a_dusk_for_forty_leads_with_the_torpor(tmp_path):
    table = Table("masquerade")
    table.do("add_character", name="Vampire", count=40, sheet={"blood": 1})
    table.do("add_character", name="Last", sheet={"blood": 0, "lethal": 8})
    table.do("advance", days=1)
    async with hosted_game(tmp_path, table) as game:
        first = top_entry(await game.console())["reasons"][0]["text"]
        assert "Last" in first and "torpor" in first
        assert "torpor" in (await game.open("screen")).store["latest"][-1]


@pytest.mark.parametrize("visibility", ["full", "vague", "hidden"])
async def test_the_screen_tells_of_a_landing_whoever_made_the_catch(tmp_path, visibility):
    table = Table("kleptonomicon", b={})
    table.do("edit_character", character="b", name="Lurker", visibility=visibility)
    table.do("fall", distance=12, catcher="Lurker")
    async with hosted_game(tmp_path, table) as game:
        line = (await game.open("screen")).store["latest"][-1]
        assert "units" in line
        assert ("Lurker" in line) == (visibility != "hidden")


async def test_the_screen_tells_of_the_landing_and_not_of_the_beat_that_led_to_it(tmp_path):
    table = Table("kleptonomicon")
    table.do("start_encounter", order=["a"])
    table.do("fall", distance=12)
    while table.character().sheet.fall:
        table.do("spend_beats", amount=1)
    async with hosted_game(tmp_path, table) as game:
        assert "lands after 12 units" in (await game.open("screen")).store["latest"][-1]


@pytest.mark.parametrize("blow", [{"kind": "aggravated", "amount": 20}, {"kind": "lethal", "amount": 9}])
async def test_a_change_of_visibility_replays_no_moment(tmp_path, blow):
    table = Table("masquerade")
    table.do("damage", **blow)
    async with hosted_game(tmp_path, table) as game:
        screen = await game.open("screen")
        assert screen.store[f"c-{game.id_of('a')}"]["moment"]
        for visibility in ("vague", "full", "hidden", "vague", "hidden", "full"):
            await game.do("edit_character", character="a", visibility=visibility)
            assert screen.store["moment"] is None


async def test_a_screen_that_rejoins_drops_its_last_moment_and_is_told_of_the_next(tmp_path):
    async with hosted_game(tmp_path, Table(b={})) as game:
        screen = await game.open("screen")
        await game.do("damage", character="a", kind="lethal", amount=9)
        assert screen.store["moment"]["text"] == "a dies"
        await screen.call(Joining.join, hello={"page": "screen", "code": game.gm.code})
        assert screen.store["moment"] is None
        await game.do("damage", character="b", kind="lethal", amount=9)
        assert screen.store["moment"]["text"] == "b dies"

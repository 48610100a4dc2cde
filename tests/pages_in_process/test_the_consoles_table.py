"""The console's table: who is listed where, what is found, and what a stale page or a stray key can do."""

import pytest

from healthweb.rules import rule_sets
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.states.order import Order
from healthweb.ui.states.roster import Roster
from tests.pages import hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


def cast():
    table = Table(b={})
    table.do("add_character", name="Voss", npc=True, side="foe", alias="A grey suit", tags=["Technocracy"])
    table.do("add_character", name="Barman", npc=True)
    table.do("add_character", name="Marta", off_stage=True)
    return table


def named(console, keys):
    return [console.store[f"c-{key}"]["name"] for key in keys]


def groups(console):
    return {group["kind"]: named(console, group["ids"]) for group in console.store["groups"]}


def headlines(console):
    return [console.store[f"e-{number}"]["headline"]["text"] for number in console.store["log"]]


async def press(console, *keys):
    for key in keys:
        await console.call(Keyboard.press, key=key, version=console.store["version"])


async def test_the_table_goes_by_side_and_in_a_fight_by_who_is_in_it(tmp_path):
    async with hosted_game(tmp_path, cast()) as game:
        console = await game.console()
        assert groups(console) == {"party": ["a", "b"], "foe": ["Voss"], "other": ["Barman"], "off": ["Marta"]}
        await game.do("start_encounter", order=["Voss", "a"])
        assert groups(console) == {"fight": ["Voss", "a"], "apart": ["b", "Barman"], "off": ["Marta"]}


async def test_search_and_filters_go_by_alias_tag_and_side(tmp_path):
    async with hosted_game(tmp_path, cast()) as game:
        console = await game.console()
        for text, found in {"grey": ["Voss"], "techno": ["Voss"], "foes": ["Voss"], "art": ["Marta"]}.items():
            await console.call(Roster.search, text=text)
            assert named(console, console.store["found"]) == found
        await console.call(Roster.search, text="")
        for heading, found in {"Technocracy": ["Voss"], "Others": ["Barman"], "Off stage": ["Marta"]}.items():
            await console.call(Roster.filter, heading=heading)
            assert named(console, console.store["found"]) == found


@pytest.mark.parametrize("leaver", ["a", "b"])
async def test_a_drag_of_or_onto_someone_who_has_left_moves_nobody(tmp_path, leaver):
    async with hosted_game(tmp_path, cast()) as game:
        console, staying = await game.console(), [name for name in ("a", "Voss", "b") if name != leaver]
        await game.do("start_encounter", order=staying)
        await console.call(Order.drop, character=game.id_of("a"), beside=game.id_of("b"), after=True)
        assert "nobody was moved" in console.notice and groups(console)["fight"] == staying


async def test_a_start_dialog_left_open_neither_ends_nor_reorders_a_fight_begun_meanwhile(tmp_path):
    async with hosted_game(tmp_path, cast()) as game:
        console = await game.console()
        await console.call(Console.open, dialog="fight")
        revision = (await game.do("start_encounter", order=["Voss", "a"]))["revision"]
        await press(console, "Enter")
        await console.call(Order.save)
        assert "already going on" in console.notice and game.saved.revision == revision


async def test_only_the_top_bars_keys_act_from_the_prepare_tab(tmp_path):
    async with hosted_game(tmp_path, cast()) as game:
        await game.do("start_encounter", order=["a", "Voss"])
        console, revision = await game.console(), game.saved.revision
        await press(console, "l", "2", "P")
        before = console.store["tab"]["selected"]
        await press(console, "Enter", "E", "R", "F", "AltArrowDown", "ArrowDown")
        assert (game.saved.revision, console.store["tab"]["selected"]) == (revision, before)
        await press(console, "n", "z")
        assert game.saved.revision == revision + 2
        await press(console, "P", "R")
        assert game.saved.revision == revision + 3


@pytest.mark.parametrize("system", rule_sets())
async def test_turns_do_not_bury_the_log_but_what_comes_of_one_stays(tmp_path, system):
    table = Table(system, b={})
    table.do("start_encounter", order=["a", "b"])
    table.do("add_condition", character="b", name="Dazed", until={"turn_start": "b"})
    for _ in range(7):
        table.do("next_turn")
    async with hosted_game(tmp_path, table) as game:
        latest, ended, given, *_ = headlines(await game.console())
        assert (latest, ended) == ("Round 4: b's turn.", "b is no longer Dazed.") and "is Dazed" in given


async def test_coming_up_has_the_ends_of_conditions_but_not_of_those_off_stage(tmp_path):
    table = cast()
    table.do("start_encounter", order=["a", "b"])
    table.do("add_condition", characters=["Voss", "Barman", "Marta"], name="Sick", until={"minutes": 5})
    table.do("add_condition", character="a", name="Slow", until={"rounds": 2})
    table.do("add_condition", character="b", name="Dazed", until={"turn_end": "a"})
    async with hosted_game(tmp_path, table) as game:
        assert [(event["text"], event.get("by_turn")) for event in (await game.console()).store["coming"]] == [
            ("Dazed ends for b", "at the end of a's turn"),
            ("Slow ends for a", "in 2 rounds"),
            ("Sick ends for Voss and Barman", None),
        ]

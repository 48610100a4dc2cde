import asyncio

import pytest

from healthweb.engine.errors import UndoConflict
from healthweb.engine.time import DAY, START
from healthweb.service.ticker import Ticker
from tests.service.game import Game

pytestmark = pytest.mark.anyio


@pytest.fixture
async def game(engine):
    """The clock is running, and "a" is Dazed for two minutes."""
    game = Game(engine)
    await game.do("add_character", name="a")
    await game.do("set_clock", running=True)
    await game.do("add_condition", character="a", name="Dazed", until={"minutes": 2})
    return game


async def clock_entries(game):
    return [entry["lines"] for entry in (await game.view())["log"] if entry["action"] == "clock"]


async def test_it_follows_real_time_and_writes_nothing_until_something_happens(game):
    revision = (await game.view())["revision"]
    await game.wait(115)
    view = await game.view()
    assert (view["clock"], view["revision"]) == (START + 115, revision)


async def test_what_falls_due_is_applied_with_nobody_looking(game):
    await game.wait(120)
    assert game.service.saved(game.gm.code).campaign.present[0].sheet.conditions == ()


async def test_it_is_applied_once_however_many_look_and_from_whichever_server(game):
    other = game.another_server()
    await game.view(on=other)
    game.now += 121
    await asyncio.gather(Ticker(other).round(), game.ticker.round(), *(game.view(on) for on in [None, other] * 5))
    assert await clock_entries(game) == [["a is no longer Dazed."]]


async def test_it_catches_up_after_a_short_restart(game):
    game.now += 590
    game.restart()
    await game.ticker.round()
    view = await game.view()
    assert (view["clock"], view["clock_running"], await clock_entries(game)) == (
        START + 590,
        True,
        [["a is no longer Dazed."]],
    )


async def test_an_hour_awake_is_no_gap(game):
    await game.wait(1300)
    game.restart()
    view = await game.view()
    assert (view["clock"], view["clock_running"]) == (START + 1300, True)


@pytest.mark.parametrize("restarted", [True, False], ids=["restart", "sleeping laptop"])
async def test_after_a_long_gap_it_pauses_and_asks(game, restarted):
    game.now += 7 * DAY
    if restarted:
        game.restart()
    await game.ticker.round()
    view = await game.view()
    assert (view["clock"], view["clock_running"], view["clock_gap"]) == (START, False, 7 * DAY)
    assert (await game.facts())["conditions"] == ["Dazed"]


@pytest.mark.parametrize(("count_gap", "passed"), [(False, 0), (True, DAY)])
async def test_the_game_master_says_whether_the_gap_counts(game, count_gap, passed):
    game.now += DAY
    await game.do("set_clock", running=True, count_gap=count_gap)
    await game.wait(5)
    view = await game.view()
    assert (view["clock"], view["clock_gap"]) == (START + passed + 5, 0)


async def test_a_stopped_clock_stands_still(game):
    await game.wait(30)
    await game.do("set_clock", running=False)
    game.now += DAY
    assert (await game.view())["clock"] == START + 30


async def test_setting_the_computers_clock_back_does_not_turn_the_games_back(game):
    await game.wait(30)
    game.now -= 3600
    await game.wait(15)
    assert START + 30 < (await game.view())["clock"] <= START + 45


async def test_a_bare_undo_passes_over_the_clocks_entries_but_they_still_block(game):
    await game.do("add_character", name="b")
    await game.do("damage", character="b", kind="lethal", amount=1)
    await game.wait(120)
    await game.do("undo")
    assert (await game.facts("b"))["track"] == "......."
    await game.do("undo")
    with pytest.raises(UndoConflict, match="no longer Dazed"):
        await game.do("undo")


async def test_undoing_an_advance_gives_back_only_its_own_time(game):
    await game.do("advance", minutes=1)
    await game.wait(20)
    await game.do("undo")
    assert (await game.view())["clock"] == START + 20

import pytest

from healthweb.ui.states.chronicling import Chronicling
from healthweb.ui.states.preparing import Preparing
from tests.pages import hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


def is_stale(page):
    return page.store["stamp"] != (page.store.get("chronicle") or {}).get("stamp")


async def test_a_chapter_is_offered_after_half_a_day_away_until_one_is_begun(tmp_path):
    async with hosted_game(tmp_path, Table()) as game:
        await game.do("damage", character="a", kind="bashing", amount=1)
        played = game.service.clock()
        game.service.clock = lambda: played + 11 * 3600
        assert not (await game.console()).store["offers_chapter"]
        game.service.clock = lambda: played + 13 * 3600
        first, second, third = [await game.console() for _ in range(3)]
        await third.call(Chronicling.decline_chapter)
        await game.do("advance", turns=1)
        assert [page.store["offers_chapter"] for page in (first, second, third)] == [True, True, False]
        await first.call(Chronicling.begin_chapter, sent={"title": " The docks "})
        assert not first.store["offers_chapter"] and not second.store["offers_chapter"]
        assert (await game.view())["chapters"][1]["title"] == "The docks"


async def test_nothing_is_sent_until_it_is_opened_and_it_goes_stale_only_for_what_its_reader_may_know(tmp_path):
    table = Table(b={})
    table.do("add_character", name="Shade", visibility="hidden")
    async with hosted_game(tmp_path, table) as game:
        console, seat = await game.console(), await game.phone("a")
        assert not console.store["chronicle"] and "chronicle" not in seat.store
        phone = await game.open("story", game.hub.tabs[seat].caller.key)
        await console.call(Preparing.show, section="chronicle")
        for page in (console, phone):
            assert is_stale(page)
            await page.call(Chronicling.refresh)
            assert not is_stale(page)
        await game.do("damage", character="Shade", kind="lethal", amount=5, cause="Silver")
        assert is_stale(console) and not is_stale(phone)
        await phone.call(Chronicling.pick, character=game.id_of("Shade"))
        await console.call(Chronicling.refresh)
        assert "Silver" in str(console.store["chronicle"]["chapter"]["passages"])
        assert "Shade" not in str(phone.store) + console.store["chronicle"]["chapter"]["to_copy"]
        await game.do("edit_character", character="b", sheet={"lethal": 2})
        assert is_stale(phone)


async def test_a_phone_that_loses_its_seat_loses_what_it_had_read(tmp_path):
    table = Table()
    table.do("add_scar", text="A limp")
    async with hosted_game(tmp_path, table) as game:
        seat = await game.phone("a")
        phone = await game.open("story", game.hub.tabs[seat].caller.key)
        await phone.call(Chronicling.refresh)
        assert "A limp" in str(phone.store)
        await game.do("release_seat", character="a")
        assert "A limp" not in str(phone.store)
        await phone.call(Chronicling.refresh)
        assert phone.store["chronicle"]["history"] and "A limp" not in str(phone.store)


async def test_cleared_foes_are_left_out_of_the_cast_until_they_are_searched_for(tmp_path):
    table = Table()
    table.do("add_character", name="Thug", side="foe", count=2, off_stage=True)
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await console.call(Preparing.show, section="chronicle")

        async def cast(search):
            await console.call(Chronicling.search, text=search)
            await console.call(Chronicling.refresh)
            return [option["label"] for option in console.store["chronicle"]["cast"]]

        assert await cast("") == ["a"]
        assert console.store["chronicle"]["more_cast"] == "2 more can be found by searching for a name."
        assert await cast("thug") == ["a", "Thug 1", "Thug 2"]

"""Whoever comes to the table is let in, or told what to do."""

import pytest

from healthweb.engine.errors import Forbidden
from healthweb.engine.searching import searchable
from healthweb.service import seats
from healthweb.service.keys import Caller
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.console import Console
from healthweb.ui.states.lobby import Lobby
from healthweb.ui.states.roster import Roster
from healthweb.ui.states.sharing import Sharing
from healthweb.ui.states.start import Start
from tests.pages import Page, hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def game(tmp_path):
    async with hosted_game(tmp_path, Table("masquerade", b=None)) as game:
        yield game


async def tap(game, name):
    phone = await game.open("play")
    await phone.call(Lobby.take, character=game.id_of(name))
    return phone


async def sharing(game):
    console = await game.console()
    await console.call(Console.open, dialog="share")
    return console


async def new_link(console, name):
    await console.call(Sharing.reissue, character=console.game.id_of(name))
    return console.store["handover"]["link"].partition("#key=")[2]


def modes(*pages):
    return [page.store["mode"] for page in pages]


async def test_with_joining_closed_a_tap_on_a_taken_name_reaches_the_game_master(game):
    old, console = await game.phone("a"), await game.console()
    await game.do("set_joining", mode="closed")
    new, stranger = await tap(game, "a"), await tap(game, "b")
    [request] = console.store["requests"]
    assert request["number"] == new.store["asking"]["number"]
    await console.call(Sharing.answer_request, character=request["character"], number=request["number"], approve=True)
    assert modes(old, new, stranger) == ["lobby", "seated", "lobby"]


async def test_a_waiting_phone_is_told_when_the_seat_is_freed_and_can_take_it(game):
    old, console, new = await game.phone("a"), await game.console(), await tap(game, "a")
    await new.call(Lobby.take_freed)
    assert "free" not in new.store["asking"] and "not free" in new.notice
    await old.call(Lobby.give_up)
    assert new.store["asking"]["free"]
    await new.call(Lobby.take_freed)
    assert (new.store["me"]["card"]["name"], new.notice, console.store["requests"]) == ("a", "", [])


async def test_a_freed_seat_at_a_closed_table_still_waits_for_the_game_master(game):
    await game.phone("a")
    new, console = await tap(game, "a"), await game.console()
    await game.do("set_joining", mode="closed")
    await game.do("release_seat", character="a")
    await new.call(Lobby.take_freed)
    assert (modes(new), new.store["asking"]["free"], len(console.store["requests"])) == (["waiting"], True, 1)


@pytest.mark.parametrize("command", [("remove_character", {}), ("edit_character", {"visibility": "hidden"})])
async def test_a_waiting_phone_cannot_tell_a_hidden_character_from_a_removed_one(game, command):
    await game.phone("a")
    new = await tap(game, "a")
    await game.do("release_seat", character="a")
    await game.do(command[0], character="a", **command[1])
    await new.call(Lobby.take_freed)
    assert (modes(new), list(new.store["asking"])) == (["waiting"], ["number"])
    assert new.notice == "That seat is not free. The game master can still let you in."


async def test_the_console_drops_a_request_for_a_character_who_is_removed(game):
    await game.phone("a")
    await tap(game, "a")
    console = await game.console()
    assert console.store["requests"]
    await game.do("remove_character", character="a")
    assert console.store["requests"] == []


async def test_a_new_link_keeps_the_seat_for_one_phone_and_works_for_no_other(game):
    old, console = await game.phone("a"), await sharing(game)
    key = await new_link(console, "a")
    assert console.store["share"]["seats"][0]["status"] == "Link not opened"
    assert modes(old, await tap(game, "a")) == ["lobby", "waiting"]
    first, second = await game.open("play", key), await game.open("play", key)
    assert modes(first, second) == ["seated", "lobby"]
    assert second.store["lost_key"] and not console.store["handover"]


@pytest.mark.parametrize("ending", ["another link", "release", "release all", "reissue by the API"])
async def test_an_unopened_link_ends_as_a_seat_does(game, ending):
    console = await sharing(game)
    key = await new_link(console, "a")
    match ending:
        case "another link":
            await new_link(console, "a")
        case "release":
            await game.do("release_seat", character="a")
        case "release all":
            await console.call(Sharing.revoke, role="seat")
        case _:
            assert modes(await game.phone("a")) == ["seated"]
    assert modes(await game.open("play", key)) == ["lobby"]


async def test_only_the_game_master_makes_a_link(game):
    with pytest.raises(Forbidden):
        await game.service.run(Caller(game.gm.code), lambda unit: seats.issue_link(unit, "a"))


async def test_a_hidden_characters_player_is_told_so_and_gets_back_in_by_a_link(game):
    phone, other = await game.phone("a"), await game.phone("b")
    assert "hidden" not in phone.store["me"]
    await game.do("edit_character", character="a", visibility="hidden")
    assert phone.store["me"]["hidden"] and "hidden" not in other.store["me"]
    again = await game.open("play", await new_link(await sharing(game), "a"))
    assert again.store["me"]["hidden"]
    await game.do("edit_character", character="a", visibility="vague")
    assert "hidden" not in again.store["me"]


async def test_each_wrong_code_gets_its_message(game):
    page, attempts = Page(game), set()
    for _ in range(2):
        await page.call(Start.go, sent={"code": "AAAAAA"}, page="play")
        assert "no campaign with that code" in page.store["problem"]
        attempts.add(page.store["attempt"])
    assert len(attempts) == 2


@pytest.mark.parametrize(
    ("typed", "name"),
    [("jose", "José"), ("JOSÉ ", "Jose\u0301"), ("soren", "Søren"), ("lukasz", "Łukasz"), ("李", "李明")],
)
async def test_a_search_ignores_case_and_accents(typed, name):
    assert searchable(typed) in searchable(name)
    assert searchable(typed) not in searchable("Wren")


async def test_jose_is_found_in_the_roster_and_in_a_form_and_is_still_a_name_of_his_own(game):
    await game.do("add_character", name="Extra", count=30)
    for name in ("José", "Jose"):
        await game.do("add_character", name=name)
    console = await game.console()
    await console.call(Roster.search, text="jose")
    assert set(console.store["found"]) == {game.id_of("José"), game.id_of("Jose")}
    await console.call(Acting.choose, action="challenge")
    await console.call(Acting.tap, name="opponent.find", value="jose")
    assert [option["label"] for option in console.panel["form"]["rows"][0]["options"]] == ["José", "Jose"]

"""The shared screen of a private game, announcements, and the tracks on printed cards."""

import asyncio
import json

import pytest

from healthweb.engine.time import moment
from healthweb.rules import rule_sets
from healthweb.ui.present import cards
from healthweb.ui.present.printed import pencil_sheets
from healthweb.ui.states.printing import Printing
from tests.data_games.games import playing, pool
from tests.pages import hosted_game
from tests.table import Table
from tests.views import view_of


@pytest.fixture
def play(tmp_path):
    def play(story):
        async def hosted():
            async with hosted_game(tmp_path, Table("mage", Ilse=None, Wren=None)) as game:
                await story(game)

        asyncio.run(hosted())

    return play


async def kill(game, name):
    return await game.do("damage", character=name, kind="lethal", amount=20)


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("page", ["screen", "overlay"])
def test_a_private_screen_is_sent_nothing_about_anyone(play, page, running):
    async def story(game):
        await game.do("set_table", privacy="private")
        await game.do("set_clock", running=running)
        screen = await game.open(page)
        sent = json.dumps(screen.store)
        assert screen.store["private"]
        assert not [word for word in ("Ilse", "Wren", game.id_of("Ilse")) if word in sent]
        screen.is_slow = True
        await game.do("damage", character="Wren", kind="lethal", amount=1)
        await kill(game, "Ilse")
        await game.do("add_character", name="Tobias")
        await game.do("start_encounter", order=["Wren", "Tobias"])
        await game.do("undo")
        await game.phone("Wren")
        assert screen.in_flight == []
        await game.do("announce", text="Court is in session")
        assert [list(changes) for changes in screen.in_flight] == [["head"]]

    play(story)


@pytest.mark.parametrize("opening", ["command", "undo"])
def test_switching_privacy_updates_a_screen_and_old_deaths_are_no_news(play, opening):
    async def story(game):
        screen, ilse = await game.open("screen"), f"c-{game.id_of('Ilse')}"
        await kill(game, "a")
        assert "dies" in screen.store["moment"]["text"]
        switch = await game.do("set_table", privacy="private")
        assert not any(screen.store[key] for key in (ilse, "moment", "latest", "pages", "order"))
        await kill(game, "Ilse")
        if opening == "undo":
            await game.do("undo", entry=switch["entry"])
        else:
            await game.do("set_table", privacy="open")
        assert (screen.store["private"], screen.store[ilse]["word"], screen.store["moment"]) == (False, "Dead", None)
        assert "Ilse" not in str(screen.store["latest"])
        await kill(game, "Wren")
        assert "Wren" in screen.store["moment"]["text"]
        assert "Wren" in screen.store["latest"][-1]

    play(story)


def test_a_screen_switched_on_after_the_game_has_opened_has_no_old_news_either(play):
    async def story(game):
        await game.do("set_table", privacy="private")
        await kill(game, "Ilse")
        await game.do("set_table", privacy="open")
        (line,) = (await game.open("screen")).store["latest"]
        assert "Ilse" not in line

    play(story)


def test_with_joining_closed_only_a_private_screen_shows_the_code_and_it_has_no_qr(play):
    async def story(game):
        screen = await game.open("screen")
        await game.do("set_joining", mode="closed")
        assert screen.store["join"] is None
        await game.do("set_table", privacy="private")
        assert (screen.store["by_card"], list(screen.store["join"])) == (True, ["address"])
        await game.do("set_joining", mode="claim")
        assert (screen.store["by_card"], list(screen.store["join"])) == (False, ["address", "qr"])

    play(story)


@pytest.mark.parametrize("privacy", ["open", "private"])
def test_an_announcement_reaches_the_screen_and_the_phones_until_it_is_taken_down(play, privacy):
    async def story(game):
        await game.do("set_table", privacy=privacy)
        pages = [await game.open("screen"), await game.phone("Ilse")]
        for text in ("<b>{x}</b>", None):
            await game.do("announce", text=text)
            assert [page.store["head"].get("announcement") for page in pages] == [text, text]

    play(story)


def test_someone_known_only_by_name_has_a_card_with_only_that():
    table = Table("mage", Ilse=None)
    table.do("set_table", privacy="private")
    table.do("damage", character="Ilse", kind="lethal", amount=20)
    card = cards.card(view_of(table, table.player()).characters[table.character("Ilse").id])
    assert {name for name, value in vars(card).items() if value} == {"id", "name", "initials"}


def drawn(tallies):
    return {tally.label: "".join(mark or "." for mark in tally.marks) for tally in tallies}


def test_a_printed_card_has_the_track_the_blood_and_the_traits_as_they_stand():
    table = Table("masquerade", {"blood": 7, "physical": 6, "lost_physical": 2, "mental": 40})
    table.do("damage", kind="lethal", amount=3)
    table.do("add_character", name="Prince", npc=True)
    (sheet,) = pencil_sheets(view_of(table)).values()
    assert drawn(sheet.track) == {"Healthy": "XX", "Bruised": "X..", "Wounded": "..", "Incapacitated": "."}
    assert drawn(sheet.pools) == {"Blood": ".......XXX", "Physical": "....XX", "Social": ".....", "Mental": ""}
    assert [tally.note for tally in sheet.pools] == ["7 of 10", "4 of 6", "5 of 5", "40 of 40"]
    assert sheet.numbers == "Humanity 7 · Willpower 3"
    assert sheet.standing.endswith(": Bruised")


def test_a_printed_card_gives_each_number_once():
    (sheet,) = pencil_sheets(view_of(Table("fifth-edition"))).values()
    assert [(tally.label, tally.note) for tally in sheet.pools] == [("HP", "10 of 10")]
    (sheet,) = pencil_sheets(view_of(playing(pool("guard") | {"title": "Hit Protection"}))).values()
    assert "Hit Protection" in drawn(sheet.pools) and "Hit Protection" not in sheet.numbers


def test_a_printed_card_has_a_time_in_place_of_a_countdown():
    table = Table("masquerade")
    table.do("damage", kind="lethal", amount=8)
    (sheet,) = pencil_sheets(view_of(table)).values()
    assert f"Out of play until {moment(table.campaign.clock + 600)}" in sheet.standing


@pytest.mark.parametrize("rules", rule_sets().values(), ids=rule_sets())
def test_in_every_game_a_wound_shows_on_the_printed_card(rules):
    table = Table(rules.name, dict(rules.demo[0].sheet))
    (before,) = pencil_sheets(view_of(table)).values()
    for command in rules.demo[0].commands:
        table.do(command["action"], **{key: command[key] for key in command if key != "action"})
    (after,) = pencil_sheets(view_of(table)).values()
    assert after.track + after.pools != before.track + before.pools


def test_only_a_console_is_given_the_tracks(play):
    async def story(game):
        console, phone = await game.console(), await game.phone("Ilse")
        for page in (console, phone):
            await page.call(Printing.show_tracks, wanted=True, then_print=False)
        assert (len(console.store["tracks"]), "tracks" in phone.store) == (3, False)
        await console.call(Printing.show_tracks, wanted=False, then_print=False)
        assert console.store["tracks"] is None

    play(story)

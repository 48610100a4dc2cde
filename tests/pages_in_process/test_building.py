"""Saving from the builder into a campaign that others are changing too."""

import json

import pytest

from healthweb.campaign.access import GM
from healthweb.ui.present.builder import from_own
from healthweb.ui.states.building import Building
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.view import View
from tests.pages import hosted_game
from tests.table import Table

SALT = {"name": "salt", "title": "Salt", "tracks": [{"name": "body", "type": "boxes", "size": 5}]}


pytestmark = pytest.mark.anyio


@pytest.fixture
async def game(tmp_path):
    async with hosted_game(tmp_path, Table("salt", games=(SALT,))) as game:
        yield game


@pytest.fixture
async def page(game):
    return await game.console()


@pytest.fixture
def answers(game):
    return from_own(View(Snapshot(game.saved), GM), "salt", as_new=False)


def sizes(game):
    return {own.name: own.tracks[0].size for own in game.saved.campaign.settings.games}


async def test_a_change_is_saved_only_after_its_preview_and_keeps_the_games_name(game, page, answers):
    answers |= {"title": "Pepper", "tracks.1.size": "7"}
    await page.call(Building.save, sketch={"answers": answers}, seen="")
    assert sizes(game) == {"salt": 5}
    await page.call(Building.save, sketch={"answers": answers | {"previewed": "yes"}}, seen="")
    assert sizes(game) == {"salt": 7}


async def test_a_stale_form_erases_nobodys_change_until_it_is_told_to(game, page, answers):
    answers |= {"tracks.1.size": "7", "previewed": "yes"}
    await game.do("set_game", game=SALT | {"round_seconds": 6})
    await page.call(Building.save, sketch={"answers": answers}, seen="")
    assert sizes(game) == {"salt": 5} and "Someone changed this game" in page.notice
    (insist,) = page.store["bench"]["saving"]["tools"]
    await page.call(Building.save, sketch={"answers": answers | json.loads(insist["sets"])}, seen="")
    assert sizes(game) == {"salt": 7}


async def test_a_change_that_has_become_fatal_since_its_preview_is_shown_again(game, page, answers):
    sketch = {"answers": answers | {"tracks.1.levels": "1", "tracks.1.levels.1.status": "dead", "previewed": "yes"}}
    await game.do("damage", character="a", amount=1)
    await page.call(Building.save, sketch=sketch, seen="")
    saving = page.store["bench"]["saving"]
    assert (await game.facts("a"))["status"] == "active" and "This kills" in saving["fatal"]
    await page.call(Building.save, sketch=sketch, seen=saving["seen"])
    assert (await game.facts("a"))["status"] == "dead"


async def test_a_new_game_never_replaces_one_of_the_same_title_or_name(game, page):
    await page.call(Building.save, sketch={"answers": {"title": "salt"}}, seen="")
    assert "already has a game of that title" in page.notice
    await page.call(Building.save, sketch={"answers": {"title": "Salt!"}}, seen="")
    assert sizes(game) == {"salt": 5, "salt-2": 6}
    await page.call(Building.remove, name="salt-2")
    assert sizes(game) == {"salt": 5}


async def test_only_a_console_is_shown_the_campaigns_games(game):
    console = await game.console()
    for page in (console, await game.open("gm"), await game.phone("a")):
        await page.call(Building.show, sketch={"answers": {}})
        assert ("own" in page.store["bench"]) == (page is console)

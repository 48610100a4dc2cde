"""The start page begins a campaign with its game's suggested house rules, and the API does not."""

import pytest

from healthweb.service import campaigns
from healthweb.service.keys import Caller
from healthweb.ui.states import start
from tests.pages import Page, hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


async def house_rules(game, code):
    return await game.service.run(Caller(code, None), lambda unit: unit.saved.campaign.settings.house_rules)


@pytest.mark.parametrize(("system", "expected"), [("house-games", {"wounds_hinder_treatment": True}), ("mage", {})])
async def test_only_the_start_page_sets_a_games_suggested_house_rules(tmp_path, monkeypatch, system, expected):
    monkeypatch.setattr(start, "script", lambda _function, code, _key: code)
    async with hosted_game(tmp_path, Table()) as game:
        code = await Page(game).call(start.Start.create, name="New", game=system, creator_key="")
        assert await house_rules(game, code) == expected
        made = await campaigns.create(game.service, "127.0.0.1", None, {"name": "New", "system": system})
        assert await house_rules(game, made["code"]) == {}

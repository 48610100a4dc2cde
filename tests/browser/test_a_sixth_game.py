"""A game that the product has never heard of, added only as a folder among the rule sets."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, TV, apply, button, card, choose
from tests.client import Campaign
from tests.server import Server

TOYS = Path(__file__).parents[1] / "toy"


def server_with(games, home):
    class ServerWithToys(Server):
        command = (
            sys.executable,
            "-c",
            f"from healthweb import cli, rules; rules.__path__.insert(0, {str(games)!r}); cli.main()",
        )

    return ServerWithToys(home, "--demo")


@pytest.fixture(scope="module", params=[TOYS, TOYS / "first_release"], ids=["today", "as first released"])
def toy_server(request, tmp_path_factory):
    with server_with(request.param, tmp_path_factory.mktemp("toy")) as running:
        yield running


def test_it_plays_through_the_api(toy_server):
    game = Campaign(toy_server, "embers", cruel_wind=True)
    game.add("Wisp", sheet={"brightness": 6})
    game.do("gust", character="Wisp", strength=2)
    game.do("advance", hours=1)
    assert game.facts("Wisp") == {"status": "active", "glow": 4, "conditions": []}
    assert game.send("damage", character="Wisp", kind="lethal", amount=1).json()["error"] == "unknown_action"


def test_it_gets_forms_and_a_card(toy_server, open_page):
    game = Campaign(toy_server, "mage")
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    console.get_by_label("Name", exact=True).fill("Wisp")
    button(console, "Embers").click()
    console.get_by_label("Brightness").fill("9")
    button(console.locator("dialog"), "Add").click()
    button(console, "Campaign").click()
    console.get_by_label("Cruel wind").check()
    button(console, "Save").click()
    expect(console.locator("dialog")).to_have_count(0)
    choose(console, "Strength", "3")
    apply(console)
    expect(card(tv, "Wisp")).to_contain_text("Glow 5")


def test_its_house_rule_is_switched_apart_from_mages_of_the_same_name(tmp_path, open_page):
    source = shutil.copytree(TOYS / "embers", tmp_path / "games" / "embers") / "__init__.py"
    source.write_text(source.read_text(encoding="utf-8").replace("cruel_wind", "cinematic_damage"), encoding="utf-8")
    with server_with(tmp_path / "games", tmp_path) as server:
        game = Campaign(server, "mage")
        game.add("Wisp", system="embers")
        console = open_page(game.url("gm"), LAPTOP)
        button(console, "Campaign").click()
        console.get_by_label("Cruel wind").check()
        button(console, "Save").click()
        expect(console.locator("dialog")).to_have_count(0)
        assert game.call("GET", "").json()["house_rules"] == {"embers.cinematic_damage": True}
        button(console, "Campaign").click()
        expect(console.get_by_role("dialog").get_by_label("Cruel wind")).to_be_checked()
        expect(console.get_by_role("dialog").get_by_label("Cinematic damage")).not_to_be_checked()

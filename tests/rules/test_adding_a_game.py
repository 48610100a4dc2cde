"""What a new game can count on, and what it cannot do to the others."""

import dataclasses
import importlib
from pathlib import Path

import pytest

from healthweb.campaign import house_rules
from healthweb.campaign.game_actions import game_actions
from healthweb.campaign.house_rules import every_house_rule, house_for
from healthweb.engine.fields import ask
from healthweb.rules import house_keys, rule_set, rule_sets
from tests.table import Table
from tests.toy.first_release import embers

ENGINE_NAMES = (Path(embers.__file__).parents[1] / "engine_names.txt").read_text(encoding="utf-8").split()


class Rival(embers.House):
    cinematic_damage: int = ask("Cinematic damage", 7, ge=0, le=9)


def forget_the_games():
    for cached in (every_house_rule, house_keys._owners, house_rules._house, game_actions, rule_set):
        cached.cache_clear()


@pytest.fixture
def install():
    """Adds a variant of the toy game, ahead of all the others."""
    games, before = rule_sets(), dict(rule_sets())

    def add(**changes):
        added = dataclasses.replace(embers.RULES, name="sixth", place=0, **changes)
        games.clear()
        games.update({"sixth": added} | before)
        forget_the_games()
        return added

    yield add
    games.clear()
    games.update(before)
    forget_the_games()


def test_the_engine_keeps_every_name_of_the_first_release():
    def exists(dotted):
        module, *path, name = dotted.split(".")
        holder = importlib.import_module(f"healthweb.engine.{module}")
        for part in path:
            holder = getattr(holder, part)
        return hasattr(holder, name) or name in getattr(holder, "__annotations__", ())

    assert len(ENGINE_NAMES) > 300
    assert [name for name in ENGINE_NAMES if not exists(name)] == []


def test_a_game_written_for_the_first_release_plays_under_its_house_rules(install):
    install()
    table = Table("sixth", house={"cruel_wind": True})
    table.do("gust", strength=2)
    table.do("advance", hours=1)
    assert table.facts()["glow"] == 3


def test_a_house_rule_named_like_mages_neither_breaks_nor_switches_it(install):
    sixth, mage = install(house=Rival), rule_sets()["mage"]
    table = Table("mage")

    def in_force():
        return [house_for(rules, table.campaign.settings.house_rules).cinematic_damage for rules in (mage, sixth)]

    table.do("set_house_rules", house_rules={"sixth.cinematic_damage": 1})
    assert in_force() == [False, 1]
    table.do("undo")
    table.do("set_house_rules", house_rules={"cinematic_damage": True})
    assert in_force() == [True, 7]
    assert table.campaign.settings.house_rules == {"cinematic_damage": True}
    assert "9" in table.refuses("set_house_rules", "invalid", house_rules={"sixth.cinematic_damage": 10})


def test_every_released_house_rule_is_still_its_games():
    for game, names in house_keys.RELEASED.items():
        assert set(names) <= rule_sets()[game].house.model_fields.keys() & every_house_rule().model_fields.keys()


@pytest.mark.parametrize(("order", "seconds"), [(["a"], 6), (["Mage"], 6), (["a", "Mage"], 6)])
def test_a_round_lasts_as_long_as_the_campaigns_own_game_says(install, order, seconds):
    install(round_seconds=6)
    table = Table("sixth")
    table.do("add_character", name="Mage", system="mage")
    table.do("start_encounter", order=order)
    began = table.campaign.clock
    for _ in order:
        table.do("next_turn")
    assert table.campaign.clock - began == seconds

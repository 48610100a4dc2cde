"""The demo opens in a prepared fight, whatever the dice and whatever games are installed."""

import json
from random import Random

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.demo import demo
from healthweb.campaign.draft import Draft
from healthweb.campaign.validate_export import check_character, check_settings
from healthweb.campaign.views import campaign_view, character_view, entry_view
from healthweb.engine.ruleset import Demo
from healthweb.rules import rule_sets
from tests.rules.test_adding_a_game import install  # noqa: F401


def facts(campaign, name):
    return character_view(campaign, GM, GM.find(campaign, name))["facts"]


def seen_by(viewer, campaign, log):
    entries = [entry_view(campaign, viewer, entry) for entry, _ in log]
    return json.dumps([campaign_view(campaign, viewer), entries], ensure_ascii=False)


@pytest.mark.parametrize("seed", range(20))
def test_it_opens_on_the_mages_second_turn_with_everyone_in_their_trouble(seed):
    campaign, _ = demo(Random(seed))
    encounter = campaign.settings.encounter
    assert (encounter.round, encounter.turn) == (2, GM.find(campaign, "Ilse Marrow").id)
    numbers = [encounter.initiative[character] for character in encounter.order]
    assert numbers == sorted(numbers, reverse=True)
    assert len(numbers) == 11
    assert facts(campaign, "Ilse Marrow")["conditions"] == ["Frightened", "In cover"]
    assert facts(campaign, "Tobias Quill")["turns_left"] == 20
    assert facts(campaign, "Wren")["airborne"] == 30
    assert facts(campaign, "Lucasta Vane")["status"] == "torpor"
    assert [facts(campaign, f"Hollow Man {copy}")["status"] for copy in (1, 2, 3)] == ["dead", "active", "active"]


def test_it_has_secrets_that_only_the_game_master_reads():
    campaign, log = demo(Random(0))
    whole, public = seen_by(GM, campaign, log), seen_by(TABLE, campaign, log)
    for secret in ("Pale Courier", "Ambusher", "Archivist", "reading room", "flooded stacks", "Ink Eel"):
        assert secret in whole
        assert secret not in public
    assert "A grey suit" in public
    assert "Withering touch" in public


def test_its_foes_have_attacks_and_each_prepared_encounter_has_foes():
    settings = demo(Random(0))[0].settings
    assert all(foe.attacks for foe in settings.foes)
    assert [len(prepared.foes) for prepared in settings.prepared] == [3, 2, 2]


@pytest.mark.parametrize("npc", [False, True])
def test_a_sixth_games_character_joins_the_fight(install, npc):  # noqa: F811
    install(demo=(Demo("Wisp", commands=({"action": "gust", "strength": 2},), npc=npc),))
    campaign, _ = demo(Random(0))
    check_settings(campaign, campaign.settings)
    for rules in rule_sets().values():
        character = GM.find(campaign, rules.demo[0].name)
        check_character(campaign, character)
        assert Draft(campaign).in_encounter(character.id)
    assert facts(campaign, "Wisp")["glow"] == 3

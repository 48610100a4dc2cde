"""Commands that arrive together, and commands that arrive twice."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosted import Hosted, hosting, refusal


@pytest.fixture
def game(http):
    return Hosted.new(http, "Ilse", "Wren")


@pytest.fixture
def at_once(game, engine):
    """Makes 40 calls together, shared between two servers on the one database."""
    with hosting(engine) as other, ThreadPoolExecutor(8) as pool:
        yield lambda call: list(pool.map(call, [game, game.through(other)] * 20))


def test_concurrent_commands_all_count(game, at_once):
    game.add("Ogre", system="kleptonomicon", sheet={"max_health": 100})
    answers = at_once(lambda campaign: campaign.do("damage", character="Ogre", major="solid", minor="blunt", amount=1))
    assert sorted(answer["entry"] for answer in answers) == list(range(4, 44))
    assert len({answer["revision"] for answer in answers}) == 40
    assert game.facts("Ogre")["health"] == 60


def test_concurrent_repeats_count_once(game, at_once):
    answers = at_once(lambda campaign: campaign.hit("Ilse", command_id="once"))
    assert answers == [answers[0]] * 40
    assert game.facts("Ilse")["track"] == "X......"


def test_one_of_many_who_claim_a_seat_at_once_gets_it(at_once):
    answers = at_once(lambda campaign: campaign.call("POST", "/seats", None, json={"character": "Ilse"}))
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 39


def test_a_repeat_gets_the_first_answer_with_the_dice_as_they_fell(game):
    first = game.hit("Ilse", 3, "bashing", soak={"pool": 30}, command_id="a")
    game.hit("Wren")
    before = game.view()
    assert game.hit("Ilse", 3, "bashing", soak={"pool": 30}, command_id="a") == first
    assert game.view() == before


def test_a_repeat_may_be_spaced_and_ordered_differently(game):
    first = game.do("advance", days=1, command_id="a")
    body = json.dumps({"command_id": "a", "days": 1, "action": "advance"}, indent=4)
    assert game.call("POST", "/commands", content=body).json() == first


def test_an_id_is_refused_for_another_command(game):
    game.hit("Ilse", command_id="a")
    before = game.view()
    answer = game.send("damage", character="Wren", kind="lethal", amount=1, command_id="a")
    assert (refusal(answer), answer.json()["field"]) == ((409, "command_id_reused"), "command_id")
    assert game.view() == before


def test_each_key_has_ids_of_its_own(game, http):
    game.hit("Ilse", command_id="a")
    game.hit("Ilse", command_id="a", key=game.seat("Ilse"))
    other = Hosted.new(http, "Ilse")
    other.hit("Ilse", command_id="a")
    assert (game.facts("Ilse")["track"], other.facts("Ilse")["track"]) == ("XX.....", "X......")


def test_ids_outlast_a_restart(game, engine):
    first = game.hit("Ilse", command_id="a")
    with hosting(engine) as restarted:
        game = game.through(restarted)
        assert game.hit("Ilse", command_id="a") == first
        assert refusal(game.send("end_scene", command_id="a")) == (409, "command_id_reused")
        assert game.facts("Ilse")["track"] == "X......"


def test_a_refusal_or_a_preview_does_not_use_up_an_id(game):
    assert refusal(game.send("next_turn", command_id="a")) == (409, "refused")
    game.do("start_encounter", order=["Ilse", "Wren"])
    assert game.call("POST", "/preview", json={"action": "next_turn", "command_id": "a"}).status_code == 200
    game.do("next_turn", command_id="a")
    assert game.view()["encounter"]["turn"] == game.character("Wren")["id"]


def test_repeating_an_undo_or_what_it_undid_changes_nothing(game):
    game.hit("Ilse")
    hit = game.hit("Ilse", command_id="hit")
    undo = game.do("undo", command_id="undo")
    assert (game.do("undo", command_id="undo"), game.hit("Ilse", command_id="hit")) == (undo, hit)
    assert game.facts("Ilse")["track"] == "X......"


def test_a_replaced_key_is_not_given_its_old_answers(game):
    key = game.seat("Ilse")
    game.do("heal", key, kind="lethal", amount=0, command_id="a")
    game.seat("Ilse")
    assert refusal(game.send("heal", key, kind="lethal", amount=0, command_id="a")) == (401, "bad_key")

"""A command is first tried on the server's own copy, which another server may have left behind."""

import pytest

from tests.hosted import Hosted, hosting, refusal

HIT = {"kind": "bashing", "amount": 1}


@pytest.fixture
def games(http, engine):
    """One campaign through two servers, neither of which is told of the other's commits."""
    here = Hosted.new(http, "Ilse")
    with hosting(engine) as other:
        yield here, here.through(other)


def test_it_builds_on_what_the_other_server_did(games):
    for game in games * 2:
        game.do("damage", character="Ilse", **HIT)
    assert games[0].facts("Ilse")["track"] == "////..."


def test_a_refusal_is_never_given_from_a_stale_copy(games):
    here, there = games
    there.add("Wren")
    key = there.seat("Wren")
    assert here.send("damage", key, **HIT).status_code == 200


@pytest.mark.parametrize("command_id", ["used", "new"])
def test_a_key_that_the_other_server_ended_is_refused_even_for_a_retry(games, command_id):
    here, there = games
    key = here.seat("Ilse")
    assert here.send("damage", key, **HIT, command_id="used").status_code == 200
    there.seat("Ilse")
    assert refusal(here.send("damage", key, **HIT, command_id=command_id)) == (401, "bad_key")


def test_a_campaign_that_the_other_server_deleted_is_gone(games):
    here, there = games
    assert there.call("DELETE").status_code == 204
    assert refusal(here.send("damage", character="Ilse", **HIT)) == (404, "not_found")


def test_a_fight_is_prepared_on_one_and_run_on_both(games):
    here, there = games
    key = there.seat("Ilse")
    here.do("save_foe", name="Thug")
    there.do("save_encounter", name="Docks", foes=[{"foe": "Thug", "count": 2}])
    here.do("start_encounter", prepared="Docks")
    assert there.send("set_initiative", key, value=11).status_code == 200
    here.do("next_turn")
    assert [game.send("end_turn", key).status_code for game in (there, here)] == [200, 409]
    assert here.view()["encounter"]["turn"] == there.character("Thug 1")["id"]

"""Rate limits slow guessing, and never honest play. Every request here comes from one address."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from limits import RateLimitItemPerMinute

from healthweb.service import rates
from tests.hosted import Client, Hosted, hosting, refusal


@pytest.fixture
def http(engine):
    with hosting(engine, rate_limits=True) as client:
        yield client


@pytest.fixture
def game(http):
    return Hosted.new(http, "Ilse")


def until_limited(request, status):
    """How many were answered with `status` before the first 429."""
    for sent in range(1000):
        if (answer := request()).status_code != status:
            assert refusal(answer) == (429, "rate_limited")
            assert 1 <= int(answer.headers["Retry-After"]) <= 60
            return sent
    raise AssertionError("It was never limited.")


def test_300_phones_join_and_play_from_one_address(game, http):
    cast = game.do("add_character", name="Guest", count=300)["result"]["characters"]
    mistyping = itertools.cycle([True, False, False])

    def join(character, mistypes):
        if mistypes:
            assert http.get("/campaigns/AAAAAA").status_code == 404
        looked = game.call("GET", "/log", None, params={"before": 2})
        claimed = game.call("POST", "/seats", None, json={"character": character})
        viewed = game.call("GET", key=claimed.json()["seat_key"])
        return looked.status_code, claimed.status_code, viewed.status_code

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(join, cast, mistyping)) == [(200, 201, 200)] * 300
    assert game.view(None)["free_seats"] == [game.character("Ilse")["id"]]


def test_guessing_codes_is_slowed_and_a_right_guess_then_looks_like_a_wrong_one(game, http):
    assert until_limited(lambda: http.get("/campaigns/AAAAAA"), 404) == 200
    for guess in (game, Hosted(http, "AAAAAA", None)):
        assert {refusal(guess.call("GET", key=key)) for key in (None, "any")} == {(429, "rate_limited")}
    assert game.view()["name"] == "Test"
    elsewhere = Client(http.service, http.portal, "127.0.0.2")
    assert game.through(elsewhere).view(None)["name"] == "Test"


def test_guessing_keys_is_slowed_and_those_who_hold_one_play_on(game):
    assert until_limited(lambda: game.call("GET", key="wrong"), 401) == 200
    game.hit("Ilse")
    assert game.character("Ilse", None)["facts"]["track"] == "X......"


def test_a_runaway_bot_uses_up_only_its_own_key(game, monkeypatch):
    monkeypatch.setattr(rates, "WITH_A_KEY", RateLimitItemPerMinute(10))
    key = game.seat("Ilse")
    assert until_limited(lambda: game.call("GET", key=key), 200) == 10
    assert refusal(game.send("damage", key, kind="lethal", amount=1)) == (429, "rate_limited")
    assert game.facts("Ilse")["track"] == "......."


def test_making_and_restoring_campaigns_share_a_limit(game, http):
    assert until_limited(lambda: http.post("/campaigns", json={"name": "More", "system": "mage"}), 201) == 119
    assert refusal(http.post("/campaigns/restore", content=game.export())) == (429, "rate_limited")


def test_limits_can_be_turned_off(engine):
    with hosting(engine, rate_limits=False) as http:
        assert {http.get("/campaigns/x").status_code for _ in range(210)} == {404}

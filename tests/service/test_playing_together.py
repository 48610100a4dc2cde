"""Staff, requests and challenges through the API: at one moment, after a restart, and on two servers."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.hosted import Hosted, hosting, refusal
from tests.service.test_bad_exports import sealed

HIT = {"action": "damage", "character": "Bram", "kind": "lethal", "amount": 1}
STAKES = {"kind": "lethal", "amount": 2}


@pytest.fixture
def game(http):
    game = Hosted.new(http, "Ada", "Bram", system="masquerade")
    game.ada, game.bram = game.seat("Ada"), game.seat("Bram")
    return game


@pytest.fixture
def elsewhere(game, engine):
    """The same campaign, through a server that knows only the database."""
    with hosting(engine) as other:
        yield game.through(other)


def hire(game, name):
    answer = game.call("POST", "/staff", json={"name": name})
    assert answer.status_code == 201, answer.text
    return answer.json()


def challenge(game):
    return game.do("offer_challenge", game.ada, opponent="Bram", category="physical", stakes=STAKES)["result"][
        "challenge"
    ]


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls))


def test_two_answers_at_one_moment_play_a_request_once(game, elsewhere):
    for marks, second in enumerate((game, elsewhere, elsewhere), 1):
        answer = {"request": game.do("request", game.ada, command=HIT)["result"]["request"], "allow": True}
        elsewhere.view()
        statuses = at_once(
            lambda answer=answer: game.send("answer_request", game.bram, **answer),
            lambda answer=answer, second=second: second.send("answer_request", **answer),
        )
        assert (statuses, game.facts("Bram")["track"].count("X")) == ([200, 404], marks)


def test_two_throws_at_one_moment_on_two_servers_decide_it(game, elsewhere):
    thrown = challenge(game)
    elsewhere.view()
    assert at_once(
        lambda: game.send("throw", game.ada, challenge=thrown, hand="rock"),
        lambda: elsewhere.send("throw", game.bram, challenge=thrown, hand="scissors"),
    ) == [200, 200]
    assert [shown["winner"] for shown in game.view()["challenges"]] == [game.character("Ada")["id"]]


def test_an_open_request_and_a_half_thrown_challenge_survive_a_restart(game, engine):
    request, thrown = game.do("request", game.ada, command=HIT)["result"]["request"], challenge(game)
    game.do("throw", game.ada, challenge=thrown, hand="paper")
    with hosting(engine) as restarted:
        again = game.through(restarted)
        assert again.view() == game.view()
        again.do("answer_request", game.bram, request=request, allow=True)
        again.do("throw", game.bram, challenge=thrown, hand="rock")
        again.do("accept", game.bram, challenge=thrown)
    assert game.facts("Bram")["track"].count("X") == 3


def test_an_export_has_what_is_open_but_no_waiting_hand(game, http):
    game.do("request", game.ada, command=HIT)
    thrown = challenge(game)
    game.do("throw", game.ada, challenge=thrown, hand="scissors")
    assert b"scissors" not in game.export()
    copy = Hosted.restored(http, game.export())
    for part in ("requests", "challenges"):
        assert copy.view()[part] == game.view()[part] != []
    copy.do("throw", challenge=thrown, character="Ada", hand="rock")


@pytest.mark.parametrize(
    ("place", "damage"),
    [
        (0, {"asker": "nobody"}),
        (0, {"summary": "\x02nobody\x03"}),
        (0, {"command": {}}),
        (0, {"command": {"action": "damage", "kind": 7}}),
        (1, {"category": "musical"}),
        (1, {"winner": "nobody"}),
        (1, {"stakes": {"amount": 1}}),
    ],
)
def test_an_export_with_something_pending_that_could_not_be_is_refused(game, http, place, damage):
    game.do("request", game.ada, command=HIT)
    challenge(game)
    document = json.loads(game.export())
    Hosted.restored(http, sealed(document))
    document["pending"][place] |= damage
    assert refusal(http.post("/campaigns/restore", content=sealed(document))) == (422, "invalid")


def test_ending_one_staff_key_leaves_the_others_and_the_name_in_the_log(game, elsewhere):
    noor, wim = hire(game, "Noor"), hire(game, "Wim")
    assert elsewhere.view(noor["staff_key"])["staff"] == [
        {"id": noor["id"], "name": "Noor"},
        {"id": wim["id"], "name": "Wim"},
    ]
    elsewhere.hit("Ada", key=noor["staff_key"])
    game.hit("Ada", key=game.ada)
    assert game.call("DELETE", f"/staff/{noor['id']}").status_code == 204
    assert refusal(game.call("DELETE", f"/staff/{noor['id']}")) == (404, "not_found")
    assert refusal(elsewhere.send("end_scene", noor["staff_key"])) == (401, "bad_key")
    assert [entry["author"] for entry in game.view(wim["staff_key"])["log"]] == ["Game master"] * 2 + ["Noor", "Ada"]
    seen = game.view(game.ada)
    assert "staff" not in seen and not any("author" in entry for entry in seen["log"])


def test_a_bare_undo_with_a_staff_key_takes_their_own_latest(game):
    noor, wim = (hire(game, name)["staff_key"] for name in ("Noor", "Wim"))
    own, players = game.hit("Ada", key=noor)["entry"], game.hit("Bram", key=game.bram)["entry"]
    assert refusal(game.send("undo", wim)) == (409, "refused")
    assert game.do("undo", noor)["entry"] == own
    assert game.do("undo", wim, entry=players)["entry"] == players


@pytest.mark.parametrize(
    ("name", "error"), [("noor", "name_taken"), ("", "invalid"), ("x" * 61, "invalid"), (7, "invalid")]
)
def test_staff_need_a_name_of_their_own(game, name, error):
    hire(game, "Noor")
    assert refusal(game.call("POST", "/staff", json={"name": name}))[1] == error

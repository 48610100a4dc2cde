"""Following a campaign from outside: long polls, the log's pages, and its deletion."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlmodel import SQLModel, func, select

from healthweb.api.routes import campaigns as campaign_routes
from healthweb.service.ticker import Ticker
from healthweb.store.saved import RECENT
from tests.hosted import Hosted, hosting, refusal


@pytest.fixture
def game(http):
    return Hosted.new(http, "Ilse")


@pytest.fixture
def poll(game, http, monkeypatch):
    """Starts a long poll, and returns its future once the server holds it. Only a change can end it in time."""
    service, waiting = http.service, threading.Semaphore(0)
    wait = service.wait

    async def announced(*arguments):
        waiting.release()
        await wait(*arguments)

    def start(key=...):
        future = pool.submit(game.call, "GET", "", key, params={"after": game.view()["revision"]})
        assert waiting.acquire(timeout=30)
        return lambda: future.result(30)

    monkeypatch.setattr(service, "wait", announced)
    monkeypatch.setattr(campaign_routes, "LONG_POLL_SECONDS", 60)
    with ThreadPoolExecutor(20) as pool:
        yield start


def test_one_command_answers_every_poll_with_its_own_view(game, poll):
    keys = [..., game.seat("Ilse"), *[None] * 18]
    polls = [poll(key) for key in keys]
    game.hit("Ilse")
    assert [answer().json() for answer in polls] == [game.view(key) for key in keys]


def test_a_poll_hears_of_another_servers_command(game, poll, http, engine):
    answer = poll()
    with hosting(engine) as other:
        revision = game.through(other).hit("Ilse")["revision"]
    http.portal.call(Ticker(http.service).round)
    assert answer().json()["revision"] == revision


def test_a_poll_ends_when_its_key_is_replaced(game, poll):
    answer = poll(game.seat("Ilse"))
    game.seat("Ilse")
    assert refusal(answer()) == (401, "bad_key")


def test_a_poll_ends_when_the_campaign_is_deleted(game, poll):
    answer = poll()
    game.call("DELETE")
    assert refusal(answer()) == (404, "not_found")


@pytest.mark.parametrize("ahead", [-1, 0, 5])
def test_a_poll_with_no_news_gets_the_view_as_it_stands(game, monkeypatch, ahead):
    monkeypatch.setattr(campaign_routes, "LONG_POLL_SECONDS", 0.05)
    view = game.view()
    assert game.call("GET", params={"after": view["revision"] + ahead}).json() == view


@pytest.mark.parametrize(("path", "name"), [("", "after"), ("/log", "before")])
def test_a_place_must_be_a_whole_number(game, path, name):
    for text in ("", "-1", "1.5", "x", "٣", "9" * 19):
        answer = game.call("GET", path, params={name: text})
        assert (refusal(answer), answer.json()["field"]) == ((422, "invalid"), name)


def test_the_log_pages_back_past_what_is_kept_in_memory(game, engine):
    game.add("Spy", visibility="hidden")
    early = game.hit("Ilse")["entry"]
    for number in range(RECENT + 60):
        game.do("end_scene") if number % 2 else game.hit("Spy", 0)
    game.do("undo", entry=early)
    last = early + RECENT + 60

    def ids(before):
        return [entry["id"] for entry in game.call("GET", "/log", params={"before": before}).json()["log"]]

    edge = last - RECENT + 25
    assert ids(edge) == list(range(edge - 50, edge))
    assert (ids(0), ids(1), ids(3), ids(10**17)) == ([], [], [1, 2], list(range(last - 49, last + 1)))
    whole, public = game.whole_log(), game.whole_log(None)
    assert [entry["id"] for entry in whole] == list(range(1, last + 1))
    assert [entry["id"] for entry in whole if entry["undone"]] == [early]
    assert [entry["id"] for entry in public] == [1, *range(early, last + 1, 2)]
    with hosting(engine) as restarted:
        assert game.through(restarted).whole_log() == whole
        game.through(restarted).do("redo")
    assert game.facts("Ilse")["track"] == "X......"


def test_deletion_leaves_nothing_and_spares_the_others(game, http, engine):
    def rows():
        with engine.connect() as connection:
            tables = SQLModel.metadata.sorted_tables
            return {table.name: connection.scalar(select(func.count()).select_from(table)) for table in tables}

    before, export = rows(), game.export()
    doomed = Hosted.new(http, "Wren")
    seat = doomed.seat("Wren")
    doomed.paint("Wren")
    doomed.hit("Wren", command_id="a")
    assert [refusal(doomed.call("DELETE", key=key)) for key in (None, seat)] == [(403, "forbidden")] * 2
    with hosting(engine) as other:
        doomed.through(other).view()
        answer = doomed.call("DELETE")
        assert (answer.status_code, answer.content) == (204, b"")
        assert refusal(doomed.through(other).send("end_scene")) == (404, "not_found")
    assert {refusal(doomed.call(method)) for method in ("GET", "DELETE")} == {(404, "not_found")}
    assert (rows(), game.export()) == (before, export)

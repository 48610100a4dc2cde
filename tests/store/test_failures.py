"""A database that cannot be written refuses clearly, changes nothing, and works again afterwards."""

import contextlib

import pytest
from sqlalchemy import event

from healthweb.store import database, sqlite
from tests.hosted import Hosted, hosting, picture, refusal
from tests.store.sqlite import ask, connected

LONG = {"character": "Ilse", "notes": "x" * 10_000, "command_id": "a"}


@pytest.fixture
def engine(settings, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    engine = database.open_database(settings)
    yield engine
    engine.dispose()


@pytest.fixture
def game(engine):
    with hosting(engine) as http:
        yield Hosted.new(http, "Ilse")


@contextlib.contextmanager
def locked(_engine, file):
    with connected(file) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def full(engine, _file):
    def cap(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")  # which SQLite raises to the present size

    event.listen(engine, "connect", cap)
    engine.dispose()
    yield
    event.remove(engine, "connect", cap)
    engine.dispose()


@pytest.mark.parametrize(("trouble", "reason"), [(locked, "database is locked"), (full, "disk is full")])
def test_a_failed_write_is_named_and_can_be_retried(game, engine, file, trouble, reason):
    game.do("edit_character", character="Ilse", gm_notes="𝔂" * 10_000)
    view, export = game.view(), game.export()
    with trouble(engine, file):
        for answer in (game.send("edit_character", **LONG), game.http.post("/campaigns/restore", content=export)):
            assert refusal(answer) == (503, "unavailable")
            assert reason in answer.json()["message"]
        assert game.view() == view
    with hosting(engine) as restarted:
        assert game.through(restarted).export() == export
    assert ask(file, "SELECT count(*) FROM campaigns") == [(1,)]

    assert game.do("edit_character", **LONG)["revision"] == view["revision"] + 1
    assert game.character("Ilse")["notes"] == LONG["notes"]
    assert ask(file, "PRAGMA integrity_check") == [("ok",)]


def test_no_kind_of_change_is_half_made_while_the_database_is_locked(game, engine, file):
    seat = game.seat("Ilse")
    view = game.view(seat)
    with locked(engine, file):
        answers = [
            game.send("undo"),
            game.call("POST", "/seats", json={"character": "Ilse"}),
            game.call("PUT", "/characters/Ilse/portrait", content=picture("red")),
            game.call("DELETE"),
            game.http.post("/campaigns", json={"name": "Test", "system": "mage"}),
        ]
    assert {refusal(answer) for answer in answers} == {(503, "unavailable")}
    assert game.view(seat) == view

"""Room on the disk: what is given back, and what still works when there is none."""

import sqlite3
import time

import pytest
from sqlalchemy import event

from healthweb.service import commands
from healthweb.service.upkeep import Caretaker
from healthweb.store import space
from healthweb.store.database import open_database
from healthweb.store.live_file import log_of
from tests.hosted import Hosted, hosting, refusal
from tests.store.sqlite import ask, connected, serving


@pytest.fixture
def game(engine):
    with hosting(engine) as http:
        yield Hosted.new(http, "Ilse")


def fill(game):
    cast = game.do("add_character", name="Scribe", count=200)["result"]["characters"]
    game.do("edit_character", characters=cast, notes="n" * 10_000)


def disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


def fill_the_disk(engine):
    """Every write fails until the reserve is given up. Returns a function that makes room."""
    Caretaker(engine).round()
    [reserve] = space.file_of(engine).parent.glob("*.reserve")

    def refuse(_cursor, statement, *_):
        if reserve.exists() and not statement.startswith("SELECT"):
            raise disk_full()

    event.listen(engine, "do_execute", refuse)
    return reserve.unlink


def test_a_deleted_campaigns_space_is_given_back(game, engine, file):
    other = Hosted.new(game.http, "Wren")
    fill(game)
    space.checkpoint(engine)
    assert file.stat().st_size > 2_000_000
    assert game.call("DELETE").status_code == 204
    assert file.stat().st_size + log_of(file).stat().st_size < 200_000
    other.hit("Wren")


def test_an_older_file_gives_back_its_free_pages_when_opened(settings, file):
    with serving(settings) as http:
        fill(Hosted.new(http))
    with connected(file) as older:
        older.executescript("PRAGMA auto_vacuum = NONE; VACUUM; DELETE FROM characters; DELETE FROM entries")
    assert file.stat().st_size > 2_000_000
    open_database(settings).dispose()
    assert file.stat().st_size < 200_000
    assert ask(file, "PRAGMA auto_vacuum") == [(2,)]


@pytest.mark.parametrize("seconds", [30, 3600], ids=["only time passed", "something fell due"])
def test_on_a_full_disk_a_running_campaign_is_read_exported_and_deleted(game, engine, file, seconds):
    game.do("set_clock", running=True)
    fill_the_disk(engine)
    game.http.service.clock = lambda: time.time() + seconds
    assert game.character("Ilse")
    assert b"Ilse" in game.export()
    assert refusal(game.send("add_character", name="Wren")) == (503, "unavailable")
    assert game.call("DELETE").status_code == 204
    assert ask(file, "SELECT count(*) FROM campaigns") == [(0,)]


def test_a_campaign_larger_than_the_room_left_is_erased_a_little_at_a_time(game, engine, file):
    fill(game)

    def room_for_a_few_rows(cursor, statement, parameters, _context):
        before = cursor.connection.total_changes
        cursor.execute(statement, parameters)
        if cursor.connection.total_changes - before > 60:
            raise disk_full()
        return True

    event.listen(engine, "do_execute", room_for_a_few_rows)
    assert game.call("DELETE").status_code == 204
    assert ask(file, "SELECT count(*) FROM campaigns") == [(0,)]


def test_a_command_is_never_applied_at_a_clock_that_could_not_catch_up(game, engine):
    game.do("set_clock", running=True)
    service, make_room = game.http.service, fill_the_disk(engine)
    service.clock = lambda: time.time() + 3600
    perform = commands.perform

    def once_there_is_room(*arguments):
        make_room()
        return perform(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(commands, "perform", once_there_is_room)
        assert refusal(game.send("add_character", name="Wren")) == (503, "unavailable")
    game.add("Wren")
    assert [entry["action"] for entry in game.view()["log"]][-2:] == ["clock", "add_character"]

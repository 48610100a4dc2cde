"""A PostgreSQL that freezes or stops, reached directly and through PgBouncer."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import psycopg
import pytest
from sqlalchemy import event, make_url
from sqlalchemy.exc import OperationalError

from healthweb.store import postgres_watch, schema
from healthweb.store.postgres import CONNECTING, open_server
from tests.hosted import Hosted, hosting, refusal

UNAVAILABLE = (503, "unavailable")
HIT = {"character": "Ilse", "kind": "bashing", "amount": 1}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(postgres_watch, "SILENT_SECONDS", 2)
    monkeypatch.setitem(CONNECTING, "connect_timeout", 2)


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres):
    url = postgres.new_database()
    with postgres.behind_pgbouncer(url) if request.param == "pgbouncer" else contextlib.nullcontext(url) as reached:
        yield reached


@pytest.fixture
def engine(url):
    engine = open_server(make_url(url))
    yield engine
    engine.dispose()


@pytest.fixture
def game(engine):
    with hosting(engine) as http:
        yield Hosted.new(http, "Ilse")


def recovers(game):
    for _ in range(300):
        if game.http.get("/health").status_code == 200:
            return
        time.sleep(0.1)
    pytest.fail("The server never became healthy again.")


def test_a_queue_of_commands_waits_out_one_silence_and_each_retry_counts_once(game, postgres, monkeypatch):
    def hit(number):
        return game.send("damage", **HIT, command_id=str(number))

    connect = Mock(wraps=postgres_watch.WatchedConnection.connect)
    monkeypatch.setattr(postgres_watch.WatchedConnection, "connect", connect)
    with ThreadPoolExecutor(5) as pool, postgres.frozen():
        assert [refusal(answer) for answer in pool.map(hit, range(5), timeout=60)] == [UNAVAILABLE] * 5
        connect.assert_not_called()  # after the pooled connection's ping, nobody waited on a new one
        time.sleep(postgres_watch.RETRY_SECONDS)
        assert refusal(pool.submit(game.http.get, "/health").result(60)) == UNAVAILABLE
    recovers(game)
    assert [hit(number % 5).status_code for number in range(10)] == [200] * 10
    assert game.facts("Ilse")["track"] == "/////.."


def test_a_command_frozen_as_it_commits_counts_once_when_retried(game, engine, postgres):
    with ThreadPoolExecutor(1) as pool, contextlib.ExitStack() as freeze:

        def freeze_after_the_last_write(_connection, _cursor, statement, *_):
            if "pg_notify" in statement:
                event.listen(engine, "commit", lambda _: freeze.enter_context(postgres.frozen()), once=True)

        event.listen(engine, "after_cursor_execute", freeze_after_the_last_write)
        assert refusal(pool.submit(game.send, "damage", **HIT, command_id="a").result(60)) == UNAVAILABLE
        event.remove(engine, "after_cursor_execute", freeze_after_the_last_write)
    recovers(game)
    game.do("damage", **HIT, command_id="a")
    assert game.facts("Ilse")["track"] == "/......"


def test_one_silent_connection_turns_nobody_away_while_others_are_answered(engine):
    def stall():
        with pytest.raises(OperationalError, match="no answer"), engine.connect() as connection:
            connection.exec_driver_sql("SELECT pg_sleep(20)")

    with ThreadPoolExecutor(1) as pool, engine.connect() as other:
        stalled = pool.submit(stall)
        while not stalled.done():
            other.exec_driver_sql("SELECT pg_sleep(0.05)")
        stalled.result()
        with engine.connect() as fresh:
            assert fresh.exec_driver_sql("SELECT 1").scalar() == 1


def test_health_is_unavailable_while_the_database_is_stopped(game, postgres):
    assert game.http.get("/health").json() == {"status": "ok"}
    postgres.crash()
    try:
        assert refusal(game.http.get("/health")) == UNAVAILABLE
    finally:
        postgres.start()
    recovers(game)


def test_a_wait_for_a_locked_row_ends_and_holds_up_no_other_campaign(game, url, monkeypatch):
    monkeypatch.setattr(postgres_watch, "SILENT_SECONDS", 60)
    other = Hosted.new(game.http, "Ilse")
    with psycopg.connect(url) as holder:
        holder.execute("SELECT 1 FROM campaigns WHERE code = %s FOR UPDATE", [game.code])
        assert refusal(game.send("damage", **HIT)) == UNAVAILABLE
        other.do("damage", **HIT)
    game.do("damage", **HIT)


def test_a_slow_migration_is_not_cut(postgres, monkeypatch):
    def slowly(connection, upgrade=schema.upgrade):
        connection.exec_driver_sql("SELECT pg_sleep(2.5)")
        upgrade(connection)

    monkeypatch.setattr(schema, "upgrade", slowly)
    engine = open_server(make_url(postgres.new_database()))
    with engine.connect() as connection:
        assert schema.check_known(schema.revision_of(connection))
        assert not connection.connection.driver_connection.wait_forever
    engine.dispose()


def test_a_timeout_in_the_url_is_kept_and_the_other_is_ours(postgres):
    engine = open_server(make_url(postgres.new_database() + "?options=-c%20lock_timeout%3D1s"))
    with engine.connect() as connection:
        names = ("lock_timeout", "idle_in_transaction_session_timeout")
        assert [connection.exec_driver_sql(f"SHOW {name}").scalar() for name in names] == ["1s", "1min"]
    engine.dispose()

"""Commands of different campaigns take turns at SQLite's one write lock."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from healthweb.store import sqlite
from healthweb.store.database import short_write


def write(engine, entered):
    with short_write(engine):
        entered.set()


def test_a_writer_goes_in_when_the_one_before_has_finished_or_failed(engine, monkeypatch):
    monkeypatch.setattr(sqlite, "TURN_SECONDS", 600)
    entered = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyError), short_write(engine):
            pool.submit(write, engine, entered)
            assert not entered.wait(0.1)
            raise KeyError
        assert entered.wait(30)


def test_nobody_waits_for_ever_behind_a_writer_who_is_stuck(engine):
    entered = threading.Event()
    with ThreadPoolExecutor(1) as pool, short_write(engine):
        pool.submit(write, engine, entered)
        assert entered.wait(30)

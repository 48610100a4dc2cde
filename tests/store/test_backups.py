import os
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from healthweb.service.upkeep import back_up_if_changed
from healthweb.store import backups
from healthweb.store.database import close_database, open_database
from tests.hosted import Hosted
from tests.store.sqlite import ask, serving


@pytest.fixture
def game(settings):
    with serving(settings) as http:
        yield Hosted.new(http, "Ilse")


def test_a_backup_of_a_database_in_use_is_one_whole_file(game, file):
    game.hit("Ilse")
    backup = backups.back_up(file)
    assert ask(backup, "SELECT count(*) FROM entries") == [(2,)]
    assert list(backup.parent.iterdir()) == [backup]


def test_rotation_keeps_the_latest_one_a_day_and_those_made_for_a_reason(game, file):
    def name(day, hour):
        return f"2001-01-{day:02}T{hour:02}-00-00-000000Z.sqlite"

    special = ["2000-01-01T00-00-00-000000Z-before-upgrade.sqlite", "mine.sqlite"]
    backups.folder_of(file).mkdir()
    for old in [*special, *(name(day, hour) for day in range(1, 21) for hour in range(20))]:
        (backups.folder_of(file) / old).touch()
    new = backups.back_up(file)
    daily, latest = [name(day, 19) for day in range(8, 20)], [name(20, hour) for hour in range(9, 20)]
    assert {path.name for path in backups.listed(file)} == {*special, *daily, *latest, new.name}


def test_a_routine_backup_is_taken_only_after_a_change(game, file):
    for path in file.parent.iterdir():
        os.utime(path, (1000, 1000))
    back_up_if_changed(file)
    [first] = backups.listed(file)
    os.utime(first, (2000, 2000))
    back_up_if_changed(file)
    assert backups.listed(file) == [first]
    game.hit("Ilse")
    back_up_if_changed(file)
    assert [ask(path, "SELECT count(*) FROM entries") for path in backups.listed(file)] == [[(1,)], [(2,)]]


def test_a_backup_dated_in_the_future_does_not_stop_the_others(game, file):
    os.utime(backups.back_up(file), (4e9, 4e9))
    game.hit("Ilse")
    back_up_if_changed(file)
    assert len(backups.listed(file)) == 2


def test_copies_of_a_damaged_database_never_push_out_good_ones(settings, file):
    with serving(settings) as http:
        Hosted.new(http, "Ilse")
    good = backups.back_up(file)
    [(page,)], [(size,)] = (
        ask(file, "SELECT rootpage FROM sqlite_master WHERE name = 'entries'"),
        ask(file, "PRAGMA page_size"),
    )
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * size)
        damaged.write(bytes(size))
    with pytest.raises(sqlite3.DatabaseError):
        backups.back_up(file)
    assert list(good.parent.iterdir()) == [good]


def test_many_restarts_do_not_push_out_the_days_earlier_backups(game, file):
    backups.folder_of(file).mkdir()
    times = [datetime.now(UTC) - timedelta(minutes=30 * count) for count in range(2, 20)]
    earlier = {backups.folder_of(file) / f"{when:%Y-%m-%dT%H-%M-%S-%fZ}.sqlite" for when in times}
    for path in earlier:
        path.touch()
    for count in range(backups.LATEST_KEPT + 4):
        game.add(f"Guest {count}")
        backups.back_up(file)
    assert earlier < set(backups.listed(file))
    assert len(backups.listed(file)) <= len(earlier) + backups.LATEST_KEPT + 2


def test_a_restart_with_no_play_adds_no_copy(settings, file):
    for _ in range(3):
        engine = open_database(settings)
        backups.back_up(file)
        close_database(engine)
    assert len(backups.listed(file)) == 1

import os
import sqlite3

import pytest

from healthweb.service.upkeep import back_up_if_changed
from healthweb.store import backups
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

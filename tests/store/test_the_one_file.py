"""What people do with the database's file: copy it, delete it, and copy a backup over it."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from healthweb.service.upkeep import Caretaker
from healthweb.settings import StartError
from healthweb.store import backups
from healthweb.store.database import close_database, open_database
from healthweb.store.live_file import log_of
from tests.client import Campaign
from tests.hosted import Hosted, hosting, refusal
from tests.store.sqlite import ask, connected, serving

ENTRIES = "SELECT count(*) FROM entries"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other signals, and guards open files.")


@pytest.fixture
def game(engine):
    with hosting(engine) as http:
        yield Hosted.new(http, "Ilse")


@pytest.fixture
def backup(settings, file):
    with serving(settings) as http:
        Hosted.new(http, "Ilse")
    return backups.back_up(file)


@posix_only
def test_each_clean_stop_leaves_one_whole_file(own_server, tmp_path):
    game, file = Campaign(own_server), own_server.data / "healthweb.sqlite"
    (unfinished := backups.folder_of(file) / "cut-short.partial").parent.mkdir(exist_ok=True)
    unfinished.touch()
    for entries, stop in enumerate((signal.SIGINT, signal.SIGTERM, signal.SIGHUP), 1):
        if entries > 1:
            own_server.start()
        game.add(f"Guest {entries}")
        os.kill(own_server.pid, stop)
        assert os.waitpid(own_server.pid, 0)[1] == 0
        own_server.kill()
        assert not log_of(file).exists()
        assert ask(shutil.copyfile(file, tmp_path / f"{entries}.sqlite"), ENTRIES) == [(entries,)]
    assert not unfinished.exists()


def test_an_idle_server_keeps_everything_in_the_one_file(game, engine, file, tmp_path):
    caretaker = Caretaker(engine)
    caretaker.round()
    assert log_of(file).stat().st_size
    caretaker.round()
    assert ask(shutil.copyfile(file, tmp_path / "copy.sqlite"), ENTRIES) == [(1,)]
    game.hit("Ilse")


def test_a_backup_copied_over_a_killed_servers_file_is_not_mixed_with_its_log(settings, file, backup):
    with connected(file) as killed:
        killed.execute("DELETE FROM entries")
        unmerged = log_of(file).read_bytes()
    log_of(file).write_bytes(unmerged)
    shutil.copyfile(backup, file)
    open_database(settings).dispose()
    assert ask(file, ENTRIES) == [(1,)]
    assert [path.read_bytes() for path in backup.parent.glob("*.stray-wal")] == [unmerged]


@posix_only
@pytest.mark.parametrize("fate", ["overwritten", "replaced"])
def test_a_backup_put_over_a_running_servers_file_stops_play_and_stays_whole(game, engine, file, settings, fate):
    backup = backups.back_up(file)
    game.hit("Ilse")
    if fate == "replaced":
        file.unlink()
    shutil.copyfile(backup, file)
    answer = game.send("undo")
    assert refusal(answer) == (503, "unavailable")
    assert f"was {fate} while in use" in answer.json()["message"]
    close_database(engine)
    assert file.read_bytes() == backup.read_bytes()
    with serving(settings) as http:
        assert game.through(http).facts("Ilse")["track"] == "......."


@posix_only
@pytest.mark.parametrize("deleted", ["the file", "its folder"])
def test_deleted_while_running_it_refuses_commands_and_loses_none(game, engine, file, settings, run, caplog, deleted):
    game.hit("Ilse")
    file.unlink() if deleted == "the file" else shutil.rmtree(file.parent)
    answer = game.send("undo")
    assert refusal(answer) == (503, "unavailable")
    assert "was deleted" in answer.json()["message"]
    assert str(file.parent) not in answer.text
    for _ in range(3):
        Caretaker(engine).round()
    close_database(engine)
    [rescued], [told] = backups.listed(file), caplog.messages
    assert str(rescued) in told
    assert not file.exists()
    run("restore", rescued)
    with serving(settings) as http:
        assert game.through(http).facts("Ilse")["track"] == "X......"


def without_tables(file):
    file.unlink()
    ask(file, "PRAGMA journal_mode = WAL")


LOSSES = {
    "deleted": Path.unlink,
    "emptied": lambda file: file.write_bytes(b""),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "copied without its log": without_tables,
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_lost_database_is_not_quietly_begun_again(settings, file, backup, run, lose, tmp_path):
    lose(file)
    before = file.exists() and file.read_bytes()
    with pytest.raises(StartError) as refused:
        open_database(settings)
    (export := tmp_path / "export.json").write_text("{}")
    for said in (str(refused.value), run("list", code=1), run("restore", export, code=1), run("mend", code=1)):
        assert f'healthweb restore "{backup}"' in said
        assert "healthweb begin-afresh" in said
    assert (file.exists() and file.read_bytes(), backups.listed(file)) == (before, [backup])
    run("restore", backup)
    assert ask(file, ENTRIES) == [(1,)]


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_beginning_afresh_sets_the_backups_aside(settings, file, backup, run, lose):
    assert "nothing was changed" in run("begin-afresh", code=1)
    lose(file)
    kept = Path(run("begin-afresh").partition("kept in ")[2].strip())
    open_database(settings).dispose()
    assert (ask(file, ENTRIES), ask(kept / backup.name, ENTRIES)) == ([(0,)], [(1,)])

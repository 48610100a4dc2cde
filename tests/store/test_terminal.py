"""The commands for someone at the server's own terminal."""

import re
import sqlite3
from pathlib import Path

import pytest

from healthweb.api.requests import RESTORE_BYTES
from healthweb.store import backups
from tests.client import Campaign
from tests.hosted import Hosted, refusal
from tests.store.sqlite import ask, connected, serving


@pytest.fixture
def game(settings):
    with serving(settings) as http:
        yield Hosted.new(http, "Ilse")


@pytest.fixture
def backed_up(settings, file):
    """A closed database in which Ilse is hurt, and a backup in which she is not."""
    with serving(settings) as http:
        game = Hosted.new(http, "Ilse")
        backup = backups.back_up(file)
        game.hit("Ilse")
    return game, backup


def linked(http, output):
    return Hosted(http, *re.search(r"/gm/(\w+)#key=(\S+)", output).groups())


def track(settings, game):
    with serving(settings) as http:
        return game.through(http).facts("Ilse")["track"]


def test_campaigns_are_listed_by_name(run, game):
    other = Hosted.new(game.http, name="abbey")
    assert run("list").splitlines() == [f"{other.code}  abbey  (0 entries)", f"{game.code}  Test  (1 entry)"]


def test_the_wrong_folder_is_not_given_a_database(run, settings):
    assert "There are no campaigns in" in run("list", code=1)
    assert run("backups") == "There are no backups yet.\n"
    assert not settings.data.exists()


def test_a_new_link_replaces_the_old_key_and_spares_the_seats(run, game):
    seat = game.seat("Ilse")
    assert "gm_notes" in linked(game.http, run("link", game.code.lower())).character("Ilse")
    assert refusal(game.call("GET")) == (401, "bad_key")
    assert "sheet" in game.character("Ilse", seat)
    assert "no campaign with that code" in run("link", "AAAAAA", code=1)


def test_an_export_is_the_apis_and_overwrites_nothing(run, game, tmp_path):
    out, export = tmp_path / "out.json", game.export()
    run("export", game.code, out)
    game.hit("Ilse")
    assert "Cannot write" in run("export", game.code, out, code=1)
    assert out.read_bytes() == export


def test_an_export_too_large_for_the_api_is_restored(run, game, tmp_path):
    notes = "𝔁" * 10_000
    cast = game.do("add_character", name="Scribe", count=220)["result"]["characters"]
    for field in ("notes", "gm_notes"):
        game.do("edit_character", characters=cast, **{field: notes})
    large = tmp_path / "large.json"
    run("export", game.code, large)
    assert large.stat().st_size > RESTORE_BYTES
    answer = game.http.post("/campaigns/restore", content=large.read_bytes())
    assert refusal(answer) == (413, "too_large")
    assert "healthweb restore" in answer.json()["message"]
    assert linked(game.http, run("restore", large)).export() == large.read_bytes()


def test_a_damaged_export_gets_one_sentence(run, game, tmp_path):
    (cut := tmp_path / "cut.json").write_bytes(game.export()[:-30])
    assert "cut short" in run("restore", cut, code=1)
    assert len(run("list").splitlines()) == 1


def test_restoring_a_backup_can_itself_be_taken_back(run, settings, backed_up):
    game, backup = backed_up
    assert run("backups") == f"{backup}\n"
    kept = run("restore", backup).partition("kept as ")[2].strip()
    assert track(settings, game) == "......."
    assert run("backups").splitlines() == [str(backup), kept]
    run("restore", kept)
    assert track(settings, game) == "X......"


def test_a_backup_is_restored_on_a_new_computer(run, backed_up, tmp_path):
    game, backup = backed_up
    assert run("restore", backup, data=tmp_path / "new") == "Restored.\n"
    assert game.code in run("list", data=tmp_path / "new")


def test_a_backup_replaces_a_ruined_database_which_is_kept(run, settings, file, backed_up):
    game, backup = backed_up
    file.write_bytes(b"rubbish" * 1000)
    kept = Path(run("restore", backup).partition("kept as ")[2].strip())
    assert (track(settings, game), kept.read_bytes()) == (".......", b"rubbish" * 1000)


def test_a_database_that_cannot_be_copied_is_kept_with_its_latest_writes(run, file, backed_up, monkeypatch):
    def no_room(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with connected(file) as killed:
        killed.execute("UPDATE campaigns SET revision = 99")
        unmerged = {path: path.read_bytes() for path in (file, Path(f"{file}-wal"))}
    for path, content in unmerged.items():
        path.write_bytes(content)
    monkeypatch.setattr(backups, "back_up", no_room)
    kept = run("restore", backed_up[1]).partition("kept as ")[2].strip()
    assert [ask(path, "SELECT revision FROM campaigns") for path in (kept, file)] == [[(99,)], [(2,)]]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda backup: backup.write_bytes(backup.read_bytes()[:9000]), "is damaged"),
        (lambda backup: ask(backup, "DROP TABLE campaigns"), "not a Healthweb backup"),
        (lambda backup: ask(backup, "UPDATE alembic_version SET version_num = 'newer'"), "newer Healthweb"),
    ],
)
def test_a_bad_backup_replaces_nothing(run, file, backed_up, spoil, said):
    before = file.read_bytes()
    spoil(backed_up[1])
    assert said in run("restore", backed_up[1], code=1)
    assert file.read_bytes() == before


def test_beside_a_running_server_a_backup_is_refused_but_a_link_works(run, server):
    game = Campaign(server)
    backup = backups.back_up(server.data / "healthweb.sqlite")
    game.add("Ilse")
    assert "Stop the server first" in run("restore", backup, code=1, data=server.data)
    assert linked(game.http, run("link", game.code, data=server.data)).character("Ilse")["sheet"]
    assert refusal(game.call("GET")) == (401, "bad_key")

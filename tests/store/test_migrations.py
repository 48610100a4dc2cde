import gc
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from healthweb.settings import StartError
from healthweb.store import backups, database, schema
from tests.hosted import Hosted
from tests.store.sqlite import ask, connected, serving

LATEST = ScriptDirectory(str(schema.MIGRATIONS)).get_current_head()
VERSION = "SELECT version_num FROM alembic_version"
REBUILD = """
    with op.batch_alter_table("campaigns", recreate="always") as table:
        table.add_column(sa.Column("extra", sa.Integer))
"""


@pytest.fixture
def played(settings):
    """A campaign in a closed database, and its export."""
    with serving(settings) as http:
        game = Hosted.new(http, "Ilse")
        game.hit("Ilse")
        return game, game.export()


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(body):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        head = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'next', {LATEST!r}\n"
        (folder / "versions" / "next.py").write_text(f"{head}def upgrade():{body}")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


def test_the_models_match_the_migrations(settings):
    engine = database.open_database(settings)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    engine.dispose()


def test_an_upgrade_takes_one_backup_first_and_keeps_everything(settings, file, played, add_migration):
    game, export = played
    assert backups.listed(file) == []
    add_migration(REBUILD)
    for _ in range(2):
        with serving(settings) as http:
            assert game.through(http).export() == export
    [backup] = backups.listed(file)
    assert backup.name.endswith("-before-upgrade.sqlite")
    assert (backups.revision_of(backup), ask(file, VERSION)) == (LATEST, [("next",)])
    assert ask(backup, "SELECT count(*) FROM entries") == [(2,)]


def test_deletion_is_still_whole_after_an_upgrade(settings, file, played, add_migration):
    add_migration(REBUILD)
    with serving(settings) as http:
        assert played[0].through(http).call("DELETE").status_code == 204
    assert ask(file, "SELECT count(*) FROM entries") == [(0,)]


def test_an_upgrade_that_fails_leaves_no_half(settings, file, played, add_migration):
    with connected(file) as connection:
        before = list(connection.iterdump())
    add_migration(REBUILD + "    op.execute('SELECT * FROM missing')")
    with pytest.raises(StartError, match="no such table: missing"):
        database.open_database(settings)
    with connected(file) as connection:
        assert list(connection.iterdump()) == before


def test_there_is_no_upgrade_without_a_backup(settings, file, played, add_migration):
    add_migration(REBUILD)
    backups.folder_of(file).write_text("in the way")
    with pytest.raises(StartError, match="Cannot open the database"):
        database.open_database(settings)
    assert ask(file, VERSION) == [(LATEST,)]


@pytest.mark.parametrize("left", ["closed", "killed", "as a backup"])
def test_a_newer_database_is_refused_and_left_byte_for_byte(settings, file, played, left):
    wal = file.with_name(f"{file.name}-wal")
    with connected(file) as newer:
        newer.execute(f"PRAGMA journal_mode = {'DELETE' if left == 'as a backup' else 'WAL'}")
        newer.execute("UPDATE alembic_version SET version_num = 'newer'")
        unmerged = {path: path.read_bytes() for path in (file, wal)} if left == "killed" else {}
    for path, content in unmerged.items():
        path.write_bytes(content)
    before = unmerged or {file: file.read_bytes()}

    with pytest.raises(StartError, match="newer Healthweb"):
        database.open_database(settings)
    gc.collect()  # closes any connection left open, as the end of the process would
    assert {path: path.read_bytes() for path in before} == before
    assert backups.listed(file) == []


def test_a_damaged_database_is_left_alone_and_backups_are_pointed_to(settings, file, played):
    backups.back_up(file)
    file.write_bytes(b"rubbish" * 1000)
    with pytest.raises(StartError, match="healthweb backups"):
        database.open_database(settings)
    assert file.read_bytes() == b"rubbish" * 1000

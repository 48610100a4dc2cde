"""A log of whole images, once upgraded to edits, undoes and redoes as the version that wrote it did."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, make_url

from healthweb.settings import Settings
from healthweb.store import schema
from tests.hosted import Hosted
from tests.store.sqlite import connected, serving
from tests.store.test_old_formats import narrowed

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAMES = json.loads(gzip.decompress((FIXTURES / "old-catch-ups" / "games.json.gz").read_bytes()))


@pytest.fixture
def old_file(file):
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((FIXTURES / "old-catch-ups" / "healthweb.sqlite.gz").read_bytes()))
    return file


def copy_to_postgresql(file, url):
    source, target = (
        create_engine(f"sqlite:///{file}"),
        create_engine(make_url(url).set(drivername="postgresql+psycopg")),
    )
    with source.connect() as reading, target.begin() as writing:
        config = schema._config()
        config.attributes["connection"] = writing
        command.upgrade(config, "0001")
        tables = MetaData()
        tables.reflect(writing)
        for table in tables.sorted_tables:
            if table.name != "alembic_version" and (rows := reading.execute(table.select()).mappings().all()):
                writing.execute(table.insert(), rows)
    source.dispose(), target.dispose()


def plays_on_as_it_did(game, steps):
    for step in steps:
        assert game.send(step["action"], **step["fields"]).json().get("error") == step["error"]
        exported = json.loads(game.export())
        sheets = [character["sheet"] for character in exported["characters"]]
        assert (exported["clock"], narrowed(sheets, step["sheets"])) == (step["clock"], step["sheets"])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_upgraded_database_undoes_and_redoes_the_same(request, settings, old_file, database):
    if database == "postgresql":
        settings = Settings(data=settings.data, database_url=request.getfixturevalue("postgres").new_database())
        copy_to_postgresql(old_file, settings.database_url)
    with serving(settings) as http:
        for old in GAMES:
            plays_on_as_it_did(Hosted(http, old["code"], old["gm_key"]), old["steps"])


def test_an_old_export_undoes_and_redoes_the_same_and_so_does_its_new_export(settings):
    with serving(settings) as http:
        for old in GAMES:
            restored = Hosted.restored(http, old["export"])
            copy = Hosted.restored(http, restored.export())
            plays_on_as_it_did(restored, old["steps"])
            plays_on_as_it_did(copy, old["steps"])


def test_an_upgraded_log_knows_each_change_of_harm(settings, file):
    expected = json.loads((FIXTURES / "format-1" / "expected.json").read_bytes())
    file.parent.mkdir()
    shutil.copyfile(FIXTURES / "format-1" / "healthweb.sqlite", file)
    with serving(settings) as http:
        game = Hosted(http, expected["code"], expected["gm_key"])
        ilse, log = game.character("Ilse Marrow"), json.loads(game.export())["log"]
    standing = [item["change"] for item in log if not item["entry"].get("undone")]
    levels = [level for change in standing for _, _, level in change.get("harm", {}).get(ilse["id"], [])]
    assert (levels[0], levels[-1]) == ("Unhurt", ilse["facts"]["level"])
    assert len(levels) > 3


def test_one_unreadable_entry_does_not_stop_the_upgrade(settings, old_file):
    damaged, sound = GAMES[:2]
    with connected(old_file) as connection:
        connection.execute("UPDATE entries SET change = '{' WHERE id = 2 AND campaign = ?", [damaged["code"]])
    with serving(settings) as http:
        plays_on_as_it_did(Hosted(http, sound["code"], sound["gm_key"]), sound["steps"])
        assert len(Hosted(http, damaged["code"], damaged["gm_key"]).view()["characters"]) == 3

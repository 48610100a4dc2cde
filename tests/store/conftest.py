"""These tests are about the SQLite file, whatever database the others run on."""

import os

import pytest
from click.testing import CliRunner

from healthweb.cli import main
from healthweb.settings import Settings
from healthweb.store.database import open_database, sqlite_file


@pytest.fixture
def settings(tmp_path):
    return Settings(data=tmp_path / "data", database_url=None)


@pytest.fixture
def file(settings):
    return sqlite_file(settings)


@pytest.fixture
def engine(settings):
    engine = open_database(settings)
    yield engine
    engine.dispose()


@pytest.fixture
def run(settings):
    def run(*words, code=0, data=settings.data):
        unset = {name: None for name in os.environ if name.upper().startswith("HEALTHWEB_")}
        words = ["--data", data, "--host", "127.0.0.1", *words]
        result = CliRunner(env=unset).invoke(main, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run

"""These tests are about the SQLite file, whatever database the others run on."""

import pytest

from healthweb.settings import Settings
from healthweb.store.database import sqlite_file


@pytest.fixture
def settings(tmp_path):
    return Settings(data=tmp_path / "data", database_url=None)


@pytest.fixture
def file(settings):
    return sqlite_file(settings)

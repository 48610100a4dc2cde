import pytest

from healthweb.settings import Settings
from healthweb.store.database import open_database
from tests.hosted import hosting


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return Settings(data=tmp_path, database_url=url)


@pytest.fixture
def engine(settings):
    engine = open_database(settings)
    yield engine
    engine.dispose()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def http(engine):
    with hosting(engine) as client:
        yield client

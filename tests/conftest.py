from collections.abc import Iterator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.deprecations import assert_no_deprecations
from tests.postgres import Postgres
from tests.server import Server

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def uses_browser(item: pytest.Item) -> bool:
    return "browser" in getattr(item, "fixturenames", ())


def pytest_itemcollected(item: pytest.Item) -> None:
    """In parallel, a file's tests stay in one process to share their fixtures. Its browser tests follow separately."""
    group = f"{item.path.parent.name}.{item.path.stem}"
    item.add_marker(pytest.mark.xdist_group(f"{group}.last" if uses_browser(item) else group))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Browser tests go last: Playwright leaves an event loop running in this thread, which breaks `asyncio.run`."""
    items.sort(key=uses_browser)


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """A running server that all the tests of one process share."""
    with Server(tmp_path_factory.mktemp("data"), "--no-rate-limits") as running:
        yield running
    assert_no_deprecations(running.output())


@pytest.fixture
def own_server(tmp_path: Path) -> Iterator[Server]:
    """A running server, with its rate limits on, that one test may stop, kill or restart."""
    with Server(tmp_path / "data") as running:
        yield running
    assert_no_deprecations(running.output())


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    with Postgres() as running:
        yield running

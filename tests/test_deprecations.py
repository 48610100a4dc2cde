"""A Reflex deprecation fails the tests. The server fixtures also check all that their servers printed."""

import subprocess
import sys

import pytest

from healthweb.site.build import ensure_built
from healthweb.site.paths import WORK
from tests.deprecations import assert_no_deprecations
from tests.server import Server, clean_environment


def test_the_build_uses_nothing_deprecated():
    ensure_built()
    log = (WORK / "build.log").read_text(encoding="utf-8")
    assert "Compiling" in log
    assert_no_deprecations(log)


def test_starting_uses_nothing_deprecated(server):
    assert_no_deprecations(server.output())


def test_a_deprecation_under_reflexs_own_command_is_noticed(tmp_path):
    (tmp_path / "rxconfig.py").write_text(
        "import reflex as rx\n"
        "from reflex.app_mixins.lifespan import LifespanMixin\n"
        "LifespanMixin().lifespan_tasks\n"
        "raise SystemExit\n"
    )
    command = [sys.executable, "-m", "reflex", "export", "--frontend-only", "--no-zip"]
    result = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, encoding="utf-8")
    with pytest.raises(AssertionError, match="lifespan_tasks"):
        assert_no_deprecations(result.stdout + result.stderr)


class ServerWithADeprecation(Server):
    command = (
        sys.executable,
        "-c",
        """
from healthweb.cli import main, server

def demo_path(engine):
    from healthweb.app import app
    app.lifespan_tasks
    return "/"

server.demo_path = demo_path
main()
""",
    )


def test_a_deprecation_at_start_is_noticed(tmp_path):
    with ServerWithADeprecation(tmp_path, "--demo") as server, pytest.raises(AssertionError, match="lifespan_tasks"):
        assert_no_deprecations(server.output())

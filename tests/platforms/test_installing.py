"""What `run.py` asks uv to install, and the pins that decide which versions."""

import os
import runpy
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from healthweb.site.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="There, run.py waits for uv in place of becoming it.")


@pytest.fixture
def run_py(monkeypatch):
    """Runs `run.py`, and returns uv's command line and environment in place of starting it."""

    def run_py(*options, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"PATH": "", **variables})
            patch.setattr(os, "execv", lambda _program, command: sys.exit((" ".join(command), os.environ)))
            patch.setattr("shutil.which", lambda *_, **__: "uv")
            patch.setattr(sys, "argv", ["run.py", *options])
            with pytest.raises(SystemExit) as became:
                runpy.run_path(str(ROOT / "run.py"), run_name="__main__")
        return became.value.code

    return run_py


def test_serving_installs_neither_the_tests_tools_nor_postgresqls_driver(run_py):
    command, environment = run_py("--demo", "--data", "postgres-free")
    assert command.endswith(" --no-default-groups --group build healthweb --demo --data postgres-free")
    assert "UV_PYTHON" not in environment


def test_a_postgresql_url_brings_its_driver(run_py):
    assert "--extra postgres healthweb" in run_py("--database-url=postgresql://127.0.0.1/games")[0]
    assert "--extra postgres healthweb" in run_py(HEALTHWEB_DATABASE_URL="postgres://127.0.0.1/games")[0]


def test_windows_on_arm_runs_the_python_for_x64(run_py, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    assert "windows-x86_64" in run_py()[1]["UV_PYTHON"]


def test_every_library_that_serves_is_installed_at_its_pinned_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = applicable(project["tool"]["uv"]["constraint-dependencies"])
    waiting = list(applicable([*project["project"]["dependencies"], *project["dependency-groups"]["build"]]))
    for name in waiting:
        assert name in pins, f"{name} is not pinned: run scripts/refresh_pins.py."
        assert str(pins[name].specifier) == f"=={metadata.version(name)}"
        waiting += applicable(metadata.requires(name) or []).keys() - waiting


def applicable(requirements):
    parsed = map(Requirement, requirements)
    return {
        canonicalize_name(wanted.name): wanted for wanted in parsed if not wanted.marker or wanted.marker.evaluate()
    }


def test_run_py_lets_uv_find_a_python_that_is_not_on_the_path(tmp_path):
    (tmp_path / "uv").write_text('#!/bin/sh\necho "$PATH"\n', encoding="ascii")
    (tmp_path / "uv").chmod(0o755)
    path = subprocess.check_output([sys.executable, ROOT / "run.py"], env={"PATH": str(tmp_path)}, text=True)
    assert path.strip().split(":") == [str(tmp_path), str(Path(sys.executable).parent)]

"""A PostgreSQL of the tests' own, on a free loopback port."""

import glob
import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.server import free_port

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
"""PostgreSQL will not run as root."""


def need(program, package):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    path = os.pathsep.join([os.environ["PATH"], *sorted(glob.glob("/usr/lib/postgresql/*/bin"))[-1:]])  # noqa: PTH207
    if found := shutil.which(program, path=path):
        return found
    reason = f"This test needs {program}: install {package}."
    return pytest.fail(reason) if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip(reason)


class Postgres:
    def __init__(self):
        self.tools = Path(need("initdb", "PostgreSQL")).resolve().parent
        self.folder, self.port, self.names = tempfile.mkdtemp(prefix="healthweb-pg-"), free_port(), itertools.count()

    def __enter__(self):
        if AS_ROOT:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--auth=trust", "--username=tests", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, tool, *arguments):
        command = [self.tools / tool, "-D", self.folder, *arguments]
        subprocess.run(
            command, user="postgres" if AS_ROOT else None, cwd=self.folder, stdout=subprocess.DEVNULL, check=True
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "--wait", "--log", f"{self.folder}/log", "-o", options, "start")

    def crash(self):
        self._run("pg_ctl", "--wait", "--mode=immediate", "stop")

    def url(self, database):
        return f"postgresql://tests@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"game{next(self.names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

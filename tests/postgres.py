"""A PostgreSQL of the tests' own, on a free loopback port."""

import contextlib
import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.server import free_port

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
"""PostgreSQL will not run as root."""


def need(program, package):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    path = os.pathsep.join([os.environ["PATH"], *sorted(glob.glob("/usr/lib/postgresql/*/bin"))[-1:]])  # noqa: PTH207
    path += f"{os.pathsep}/usr/sbin"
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

    @contextlib.contextmanager
    def frozen(self):
        """Each of its processes is stopped, while the kernel keeps their sockets open."""
        postmaster = int(Path(self.folder, "postmaster.pid").read_text().split()[0])
        processes = [psutil.Process(postmaster)]
        try:
            processes[0].suspend()
            processes += processes[0].children()
            for process in processes:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextlib.contextmanager
    def behind_pgbouncer(self, url):
        """The same database's URL, through a PgBouncer in session mode."""
        port, settings, users = free_port(), Path(self.folder, "pgbouncer.ini"), Path(self.folder, "pgbouncer.users")
        users.write_text('"tests" ""\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = session\nauth_type = trust\nauth_file = {users}\nserver_login_retry = 1\n"
        )
        command = [need("pgbouncer", "PgBouncer"), "--quiet", settings]
        with subprocess.Popen(command, user="postgres" if AS_ROOT else None) as process:
            try:
                for _ in range(200):
                    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.05)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

    def url(self, database):
        return f"postgresql://tests@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"game{next(self.names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

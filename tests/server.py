"""The real `healthweb` command, in a process of its own."""

import contextlib
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import httpx

INSTALLED = os.environ.get("INSTALLED_HEALTHWEB")
"""An installed `healthweb` to test instead of this checkout. It runs elsewhere, with no Node on its PATH."""
COMMAND = (INSTALLED,) if INSTALLED else (sys.executable, "-m", "healthweb")
WINDOWS = sys.platform == "win32"
START_SECONDS = 600  # the first start builds the pages
STOP_SECONDS = 10
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
PORTS = range(20_000 + WORKER, 32_000, WORKERS)
"""This process's share of ports that the system never gives out itself, so none is taken while its server is down."""
_unused_ports = iter(random.Random().sample(PORTS, len(PORTS)))  # shuffled, for two test runs on one machine


def free_port() -> int:
    for port in _unused_ports:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def clean_environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This process's environment without the developer's own settings, which may name a real database."""
    inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("HEALTHWEB_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # it trebles the time that a server takes to start
    if INSTALLED:
        inherited["PATH"] = str(Path(INSTALLED).parent)
    return {**inherited, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **(extra or {})}


class Server:
    """`Server(folder, "--demo").start()`, or the same as a context manager. It keeps its port across restarts."""

    command: tuple[str, ...] = COMMAND

    def __init__(self, data: Path, *flags: str, env: Mapping[str, str] | None = None) -> None:
        self.data, self.flags, self.env = data, flags, env
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process: subprocess.Popen[bytes] | None = None
        self._log: Path | None = None
        self._earlier_output = ""

    @property
    def pid(self) -> int:
        assert self._process is not None, "The server is not running."
        return self._process.pid

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        """Return once the server has printed its addresses and answers."""
        assert self._process is None, "The server is already running."
        where = ("--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data))
        with tempfile.NamedTemporaryFile(prefix="healthweb-", suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self._process = subprocess.Popen(
                [*self.command, *where, "--no-browser", *self.flags],
                env=clean_environment(self.env),
                cwd=tempfile.gettempdir() if INSTALLED else None,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
            )
        deadline = time.monotonic() + START_SECONDS
        try:
            while "Ctrl-C" not in self._current_output():
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{self.output()}")
                time.sleep(0.05)
            httpx.get(f"{self.url}/api/health", trust_env=False).raise_for_status()
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self) -> int | None:
        """Stop it as Ctrl-C does, and return its exit code (None if it was not running)."""
        if self._process is None:
            return None
        self._process.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT)
        try:
            return self._process.wait(STOP_SECONDS)
        finally:
            self.kill()

    def kill(self) -> None:
        """End it with no chance to tidy up, as a power cut would."""
        if self._process is None or self._log is None:
            return
        self._process.kill()
        self._process.wait()
        self._earlier_output = self.output()
        self._log.unlink()
        self._process = self._log = None

    def restart(self) -> Self:
        self.stop()
        return self.start()

    def output(self) -> str:
        """All that it has printed, over all its runs."""
        return self._earlier_output + self._current_output()

    def _current_output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log else ""

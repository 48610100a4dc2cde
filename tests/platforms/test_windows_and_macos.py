"""What goes wrong only on Windows or macOS, each through a stand-in for that system's behaviour."""

import asyncio
import contextlib
import re
import socket
import sqlite3
import struct
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest
import uvicorn

from healthweb import network
from healthweb.cli import banner, event_loop, listener
from healthweb.service import campaigns
from healthweb.settings import Settings, StartError
from healthweb.store import backups, connections
from healthweb.store.database import open_database, sqlite_file
from tests.platforms.proactor import Proactor, pretend_windows_asyncio
from tests.server import COMMAND, clean_environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins are built on how Linux behaves.")


@pytest.fixture
def database(tmp_path):
    settings = Settings(data=tmp_path, database_url=None)
    engine = open_database(settings)
    campaigns.begin(engine, {"name": "Łódź by Night", "system": "masquerade"})
    yield engine, sqlite_file(settings)
    engine.dispose()


def serves_after_a_reset(new_loop):
    """Whether a second client is greeted, when the first reset its connection before it was accepted."""

    def greet(_reader, writer):
        writer.write(b"hello")
        writer.close()

    async def serve(listening):
        async with await asyncio.start_server(greet, sock=listening):
            return await asyncio.to_thread(second_client)

    def second_client():
        with contextlib.suppress(ConnectionError), socket.create_connection(address, timeout=10) as client:
            return client.recv(5) == b"hello"
        return False

    def run(listening):
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(serve(listening))

    with socket.create_server(("127.0.0.1", 0)) as listening, ThreadPoolExecutor() as thread:
        address = listening.getsockname()
        with socket.create_connection(address) as first_client:
            first_client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        return thread.submit(run, listening).result()


def test_pythons_own_proactor_loop_still_stops_listening_after_a_reset():
    assert not serves_after_a_reset(lambda: BaseProactorEventLoop(Proactor()))


def test_on_windows_a_client_that_resets_keeps_nobody_out(monkeypatch):
    pretend_windows_asyncio(monkeypatch)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        chosen = event_loop.for_uvicorn()
    assert serves_after_a_reset(uvicorn.Config("", loop=chosen, log_config=None).get_loop_factory())


@pytest.mark.parametrize(("error", "shown"), [(ConnectionResetError(), False), (KeyError(), True)])
def test_on_windows_only_a_real_fault_prints_a_stack_trace(caplog, error, shown):
    with contextlib.closing(asyncio.new_event_loop()) as loop:
        event_loop.report_unless_reset(loop, {"message": "It failed", "exception": error})
    assert ("It failed" in caplog.text) == shown


@pytest.mark.parametrize("held", ["127.0.0.1", "127.0.0.2"], ids=["this computer's", "the phones'"])
def test_a_port_that_another_program_holds_on_one_address_is_refused(monkeypatch, held):
    create_server = socket.create_server

    def without_conflict(address, **options):
        """There, every interface and one address do not conflict, just as two addresses do not here."""
        return create_server(("127.0.0.3" if address[0] == "0.0.0.0" else address[0], address[1]), **options)

    monkeypatch.setattr(network, "addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr(socket, "create_server", without_conflict)
    with create_server((held, 0)) as other_program:
        port = other_program.getsockname()[1]
        with pytest.raises(StartError, match=f"Port {port} is already in use"):
            listener.listen("0.0.0.0", port)
    listener.listen("0.0.0.0", port).close()


def test_the_classic_console_gets_its_qr_code_in_black_on_white_with_no_ansi_codes():
    environment = {name: value for name, value in clean_environment().items() if name not in ("NO_COLOR", "TERM")}
    shown = subprocess.check_output(
        [sys.executable, "-m", "tests.platforms.classic_console"], env=environment, encoding="utf-8"
    )
    assert "\x1b" not in shown
    black_on_bright_white = re.findall("<240>(.*?)<7>", shown)
    assert black_on_bright_white == [
        click.unstyle(line)[2:] for line in banner.qr_code("http://192.168.1.5:3000", "utf-8")
    ]


def test_a_name_that_the_outputs_encoding_lacks_is_still_listed(database, tmp_path):
    command = [*COMMAND, "--data", str(tmp_path), "list"]
    listed = subprocess.check_output(command, env=clean_environment({"PYTHONIOENCODING": "cp1252"}))
    assert "?ód? by Night" in listed.decode("cp1252")


def test_a_backup_on_a_network_share_can_be_read(database, monkeypatch):
    backup = backups.back_up(database[1])
    expected = backups.revision_of(backup)
    # Windows makes the first part of //nas/share/file a URI's host. Linux opens such a path as /nas/share/file.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file:/{path}")
    assert backups.revision_of(Path(f"/{backup}")) == expected


def test_a_backup_can_be_read_whatever_its_folder_is_called(database, tmp_path):
    backup = backups.back_up(database[1])
    expected = backups.revision_of(backup)
    assert backups.revision_of(backup.parent.rename(tmp_path / "Łódź #1 100%? a&b") / backup.name) == expected


def test_every_writer_asks_macos_to_reach_the_disk(database, monkeypatch):
    engine, file = database
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1

    asked = []

    class Watched(sqlite3.Connection):
        def close(self):
            asked.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    connect = sqlite3.connect
    monkeypatch.setattr(
        connections.sqlite3,
        "connect",
        lambda path, uri=False: connect(path, uri=uri, factory=sqlite3.Connection if uri else Watched),
    )
    backups.back_up(file)
    assert set(asked) == {1}

"""Starting and stopping: options, refusals, addresses, the build and what is served."""

import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import click
import httpx
import ifaddr
import pytest
import segno
from websockets.sync.client import connect

from healthweb import network
from healthweb.cli import banner
from healthweb.settings import Settings, StartError, read_settings
from healthweb.site import build, stamp
from healthweb.site.paths import WEB
from tests.server import COMMAND, WINDOWS, Server, clean_environment, free_port

SOCKET = "/_event/?EIO=4&transport=websocket"


@pytest.fixture(autouse=True)
def no_settings_in_the_environment(monkeypatch):
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)


def refusal(data, *flags, **env):
    """What the command says when it will not start, which must be one line and nothing else."""
    command = [*COMMAND, "--host", "127.0.0.1", "--port", str(free_port()), "--data", str(data), "--no-browser", *flags]
    result = subprocess.run(command, env=clean_environment(env), capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "")
    [sentence] = result.stderr.splitlines()
    return sentence


def test_a_flag_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("HEALTHWEB_PORT", "4000")
    monkeypatch.setenv("HEALTHWEB_DEMO", "1")
    settings = read_settings(port="5000", demo=None)
    assert (settings.port, settings.demo) == (5000, True)


def test_relative_paths_mean_the_folder_that_the_command_was_run_in(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    settings = read_settings(data="games", database_url="sqlite:///games.db")
    assert settings.data == tmp_path / "games"
    assert settings.database_url == f"sqlite:///{tmp_path.as_posix()}/games.db"


def test_a_bad_flag_gets_one_sentence(tmp_path):
    assert refusal(tmp_path, "--port", "70000") == "--port must be a whole number from 1 to 65535, not '70000'."


def test_a_bad_variable_gets_one_sentence(tmp_path):
    assert refusal(tmp_path, HEALTHWEB_DEMO="perhaps") == "HEALTHWEB_DEMO must be true or false, not 'perhaps'."


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        assert refusal(tmp_path, "--port", str(port)).startswith(f"Port {port} is already in use")


def test_an_unwritable_data_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert refusal(tmp_path / "file" / "data").startswith("Cannot write to the data folder")


def have_adapters(monkeypatch, default_route, **adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "_default_route_address", lambda: default_route)


def test_the_default_route_comes_first_and_virtual_adapters_last(monkeypatch):
    have_adapters(
        monkeypatch,
        "192.168.1.5",
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="192.168.0.2",
        eth1="169.254.3.4",
        eth2=("fe80::1", 0, 0),
        wlan0="192.168.1.5",
    )
    assert network.addresses() == ["192.168.1.5", "192.168.0.2", "172.17.0.1"]
    assert network.origins(Settings())[0] == "http://192.168.1.5:3000"


@pytest.mark.parametrize(
    ("host", "origin"),
    [("0.0.0.0", "http://localhost:80"), ("10.0.0.7", "http://10.0.0.7:80"), ("::1", "http://[::1]:80")],
)
def test_the_origin_is_the_host_asked_for_or_localhost_with_no_network(monkeypatch, host, origin):
    have_adapters(monkeypatch, None, lo="127.0.0.1")
    assert network.origins(Settings(host=host, port=80)) == [origin]


def test_start_shows_the_phones_address_and_the_consoles_link(monkeypatch, capsys):
    have_adapters(monkeypatch, None, wlan0="192.168.1.5")
    banner.show(Settings(), "/gm/CODE#key=KEY")
    shown = capsys.readouterr().out
    assert "http://192.168.1.5:3000\n" in shown
    assert "http://127.0.0.1:3000/gm/CODE#key=KEY\n" in shown
    assert click.unstyle(banner.qr_code("http://192.168.1.5:3000", "utf-8")[3]) in shown


def test_the_qr_code_is_plain_ascii_on_a_console_without_unicode():
    drawn = [click.unstyle(line)[2::2] for line in banner.qr_code("http://10.0.0.7:3000", "cp1252")]
    modules = segno.make_qr("http://10.0.0.7:3000").matrix_iter(border=banner.QUIET_ZONE)
    assert drawn == ["".join("#" if dark else " " for dark in row) for row in modules]


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("healthweb/ui/pages/home.py", True),
        ("healthweb/rules/mage/reference.md", True),
        ("assets/fonts/text.woff2", True),
        ("healthweb/ui/__pycache__/forms.pyc", False),
        ("healthweb/site/web/stamp", False),
        ("healthweb/service.py", False),
    ],
)
def test_only_what_can_change_the_pages_causes_a_rebuild(tmp_path, name, matters):
    before = stamp.fingerprint(tmp_path)
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text("changed")
    assert (stamp.fingerprint(tmp_path) != before) == matters


@pytest.fixture
def clone(monkeypatch, tmp_path):
    """An empty clone, whose compiler takes a moment and counts its runs."""
    (tmp_path / "rxconfig.py").touch()
    compiler = """
import pathlib, time
time.sleep(0.3)
open("runs", "a").write("x")
for part in ("build/client", "backend"):
    pathlib.Path(".web", part).mkdir(parents=True, exist_ok=True)
"""
    monkeypatch.setattr(build, "EXPORT", (sys.executable, "-c", compiler))
    monkeypatch.setattr(build, "ROOT", tmp_path)
    monkeypatch.setattr(build, "WORK", tmp_path / ".build")
    monkeypatch.setattr(build, "WEB", tmp_path / "web")
    monkeypatch.setattr(stamp, "WEB", tmp_path / "web")
    return tmp_path


def test_two_starts_at_once_build_once(clone):
    with ThreadPoolExecutor() as pool:
        for start in [pool.submit(build.ensure_built) for _ in range(2)]:
            start.result()
    assert (clone / ".build" / "runs").read_text() == "x"
    assert stamp.build_id() == stamp.fingerprint(clone)


def test_a_failed_build_shows_why_and_leaves_the_last_one_whole(clone, monkeypatch, capfd):
    build.ensure_built()
    last = stamp.build_id()
    (clone / "assets").mkdir()
    (clone / "assets" / "style.css").touch()
    monkeypatch.setattr(build, "EXPORT", (sys.executable, "-c", "raise SystemExit('a page is broken')"))
    with pytest.raises(StartError):
        build.ensure_built()
    assert "a page is broken" in capfd.readouterr().err
    assert stamp.build_id() == last


@pytest.mark.parametrize("path", ["/", "/gm/ABCD", "/screen/ABCD", "/play/ABCD", "/overlay/ABCD"])
def test_a_page_loads_directly_and_is_never_stale(server, path):
    response = httpx.get(server.url + path)
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-cache")


def test_hashed_assets_are_compressed_and_kept_but_missing_ones_are_not(server):
    script = re.findall(r"/assets/libraries[^\"]+\.js", httpx.get(server.url).text)[0]
    found = httpx.get(server.url + script, headers={"Accept-Encoding": "gzip"})
    assert found.headers["content-encoding"] == "gzip"
    assert "immutable" in found.headers["cache-control"]
    missing = httpx.get(f"{server.url}/assets/gone-12345678.js")
    assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-cache")


def test_other_sites_are_not_invited_to_read_answers(server):
    response = httpx.get(f"{server.url}/api/health", headers={"Origin": "http://elsewhere.example"})
    assert "access-control-allow-origin" not in response.headers


def test_the_socket_notices_a_lost_phone_within_seconds(server):
    with connect(server.url.replace("http", "ws") + SOCKET) as phone:
        assert re.search(r'"pingTimeout": ?5000\b.*"pingInterval": ?3000\b', str(phone.recv(5)))


def test_serving_leaves_the_built_front_end_untouched(server, tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in WEB.rglob("*")}

    before = files()
    with Server(tmp_path) as other:
        httpx.get(other.url)
    assert files() == before


@pytest.mark.skipif(WINDOWS, reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_stops_it_quickly_and_quietly_with_a_phone_connected(own_server):
    with connect(own_server.url.replace("http", "ws") + SOCKET) as phone:
        phone.recv(5)
        started = time.monotonic()
        assert own_server.stop() == 0
        assert time.monotonic() - started < 4
    assert own_server.output().endswith("Press Ctrl-C to stop.\n")


def test_it_starts_again_on_the_same_port_after_being_killed(own_server):
    with httpx.Client(base_url=own_server.url) as client:
        client.get("/api/health")
        own_server.kill()
        assert httpx.get(f"{own_server.restart().url}/api/health").status_code == 200

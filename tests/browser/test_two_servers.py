"""Two servers on one PostgreSQL, behind the HTTPS proxy that docs/hosting.md describes."""

import contextlib
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, button, card, choose, shows_track
from tests.client import Campaign
from tests.hosted import Hosted
from tests.postgres import need
from tests.server import Server, clean_environment, free_port

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
CREATOR_KEY = "only-for-our-club"


def eventually(check):
    for _ in range(300):
        with contextlib.suppress(AssertionError, OSError, httpx.HTTPError):
            return check()
        time.sleep(0.1)
    return check()


@contextlib.contextmanager
def pair(postgres, folder, *flags):
    url = postgres.new_database()
    servers = [Server(folder / name, "--database-url", url, *flags) for name in "ab"]
    with contextlib.ExitStack() as stack, ThreadPoolExecutor() as pool:
        for server in servers:
            stack.callback(server.stop)
        list(pool.map(Server.start, servers))  # together, so that they race to make the tables
        yield servers


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    with pair(postgres, tmp_path_factory.mktemp("servers")) as running:
        yield running


@pytest.fixture
def games(servers):
    """One campaign, through each server."""
    here, there = Campaign(servers[0]), Campaign(servers[1])
    there.code, there.key = here.code, here.key
    return here, there


def test_a_command_on_either_reaches_the_pages_on_both(games, open_page):
    games[0].add("Ilse")
    screens = [open_page(game.url("screen"), TV) for game in games]
    for game, track in zip(games, ("X......", "XX....."), strict=True):
        game.hit("Ilse")
        for tv in screens:
            shows_track(tv, "Ilse", track)


def test_commands_on_both_at_once_all_count_and_a_retry_on_the_other_does_not(games):
    games[0].add("Ogre", system="kleptonomicon", sheet={"max_health": 200})

    def hit(number):
        return games[number % 2].do("damage", character="Ogre", major="true", amount=1, command_id=str(number // 2))

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(hit, range(160)))
    assert answers[::2] == answers[1::2]
    assert [game.facts("Ogre")["health"] for game in games] == [120, 120]


def test_the_running_clock_fires_once(games, open_page):
    games[0].add("Ilse")
    games[0].do("add_condition", character="Ilse", name="Dazed", until={"turns": 1})
    screens = [open_page(game.url("screen"), TV) for game in games]
    for tv in screens:
        expect(card(tv, "Ilse")).to_contain_text("Dazed")
    games[1].do("set_clock", running=True)
    for tv in screens:
        expect(card(tv, "Ilse")).not_to_contain_text("Dazed")
    assert [entry["action"] for entry in games[0].view()["log"]].count("clock") == 1


def test_a_key_replaced_on_one_stops_working_on_the_other(games, open_page):
    games[0].add("Ilse")
    phone = open_page(games[0].url("play", games[0].seat("Ilse")), PHONE)
    expect(button(phone, "Damage")).to_be_visible()
    games[1].seat("Ilse")
    expect(phone.get_by_text("Who are you?")).to_be_visible()


def test_both_recover_when_the_database_restarts(games, postgres, open_page):
    games[0].add("Ilse")
    games[0].hit("Ilse")
    screens = [open_page(game.url("screen"), TV) for game in games]
    for tv in screens:
        shows_track(tv, "Ilse", "X......")
    postgres.crash()
    try:
        refused = games[1].send("damage", character="Ilse", kind="lethal", amount=1)
        latecomer = open_page(games[0].url("screen"), TV)
        expect(latecomer.get_by_text("cannot use its database")).to_be_visible()
    finally:
        postgres.start()
    assert (refused.status_code, refused.json()["error"]) == (503, "unavailable")
    for game in games:
        game.hit("Ilse", kind="bashing")
    for tv in (*screens, latecomer):
        shows_track(tv, "Ilse", "X//....")


@contextlib.contextmanager
def proxy(port, servers, folder):
    """The page's own Caddyfile, with a certificate made on the spot."""
    site = re.search(r"```caddyfile\n(.*?)```", HOSTING, re.DOTALL)[1]
    site = site.replace("wounds.example.org {", f"https://localhost:{port} {{\n\tbind 127.0.0.1\n\ttls internal")
    site = re.sub(r":300([12])\b", lambda found: f":{servers[int(found[1]) - 1].port}", site)
    (folder / "Caddyfile").write_text(
        "{\n\tadmin off\n\tskip_install_trust\n\tauto_https disable_redirects\n}\n" + site
    )
    environment = clean_environment({"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)})
    with subprocess.Popen([need("caddy", "Caddy"), "run"], cwd=folder, env=environment) as process:
        try:
            eventually(lambda: socket.create_connection(("127.0.0.1", port)).close())
            yield httpx.Client(base_url=f"https://localhost:{port}/api", verify=False, trust_env=False)
        finally:
            process.kill()


def test_behind_https_a_phone_outlives_either_server(postgres, tmp_path, open_page):
    port = free_port()
    public = f"https://localhost:{port}"
    flags = ("--public-url", public, "--trusted-proxies", "127.0.0.1", "--creator-key", CREATOR_KEY)
    with pair(postgres, tmp_path, *flags) as servers, proxy(port, servers, tmp_path) as http:
        eventually(lambda: http.get("/health").raise_for_status())
        console = open_page(public, LAPTOP, ignore_https_errors=True)
        console.get_by_role("button", name="Mage: the Ascension").click()
        expect(console.get_by_text("takes its host's creator key")).to_be_visible()
        console.get_by_label("creator key").fill(CREATOR_KEY)
        console.get_by_role("button", name="Mage: the Ascension").click()
        console.get_by_label("Name", exact=True).fill("Ilse")
        console.keyboard.press("Enter")
        button(console, "Share").click()
        link = console.get_by_label("For players", exact=True).input_value()
        assert link == console.url.replace("/gm/", "/play/")
        phone = open_page(link, PHONE, ignore_https_errors=True)
        button(phone, "Ilse").click()
        game = Hosted(http, link[-6:], None)

        for server, track in zip(servers, ("X......", "XX....."), strict=True):
            expect(button(phone, "Damage")).to_be_visible()
            server.kill()

            def opens_the_form():
                if not phone.locator("dialog").count():
                    button(phone, "Damage").click()
                expect(phone.locator("dialog")).to_be_visible(timeout=1000)

            eventually(opens_the_form)
            choose(phone, "Levels", "1")
            apply(phone)
            for page in (phone, console):
                shows_track(page, "Ilse", track)
            assert game.facts("Ilse")["track"] == track
            server.start()

"""`reflex run`, in a copy of the clone."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import httpx
import pytest
from playwright.sync_api import expect

from healthweb.site.paths import ROOT
from tests.browser.acts import LAPTOP, TV, apply, card, choose, pick, shows_track
from tests.client import Campaign
from tests.deprecations import assert_no_deprecations
from tests.postgres import need
from tests.server import START_SECONDS, STOP_SECONDS, WINDOWS, clean_environment, free_port

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows cannot send Ctrl-C to one group of processes.")
RELOAD_MS = 120_000


def git(folder, *arguments):
    return subprocess.check_output([need("git", "git"), *arguments], cwd=folder, encoding="utf-8")


@pytest.fixture
def clone(tmp_path):
    """The working tree's files, staged in a repository of their own."""
    clone = tmp_path / "clone"
    for name in git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git(clone, "init", "--quiet")
    git(clone, "add", "--all")
    yield clone
    shutil.rmtree(clone / ".web", ignore_errors=True)  # pytest would keep its node_modules


class ReflexRun:
    def __init__(self, clone, **env):
        self.port, self.log = free_port(), clone.parent / "output"
        self.url = f"http://127.0.0.1:{self.port}"
        ports = ["--frontend-port", str(self.port), "--backend-port", str(free_port())]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "reflex", "run", *ports],
                cwd=clone,
                env=clean_environment({"PYTHONPATH": str(clone), "REFLEX_DIR": str(clone.parent / "reflex"), **env}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_until_it_answers(self):
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(httpx.HTTPError):
                httpx.get(f"{self.url}/api/health", trust_env=False).raise_for_status()
                return
            time.sleep(0.5)
        pytest.fail(f"It did not start:\n{self.output()}")

    def close(self):
        """As Ctrl-C does, which reaches Vite too."""
        print(self.output())
        for stop in (signal.SIGINT, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(self.process.pid, stop)
                self.process.wait(STOP_SECONDS)


def edit(file, old, new):
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new), encoding="utf-8")


@pytest.mark.timeout(START_SECONDS + 300)
def test_it_plays_shows_an_edit_and_leaves_the_clone_clean(clone, tmp_path, open_page):
    real = tmp_path / "real"
    real_campaigns = {"HEALTHWEB_DATA": str(real), "HEALTHWEB_DATABASE_URL": f"sqlite:///{real}/games.sqlite"}
    with contextlib.closing(ReflexRun(clone, **real_campaigns)) as server:
        server.wait_until_it_answers()
        game = Campaign(server)
        game.add("Ilse")
        tv = open_page(game.url("screen"), TV)
        expect(card(tv, "Ilse")).to_be_visible(timeout=RELOAD_MS)
        console = open_page(game.url("gm"), LAPTOP)
        expect(card(console, "Ilse")).to_be_visible(timeout=RELOAD_MS)
        pick(console, "Ilse")
        choose(console, "Levels", "2")
        apply(console)
        shows_track(tv, "Ilse", "XX.....")

        start = open_page(server.url)
        expect(start.locator("h1")).to_have_text("Healthweb", timeout=RELOAD_MS)
        edit(clone / "healthweb/ui/pages/start.py", 'h1("Healthweb")', 'h1("Edited")')
        expect(start.locator("h1")).to_have_text("Edited", timeout=RELOAD_MS)

        server.wait_until_it_answers()
        game.hit("Ilse")
        expect(card(tv, "Ilse").locator('[data-mark="X"]')).to_have_count(3, timeout=RELOAD_MS)
        assert "Traceback" not in server.output()  # before Ctrl-C, which Node's launcher may answer with one

    assert git(clone, "diff", "--name-only").split() == ["healthweb/ui/pages/start.py"]
    assert git(clone, "ls-files", "--others", "--exclude-standard") == ""
    assert not real.exists()
    assert server.output().count(f"Campaigns are kept in {clone / '.dev-data'}") > 1
    assert len(re.findall(rf"A demo to work on: {server.url}/gm/\w+#key=", server.output())) == 1
    assert list((clone / ".dev-data").glob("*backups/*"))
    assert_no_deprecations(server.output())

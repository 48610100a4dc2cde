"""The page for bot authors: its examples run, and its tables leave nothing out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from healthweb.api.routes import ROUTERS
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, CHARACTER_COMMANDS, LOG_COMMANDS
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.rules import rule_sets
from tests.rules.folders import api_page
from tests.server import WINDOWS
from tests.table import Table

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
ADDRESS = "http://localhost:3000"
SHOWN = re.compile("^# → (.*)$", re.MULTILINE)


def section(heading):
    return PAGE.partition(f"# {heading}\n")[2].partition("\n##")[0]


def missing(names, text):
    return {name for name in names if not re.search(rf"`{re.escape(name)}\??`", text)}


def words_of(actions):
    return {*actions, *(spec.name for action in actions.values() for spec in specs(action))}


@pytest.mark.skipif(WINDOWS or not shutil.which("curl"), reason="The examples need a POSIX shell and curl.")
def test_the_examples_answer_as_shown(server, tmp_path):
    script = "".join(re.findall("```sh\n(.*?)```", PAGE, re.DOTALL))
    assert re.findall(r"\w+://[^/\s]+", script) == [ADDRESS]
    ran = subprocess.run(
        ["sh", "-euc", SHOWN.sub("echo; echo ----", script.replace(ADDRESS, server.url))],
        cwd=tmp_path,
        env={"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    for shown, answered in zip(SHOWN.findall(script), ran.stdout.split("\n----\n")[:-1], strict=True):
        assert shown in answered
        assert ('"error"' in answered) == ('"error"' in shown), answered


def test_every_route_error_and_campaign_action_is_listed():
    routes = [
        f"{min(route.methods)} {re.sub(r'{(.*?)}', lambda name: name[1].upper(), route.path_format)}"
        for router in ROUTERS
        for route in router.routes
    ]
    assert missing(routes, section("Routes")) == set()
    assert missing([kind.error for kind in Refusal.__subclasses__()], section("Refusals")) == set()
    actions = CAMPAIGN_COMMANDS | CHARACTER_COMMANDS | LOG_COMMANDS
    assert missing(words_of(actions), "".join(map(section, ["Campaign actions", "Requests", "Challenges"]))) == set()


@pytest.mark.parametrize("name", rule_sets())
def test_every_action_field_and_fact_of_a_game_is_listed(name):
    words = words_of(rule_sets()[name].action) | set(Table(name).facts())
    assert missing(words, section("The games") + section(f"`{name}`") + api_page(name)) == set()

"""The OpenAPI document against the real server: no 5xx, and no answer outside its schema."""

import json
from uuid import uuid4

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from healthweb.api.routes import ROUTERS
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, CHARACTER_COMMANDS, LOG_COMMANDS
from healthweb.data_games.catalogue import Catalogue
from healthweb.rules import rule_sets
from tests.client import Campaign
from tests.hosted import Hosted, picture
from tests.parties import party

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
OPERATIONS = [(min(route.methods), route.path_format) for router in ROUTERS for route in router.routes]
COMMANDS = "/api/campaigns/{code}/commands"
NAMING = ("healer", "catcher", "helper", "opponent", "donor", "attacker")


def examples(many):
    return settings(max_examples=many, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def document(server):
    return Campaign(server).http.get("/openapi.json").json()


@pytest.fixture(scope="module")
def export(server):
    """Two characters of each game, named after it, mid-fight."""
    game = party(server, [f"{name} {number}" for number in (1, 2) for name in rule_sets()])
    game.call("PUT", "/characters/mage 1/portrait", content=picture("red"))
    return game.call("GET", "/export").content


@pytest.fixture
def game(server, export):
    return Hosted.restored(Campaign(server).http, export)


def load(document, server):
    schema = schemathesis.openapi.from_dict(document)
    schema.config.update(base_url=server.url)
    return schema


def call(case, game, portrait=None):
    """As the game master, on the real campaign. Returns the status."""
    real = {"code": game.code, "character": "mage 1", "portrait": portrait, "system": "mage", "format": "csv"}
    if "{member}" in case.path:
        real["member"] = game.call("POST", "/staff", json={"name": uuid4().hex}).json()["id"]
    case.path_parameters = {name: real[name] for name in real if f"{{{name}}}" in case.path}
    answer = case.call(headers={"Authorization": f"Bearer {game.key}"}, proxies={"http": "", "all": ""})
    case.validate_response(answer, checks=CHECKS)
    return answer.status_code


def test_every_action_has_a_named_schema(document):
    names = {f"campaign.{action}" for action in CAMPAIGN_COMMANDS | CHARACTER_COMMANDS | LOG_COMMANDS}
    names |= {f"{rules.name}.{action}" for rules in Catalogue().values() for action in rules.action}
    assert {
        action["$ref"].rpartition("/")[2] for action in document["components"]["schemas"]["Command"]["anyOf"]
    } == names
    schemathesis.openapi.from_dict(document).validate()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_a_route_answers_within_its_schema(server, document, game, export, method, path):
    operation, statuses = load(document, server)[path][method], set()
    portrait = game.character("mage 1")["portrait"]
    sound = {
        "restore": json.loads(export),
        "portrait": picture("blue"),
        "import": b"name\nNew",
        "seats": {"character": "mage 1"},
        "campaigns": {"name": "Test", "system": "fate"},
        "staff": {"name": "Noor"},
        "commands": {"action": "end_scene"},
        "preview": {"action": "end_scene"},
    }
    takes_input = bool(operation.body or operation.query)
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]

    @examples(20 if takes_input else 2)
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def fuzz(case):
        if str((case.query or {}).get("after")).isdecimal():
            case.query["after"] = 0  # or it would wait for news
        statuses.add(call(case, game, portrait))

    fuzz()
    if body := sound.get(path.rpartition("/")[2]) if operation.body else None:
        statuses.add(call(operation.Case(body=body), game))
    assert min(statuses) < 300, statuses


@pytest.mark.parametrize("group", ["campaign", *rule_sets()])
def test_every_action_answers_within_its_schema(server, document, game, group):
    """Made-up names would all be 404, so each command is pointed at characters of the action's own game."""
    schemas, statuses = document["components"]["schemas"], []
    system = "mage" if group == "campaign" else group
    for name in [name for name in schemas if name.startswith(f"{group}.")]:
        only_this_action = {"components": document["components"] | {"schemas": schemas | {"Command": schemas[name]}}}
        operation = load(document | only_this_action | {"paths": {COMMANDS: document["paths"][COMMANDS]}}, server)[
            COMMANDS
        ]["POST"]

        @examples(5)
        @given(operation.as_strategy())
        def fuzz(case):
            case.body.pop("characters", None)
            case.body |= {field: f"{system} 2" for field in NAMING if field in case.body}
            case.body |= (
                {"character": f"{system} 1"} if case.body["action"] not in CAMPAIGN_COMMANDS | LOG_COMMANDS else {}
            )
            statuses.append(call(case, game))
            if statuses[-1] == 200 and "character" in case.body:
                game.do("undo", entry=game.view()["log"][-1]["id"])  # or the first large hit would end the play

        fuzz()
    assert statuses.count(200) > len(statuses) / 6, statuses

"""What clients rely on: the document's names, every field of an answer, and which of several faults is refused."""

import json
from pathlib import Path

import pytest

from healthweb.rules import rule_sets
from healthweb.service import commands
from healthweb.service.keys import Caller
from healthweb.settings import Settings
from healthweb.store.database import open_database
from tests.hosted import Hosted, hosting, refusal

PUBLISHED = json.loads(Path(__file__).with_name("published_names.json").read_text(encoding="utf-8"))
"""Generated clients are named after these. Add to them, and never rename or remove one."""
MALFORMED = {"Authorization": "Basic abc"}
WRONG = {"Authorization": "Bearer wrong"}
HUGE = {"Content-Length": str(2**26)}


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    engine = open_database(Settings(data=tmp_path_factory.mktemp("contract")))
    with hosting(engine) as client:
        yield client
    engine.dispose()


@pytest.fixture(scope="module")
def document(http):
    return http.get("/openapi.json").json()


@pytest.fixture(scope="module")
def game(http):
    game = Hosted.new(http, "Ilse")
    for system in rule_sets():
        for visibility in ("full", "vague", "hidden"):
            game.add(f"{visibility} {system}", system=system, visibility=visibility)
    game.paint("Ilse")
    game.do("horror", character="Ilse", roll={"botch": True})
    game.do("start_encounter", order=["hidden mage", "Ilse"])
    return game


def test_the_document_keeps_every_published_schema_name(document):
    assert set(PUBLISHED["schemas"]) - document["components"]["schemas"].keys() == set()


def test_the_document_keeps_every_published_operation_id(document):
    operations = {
        (operation["operationId"], f"{method.upper()} {path}")
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert PUBLISHED["operations"].items() - operations == set()


def test_the_document_shows_neither_private_routes_nor_fastapis_own_refusals(document):
    assert "spare-keys" not in json.dumps(document)
    assert "ValidationError" not in json.dumps(document)


@pytest.mark.parametrize(("path", "method"), [("/api/campaigns", "post"), ("/api/campaigns/{code}", "get")])
def test_the_document_says_that_a_key_is_optional(document, path, method):
    assert document["paths"][path][method]["security"] == [{}, {"key": []}]


def test_the_response_model_neither_drops_nor_adds_a_field_of_any_roles_view(game, http):
    assert game.view()["prompts"]
    for key in (game.key, game.seat("Ilse"), None):
        made = http.portal.call(http.service.run, Caller(game.code, key), commands.view)
        assert game.view(key) == json.loads(json.dumps(made))


@pytest.mark.parametrize(
    ("method", "path", "headers", "body", "refused", "field"),
    [
        ("POST", "/campaigns", MALFORMED, b"{", (401, "bad_key"), None),
        ("POST", "/campaigns/restore", MALFORMED | HUGE, b"", (401, "bad_key"), None),
        ("POST", "/campaigns/{}/commands", MALFORMED, b"{", (422, "invalid"), None),
        ("POST", "/campaigns/{}/preview", MALFORMED, b"{", (422, "invalid"), None),
        ("POST", "/campaigns/{}/seats", MALFORMED, b"{", (422, "invalid"), None),
        ("POST", "/campaigns/{}/commands", WRONG, b"[]", (401, "bad_key"), None),
        ("GET", "/campaigns/{}?after=x", MALFORMED, b"", (401, "bad_key"), None),
        ("GET", "/campaigns/{}?after=x", WRONG, b"", (422, "invalid"), "after"),
        ("GET", "/campaigns/{}/log?before=x", MALFORMED, b"", (422, "invalid"), "before"),
        ("POST", "/campaigns/{}/import?preview=x", HUGE, b"", (403, "forbidden"), None),
        ("GET", "/campaigns/{}/roster.pdf", {}, b"", (403, "forbidden"), None),
    ],
)
def test_of_two_faults_the_same_one_is_always_refused(game, http, method, path, headers, body, refused, field):
    answer = http.request(method, path.format(game.code), headers=headers, content=body)
    assert (refusal(answer), answer.json().get("field")) == (refused, field)


@pytest.mark.parametrize("text", ["+1", "1.0", "1_0", " 1", "1\n"])
def test_a_number_is_digits_only(game, text):
    answer = game.call("GET", "/log", params={"before": text})
    assert (refusal(answer), answer.json()["field"]) == ((422, "invalid"), "before")


@pytest.mark.parametrize("text", ["1", "yes", "True", ""])
def test_a_flag_is_true_or_false_only(game, text):
    answer = game.call("POST", "/import", params={"preview": text}, content=b"name\nNew")
    assert (refusal(answer), answer.json()["field"]) == ((422, "invalid"), "preview")

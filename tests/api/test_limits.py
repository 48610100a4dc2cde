"""Each limit, from both sides."""

import contextlib
import io
import json
from http.client import HTTPConnection

import pytest
from PIL import Image

from healthweb.api.requests import MOST_UPLOADS
from tests.client import Campaign
from tests.hosted import picture, refusal

KB, MB = 1024, 1024**2
BODIES = [
    ("POST", "/campaigns", 64 * KB),
    ("POST", "/campaigns/{}/commands", 64 * KB),
    ("POST", "/campaigns/{}/preview", 64 * KB),
    ("POST", "/campaigns/{}/seats", 64 * KB),
    ("PUT", "/campaigns/{}/characters/Ilse/portrait", 25 * MB),
    ("POST", "/campaigns/{}/import", 10 * MB),
    ("POST", "/campaigns/restore", 32 * MB),
]
HIT = {"action": "damage", "character": "Ilse", "kind": "bashing", "amount": 1}
OGRE = {"action": "add_character", "name": "Ogre", "system": "kleptonomicon"}
NOTE = {"action": "edit_character", "character": "Ilse"}


@pytest.fixture
def game(server):
    campaign = Campaign(server)
    campaign.add("Ilse")
    return campaign


@contextlib.contextmanager
def begun(game, method, path, headers):
    """A request of which only the head has been sent."""
    with contextlib.closing(HTTPConnection("127.0.0.1", game.server.port, timeout=30)) as connection:
        connection.putrequest(method, "/api" + path.format(game.code))
        for name, value in ({"Authorization": f"Bearer {game.key}"} | headers).items():
            connection.putheader(name, value)
        connection.endheaders()
        yield connection


def outcome(connection):
    answer = connection.getresponse()
    return answer.status, json.load(answer).get("error")


@pytest.mark.parametrize(
    ("command", "most", "field"),
    [
        (lambda n: OGRE | {"sheet": {"max_health": n}}, 1000, "sheet.max_health"),
        (lambda n: OGRE | {"name": "é" * n}, 60, "name"),
        (lambda n: HIT | {"amount": n}, 1000, "amount"),
        (lambda n: HIT | {"soak": {"pool": n}}, 100, "soak.pool"),
        (lambda n: HIT | {"soak": {"dice": [7] * n}}, 100, "soak.dice"),
        (lambda n: HIT | {"command_id": "x" * n}, 64, "command_id"),
        (lambda n: NOTE | {"notes": "x" * n}, 10_000, "notes"),
        (lambda n: {"action": "advance", "years": n}, 10_000, "years"),
        (lambda n: {"action": "advance", "years": 9_999, "days": n}, 365, "years"),
    ],
)
def test_a_field_may_reach_its_limit_but_not_pass_it(game, command, most, field):
    before = game.view()
    answer = game.call("POST", "/commands", json=command(most + 1))
    assert (refusal(answer), answer.json()["field"], game.view()) == ((422, "invalid"), field, before)
    assert game.call("POST", "/commands", json=command(most)).status_code == 200


@pytest.mark.parametrize("text", ["", "\ud800", 7])
@pytest.mark.parametrize("field", ["name", "command_id"])
def test_text_must_be_text(game, field, text):
    answer = game.call("POST", "/commands", content=json.dumps(OGRE | {field: text}))
    assert (refusal(answer), answer.json()["field"]) == ((422, "invalid"), field)


def test_one_count_may_fill_a_campaign_and_nothing_overfills_it(server):
    game = Campaign(server)
    assert refusal(game.send("add_character", name="Thug", count=1001)) == (422, "invalid")
    game.do("add_character", name="Thug", count=1000)
    game.do("set_joining", mode="create")
    assert refusal(game.send("add_character", name="Ilse")) == (409, "refused")
    assert refusal(game.call("POST", "/seats", None, json={"name": "Ilse"})) == (409, "refused")
    removal = game.do("remove_character", character="Thug 1")["entry"]
    game.add("Ilse")
    assert refusal(game.send("undo", entry=removal)) == (409, "refused")
    assert len(game.view()["characters"]) == 1000
    assert game.http.post("/campaigns/restore", content=game.call("GET", "/export").content).status_code == 201


@pytest.mark.parametrize(("method", "path", "most"), BODIES)
def test_a_body_declared_too_large_is_refused_before_it_is_sent(game, method, path, most):
    with begun(game, method, path, {"Content-Length": most + 1}) as connection:
        assert outcome(connection) == (413, "too_large")


@pytest.mark.parametrize(("method", "path", "most"), BODIES)
def test_a_chunked_body_is_refused_as_it_passes_the_limit(game, method, path, most):
    with begun(game, method, path, {"Transfer-Encoding": "chunked"}) as connection:
        connection.send(b"%x\r\n%b\r\n" % (most + 1, b" " * (most + 1)))
        assert outcome(connection) == (413, "too_large")


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_body_may_be_as_large_as_its_limit(game, sent):
    export = game.call("GET", "/export").content
    assert game.call("POST", "/commands", content=sent(json.dumps(HIT).encode().ljust(64 * KB))).status_code == 200
    assert game.call("PUT", "/characters/Ilse/portrait", content=sent(picture("red").ljust(25 * MB))).status_code == 200
    assert game.http.post("/campaigns/restore", content=sent(export.ljust(32 * MB))).status_code == 201


def test_a_portrait_is_not_read_from_someone_who_may_not_send_one(game):
    headers = {"Content-Length": MB, "Authorization": f"Bearer {game.seat('Ilse')}"}
    with begun(game, "PUT", "/campaigns/{}/characters/Ilse/portrait", headers) as connection:
        assert outcome(connection) == (403, "forbidden")


def test_a_small_file_of_too_many_pixels_is_refused(game):
    file = io.BytesIO()
    Image.new("1", (8000, 8000)).save(file, "PNG")
    assert refusal(game.call("PUT", "/characters/Ilse/portrait", content=file.getvalue())) == (413, "too_large")


@pytest.mark.parametrize("body", [b"", b"<svg/>", picture("red")[:60]], ids=["empty", "svg", "cut short"])
def test_a_portrait_must_be_a_picture(game, body):
    assert refusal(game.call("PUT", "/characters/Ilse/portrait", content=body)) == (422, "invalid")


def test_only_a_few_uploads_are_taken_at_once_and_commands_go_on(game):
    with contextlib.ExitStack() as stack:
        head = {"Content-Length": 2, "Expect": "100-continue"}
        held = [stack.enter_context(begun(game, "POST", "/campaigns/restore", head)) for _ in range(MOST_UPLOADS)]
        for connection in held:
            assert connection.sock.recv(KB).startswith(b"HTTP/1.1 100")
        answer = game.http.post("/campaigns/restore", content=b"{}")
        assert (refusal(answer), answer.headers["Retry-After"]) == ((429, "rate_limited"), "5")
        game.hit("Ilse")
        for connection in held:
            connection.send(b"{}")
            assert outcome(connection) == (422, "invalid")
    assert game.call("PUT", "/characters/Ilse/portrait", content=picture("red")).status_code == 200

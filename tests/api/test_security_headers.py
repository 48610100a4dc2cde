"""Security headers, and requests from other sites' pages."""

import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from healthweb.api.security_headers import REFUSED_A_PAGE, SecurityHeaders
from tests.client import Campaign
from tests.hosted import refusal

FOREIGN = ["https://elsewhere.example", "http://127.0.0.1:1", "null", "http://["]
"""Values for the Origin header only. Nothing is sent to them."""


@pytest.fixture(scope="module")
def game(server):
    campaign = Campaign(server)
    campaign.add("Ilse")
    return campaign


@pytest.mark.parametrize(
    "path", ["/", "/gm/{}", "/play/{}", "/screen/{}", "/overlay/{}", "/missing", "/api/campaigns/{}", "/api/missing"]
)
def test_every_answer_has_the_security_headers(game, path):
    headers = httpx.get(game.server.url + path.format(game.code), trust_env=False).headers
    policy, may_be_framed = headers["Content-Security-Policy"], path.startswith(("/screen", "/overlay"))
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")
    assert {"default-src 'self'", "object-src 'none'", "base-uri 'none'"} <= set(policy.split("; "))
    assert ("frame-ancestors 'none'" in policy, headers.get("X-Frame-Options") == "DENY") == (not may_be_framed,) * 2


@pytest.mark.parametrize("path", ["", "/log", "/export"])
def test_a_campaign_is_never_cached(game, path):
    assert game.call("GET", path).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("origin", FOREIGN)
def test_another_sites_page_cannot_post(game, origin):
    for path, body in [
        ("/campaigns", {"name": "Test", "system": "mage"}),
        ("/campaigns/restore", game.call("GET", "/export").json()),
        (f"/campaigns/{game.code}/seats", {"character": "Ilse"}),
    ]:
        assert refusal(game.http.post(path, json=body, headers={"Origin": origin})) == (403, "forbidden")
    assert len(game.view()["free_seats"]) == 1


def test_another_sites_page_gets_no_leave_to_send_a_key(game):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    answer = game.http.options(f"/campaigns/{game.code}/commands", headers={"Origin": FOREIGN[0]} | asking)
    assert refusal(answer) == (405, "method_not_allowed")
    assert not [name for name in answer.headers if name.startswith("access-control-")]


def test_its_own_pages_can_post_directly_or_behind_a_proxy(game):
    proxied = {"Origin": "https://table.example", "X-Forwarded-Host": "table.example"}
    for headers in ({"Origin": game.server.url}, proxied):
        assert game.http.post("/campaigns", json={"name": "Test", "system": "mage"}, headers=headers).status_code == 201


def test_only_its_own_pages_can_open_the_socket(server):
    address = f"ws://127.0.0.1:{server.port}/_event/?EIO=4&transport=websocket"
    with connect(address, origin=server.url, proxy=None) as socket:
        assert "sid" in socket.recv(30)
    for _ in range(2):
        with pytest.raises(InvalidStatus, match="403"), connect(address, origin=FOREIGN[0], proxy=None):
            pass
    assert server.output().count(REFUSED_A_PAGE) == 1


def test_a_page_left_open_over_an_upgrade_is_no_news_at_the_terminal(server):
    address = f"ws://127.0.0.1:{server.port}/_event/?EIO=4&transport=websocket&token=older"
    with connect(address, subprotocols=["0.0.1"], proxy=None) as socket:
        socket.recv(30)
        socket.send("40/_event,")
        while not socket.recv(30).startswith("40"):
            pass
    assert "Frontend" not in server.output()


@pytest.mark.parametrize("public_url", ["https://table.example", "https://table.example:443/"])
def test_pages_at_the_public_url_are_its_own_behind_a_proxy_that_hides_their_name(public_url):
    async def post(origin):
        app = SecurityHeaders(PlainTextResponse("done"), public_url)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1:3000") as client:
            return await client.post("/api/campaigns", headers={"Origin": origin})

    own = asyncio.run(post("https://table.example"))
    assert own.status_code == 200
    assert "wss://table.example" in own.headers["Content-Security-Policy"]
    for origin in (*FOREIGN, "https://table.example:8443", ""):
        assert refusal(asyncio.run(post(origin))) == (403, "forbidden")

import httpx
import pytest

from tests.hosted import refusal
from tests.server import Server

NEW = {"name": "Test", "system": "mage"}


def test_with_a_creator_key_only_its_holders_start_or_restore_campaigns(tmp_path):
    with Server(tmp_path, env={"HEALTHWEB_CREATOR_KEY": "only-for-our-club"}) as server:
        http = httpx.Client(base_url=f"{server.url}/api/campaigns", trust_env=False)
        for route in (f"{server.url}/api/campaigns", "/restore"):
            assert refusal(http.post(route, json=NEW)) == (403, "forbidden")
            assert refusal(http.post(route, json=NEW, headers={"Authorization": "Bearer guess"})) == (401, "bad_key")
        made = http.post(f"{server.url}/api/campaigns", json=NEW, headers={"Authorization": "Bearer only-for-our-club"})
        assert http.get(made.json()["code"]).status_code == 200


@pytest.mark.parametrize(("flags", "status"), [((), 429), (("--trusted-proxies", "127.0.0.0/8"), 404)])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, flags, status):
    with Server(tmp_path, *flags) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        for _ in range(201):
            guesser = http.get("/api/campaigns/AAAAAA", headers={"X-Forwarded-For": "192.0.2.1"})
        other = http.get("/api/campaigns/AAAAAA", headers={"X-Forwarded-For": "192.0.2.2"})
    assert (guesser.status_code, other.status_code) == (429, status)

"""The cookies that hold a spare of each of a browser's keys."""

import httpx
import pytest

from healthweb.api.spare_keys import MOST_SPARES, PAGE_HEADER, PATH
from healthweb.service.keys import new_code, new_key
from tests.client import Campaign

SPARE = {"role": "gm", "code": "BCDFGH", "key": "k" * 32, "name": 'Zoë; 李明 = "<b>x</b>"'}


@pytest.fixture
def page(server):
    with httpx.Client(base_url=server.url, headers={PAGE_HEADER: "1"}, trust_env=False) as client:
        yield client


def recalled(page, **options):
    return page.post(PATH, **options).json()["spares"]


def test_a_spare_comes_back_as_it_was_until_it_is_forgotten(page):
    seat = SPARE | {"role": "play", "key": new_key()}
    for spare in (SPARE, seat):
        page.put(PATH, json=spare)
    assert sorted(recalled(page), key=lambda spare: spare["role"]) == [SPARE, seat]
    assert page.post(PATH).headers["cache-control"] == "no-store"
    page.request("DELETE", PATH, json={"role": "gm", "code": "BCDFGH"})
    assert recalled(page) == [seat]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_lasting_narrow_and_hidden_from_scripts(page, scheme):
    cookie = page.put(PATH, json=SPARE, headers={"Origin": f"{scheme}://table.example"}).headers["set-cookie"]
    expected = {"HttpOnly", "Max-Age=34560000", "Path=/api/spare-keys", "SameSite=strict"}
    assert set(cookie.split("; ")[1:]) == expected | ({"Secure"} if scheme == "https" else set())


def test_a_cookie_is_no_key_to_the_api(server, page):
    game = Campaign(server)
    game.add("Lurker", visibility="hidden")
    kept = page.put(PATH, json=SPARE | {"code": game.code, "key": game.key})
    cookie = {"Cookie": kept.headers["set-cookie"].partition(";")[0]}
    assert game.key in cookie["Cookie"]
    assert page.get(f"/api/campaigns/{game.code}", headers=cookie).json()["characters"] == []
    assert page.get(f"/api/campaigns/{game.code}/export", headers=cookie).status_code == 403


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
@pytest.mark.parametrize("headers", [{}, {PAGE_HEADER: "1", "Sec-Fetch-Site": "same-site"}])
def test_only_our_own_pages_reach_the_spares(page, method, headers):
    page.put(PATH, json=SPARE)
    del page.headers[PAGE_HEADER]
    answer = page.request(method, PATH, json=SPARE, headers=headers)
    assert (answer.status_code, answer.json()["error"]) == (403, "forbidden")
    assert "set-cookie" not in answer.headers


def test_the_campaigns_longest_unvisited_make_way_and_the_header_stays_small(page):
    codes = [new_code() for _ in range(MOST_SPARES + 10)]
    for code in codes:
        for visited in (code, codes[0]):
            page.put(PATH, json=SPARE | {"role": "play", "code": visited, "name": "🎲" * 60})
    answer = page.post(PATH)
    assert {spare["code"] for spare in answer.json()["spares"]} == {codes[0], *codes[11:]}
    assert answer.json()["room"] == 0
    assert len(answer.request.headers["cookie"]) < 6000


@pytest.mark.parametrize("wrong", [{"role": "screen"}, {"code": "A; B=C"}, {"key": "k" * 31 + ";"}, {"name": 1}])
def test_a_misshapen_spare_is_refused(page, wrong):
    assert page.put(PATH, json=SPARE | wrong).json()["error"] == "invalid"
    assert not page.cookies


def test_damaged_cookies_and_those_of_other_programs_are_passed_over(page):
    good = page.put(PATH, json=SPARE).headers["set-cookie"].partition(";")[0]
    junk = f'session="a b; healthweb-gm-CCCCCC=x; healthweb-gm-DDDDDD={"k" * 32}.1.A'
    assert recalled(page, headers={"Cookie": f"{junk}; {good}"}) == [SPARE]

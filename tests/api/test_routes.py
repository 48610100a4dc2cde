import pytest

from tests.client import Campaign


@pytest.fixture
def game(server):
    campaign = Campaign(server)
    campaign.add("Ilse")
    return campaign


def refusal(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["error"]


def test_a_command_answers_with_its_entry_and_reasons(game):
    before = game.view()["revision"]
    answer = game.hit("ilse", 3, "bashing", soak={"successes": 1})
    view = game.view()
    assert (answer["revision"], answer["result"]) == (before + 1, {"soaked": 1})
    assert view["log"][-1] == {
        "id": answer["entry"],
        "action": "damage",
        "lines": answer["explanation"],
        "undone": False,
        "author": "Game master",
    }
    assert view["characters"][0]["facts"]["track"] == "//....."


def test_a_code_is_typed_in_any_letter_case(game):
    assert game.http.get(f"/campaigns/{game.code.lower()}").json()["name"] == "Test"
    assert refusal(game.http.get("/campaigns/AAAAAA")) == (404, "not_found")


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic abc"])
def test_a_wrong_key_never_falls_back_to_the_public_view(game, header):
    assert refusal(game.http.get(f"/campaigns/{game.code}", headers={"Authorization": header})) == (401, "bad_key")


def test_another_campaigns_key_opens_nothing(game, server):
    assert refusal(game.call("GET", key=Campaign(server).key)) == (401, "bad_key")


def test_the_table_may_look_but_not_act(game):
    assert "sheet" not in game.character("Ilse", key=None)
    assert refusal(game.send("damage", key=None, character="Ilse", kind="lethal", amount=1)) == (403, "forbidden")


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"action": NaN}', b"\xff", b'{"action": 3}', b"[" * 60_000])
def test_a_broken_body_is_invalid(game, body):
    assert refusal(game.call("POST", "/commands", content=body)) == (422, "invalid")


def test_an_invalid_field_is_named(game):
    answer = game.send("damage", character="Ilse", kind="lethal", amount=1001)
    assert (refusal(answer), answer.json()["field"]) == ((422, "invalid"), "amount")


def test_a_seat_is_claimed_once_and_reissued_by_the_game_master(game):
    first = game.call("POST", "/seats", None, json={"character": "Ilse"}).json()["seat_key"]
    assert game.character("Ilse", first)["sheet"]["stamina"] == 2
    assert refusal(game.call("POST", "/seats", None, json={"character": "Ilse"})) == (409, "seat_taken")
    second = game.seat("Ilse")
    assert refusal(game.call("GET", key=first)) == (401, "bad_key")
    game.hit("Ilse", key=second)


def test_releasing_a_seat_is_outside_undo(game):
    key = game.seat("Ilse")
    game.hit("Ilse")
    game.do("release_seat", character="Ilse")
    game.do("undo")
    assert game.facts("Ilse")["track"] == "......."
    assert refusal(game.call("GET", key=key)) == (401, "bad_key")


def test_a_seat_comes_back_with_its_character(game):
    key = game.seat("Ilse")
    game.do("remove_character", character="Ilse")
    assert refusal(game.call("GET", key=key)) == (401, "bad_key")
    game.do("undo")
    assert "sheet" in game.character("Ilse", key)


def test_only_a_free_players_character_can_be_claimed(game):
    game.add("Thug", npc=True)
    game.add("Spy", visibility="hidden")
    claim = lambda name: refusal(game.call("POST", "/seats", None, json={"character": name}))  # noqa: E731
    assert (claim("Thug"), claim("Spy"), claim("Nobody")) == (
        (403, "forbidden"),
        (404, "not_found"),
        (404, "not_found"),
    )
    game.do("set_joining", mode="closed")
    assert claim("Ilse") == (403, "forbidden")


def test_players_make_their_own_only_where_allowed(game):
    body = {"name": "Wren", "sheet": {"stamina": 4}}
    assert refusal(game.call("POST", "/seats", None, json=body)) == (403, "forbidden")
    game.do("set_joining", mode="create")
    key = game.call("POST", "/seats", None, json=body).json()["seat_key"]
    assert game.character("Wren", key)["sheet"]["stamina"] == 4
    assert refusal(game.call("POST", "/seats", None, json={"name": "ILSE"})) == (409, "name_taken")


def test_a_new_character_does_not_find_out_a_hidden_namesake(game):
    spy = game.add("Spy", npc=True, visibility="hidden")
    game.do("set_joining", mode="create")
    assert game.call("POST", "/seats", None, json={"name": "Spy"}).status_code == 201
    assert game.character(spy)["name"] == "Spy 2"
    game.add("Last")
    assert [character["position"] for character in game.call("GET", "/export").json()["characters"]] == [0, 1, 2, 3]


def test_a_restart_loses_nothing(own_server):
    game = Campaign(own_server)
    game.add("Ilse")
    key = game.seat("Ilse")
    game.hit("Ilse", 2, "bashing", soak={})
    game.hit("Ilse", 5)
    wounded = game.facts("Ilse")
    game.do("undo")
    before = game.view(), game.view(key)
    own_server.restart()
    assert (game.view(), game.view(key)) == before
    game.do("redo")
    assert game.facts("Ilse") == wounded

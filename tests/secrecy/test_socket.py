"""What the socket lets through, and what a key is worth on it."""

import json

import pytest

from healthweb.service import rates
from healthweb.store.database import FILE_NAME
from healthweb.store.packing import unpack
from tests.secrecy.roles import Game
from tests.server import Server
from tests.socket_page import LIVE, NAMESPACE, ROOT, SocketPage, event_name
from tests.store.sqlite import ask

MARK = "Zq-sent-by-a-client"


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    """With its rate limits on, and the demo, whose link it prints."""
    with Server(tmp_path_factory.mktemp("strict"), "--demo") as running:
        yield running


def test_a_page_loads_and_is_asked_who_it_is(server):
    with SocketPage(server, "/play/BCDFGH") as page:
        page.until(lambda: page.scripts)
        page.emit("event", page.event(f"{ROOT}.reflex___state____on_load_internal_state.on_load_internal"))
        assert page.until(lambda: len(page.scripts) == 2).scripts == ["hw.hello()"] * 2


def test_reflexs_own_handlers_cannot_be_reached(server):
    inner = f"{ROOT}.reflex___state____"
    with SocketPage(server, "/play/BCDFGH") as page:
        page.until(lambda: page.scripts).until(lambda: '"is_hydrated_rx_state_":true' in page.frames[-1])
        seen, output = len(page.settle().frames), server.output()
        for name, payload in {
            f"{LIVE}.setvar": {"var_name": "placeholder", "value": True},
            f"{ROOT}.setvar": {"var_name": "is_hydrated", "value": False},
            f"{ROOT}.set_is_hydrated": {"value": False},
            f"{ROOT}.hydrate": {},
            f"{inner}update_vars_internal_state.update_vars_internal": {
                "vars": {f"{LIVE}.placeholder_rx_state_": True}
            },
            f"{inner}frontend_event_exception_state.handle_frontend_exception": {"info": MARK, "component_stack": ""},
        }.items():
            page.emit("event", page.event(name, **payload))
        assert len(page.settle().frames) == seen + 1
    assert server.output() == output


def test_what_is_malformed_is_dropped_and_nothing_of_it_is_logged(server):
    game = Game(server)
    with game.page("gm", game.key) as page:
        output, heard, good = server.output(), page.heard, page.event(event_name("Acting.close"))
        for event in (
            *(MARK, json.dumps(good), [MARK], None, 7, {"payload": MARK}),
            *(good | {"name": name} for name in (MARK, f"{ROOT}.{MARK}", [MARK], None)),
            *(good | {"router_data": odd} for odd in (MARK, None, {"pathname": [MARK]}, {"pathname": "\ud800"})),
            *(page.event(event_name("Acting.undo")) | {"payload": odd} for odd in (MARK, [MARK], {"entry": MARK})),
        ):
            page.emit("event", event)
        for data in ([], ["event"], ["event", good, MARK], [7], ["disconnect"], ["client_error", {"message": MARK}]):
            page.emit(*data)
        page.emit("connect", {"QUERY_STRING": MARK})
        for frame in (MARK, "", "9", "4", "4" + "[" * 5000, MARK.encode(), f'42/{MARK},["event"]'):
            page.socket.send(frame)
        for kind, text in (("42", MARK), ("42", "[" * 5000), ("42", "{}"), ("44", "{}"), ("40", f'"{MARK}"')):
            page.socket.send(f"{kind}{NAMESPACE},{text}")
        assert (page.settle().heard, page.mode) == (heard + 1, "console")
        assert page.is_heard("Acting.close", self=MARK)
    assert server.output() == output


def test_a_socket_without_a_token_is_refused_and_its_key_is_not_logged(server):
    game, output = Game(server), server.output()
    with SocketPage(server, query="") as page:
        assert page.frames[-1].startswith("44")
        page.send("Joining.join", hello={"page": "gm", "code": game.code, "key": game.key})
    game.view()
    assert server.output() == output


@pytest.mark.parametrize("ending", ["reissued", "released", "removed"])
def test_a_seats_key_stops_working_on_an_open_socket_at_once(server, ending):
    game = Game(server)
    game.do("edit_character", character="Own", notes="Owes money")
    with game.page("play", game.seat("Own")) as phone:
        phone.call("Acting.choose", action="damage").call("Acting.tap", name="amount", value="1")
        assert "Owes money" in str(phone.store) and phone.store["panel"]["form"]["outcomes"]
        if ending == "reissued":
            game.seat("Own")
        else:
            game.do("release_seat" if ending == "released" else "remove_character", character="Own")
        revision = game.revision()
        assert not phone.is_heard("Acting.apply", version=phone.store["version"])
        assert (phone.mode, game.revision()) == ("lobby", revision)
        assert "Owes money" not in str(phone.store)


def test_a_game_masters_key_stops_working_on_an_open_socket_at_once(server):
    game = Game(server)
    game.add("Lurker", visibility="hidden")
    with game.page("gm", game.key) as keeper, game.page("gm", game.key) as old:
        old.call("Console.open", dialog="share")
        assert "Lurker" in str(old.store)
        key = keeper.call("Sharing.new_gm_key").key
        keeper.call("Sharing.revoke_older_keys")
        assert not old.is_heard("Console.command", action="end_scene")
        game.do("add_character", key, name="Stalker", visibility="hidden")
        assert (old.settle().mode, keeper.settle().mode) == ("locked", "console")
        assert "Lurker" not in str(old.store)
        assert "Stalker" not in str(old.frames) and key not in str(old.frames)
    assert game.call("GET").status_code == 401


def test_socket_messages_count_against_the_keys_allowance_and_no_one_elses(strict_server):
    game = Game(strict_server)
    key = game.seat("Own")
    with game.page("play", key) as phone, game.page("play", game.seat("Other")) as neighbour:
        phone.call("Acting.choose", action="damage").call("Acting.tap", name="amount", value="1")
        for _ in range(rates.WITH_A_KEY.amount):
            phone.emit("event", None)
        phone.send("Acting.apply", version=phone.store["version"])
        phone.until(lambda: "Too many requests" in phone.frames[-1])
        assert game.call("GET", "", key).status_code == 429
        assert game.facts("Own")["track"] == "......."
        assert neighbour.is_heard("Acting.close")


def test_keys_are_in_neither_the_data_folder_nor_the_output(strict_server):
    game = Game(strict_server)
    keys = [key for key in game.keys.values() if key]
    for key in keys:
        game.send("damage", key, character="Own", kind="lethal", amount=1, command_id="once")
        game.call("GET", f"/no-such-route?key={key}", key)
        game.call("POST", "/commands", key, content=key)
        for kind in ("gm", "play"):
            with game.page(kind, key) as page:
                page.emit("event", key)
                page.send("Acting.undo", entry=key)
                page.send("Joining.join", hello={"page": key, "key": key})
                keys += [page.key] if page.settle().key and key == game.keys["invitation"] else []
    with game.page("gm", game.key) as console:
        keys.append(console.call("Sharing.new_gm_key").key)
    export = game.call("GET", "/export", keys[-1]).raise_for_status().content

    output = strict_server.output()
    (printed,) = (word.partition("#key=")[2] for word in output.split() if "#key=" in word)
    files = [path for path in strict_server.data.rglob("*") if path.is_file() and path.suffix != ".lock"]
    stored = b"".join(path.read_bytes() for path in files)
    packed = "SELECT data FROM entries UNION SELECT change FROM entries UNION SELECT answer FROM receipts"
    stored += "".join(unpack(value) for (value,) in ask(strict_server.data / FILE_NAME, packed)).encode()
    assert game.code.encode() in stored and b"explanation" in stored
    assert [key for key in (*keys, printed) if key.encode() in stored + export] == []
    assert [key for key in keys if key in output] == [] and output.count(printed) == 1

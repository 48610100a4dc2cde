"""What earlier versions wrote must open whole. Fields may have been added since, but none may differ or be gone."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.hosted import Hosted
from tests.store.sqlite import serving

FORMATS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))
since_format_2 = pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name, indirect=True)


def narrowed(found, wanted):
    """`found`, without the fields that `wanted` does not know of."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {name: narrowed(value, wanted[name]) for name, value in found.items() if name in wanted}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return list(map(narrowed, found, wanted))
    return found


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture
def old(folder, expected, settings, file):
    file.parent.mkdir()
    shutil.copyfile(folder / "healthweb.sqlite", file)
    with serving(settings) as http:
        yield Hosted(http, expected["code"], expected["gm_key"])


@pytest.fixture(params=["database", "export"])
def game(request, old, folder):
    return old if request.param == "database" else Hosted.restored(old.http, (folder / "export.json").read_bytes())


def test_it_opens_whole(game, expected):
    assert narrowed(game.view() | {"log": game.whole_log()}, expected["view"]) == expected["view"]
    image = game.call("GET", f"/portraits/{game.character(expected['seated'])['portrait']}").content
    assert hashlib.sha256(image).hexdigest() == expected["portrait_sha256"]
    assert Hosted.restored(game.http, game.export()).view()["characters"] == game.view()["characters"]


def test_it_has_a_history_a_recap_and_a_search(game, expected):
    characters = game.view()["characters"]
    histories = {shown["name"]: game.call("GET", f"/characters/{shown['id']}/history").json() for shown in characters}
    assert all(history["points"] for history in histories.values())
    assert sum(len(history["points"]) > 1 for history in histories.values()) >= 3
    recap = game.call("GET", "/recap").text
    assert "### The fallen and the badly hurt" in recap and "other hits" in recap
    found = game.call("GET", "/log", params={"search": "TAKES"}).json()["log"]
    assert found == [entry for entry in game.whole_log() if "takes" in " ".join(entry["lines"]).lower()][-50:]


def test_its_log_can_be_redone_and_undone_to_the_beginning(game, expected):
    for actions, wanted in ((["redo"], expected["redone"]), (["undo", "undo"], expected["undone"])):
        for action in actions:
            game.do(action)
        assert (
            narrowed({character["name"]: character["facts"] for character in game.view()["characters"]}, wanted)
            == wanted
        )
    while game.view()["characters"]:
        game.do("undo")
    assert game.view()["encounter"] is None


def test_play_goes_on(game, expected):
    for action in ["next_turn"] * 12 + ["end_encounter", "end_story"]:
        game.do(action)
    game.do("advance", years=1)
    assert game.view()["clock"] > expected["view"]["clock"] + 365 * 86400


def test_the_old_seat_and_its_command_ids_still_hold(old, expected):
    seat, before = expected["seat_key"], old.view()
    assert [character["name"] for character in old.view(seat)["characters"] if "sheet" in character] == [
        expected["seated"]
    ]
    assert old.call("POST", "/commands", seat, json=expected["command"]).json() == expected["answer"]
    assert old.view() == before


@since_format_2
def test_the_history_keeps_its_times_and_causes(game, expected):
    points = game.call("GET", f"/characters/{expected['seated']}/history").json()["points"]
    assert narrowed(points, expected["history"]) == expected["history"]


@since_format_2
def test_what_was_waiting_or_prepared_can_be_played(game, expected):
    attack = next(request for request in expected["view"]["requests"] if request.get("character"))
    game.do("answer_request", request=attack["id"], allow=True)
    assert game.facts("Thug 2")["track"] == "X//...."

    game.do("end_encounter", clear=True)
    game.do("start_encounter", prepared="The docks")
    fighters = map(game.character, game.view()["encounter"]["order"])
    assert [shown["attacks"][0]["name"] for shown in fighters if shown["side"] == "foe"] == ["Knife", "Knife"]


@since_format_2
def test_staff_keys_and_a_waiting_hand_still_hold(old, expected):
    assert old.view(expected["staff_key"])["characters"] == old.view()["characters"]
    assert narrowed(old.view()["staff"], expected["staff"]) == expected["staff"]
    [challenge] = expected["view"]["challenges"]
    answer = old.do("throw", expected["defender_key"], challenge=challenge["id"], hand="scissors")
    assert answer["result"]["winner"] == challenge["challenger"]

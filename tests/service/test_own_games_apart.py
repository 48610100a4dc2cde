"""A campaign's own game belongs to it alone, on any server, and in an export."""

import json

import pytest

from tests.data_games.games import boxes, game, pool
from tests.hosted import Hosted, hosting, refusal
from tests.service.test_bad_exports import sealed


def campaign_of(http, *tracks):
    made = Hosted.made(http.post("/campaigns", json={"name": "Test", "system": "own", "games": [game(*tracks)]}), http)
    made.add("Ilse")
    return made


def test_two_games_of_one_name_keep_apart_on_two_servers_and_after_a_restart(http, engine):
    first, second = campaign_of(http, pool("body")), campaign_of(http, boxes())
    with hosting(engine) as other:
        for campaign in (first, second, first.through(other), second.through(other)):
            campaign.do("damage", character="Ilse", amount=1)
        second.do("set_game", game=game(boxes(size=6), pool()))
        second.through(other).do("damage", character="Ilse", track="hp", amount=1)
        assert refusal(first.through(other).send("damage", character="Ilse", track="hp", amount=1))[1] == "invalid"
    with hosting(engine) as restarted:
        first, second = first.through(restarted), second.through(restarted)
        assert (first.facts("Ilse")["body"], second.facts("Ilse")["body"]) == (8, "//....")
        second.do("undo")
        second.do("undo")
        assert (first.facts("Ilse")["body"], second.facts("Ilse")["body"]) == (8, "//..")


@pytest.mark.parametrize("tracks", [[pool()], [boxes(), pool()], [boxes(size=9)]], ids=["other", "more", "larger"])
def test_someone_removed_before_their_game_changed_comes_back_after_a_restart_or_from_an_export(http, engine, tracks):
    campaign = campaign_of(http, boxes())
    campaign.do("damage", character="Ilse", amount=2)
    campaign.do("remove_character", character="Ilse")
    campaign.do("set_game", game=game(*tracks))
    with hosting(engine) as restarted:
        for again in (Hosted.restored(restarted, campaign.export()), campaign.through(restarted)):
            again.do("undo")
            again.do("undo")
            again.do("damage", character="Ilse", amount=1)
            assert again.facts("Ilse") | {"body": "///.", "sizes": {"body": 4}} == again.facts("Ilse")


TAMPERINGS = [{"overflow": "body"}, {"size": 51}, {"size": None}, {"type": "slots"}, {"name": "status"}, {"name": "x"}]


def test_an_export_with_a_bad_definition_is_refused(http):
    export = campaign_of(http, boxes()).export()
    for change in TAMPERINGS:
        document = json.loads(export)
        document["settings"]["games"][0]["tracks"][0] |= change
        assert refusal(http.post("/campaigns/restore", content=sealed(document)))[1] == "invalid", change


@pytest.mark.parametrize("change", [{"overflow": "hp"}, {"size": None}])
def test_undo_never_brings_a_bad_definition_out_of_an_exports_log(http, change):
    campaign = campaign_of(http, pool(size=7))
    campaign.do("set_game", game=game(boxes()))
    document = json.loads(campaign.export())
    assert spoil(document["log"], change)
    answer = http.post("/campaigns/restore", content=sealed(document))
    if answer.status_code == 201:
        restored = Hosted.made(answer, http)
        answer = restored.send("undo")
        assert restored.facts("Ilse")["body"] == "...."
    assert 400 <= refusal(answer)[0] < 500


def spoil(value, change):
    """Changes every pool within, and returns how many."""
    if isinstance(value, dict) and value.get("type") == "pool":
        value |= change
        return 1
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(spoil(item, change) for item in inner)

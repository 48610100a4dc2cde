"""An export carries everything."""

import json

import pytest

from healthweb.rules import rule_sets
from healthweb.service import campaigns
from healthweb.service.keys import digest
from tests import random_fights
from tests.hosted import Hosted, hosting
from tests.random_play import CAST, played

GAMES = [*((name,) for name in rule_sets()), ()]


def stored(engine, http, table):
    log = [(entry, table.changes[number]) for number, entry in table.entries.items()]
    return Hosted(http, **campaigns.insert_campaign(engine, table.campaign, log))


def seen(game):
    return [game.view(key) | {"revision": None} for key in (..., None)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("games", GAMES, ids=lambda games: "".join(games) or "mixed")
def test_a_random_game_is_the_same_after_export_and_restore(engine, http, games, seed):
    game = stored(engine, http, played(seed, *games, commands=80))
    game.paint(CAST[0], "red")
    worn = game.paint(CAST[0], "blue")
    undone = game.paint(CAST[1], "green")
    game.do("undo")
    export = game.export()

    with hosting(engine) as elsewhere:
        copy = Hosted.restored(elsewhere, export)
        assert copy.code != game.code
        assert (copy.export(), seen(copy)) == (export, seen(game))
        copy.do("redo"), game.do("redo")
        for portrait in (worn, undone):
            image = copy.call("GET", f"/portraits/{portrait}").content
            assert (image[:4], image) == (b"RIFF", game.call("GET", f"/portraits/{portrait}").content)
        for action in ["undo"] * 8 + ["redo"] * 4:
            ours, theirs = (campaign.send(action).json() | {"revision": None} for campaign in (game, copy))
            assert ours == theirs
        assert copy.export() == game.export() != export


@pytest.mark.parametrize("games", GAMES, ids=lambda games: "".join(games) or "mixed")
def test_a_random_fight_is_the_same_after_export_and_restore(engine, http, games):
    game = stored(engine, http, random_fights.played(1, *games, commands=120))
    export = game.export()
    copy = Hosted.restored(http, export)
    assert (copy.export(), seen(copy)) == (export, seen(game))
    for action in ["undo"] * 20 + ["redo"] * 10:
        ours, theirs = (campaign.send(action).json() | {"revision": None} for campaign in (game, copy))
        assert ours == theirs
    assert copy.export() == game.export() != export


def test_an_export_holds_no_key_and_a_copy_has_none_of_the_old(http):
    game = Hosted.new(http, "Ilse")
    keys = [game.key, game.seat("Ilse")]
    export = game.export()
    assert not [secret for secret in (game.code, *keys, *map(digest, keys)) if secret.encode() in export]
    copy = Hosted.restored(http, export)
    assert [copy.call("GET", key=key).status_code for key in keys] == [401, 401]
    assert copy.view()["free_seats"] == [game.character("Ilse")["id"]]


def test_an_export_survives_being_reformatted(http):
    game = Hosted.new(http, "Zoë 李明 🐺", name='A "quoted"/name')
    export = game.export()
    reformatted = json.dumps(json.loads(export), indent=2, sort_keys=True).encode("utf-8-sig")
    assert json.loads(Hosted.restored(http, reformatted).export()) == json.loads(export)


def test_an_empty_campaign_and_a_running_clock_are_carried(http):
    game = Hosted.new(http)
    assert Hosted.restored(http, game.export()).export() == game.export()
    game.do("set_clock", running=True)
    copy, service = Hosted.restored(http, game.export()), http.service
    start, later = copy.view()["clock"], service.clock() + 120
    service.clock = lambda: later
    assert copy.view()["clock"] >= start + 119

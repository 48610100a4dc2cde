"""Wrong definitions, and changing a game under its characters."""

import gc

import pytest

from healthweb.data_games import compiling
from healthweb.data_games.checking import read_definition
from healthweb.engine.errors import Invalid
from tests.data_games.games import MARKS, ROWS, bleeding, boxes, game, playing, pool, slots

WRONG = [
    (game(pool(), name="mage"), "name"),
    (game(), "tracks"),
    (game(*(pool(f"t{number}") for number in range(9))), "tracks"),
    (game(*[pool()] * 10_000), "tracks"),
    (game(pool(), pool("HP")), "tracks.1.name"),
    (game(pool("status")), "tracks.0.name"),
    (game(pool("dead")), "tracks.0.name"),
    (game(pool(size=1001)), "tracks.0.size"),
    (game(pool(size=None)), "tracks.0.size"),
    (game(boxes(size=51)), "tracks.0.size"),
    (game(pool(colour="red")), "tracks.0.colour"),
    (game(pool(marks=MARKS)), "tracks.0.marks"),
    (game(slots(rows=[])), "tracks.0.rows"),
    (game(pool(overflow="soul")), "tracks.0.overflow"),
    (game(pool(overflow="hp")), "tracks.0.overflow"),
    (game(pool(overflow="body"), boxes(overflow="wounds"), slots(overflow="body")), "tracks.1.overflow"),
    (game(pool(when_full={"harms": "body"}), boxes(overflow="hp")), "tracks.0.when_full"),
    (game(boxes(marks=[{"name": "a", "symbol": "."}])), "tracks.0.marks.0.symbol"),
    (game(boxes(marks=[{"name": "a", "symbol": "XX"}])), "tracks.0.marks.0.symbol"),
    (game(boxes(marks=[{"name": "a"}, {"name": "b"}])), "tracks.0.marks.1.symbol"),
    (game(boxes(levels=[{"at": "most", "name": "A"}])), "tracks.0.levels.0.at"),
    (game(boxes(levels=[{"at": 1, "of": "bite", "name": "A"}])), "tracks.0.levels.0.of"),
    (game(pool(recovery=[{"amount": 1}])), "tracks.0.recovery.0"),
    (game(pool(recovery=[{"every": {}, "amount": 1}])), "tracks.0.recovery.0.every"),
    (game(pool(recovery=[{"on": "scene", "amount": 0}])), "tracks.0.recovery.0.amount"),
    (game(pool(worsening={"from": "Out", "every": {"days": 1}})), "tracks.0.worsening.from"),
]


@pytest.mark.parametrize(("given", "place"), WRONG, ids=[place for _, place in WRONG])
def test_a_wrong_definition_is_invalid_and_names_the_place(given, place):
    with pytest.raises(Invalid) as refusal:
        read_definition(given)
    assert refusal.value.field == f"game.{place}"


def test_a_refusal_calls_the_place_by_its_names():
    wrong = game(boxes(levels=[{"at": 0, "name": "Out"}]))
    assert playing(pool()).refuses("set_game", "invalid", game=wrong) == (
        "Track “body”, level “Out”: “at” must be a number from 1 to 1,000, “half” or “full”."
    )


def test_a_campaign_holds_twenty_games():
    table = playing(pool())
    for number in range(19):
        table.do("set_game", game=game(pool(), name=f"g{number}"))
    assert "20 games" in table.refuses("set_game", "invalid", game=game(pool(), name="more"))


def test_a_change_keeps_harm_and_own_sizes_and_is_previewed_for_each():
    table = playing(pool(), boxes(), slots(), body_size=6)
    table.do("add_character", name="b")
    table.do("damage", amount=3)
    table.do("damage", track="body", mark="cut", amount=2)
    table.do("damage", track="wounds", amount=2, name="Gash")
    renamed = [MARKS[0], {"name": "slash", "symbol": "S"}, MARKS[2]]
    new = game(pool(size=20, levels=[{"at": 3, "name": "Winded"}]), boxes(size=2, marks=renamed), slots(rows=ROWS[1:]))
    told = table.told(table.preview("set_game", game=new))
    assert "a is Winded" in told and "b is still Unhurt" in told
    table.do("set_game", game=new)
    table.shows(hp=17, body="SS....", wounds=[["Gash"], []])
    table.shows("b", hp=20, body="..")
    table.do("undo")
    table.shows(hp=7, body="XX....")


@pytest.mark.parametrize("track", [pool(), pool("body"), boxes(size=2), boxes(marks=MARKS[:2])])
def test_a_change_that_would_throw_harm_away_is_refused_and_names_who(track):
    table = playing(boxes())
    table.do("add_character", name="Wren")
    table.do("add_character", name="Ilse")
    table.do("damage", character="Wren", mark="burn", amount=3)
    message = table.refuses("set_game", game=game(track))
    assert "Wren" in message and "Ilse" not in message


def test_a_span_whose_rule_is_unchanged_runs_on():
    table = playing(pool(**bleeding(hours=1)))
    table.do("damage", amount=1)
    table.do("advance", minutes=59)
    table.do("set_game", game=game(boxes(), pool(**bleeding(hours=1))))
    table.do("advance", minutes=1)
    table.shows(hp=8)


def test_a_game_is_removed_only_when_nobody_plays_it_and_undo_brings_all_back():
    table = playing(pool())
    table.do("set_game", game=game(boxes(), name="spare"))
    table.do("add_character", name="Wren", system="spare")
    table.do("damage", character="Wren", amount=2)
    table.do("save_foe", name="Thug", system="spare")
    assert "Wren and Thug in the library" in table.refuses("remove_game", name="spare")
    table.refuses("remove_game", name="own")
    table.do("delete_foe", name="Thug")
    removal = table.do("remove_character", character="Wren")
    table.do("remove_game", name="spare")
    assert "Spare is removed" in table.refuses("undo", "undo_conflict", entry=removal.entry)
    table.do("undo")
    table.do("undo")
    table.shows("Wren", body="//..")


def test_games_that_nobody_uses_do_not_pile_up():
    for size in range(1, 21):
        playing(pool("fleeting", size)).do("damage", amount=1)
    for _ in range(2):  # a game's classes go only after it
        gc.collect()
    assert sum(known.tracks[0].name == "fleeting" for known in compiling._in_use) == 0

"""Hits, healing and levels, as the format has them."""

import pytest

from tests.data_games.games import MARKS, boxes, playing, pool, slots


def test_armour_comes_off_an_aimed_hit_and_never_off_overflow():
    table = playing(pool("guard", 2, overflow="hp"), pool(armored=True), armor=3)
    table.do("damage", amount=4)
    table.shows(guard=0, hp=8)
    table.do("damage", track="hp", amount=4)
    table.do("damage", track="hp", amount=1, ignore_armor=True)
    table.shows(hp=6)


@pytest.mark.parametrize(
    ("mark", "amount", "body"), [("bruise", 1, "X/"), ("burn", 1, "*/"), ("cut", 3, "*X"), ("bruise", 9, "**")]
)
def test_a_full_track_turns_its_lightest_mark_into_the_next_or_the_hits_own(mark, amount, body):
    table = playing(boxes(size=2, upgrades=True))
    table.do("damage", amount=2)
    table.do("damage", mark=mark, amount=amount)
    table.shows(body=body, status="active")


def test_boxes_have_one_mark_by_default_and_overflow_when_they_do_not_upgrade():
    table = playing(boxes(size=2, overflow="rest"), {"name": "rest", "type": "boxes", "size": 3})
    table.do("damage", amount=3)
    table.shows(body="//", rest="X..")


@pytest.mark.parametrize(("mark", "deep"), [("cut", "X.."), ("burn", "o.."), (None, "o..")])
def test_overflow_keeps_its_mark_through_pools_or_lands_as_the_lightest(mark, deep):
    onward = boxes("deep", 3, marks=[{"name": "ache", "symbol": "o"}, MARKS[1]])
    table = playing(boxes(size=1, overflow="hp"), pool(size=1, overflow="deep"), onward)
    table.do("damage", amount=3, mark=mark)
    table.shows(deep=deep)


def test_a_mark_that_only_a_later_track_knows_lands_there():
    table = playing(boxes(size=1, marks=MARKS[:2], overflow="deep"), boxes("deep", 2), boxes("apart", marks=MARKS[:1]))
    table.do("damage", amount=2, mark="burn")
    table.shows(body="/", deep="*.")
    table.refuses("damage", "invalid", track="apart", amount=1, mark="burn")


@pytest.mark.parametrize(
    ("overflow", "status", "asked"), [(None, "active", 0), ("ask", "active", 1), ("dead", "dead", 0)]
)
def test_only_a_point_beyond_the_end_overflows(overflow, status, asked):
    table = playing(pool(overflow=overflow))
    table.do("damage", amount=10)
    table.shows(status="active")
    table.do("damage", amount=5)
    assert (table.facts()["status"], len(table.questions())) == (status, asked)


def test_a_full_row_passes_an_injury_up_and_past_the_top_it_is_one_point():
    table = playing(slots(overflow="hp"), pool())
    for name in ("First", "Second", None):
        table.do("damage", amount=1, name=name)
    table.shows(wounds=[["First", "Second"], ["Injury"], []], level="Bad", penalty=-1)
    table.do("damage", amount=2, name="Third")
    table.shows(level="Grave", penalty=-3, hp=10)
    table.do("damage", amount=1)
    table.do("damage", amount=9)
    table.shows(hp=8)


def test_armour_lowers_the_row_and_overflow_into_slots_is_one_injury():
    table = playing(pool(size=1, overflow="wounds"), slots(armored=True), armor=2)
    table.do("damage", track="wounds", amount=2)
    table.shows(wounds=[[], [], []], level="Unhurt")
    table.do("damage", track="wounds", amount=3, name="Aimed")
    table.do("damage", amount=4, name="Spilt")
    table.shows(wounds=[["Aimed"], [], ["Spilt"]])


def test_healing_moves_injuries_down_or_removes_one_by_name():
    table = playing(slots(rows=[{"name": "Low", "slots": 1}, {"name": "High", "slots": 3}]))
    for row, name in ((1, "A"), (2, "B"), (2, "C"), (2, "D")):
        table.do("damage", amount=row, name=name)
    table.do("heal", amount=1)
    table.shows(wounds=[["B", "C", "D"], []])
    table.do("heal", track="wounds", name="C")
    table.refuses("heal", name="C")
    table.refuses("heal", "invalid")
    table.do("damage", amount=1, name="E")
    table.shows(wounds=[["B", "D"], ["E"]])


def test_healing_goes_to_the_first_harmed_track_and_an_empty_pool_is_no_harm():
    table = playing(pool("ward", 5, start="empty"), pool(), boxes())
    table.shows(ward=0, level="Unhurt")
    table.do("damage", track="body", amount=2)
    table.do("heal", amount=1)
    table.shows(ward=0, body="/...", level="Hurt")
    table.do("heal", track="ward", amount=9)
    table.shows(ward=5)
    assert [chip.text for chip in table.character().rules.face(table.facts()).chips] == ["Ward 5"]


def test_half_rounds_up_and_a_level_may_count_only_some_marks():
    levels = [{"at": "half", "name": "Half", "penalty": -1}, {"at": 2, "of": "cut", "name": "Torn"}]
    table = playing(boxes(size=5, levels=levels))
    for mark, level, penalty in (
        ("cut", "Hurt", 0),
        ("bruise", "Hurt", 0),
        ("bruise", "Half", -1),
        ("burn", "Torn", 0),
    ):
        table.do("damage", amount=1, mark=mark)
        table.shows(level=level, penalty=penalty)


def test_penalties_add_up_and_the_level_is_that_of_the_worst_status():
    first = pool(levels=[{"at": 1, "name": "Winded", "penalty": -1}])
    levels = [{"at": 1, "name": "Sore", "penalty": -2}, {"at": 2, "name": "Out", "status": "down"}]
    table = playing(first, boxes(levels=[*levels, {"at": 3, "name": "Gone", "status": "dead"}]))
    table.do("damage", track="body", amount=1)
    table.shows(level="Sore")
    table.do("damage", amount=1)
    table.shows(level="Winded", penalty=-3)
    table.do("damage", track="body", amount=1)
    table.shows(level="Out", status="down", penalty=-1)
    table.do("damage", track="body", amount=1)
    table.shows(level="Dead", status="dead")


@pytest.mark.parametrize("names", [("Hurt", "Out", "Gone"), ("軽傷", "重傷", "死"), ("Hurt", "Hurt", "hurt!")])
def test_every_level_that_a_hit_passes_asks_even_if_it_kills(names):
    levels = [{"at": at, "name": name, "ask": f"At {at}?"} for at, name in enumerate(names, 1)]
    table = playing(pool(size=3, levels=levels, overflow="dead"))
    table.do("damage", amount=4)
    assert sorted(table.questions()) == ["a: At 1?", "a: At 2?", "a: At 3?"]


def test_a_hit_is_explained_track_by_track():
    levels = [{"at": 2, "name": "Lame", "penalty": -1, "effect": "Cannot run"}]
    table = playing(pool("guard", 2, overflow="body", armored=True), boxes(levels=levels), armor=1)
    assert table.told(table.do("damage", amount=5, mark="cut")) == (
        "a takes 4 cut and is Lame: Guard 2 to 0; Body at 2 cut. Guard can take no more, so 2 went on to Body. "
        "Lame: a penalty of −1. Cannot run. Armour stopped 1 of 5."
    )

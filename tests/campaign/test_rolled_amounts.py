"""Dice for the amount of harm or healing."""

import re
from random import Random

import pytest

from healthweb.campaign.access import TABLE
from healthweb.engine.amounts import Pool, rolled_amount
from tests.table import Table


def hit(table, amount, do=Table.do, **more):
    return do(table, "damage", kind="bashing", amount=amount, **more)


def test_a_sum_is_rolled_lands_and_shows_its_faces():
    for seed in range(10):
        table = Table(seed=seed)
        step = hit(table, "2d3+1")
        first, second = map(int, re.search(r"2d3\+1 shows (\d) and (\d), so", table.told(step, TABLE)).groups())
        assert step.result["amount"] == first + second + 1 == table.facts()["track"].count("/")


def test_a_pool_counts_successes_at_six_less_ones_and_never_goes_below_nothing():
    totals = set()
    for seed in range(200):
        total, said = Pool(pool=3).throw(Random(seed))
        faces = list(map(int, re.findall(r"\d+", said.partition("shows")[2].partition(" at ")[0])))
        assert total == max(0, sum(face >= 6 for face in faces) - faces.count(1)) and len(faces) == 3
        totals.add(total)
    assert totals == {0, 1, 2, 3}


def test_a_sum_below_nothing_is_nothing_and_one_past_the_typed_limit_counts_whole():
    assert hit(Table(), "1d2-5").result["amount"] == 0
    assert hit(Table(), "100d1+1000").result["amount"] == 1100


def test_healing_can_be_rolled():
    table = Table()
    hit(table, 5)
    assert table.do("heal", kind="bashing", amount="2d1").result["amount"] == 2
    table.shows(track="///....")


def test_a_group_shares_one_roll():
    table = Table(b=None, c=None)
    result = hit(table, "1d1000", characters=["a", "b", {"character": "c", "amount": "d1000"}]).result
    assert [each["amount"] for each in result["results"]] == [result["amount"]] * 3


def test_a_preview_tells_the_least_and_the_most_and_shows_the_most():
    table = Table()
    step = hit(table, "2d3", Table.preview)
    assert (step.result["least"], step.result["most"], "amount" in step.result) == (2, 6, False)
    assert re.match("At most: a takes 6 bashing .* At least: a takes 2 bashing .*from 2 to 6", table.told(step))


def test_a_vague_characters_dice_are_not_shown():
    table = Table()
    table.do("edit_character", visibility="vague")
    assert table.told(hit(table, "1d1"), TABLE) == "a is now hurt."


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        ("2d", "like 2d6+3, and “2d” is not"),
        ("3", "like 2d6+3"),
        ("٢d٦", "like 2d6+3"),
        ("1d6" + " " * 5000, "like 2d6+3"),
        ("999d999", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("1d1001", "1 to 1,000 sides"),
        ("1d0", "1 to 1,000 sides"),
        ("1d6+1001", "1,000 at most"),
        ({"pool": 101}, "from 1 to 100"),
        ({"dice": 4}, "no field “dice”"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(amount, cause):
    assert cause in Table().refuses("damage", "invalid", kind="lethal", amount=amount)


def test_an_amount_that_is_neither_harm_nor_healing_is_not_rolled():
    assert "whole number" in Table("masquerade").refuses("spend_blood", "invalid", amount="1d4")


def test_a_traps_dice_are_the_game_masters_as_its_damage_is():
    table = Table("kleptonomicon")
    step = table.do("trap", name="Darts", major="true", amount="1d1+76")
    assert "77" in table.told(step) and "77" not in table.told(step, table.player())


@pytest.mark.parametrize(("amount", "has_a_sum"), [("1d6", False), ("1d6+1", True), ("2d6", True)])
def test_a_lone_die_is_not_added_up(amount, has_a_sum):
    assert (", so " in rolled_amount(amount).throw(Random(1)).faces) == has_a_sum

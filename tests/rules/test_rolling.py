"""Rolls that take off the wound penalty."""

import pytest

from tests.table import Table

both_games = pytest.mark.parametrize("game", ["mage", "house-games"])


def hurt(game, levels, **sheet):
    return Table(game, {"lethal" if game == "mage" else "wound_level": levels, **sheet})


class Loaded:
    def __init__(self, *faces):
        self.faces = iter(faces)

    def randint(self, _least, _most):
        return next(self.faces)


@both_games
@pytest.mark.parametrize(
    ("faces", "fields", "successes", "botch"),
    [
        ([6, 5, 10], {}, 2, False),
        ([6, 5, 10], {"difficulty": 7}, 1, False),
        ([6, 1, 1], {}, 0, False),
        ([5, 1, 2], {}, 0, True),
        ([6, 6, 6, 6, 6], {"exempt": True}, 5, False),
    ],
)
def test_the_pool_is_rolled_less_the_penalty_and_nothing_changes(game, faces, fields, successes, botch):
    table = hurt(game, 4)
    before, table.dice = table.campaign.characters, Loaded(*faces)
    step = table.do("roll", by=table.player(), pool=5, **fields)
    assert step.result == {"pool": len(faces), "dice": faces, "successes": successes, "botch": botch}
    assert ("less 2 for wounds" in table.told(step)) == ("exempt" not in fields)
    assert table.campaign.characters == before


@both_games
def test_a_pool_with_no_dice_left_fails_without_a_botch(game):
    assert hurt(game, 6).do("roll", pool=3).result == {"pool": 0, "dice": [], "successes": 0, "botch": False}


@both_games
def test_the_unconscious_make_only_exempt_rolls(game):
    table = hurt(game, 7)
    assert "unconscious" in table.refuses("roll", pool=9)
    assert len(table.do("roll", pool=9, exempt=True).result["dice"]) == 9


@both_games
def test_a_preview_gives_the_pool_and_rolls_nothing(game):
    table = hurt(game, 2)
    step = table.preview("roll", pool=5, difficulty=8)
    assert step.result == {"pool": 4}
    assert "will roll 4 dice at difficulty 8" in table.told(step)


@both_games
@pytest.mark.parametrize("fields", [{}, {"pool": 0}, {"pool": 101}, {"pool": 3, "difficulty": 11}])
def test_a_roll_out_of_range_is_refused(game, fields):
    hurt(game, 0).refuses("roll", "invalid", **fields)


def test_pain_relief_counts():
    table = hurt("house-games", 6, penalty_relief=1)
    table.do("painkillers", on=True)
    assert table.do("roll", pool=7).result["pool"] == 4
    table.do("ignore_pain")
    assert table.do("roll", pool=7).result["pool"] == 7


def test_a_patch_up_costs_its_die_even_with_no_marks():
    table = hurt("mage", 1, stamina=3)
    table.do("patch_up", roll={"successes": 1})
    assert table.do("roll", pool=7).result["pool"] == 6

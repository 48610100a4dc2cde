"""A game that knows nothing of being off stage is looked after all the same."""

import pytest

from healthweb.engine.ruleset import Harm
from healthweb.engine.time import DAY, HOUR, earliest
from tests.rules.test_adding_a_game import install  # noqa: F401
from tests.table import Table
from tests.toy.first_release import embers


class Guttering(embers.Spirit):
    """With 3 Glow lost it no longer rekindles, and loses another each day."""

    gutters_at: int | None = None


def settle(play, _before=None):
    sheet = play.sheet
    gutters, rekindles = sheet.glow and sheet.dimmed >= 3, sheet.glow and 0 < sheet.dimmed < 3
    play.update(
        gutters_at=(sheet.gutters_at or play.now + DAY) if gutters else None,
        rekindles_at=(sheet.rekindles_at or play.now + HOUR) if rekindles else None,
    )


def fall_due(play, _passage):
    change = 1 if play.sheet.gutters_at == play.now else -1
    play.update(dimmed=play.sheet.dimmed + change, gutters_at=None, rekindles_at=None)
    play.say(f"{play.who} {'gutters' if change > 0 else 'rekindles'}.")
    if change > 0:
        play.offer(f"Does {play.who} smoke?", "Smoke")
    settle(play)


GAME = {
    "sheet": Guttering,
    "settle": settle,
    "fall_due": fall_due,
    "due": lambda sheet: earliest(sheet.gutters_at, sheet.rekindles_at),
}


@pytest.fixture
def guttering(install):  # noqa: F811
    install(**GAME, harm=lambda look: Harm(look.sheet.dimmed / look.sheet.brightness, "Dim"))


def away(dimmed):
    table = Table("sixth", {"dimmed": dimmed})
    table.do("edit_character", off_stage=True)
    return table


@pytest.mark.parametrize("dimmed", [3, 4], ids=["worsening", "a day from death"])
@pytest.mark.usefixtures("guttering")
def test_what_would_worsen_is_put_back_unmentioned_and_goes_on_after_the_return(dimmed):
    table = away(dimmed)
    assert "gutters" not in table.told(table.do("advance", days=30))
    assert table.questions() == []
    table.do("edit_character", off_stage=False)
    table.shows(glow=5 - dimmed)
    table.do("advance", days=1)
    table.shows(glow=4 - dimmed)


@pytest.mark.usefixtures("guttering")
def test_what_would_heal_still_does():
    table = away(2)
    table.do("advance", hours=2)
    table.shows(glow=5)


@pytest.mark.usefixtures("guttering")
def test_one_long_advance_equals_many_short_ones():
    whole, stepwise = away(4), away(4)
    whole.do("advance", hours=70)
    for _ in range(10):
        stepwise.do("advance", hours=7)
    assert whole.character().sheet == stepwise.character().sheet


def test_a_game_that_measures_harm_by_its_word_alone_still_loses_nobody(install):  # noqa: F811
    install(**GAME)
    table = away(3)
    table.do("advance", days=30)
    table.shows(status="active", glow=2)

"""Named conditions, and the clock that ends them."""

import pytest

from tests.table import Table


def test_a_condition_with_no_end_stays_until_cleared():
    table = Table()
    table.do("add_condition", name="Cursed")
    table.do("end_scene")
    table.do("advance", years=50)
    table.shows(conditions=["Cursed"])
    table.do("clear_condition", name="Cursed")
    table.shows(conditions=[])


def test_the_end_of_a_scene_clears_only_what_lasts_a_scene():
    table = Table()
    table.do("add_condition", name="Soaked", until="scene")
    table.do("add_condition", name="Deaf", until={"hours": 1})
    table.shows(conditions=["Soaked", "Deaf"])
    table.do("end_scene")
    table.shows(conditions=["Deaf"])


def test_a_timed_condition_ends_exactly_when_its_time_is_up():
    table = Table()
    table.do("add_condition", name="Deaf", until={"minutes": 1, "turns": 2})
    table.do("advance", turns=21)
    table.shows(conditions=["Deaf"])
    table.do("advance", turns=1)
    table.shows(conditions=[])


def test_rounds_run_a_condition_down():
    table = Table()
    table.do("start_encounter", order=["a"])
    table.do("add_condition", name="Dazed", until={"turns": 2})
    table.do("next_turn")
    table.shows(conditions=["Dazed"])
    table.do("next_turn")
    table.shows(conditions=[])


def test_adding_a_name_again_replaces_its_end_and_keeps_its_place():
    table = Table()
    table.do("add_condition", name="Pinned", until={"turns": 1})
    table.do("add_condition", name="Blind")
    table.do("add_condition", name="Pinned")
    table.do("advance", days=1)
    table.shows(conditions=["Pinned", "Blind"])


def test_clearing_what_is_not_carried_is_refused():
    assert "Prone" in Table().refuses("clear_condition", name="Prone")


def test_the_dead_take_no_conditions():
    Table("mage", {"dead": True}).refuses("add_condition", name="Prone")


@pytest.mark.parametrize("until", ["dawn", {}, {"turns": -1}, {"weeks": 1}, 3])
def test_an_end_is_the_scene_or_a_length_of_time(until):
    Table().refuses("add_condition", "invalid", name="Prone", until=until)


def test_the_clock_starts_at_eight_in_the_evening_and_an_advance_adds_up_its_parts():
    table = Table()
    table.do("advance", years=1, days=2, hours=3, minutes=4, turns=5)
    assert table.view()["clock"] == ((367 * 24 + 20 + 3) * 60 + 4) * 60 + 15


def test_an_advance_is_ten_thousand_years_at_most():
    table = Table()
    table.do("advance", years=10_000)
    table.refuses("advance", "invalid", years=10_000, turns=1)


def test_all_conditions_are_cleared_in_one_entry():
    table = Table()
    for name in ("Dazed", "Pinned"):
        table.do("add_condition", name=name)
    assert table.told(table.do("clear_all_conditions")) == "a is no longer Dazed or Pinned."
    table.shows(conditions=[])

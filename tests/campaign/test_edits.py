"""The log keeps what changed, and no more."""

import contextlib
import copy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign import edits
from healthweb.engine.errors import Refusal
from healthweb.engine.time import DAY
from tests.table import Table

VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=3).map(lambda middle: "a" * 50 + middle + "a" * 50),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["", "a", "b", "a.b"]), inner),
)


@given(VALUES, VALUES, VALUES)
def test_edits_lead_from_one_value_to_the_next_and_back_without_being_changed(first, second, third):
    states = [{"value": value} for value in (first, second, third)]
    made = [*edits.between(states[0], states[1]), *edits.between(states[1], states[2])]
    kept, value = copy.deepcopy(made), copy.deepcopy(states[0])
    edits.apply(value, made)
    assert value == states[2]
    edits.revert(value, made)
    assert (value, made) == (states[0], kept)


def stored_size(step):
    return sum(len(part.model_dump_json(exclude_defaults=True)) for logged in step.written for part in logged)


def test_a_command_costs_no_more_for_long_notes_and_many_conditions():
    table = Table()
    table.do("edit_character", notes="n" * 9000, gm_notes="g" * 9000)
    for number in range(99):
        table.do("add_condition", name=f"{number:>060}")
    assert stored_size(table.do("damage", kind="lethal", amount=3)) < 1000
    assert stored_size(table.do("add_condition", name="x" * 60)) < 600
    assert (
        stored_size(table.do("add_condition", name=f"{50:>060}", until={"turns": 2})) < 900
    )  # with its name remembered
    assert stored_size(table.do("clear_condition", name=f"{20:>060}")) < 600
    assert stored_size(table.do("edit_character", notes="n" * 4000 + "one more line" + "n" * 5000)) < 400


def test_a_turn_costs_no_more_in_a_large_encounter():
    table = Table()
    order = table.do("add_character", name="Thug", count=300)
    table.do("start_encounter", order=order.result["characters"])
    for _ in range(310):
        step = table.do("next_turn")
    assert stored_size(step) < 700


@pytest.mark.parametrize("seed", range(40))
def test_after_any_undos_and_redos_it_is_as_if_only_what_stands_had_been_done(seed):
    """Conditions that run out make undo bring back deadlines, and so mix catch-ups in among the entries."""
    rng, table, given = Random(seed), Table(b=None, c=None), {}
    for _ in range(120):
        standing = [entry.id for entry in table.standing(after=3) if entry.id in given]
        who = rng.sample("abc", rng.randint(1, 3))
        action, fields = rng.choice(
            [
                ("add_condition", {"characters": who, "name": rng.choice("XY"), "until": {"hours": rng.randint(1, 4)}}),
                ("clear_all_conditions", {"characters": who}),
                ("advance", {"hours": rng.randint(1, 3)}),
                *[("undo", {"entry": rng.choice(standing[:5] or [0])})] * 3,
                *[("redo", {})] * 2,
            ]
        )
        with contextlib.suppress(Refusal):
            step = table.do(action, **fields)
            given.setdefault(step.entry, (action, fields))
            if action == "undo":
                assert conditions(table) == conditions(replayed(table, given))
    assert conditions(table) == conditions(replayed(table, given))


def replayed(table, given):
    fresh = Table(b=None, c=None)
    for entry in reversed(list(table.standing(after=3))):
        if entry.id in given:
            action, fields = given[entry.id]
            changed = [name for name in "abc" if table.character(name).id in entry.changed]
            fresh.do(action, **(fields | {"characters": changed} if "characters" in fields else fields))
    return fresh


def conditions(table):
    return [set(table.character(name).sheet.conditions) for name in "abc"]


def test_each_night_of_starving_has_its_own_point_of_harm():
    table = Table("masquerade", {"blood": 0})
    ((_, change),) = table.do("advance", years=1).written
    points = change.harm[table.character().id]
    assert [point.share for point in points] == [boxes / 8 for boxes in (1, 2, 3, 4, 5, 6, 7, 8, 8)]
    assert [point.at - points[0].at for point in points] == [night * DAY for night in range(9)]
    assert [point.level for point in points[-3:]] == ["Wounded", "Incapacitated", "Torpor"]

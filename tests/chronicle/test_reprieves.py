"""At the end of the track, a step back from death changes the level and not the harm. It is no injury."""

import pytest

from healthweb.ui.present.chronicle import chronicle
from healthweb.ui.tab_state import Reading
from healthweb.ui.views.chronicle_view import ChronicleView
from tests.story import Story
from tests.table import Table

REPRIEVES = {
    "house-games": ([("damage", {"amount": 7}), ("damage", {"amount": 1})], "stabilize", {"roll": {"successes": 5}}),
    "fifth-edition": ([("damage", {"amount": 12})], "stabilize", {}),
    "masquerade": ([("damage", {"kind": "lethal", "amount": 9})], "revive", {}),
}


def history_of_a(table):
    return chronicle(ChronicleView(Story(table).reader()), Reading(), "").history


@pytest.mark.parametrize("system", REPRIEVES)
def test_whoever_saves_a_life_is_told_of_as_a_helper(system):
    hits, action, fields = REPRIEVES[system]
    table = Table(system, Medic={}, Voss={})
    for hit, given in hits:
        table.do(hit, by="Voss", **given)
    table.do(action, by="Medic", **fields)
    assert [point["harm"] for point in Story(table).history()["points"][-2:]] == [1, 1]
    recap, history = Story(table).recap(), history_of_a(table)
    assert "### Healing and help\n- **Medic** helped a" in recap and "by Medic" not in recap
    assert [injury.note for injury in history.injuries] == ["Voss"] * len(hits)
    assert len(history.plot.dots) == len(hits)


def test_a_death_is_a_hit_and_a_resurrection_is_not():
    table = Table("house-games", Medic={}, Voss={})
    table.do("edit_campaign", house_rules={"resurrection": True})
    for amount in (7, 1, 8):
        table.do("damage", amount=amount, by="Voss")
    table.do("resurrect", by="Medic")
    assert "**a** was hit by Voss, and killed." in Story(table).recap()
    assert [injury.note for injury in history_of_a(table).injuries] == ["Voss"] * 3


def test_the_plot_names_a_healer_as_the_healer():
    table = Table("mage", {"lethal": 2}, Medic={})
    table.do("heal", kind="lethal", amount=2, by="Medic")
    assert [label.text for label in history_of_a(table).plot.causes] == ["Healed by Medic"]

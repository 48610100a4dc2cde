"""Undo and redo."""

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.log import Step
from healthweb.campaign.realtime import tick
from healthweb.engine.errors import UndoConflict
from healthweb.engine.time import HOUR, START
from tests.table import Table


def hit(table, name="a", amount=1, by=GM):
    return table.do("damage", by=by, character=name, kind="bashing", amount=amount).entry


def run_clock(table, minutes):
    for _ in range(minutes):
        later = tick(table.campaign, 60)
        if isinstance(later, Step):
            table.commit(later)
        else:
            table.campaign = later


def state(table):
    return {key: value for key, value in table.view().items() if key != "log"}


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("damage", {"kind": "lethal", "amount": 4}),
        ("damage", {"characters": ["a", "b"], "kind": "lethal", "amount": 9}),
        ("damage", {"kind": "bashing", "amount": 5, "soak": {"pool": 4}}),
        ("add_character", {"name": "Rat", "count": 3}),
        ("edit_character", {"name": "Ash", "visibility": "hidden"}),
        ("remove_character", {}),
        ("set_house_rules", {"house_rules": {"cinematic_damage": True}}),
        ("advance", {"days": 2}),
        ("set_order", {"order": ["b"]}),
        ("next_turn", {}),
        ("end_encounter", {}),
    ],
)
def test_undo_and_redo_restore_everything_exactly(action, fields):
    table = Table("mage", {"bashing": 1}, b={})
    table.do("start_encounter", order=["a", "b"])
    before = state(table)
    table.do(action, **fields)
    after, dice = state(table), table.dice.getstate()
    table.do("undo")
    assert state(table) == before != after
    table.do("redo")
    assert (state(table), table.dice.getstate()) == (after, dice)


def test_undone_entries_stay_in_the_log_marked():
    table = Table()
    hit(table)
    table.do("undo")
    assert [entry["undone"] for entry in table.view()["log"]] == [False, True]
    table.do("redo")
    assert [entry["undone"] for entry in table.view()["log"]] == [False, False]


def test_a_bare_undo_passes_over_what_changed_nothing():
    table = Table()
    entry = hit(table)
    table.do("horror", roll={"botch": True})
    hit(table, amount=0)
    assert table.do("undo").entry == entry
    table.shows(level="Unhurt")


def test_a_bare_undo_passes_over_what_the_running_clock_wrote():
    table = Table(b={"bashing": 1})
    hit(table, amount=5)
    run_clock(table, 60)
    table.do("undo")
    table.shows(level="Unhurt")
    table.shows("b", level="Unhurt")
    assert table.campaign.clock == START + HOUR


def test_the_running_clocks_entries_conflict_like_any_other():
    table = Table()
    hit(table, amount=2)
    run_clock(table, 60)
    assert "heals 1 bashing" in table.refuses("undo", "undo_conflict")


def test_a_named_entry_is_taken_back_alone():
    table = Table(b={})
    entry = hit(table)
    hit(table, "b")
    table.do("undo", entry=entry)
    table.shows(level="Unhurt")
    table.shows("b", level="Bruised")


def test_later_changes_to_the_same_character_conflict_and_are_named():
    table = Table(b={})
    first, second, other, third = (hit(table, name) for name in "aaba")
    message = table.refuses("undo", "undo_conflict", entry=first)
    assert [f"entry {entry}" in message for entry in (second, other, third)] == [True, False, True]
    for entry in (third, second, first):
        table.do("undo", entry=entry)
    table.shows(level="Unhurt")


def test_a_later_entry_that_only_depended_on_the_character_conflicts():
    table = Table("mage", {"stamina": 3, "lethal": 1}, b={})
    taught = table.do("edit_character", character="b", sheet={"medicine": 3}).entry
    table.do("patch_up", roll={"successes": 1}, healer="b")
    table.refuses("undo", "undo_conflict", entry=taught)


def test_a_removal_cannot_be_undone_once_the_name_is_taken_again():
    table = Table()
    removal = table.do("remove_character").entry
    table.do("add_character", name="A")
    table.refuses("undo", "undo_conflict", entry=removal)


def test_adding_a_character_cannot_be_undone_while_they_are_in_the_order():
    table = Table()
    table.do("start_encounter", order=["a"])
    table.refuses("undo", "undo_conflict", entry=1)


@pytest.mark.parametrize(("action", "fields"), [("end_encounter", {}), ("set_order", {"order": ["a"]})])
def test_undo_never_puts_a_removed_character_back_in_the_order(action, fields):
    table = Table(b={}, c={})
    table.do("start_encounter", order=["a", "b"])
    entry = table.do(action, **fields).entry
    table.do("remove_character", character="c")
    removal = table.do("remove_character", character="b").entry
    assert f"entry {removal}" in table.refuses("undo", "undo_conflict", entry=entry)
    table.do("undo")
    table.do("undo", entry=entry)
    ids = [table.character(name).id for name in "ab"]
    assert table.view()["encounter"] == {"round": 1, "order": ids, "turn": ids[0], "initiative": {}}


def overdue():
    """Two bashing are healed by fiat, an hour and a half passes, and the healing is undone."""
    table = Table("mage", {"bashing": 2})
    healing = table.do("heal", kind="bashing", amount=2).entry
    table.do("advance", minutes=90)
    table.do("undo", entry=healing)
    return table


def test_a_restored_deadline_that_has_passed_applies_at_once():
    table = overdue()
    table.shows(track="/......", recovery_hours=0.5)
    table.do("redo")
    table.shows(level="Unhurt")


def test_undoing_an_advance_also_takes_back_the_restored_deadlines_that_it_had_passed():
    table = overdue()
    table.do("undo")
    assert table.campaign.clock == START
    table.shows(track="//.....", recovery_hours=2)
    table.do("redo")
    table.shows(track="/......", recovery_hours=0.5)


def test_undoing_an_advance_does_not_bring_back_what_was_undone_since():
    table = Table(b={"bashing": 2})
    blow = hit(table, amount=2)
    healing = table.do("heal", characters=["a", "b"], kind="bashing", amount=2).entry
    advance = table.do("advance", minutes=90).entry
    for entry in (healing, blow, advance):
        table.do("undo", entry=entry)
    table.shows(level="Unhurt")
    table.shows("b", track="//.....")


@pytest.mark.parametrize(("action", "fields"), [("advance", {"hours": 1}), ("next_turn", {})])
def test_time_and_turns_can_be_undone_only_while_they_are_the_latest(action, fields):
    table = Table(b={}, c={})
    table.do("start_encounter", order=["a", "b"])
    entry = table.do(action, **fields).entry
    hit(table, "c")
    table.refuses("undo", "undo_conflict", entry=entry)
    table.do("undo")
    assert table.do("undo", entry=entry).marked == {entry: True}


def test_redo_restores_the_latest_undone_first_until_a_new_command_is_given():
    table = Table()
    first, _ = hit(table), hit(table)
    table.do("undo")
    table.do("undo")
    assert table.do("redo").entry == first
    table.do("add_condition", name="Prone")
    table.refuses("redo")


def test_what_is_missing_or_undone_already_cannot_be_undone():
    table = Table()
    table.refuses("undo", "not_found", entry=99)
    table.do("undo")
    table.refuses("undo", entry=1)
    table.refuses("undo")


def test_a_players_undo_takes_back_their_own_latest_entry():
    table = Table(b={})
    player = table.player()
    table.refuses("undo", "forbidden", by=player)
    own = hit(table, by=player)
    other = hit(table, "b")
    table.refuses("undo", "forbidden", by=player, entry=other)
    assert table.do("undo", by=player).entry == own
    table.refuses("redo", "forbidden", by=player)
    table.refuses("undo", "forbidden", by=TABLE)


def test_a_players_undo_conflicts_on_the_same_terms_without_quoting_secrets():
    table = Table()
    hit(table, by=table.player())
    table.do("edit_character", gm_notes="Possessed")
    assert "notes" not in table.refuses("undo", "undo_conflict", by=table.player())


def test_releasing_a_seat_is_outside_undo():
    table = Table()
    entry = hit(table)
    assert table.do("release_seat").unseated == {table.character().id}
    assert table.do("undo").entry == entry


@pytest.mark.parametrize("absence", ["torpor", "remove_character"])
def test_an_undo_cannot_starve_a_vampire_through_time_in_which_everyone_fed(absence):
    table = Table("masquerade", {"humanity": 5})
    entry = table.do(absence).entry
    table.do("advance", days=30, feeding=True)
    assert "Time passes" in table.refuses("undo", "undo_conflict", entry=entry)


def test_a_turn_that_passed_over_the_dead_rests_on_that_death():
    table = Table(b={}, c={})
    table.do("start_encounter", order=["a", "b", "c"])
    death = table.do("damage", character="b", kind="lethal", amount=8).entry
    table.do("next_turn")
    assert "c's turn" in table.refuses("undo", "undo_conflict", entry=death)


def test_downtime_that_healed_only_someone_else_does_not_block_an_undo():
    table = Table("scale", b={"wounds": 1})
    entry = table.do("add_condition", name="Rattled").entry
    table.do("downtime")
    table.do("undo", entry=entry)
    table.shows(conditions=[])


def test_a_conflict_numbers_the_entries_for_the_api_but_not_for_a_page():
    table = Table()
    first, second = hit(table), hit(table)
    with pytest.raises(UndoConflict) as caught:
        table.do("undo", entry=first)
    assert f"entry {second} (“a takes 1 bashing" in caught.value.message
    assert "while “a takes 1 bashing" in caught.value.on_a_page


def test_a_group_action_does_not_rest_on_someone_whom_it_left_as_they_were():
    table = Table(b={"lethal": 1})
    entry = hit(table)
    table.do("heal", characters=["a", "b"], kind="lethal", amount=1)
    table.do("undo", entry=entry)
    table.shows(track=".......")


def test_a_house_rule_that_changed_someones_level_rests_on_their_wounds():
    table = Table("masquerade")
    hit = table.do("damage", kind="lethal", amount=2).entry
    table.do("set_house_rules", house_rules={"early_penalties": True})
    table.refuses("undo", "undo_conflict", entry=hit)

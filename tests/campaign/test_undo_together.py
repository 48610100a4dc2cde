"""An undo takes along what the running clock did because of the entry and, if asked, all else that rests on it."""

import contextlib
from random import Random

import pytest

from healthweb.campaign import undo
from healthweb.campaign.log import Step
from healthweb.campaign.realtime import LONGEST_GAP, tick
from healthweb.engine.errors import Refusal
from healthweb.engine.time import HOUR, START
from tests.campaign.test_edits import conditions
from tests.campaign.test_undo import hit, state
from tests.table import Table


def wait(table, hours):
    for _ in range(hours * HOUR // LONGEST_GAP):
        later = tick(table.campaign, LONGEST_GAP)
        if isinstance(later, Step):
            table.commit(later)
        else:
            table.campaign = later


def undone(table):
    return [entry.id for entry in table.entries.values() if entry.undone and entry.action != "take_back"]


def test_a_death_under_the_running_clock_goes_with_the_hit_and_comes_back_with_it():
    table = Table()
    blow = table.do("damage", kind="lethal", amount=7).entry
    wait(table, 25)
    table.shows(status="dead")
    dead, death = state(table), table.campaign.last_entry
    table.do("undo", entry=blow)
    table.shows(level="Unhurt")
    assert (undone(table), table.campaign.clock) == ([blow, death], START + 25 * HOUR)
    table.do("redo")
    assert (state(table), undone(table)) == (dead, [])


def test_what_the_clock_did_to_others_in_the_same_entry_stands_and_can_go_later():
    table = Table(b={})
    first, second = hit(table, "a", 2), hit(table, "b", 2)
    wait(table, 1)
    later = hit(table, "b")
    before = state(table)
    table.do("undo", entry=first)
    assert (table.facts()["track"], table.facts("b")["track"], undone(table)) == (".......", "//.....", [first])
    assert table.view()["log"][-1]["lines"][1].startswith("Undone: a heals 1 bashing")
    table.do("undo", entry=later)
    table.do("undo", entry=second)
    table.shows("b", track=".......")
    for _ in range(3):
        table.do("redo")
    assert state(table) == before


def test_a_players_undo_takes_the_clock_along_and_tells_nothing_of_the_hidden():
    table = Table(b={"bashing": 2})
    table.do("edit_character", character="b", name="Lurker", visibility="hidden")
    own = hit(table, "a", 2, by=table.player())
    wait(table, 1)
    hit(table, "Lurker")
    step = table.do("undo", by=table.player(), entry=own)
    table.shows(level="Unhurt")
    assert (step.characters, step.result) == ({table.character().id}, {})
    assert "Lurker" not in table.told(step, table.player()) + str(table.view(table.player()))


def test_redo_replaces_what_the_clock_has_done_since_the_undo():
    table = Table("mage", {"bashing": 2})
    table.do("undo", entry=hit(table, amount=1))
    wait(table, 1)
    table.do("redo")
    table.shows(track="//.....")


def test_a_cascade_takes_what_rests_on_the_entry_and_no_more_and_one_redo_restores_it():
    table = Table(b={}, c={})
    first = hit(table)
    both = table.do("damage", characters=["a", "b"], kind="lethal", amount=1).entry
    hit(table, "c")
    last = hit(table, "b")
    before = state(table)
    assert table.preview("undo", entry=first, cascade=True).result == {"entries": [first, both, last]}
    table.do("undo", entry=first, cascade=True)
    assert [table.facts(name)["track"] for name in "abc"] == [".......", ".......", "/......"]
    table.refuses("undo", entry=table.campaign.last_entry)
    table.do("redo")
    assert (state(table), undone(table), table.campaign.redo) == (before, [], ())


def test_a_cascade_is_the_game_masters_and_has_a_limit(monkeypatch):
    monkeypatch.setattr(undo, "MOST_RESTING", 2)
    table = Table()
    first, second, *_ = (hit(table, by=table.player()) for _ in range(4))
    table.refuses("undo", "forbidden", by=table.player(), entry=second, cascade=True)
    assert "More than 2 entries" in table.refuses("undo", entry=first, cascade=True)
    table.do("undo", entry=second, cascade=True)
    table.shows(track="/......")


@pytest.mark.parametrize("seed", range(30))
def test_with_a_running_clock_and_cascades_it_is_as_if_only_what_stands_had_been_done(seed):
    rng, table, given = Random(seed), Table(b=None, c=None), []
    for _ in range(70):
        standing = [entry.id for entry in table.standing(after=3) if entry.by == "gm"]
        who = rng.sample("abc", rng.randint(1, 2))
        condition = {"characters": who, "name": rng.choice("XY"), "until": {"hours": rng.randint(1, 3)}}
        action, fields = rng.choice(
            [
                *[("add_condition", condition)] * 3,
                ("clear_all_conditions", {"characters": who}),
                ("advance", {"hours": 1}),
                *[("wait", {})] * 2,
                *[("undo", {"entry": rng.choice(standing[:5] or [0]), "cascade": rng.random() < 0.5})] * 3,
                *[("redo", {})] * 2,
            ]
        )
        with contextlib.suppress(Refusal):
            if action == "wait":
                wait(table, 1)
                given.append((None, action, fields))
            elif action == "undo":
                before = state(table)
                table.do(action, **fields)
                assert conditions(table) == conditions(replayed(table, given))
                if rng.random() < 0.3:
                    table.do("redo")
                    assert state(table) == before
            else:
                number = table.do(action, **fields).entry
                if action != "redo":
                    given.append((number, action, fields))
    assert conditions(table) == conditions(replayed(table, given))


def replayed(table, given):
    fresh = Table(b=None, c=None)
    for number, action, fields in given:
        if action == "wait":
            fresh.do("advance", hours=1)
        elif not ((entry := table.entries[number]).undone or entry.idle):
            changed = [name for name in "abc" if table.character(name).id in entry.changed]
            fresh.do(action, **(fields | {"characters": changed} if "characters" in fields else fields))
    return fresh


def test_an_undone_line_says_so_even_to_those_who_read_its_stand_in():
    table = Table("kleptonomicon", b={})
    table.do("edit_character", character="b", visibility="hidden")
    table.do("fall", distance=12, catcher="b")
    assert table.told(table.do("undo"), table.player()).startswith("Undone: a lands")

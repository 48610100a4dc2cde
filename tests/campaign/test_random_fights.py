"""What must hold of any fight, in every game and in a mix of them."""

import os
from collections import Counter

import pytest

from healthweb.campaign.draft import Draft
from healthweb.engine.conditions import turn_deadlines
from healthweb.rules import rule_sets
from tests.random_fights import play

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "12")))

pytestmark = pytest.mark.parametrize(
    "games", [*((name,) for name in rule_sets()), ()], ids=lambda games: "".join(games) or "mixed"
)


def state(campaign):
    return campaign.present, campaign.settings, campaign.clock


def test_undo_restores_a_fight_and_redo_repeats_it(games):
    done = Counter()
    for seed in SEEDS:
        for table, before, action, step in play(seed, *games):
            if step and action not in ("undo", "redo"):
                done[action] += 1
                assert table.told(step), action
                assert state(table.do("undo", entry=step.entry).campaign) == state(before)
                assert table.do("redo").campaign == step.campaign
    assert done.keys() >= {"set_initiative", "roll_initiative", "save_foe", "save_encounter", "add_character"}


def able(campaign):
    """Those in the turn order who are alive."""
    return {key for key in campaign.settings.encounter.order if not Draft(campaign).is_dead(key)}


def test_no_turn_is_skipped_or_repeated(games):
    """Whoever is alive and in the order all through a round has one turn in it, and nobody has two."""
    rounds = 0
    for seed in SEEDS:
        owed, had = set(), set()
        for _, before, action, step in play(seed, *games):
            old, new = before.settings.encounter, step and step.campaign.settings.encounter
            if not step:
                continue
            if not new or action in ("undo", "redo"):
                owed, had = set(), set()
                continue
            owed &= able(step.campaign)
            if not old or new.round != old.round:
                assert owed <= had and new.round - (old.round if old else 0) <= 1
                rounds += bool(owed)
                owed, had = able(step.campaign) if new.round else set(), set()
            for line in step.lines:
                if line.text.startswith("Round "):
                    assert line.subject == new.turn and line.subject not in had
                    had.add(line.subject)
    assert rounds > len(SEEDS) / 2


def test_whatever_is_played_or_undone_the_fight_hangs_together(games):
    for seed in SEEDS:
        for table, *_ in play(seed, *games):
            campaign = table.campaign
            encounter, foes = campaign.settings.encounter, {foe.name for foe in campaign.settings.foes}
            order = encounter.order if encounter else ()
            on_stage = {character.id for character in campaign.present if not character.off_stage}
            assert len(set(order)) == len(order) and on_stage.issuperset(order)
            assert not encounter or (
                set(encounter.initiative) <= set(order) and (encounter.round or not encounter.turn)
            )
            assert all(group.foe in foes for prepared in campaign.settings.prepared for group in prepared.foes)
            for character in campaign.present:
                assert all(end.character in order for _, end in turn_deadlines(character.sheet))

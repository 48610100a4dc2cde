"""What holds after any requests and challenges, in any game."""

import io
import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from healthweb.campaign import archive
from healthweb.campaign.access import GM
from healthweb.engine.errors import Refusal
from healthweb.rules import rule_sets
from tests import random_play, random_together


def state(campaign):
    return campaign.characters, campaign.pending, campaign.settings


def exported(table):
    log = [
        {"entry": entry.model_dump(mode="json"), "change": table.changes[number].model_dump(mode="json")}
        for number, entry in table.entries.items()
    ]
    return b"".join(archive.write(table.campaign, log, {})).decode()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", rule_sets())
def test_each_is_done_or_refused_can_be_undone_and_redone_and_is_exported(game, seed):
    rng, done = Random(f"{game} {seed}"), Counter()
    table = random_play.new_table(rng, game)
    ids = [character.id for character in table.campaign.present]
    table.do("set_table", privacy=("open", "private")[seed])
    for _ in range(120):
        viewer, action, fields = random_together.command(rng, table.campaign, ids)
        if rng.random() < 0.15:
            viewer, (action, fields) = GM, random_play.command(rng, table)
        before = table.campaign
        try:
            step = table.step(action, fields, viewer, table.dice) if action != "undo" else None
        except Refusal as refusal:
            assert refusal.message.endswith((".", "?")) and "\x02" not in refusal.message
            continue
        if step and action != "redo" and not table.commit(step).written[0][0].idle:
            done[action] += 1
            table.do("undo", entry=step.entry)
            assert state(table.campaign) == state(before)
            table.do("redo")
            assert state(table.campaign) == state(step.campaign)
    assert done["request"] >= 3 and done["answer_request"] >= 3

    document, kept = exported(table), {}
    restored = archive.read(io.StringIO(document), lambda entry, change: kept.update({entry.id: change})).campaign
    assert restored == replace(table.campaign, hands={}, opponents={})
    assert [change.pending for change in kept.values()] == [change.pending for change in table.changes.values()]
    assert bool(json.loads(document).get("pending")) == bool(table.campaign.pending)

"""What a roster export carries beside the sheets' own columns."""

import csv
import io
import json
import os
from dataclasses import replace
from random import Random

import pytest

from healthweb.campaign.state import MOST_SCARS, Campaign
from healthweb.campaign.validate_export import check_present
from healthweb.data_games.shipped import shipped
from healthweb.engine.conditions import turn_deadlines
from healthweb.engine.moments import with_moments
from healthweb.engine.time import DAY, DUSK, HOUR, START, YEAR
from healthweb.rosters.headers import STATE
from healthweb.rosters.writing import FORMATS, as_csv, as_xlsx, roster_grid
from healthweb.rules import rule_sets
from tests import random_play
from tests.awkward_game import AWKWARD_GAME
from tests.rosters.files import described, imported, refusal
from tests.table import Table

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "4")))
GAMES = [*rule_sets(), *(name for name in shipped() if name not in rule_sets()), "salt"]


def after_random_play(system, seed):
    rng = Random(f"{system} {seed}")
    table = Table(system, games=(AWKWARD_GAME,), seed=seed, b={}, c={})
    table.first_entry = table.campaign.last_entry
    return [table.campaign for _ in random_play.play_on(table, rng, random_play.command, 60)][9::10]


def empty_like(campaign, clock):
    return Campaign(campaign.settings.but(encounter=None), clock)


def sheets(campaign):
    """With times from now. A condition that waits for a turn lasts the scene, since a roster has no fight."""
    found = {}
    for character in campaign.present:
        sheet, by_turn = character.sheet, [held for held, _ in turn_deadlines(character.sheet)]
        held = tuple(one.but(until="scene") if one in by_turn else one for one in sheet.conditions)
        found[character.name] = with_moments(sheet.but(conditions=held), lambda at: at - campaign.clock)
    return found


def onward(campaign, action, **fields):
    table = Table()
    table.campaign = replace(campaign, last_entry=table.campaign.last_entry)
    table.do(action, **fields)
    return table


@pytest.mark.parametrize("system", GAMES)
def test_after_random_play_the_same_sheets_come_back_and_go_on_alike(system):
    for seed in SEEDS:
        for place, campaign in enumerate(after_random_play(system, seed)):
            write = as_xlsx if (seed, place) == (0, 5) else as_csv
            # Another day, at the same hour, since dusk goes by the hour.
            clock = START + (campaign.clock - START) % DAY + (0, 900 * DAY)[place % 2]
            again, warnings = imported(write(roster_grid(campaign)), into=empty_like(campaign, clock))
            assert (described(again), sheets(again)) == (described(campaign), sheets(campaign))
            assert [warning for warning in warnings if "until a turn" not in warning] == []
            check_present(empty_like(again, clock), again.present, {})
            calm = replace(campaign, settings=again.settings)
            assert described(onward(again, "advance", days=9).campaign) == described(
                onward(calm, "advance", days=9).campaign
            )


def a_mage_under_care():
    table = Table("mage", {"lethal": 4})
    table.do("advance", hours=5)
    table.do("stabilize", roll={"successes": 1})
    table.do("set_care", care="best")
    table.do("advance", days=1)
    return table


@pytest.mark.parametrize("write", [write for write, _ in FORMATS.values()], ids=FORMATS)
def test_a_stabilised_mage_under_the_best_care_heals_on_time(write):
    table = a_mage_under_care()
    again, _ = imported(write(roster_grid(table.campaign)))
    assert again.due - again.clock == table.campaign.due - table.campaign.clock
    assert onward(again, "advance", days=60).facts()["level"] == "Unhurt"


def edited(campaign, **cells):
    header, row = csv.reader(io.StringIO(as_csv(roster_grid(campaign)).decode("utf-8-sig")))
    changed = dict(zip(header, row, strict=True)) | {name.replace("_", " "): text for name, text in cells.items()}
    return as_csv([header, list(changed.values())])


def test_an_edited_cell_is_a_correction():
    campaign = a_mage_under_care().campaign
    stronger = imported(edited(campaign, stamina="4"))[0].present[0].sheet
    assert (stronger.stamina, stronger.care, stronger.stabilised) == (4, "best", True)
    worse = imported(edited(campaign, lethal="5"))[0].present[0].sheet
    assert (worse.lethal, worse.stabilised, worse.worsens_at) == (5, False, START + DAY)
    assert imported(edited(campaign, lethal=""))[0].due is None


@pytest.mark.parametrize(
    "state",
    [
        "best",
        *(
            json.dumps({"game": "mage", "clock": YEAR, "sheet": sheet})
            for sheet in ({"care": "lavish"}, {"lethal": 99}, {"lethal": 4, "worsens_at": 5})
        ),
    ],
)
def test_a_state_that_we_did_not_write_is_refused(state):
    said = refusal(edited(a_mage_under_care().campaign, healthweb_state=state))
    assert said.startswith(f"Row 2, column “{STATE}”: It is not as Healthweb wrote it")


def test_a_changed_game_keeps_the_wounds_and_says_what_is_lost():
    table = Table("salt", games=(AWKWARD_GAME,))
    table.do("add_condition", name="Dazed")
    other = AWKWARD_GAME | {"tracks": [track | {"armored": True} for track in AWKWARD_GAME["tracks"]]}
    again, warnings = imported(
        as_csv(roster_grid(table.campaign)), into=Campaign(Table(games=(other,)).campaign.settings)
    )
    assert again.present[0].sheet.conditions == ()
    assert warnings == ["Their game is not as it was exported, so these lose their care, timers and conditions: “a”."]


def test_a_vampires_dusk_is_that_of_the_new_campaign():
    table = Table("masquerade")
    table.do("add_condition", name="Dazed", until={"hours": 9})
    table.do("advance", hours=5)
    sheet = imported(as_csv(roster_grid(table.campaign)))[0].present[0].sheet
    assert (sheet.dusk_at % DAY, sheet.conditions[0].until) == (DUSK, START + 4 * HOUR)


def test_the_unhurt_need_no_state():
    assert [name for name in rule_sets() if STATE in roster_grid(Table(name).campaign)[0]] == []


def test_scars_come_back_and_keep_a_hidden_attackers_secret():
    table = Table(Shade={})
    table.do("damage", kind="aggravated", amount=6, by="Shade", cause="Claws")
    table.do("answer_prompt", prompt=table.view()["prompts"][0]["id"], text="Three furrows")
    table.do("edit_character", character="Shade", visibility="hidden")
    grid = roster_grid(table.campaign)
    for rows, warned in ((grid, 0), (grid[:2], 1)):
        again, warnings = imported(as_csv(rows))
        table.campaign, table.entries = again, {}
        assert (table.view()["characters"][0]["scars"][0]["cause"], len(warnings)) == ("Claws", warned)
        assert table.view(table.player())["characters"][0]["scars"] == [{"text": "Three furrows", "clock": START}]


def test_a_state_too_long_for_one_cell_takes_several():
    table = Table()
    for number in range(MOST_SCARS):
        table.do("add_scar", text=f"{number} " + "= 🩸" * 160)
    table.do("advance", days=3)
    for write in (as_csv, as_xlsx):
        again, warnings = imported(write(roster_grid(table.campaign)))
        assert [scar.text for scar in again.present[0].scars] == [scar.text for scar in table.character().scars]
        assert "dated at its start" in warnings[0]

"""What must hold for every rule set, and for a mix of them, whatever is played."""

import copy
import os
import re
from random import Random

import pytest

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Character
from healthweb.campaign.views import character_view
from healthweb.engine.time import DAY, HOUR, TURN, turns_in
from healthweb.rules import rule_sets
from healthweb.ui.present.cards import card_with_ladder
from healthweb.ui.present.panel import offered, panel
from healthweb.ui.present.reference import as_html, game_markdown
from healthweb.ui.tab_state import TabState
from healthweb.ui.views import characters
from tests.random_play import play
from tests.views import view_of

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "25")))
SNAKE_CASE = re.compile(r"[a-z]_[a-z]")

pytestmark = pytest.mark.parametrize(
    "games", [*((name,) for name in rule_sets()), ()], ids=lambda games: "".join(games) or "mixed"
)


def moments(games, every=1):
    for seed in SEEDS:
        for number, moment in enumerate(play(seed, *games)):
            if number % every == 0:
                yield moment


def sheets(campaign):
    return {one.name: one.sheet for one in campaign.present}


def passed(campaign, turns, feeding=False):
    return act(campaign, GM, {"action": "advance", "turns": turns, "feeding": feeding}, Random(0)).campaign


def test_a_command_explains_itself_or_is_refused_and_changes_nothing(games):
    anchors = set(
        re.findall('id="(.*?)"', "".join(as_html(game_markdown(one), one.name) for one in rule_sets().values()))
    )
    stored, applied = None, 0
    for table, before, action, step in moments(games):
        if stored and stored[0] is before:
            assert sheets(before) == stored[1], "a command changed the campaign that it was given"
        stored = table.campaign, copy.deepcopy(sheets(table.campaign))
        if step:
            applied += 1
            assert table.told(step), action
            assert not SNAKE_CASE.search(table.told(step))
            assert {line.rule for line in step.lines} <= {"", *anchors}
            assert step.campaign.due is None or step.campaign.due > step.campaign.clock
    assert applied > len(SEEDS) * 15


def test_undo_restores_the_sheets_and_redo_repeats_them(games):
    for table, before, action, step in moments(games):
        if step and action not in ("undo", "redo"):
            undone = table.do("undo", entry=step.entry).campaign
            assert (sheets(undone), undone.clock, undone.settings) == (sheets(before), before.clock, before.settings)
            assert table.do("redo").campaign == step.campaign


def test_sheets_and_entries_survive_storage(games):
    for _, _, _, step in moments(games):
        for entry, change in step.written if step else ():
            assert Entry.model_validate_json(entry.model_dump_json()) == entry
            assert Change.model_validate_json(change.model_dump_json()) == change
            for character in map(step.campaign.characters.get, step.characters):
                assert Character.model_validate_json(character.model_dump_json()) == character
                assert character.sheet.edited(character.sheet.written()) == character.sheet


def test_one_long_advance_equals_many_short_ones(games):
    rng = Random(0)
    for table, *_ in moments(games, every=6):
        scale, feeding = rng.choice([5, 300, HOUR, DAY, 20 * DAY]), rng.random() < 0.3
        parts = [rng.choice([rng.randint(1, scale), scale // TURN]) for _ in range(5)]
        stepwise = table.campaign
        for turns in parts:
            stepwise = passed(stepwise, turns, feeding)
        assert sheets(stepwise) == sheets(passed(table.campaign, sum(parts), feeding))


def harm_points(campaign, turns):
    """The campaign that much later, and each character's changes of harm meanwhile."""
    step = act(campaign, GM, {"action": "advance", "turns": turns}, Random(0))
    return step.campaign, [(key, point) for key, points in step.written[0][1].harm.items() for point in points]


def test_a_long_advance_keeps_each_change_of_harm_at_its_own_time(games):
    for table, *_ in moments(games, every=20):
        stepwise, nightly = table.campaign, []
        for _ in range(20):
            stepwise, points = harm_points(stepwise, DAY // TURN)
            nightly += points
        assert sorted(nightly) == sorted(harm_points(table.campaign, 20 * DAY // TURN)[1])


def test_the_last_point_of_harm_that_stands_is_the_present(games):
    for table, *_ in moments(games, every=5):
        campaign = table.campaign
        for key in campaign.characters:
            points = []
            for change in (table.changes[entry.id] for entry in table.entries.values() if not entry.undone):
                points += [point for catch_up in change.caught_up.get(key, ()) for point in catch_up.harm]
                points += change.harm.get(key, ())
            points += [point for catch_up in campaign.caught_up.get(key, ()) for point in catch_up.harm]
            assert points[-1][1:] == Draft(campaign).harm_of(key)


def test_the_recovery_forecast_comes_true(games):
    checked = 0
    for table, *_ in moments(games, every=2):
        campaign = table.campaign
        for one in campaign.present:
            if (healed_at := one.rules.healed_at(Draft(campaign).look(one.id))) is None:
                continue
            checked += 1
            turns = turns_in(healed_at - campaign.clock)
            almost, after = passed(campaign, turns - 1), passed(campaign, turns)
            assert one.rules.healed_at(Draft(almost).look(one.id)) == healed_at
            assert one.rules.healed_at(Draft(after).look(one.id)) is None
            assert Draft(after).word(one.id) == "Unhurt"
            facts = character_view(campaign, GM, one)["facts"]
            for fact, unit in (("recovery_hours", HOUR), ("recovery_days", DAY)):
                if fact in facts and not facts.get("patched_up"):
                    assert facts[fact] * unit == pytest.approx(healed_at - campaign.clock)
    assert checked or not {"mage", "house-games"} & set(games)


def card_in(campaign, character):
    return card_with_ladder(characters.character_view(campaign, GM, character.id))


def test_a_card_changes_only_when_its_sheet_does(games):
    for table, *_ in moments(games, every=3):
        for turns in (1, 199, HOUR, DAY):
            later = passed(table.campaign, turns)
            for one in table.campaign.present:
                if later.characters[one.id] == one:
                    assert card_in(later, one) == card_in(table.campaign, one)


def test_any_form_can_be_filled_in_any_way(games):
    rng, previews = Random(0), 0
    for table, *_ in moments(games, every=12):
        campaign, one = table.campaign, rng.choice(table.campaign.present)
        one.rules.advice(Draft(campaign).look(one.id))
        view = view_of(table, rng.choice([GM, table.player(one.name)]))
        for action in offered(view, [view.character(one.id)]):
            choices = TabState(selected=(one.id,), action=action.about.name)
            for _ in range(5):
                form = panel(view, choices).form
                previews += bool(form.reasons)
                shown = [form.help, form.problem, form.missing, *(row.label + row.note for row in form.rows)]
                assert not SNAKE_CASE.search(
                    " ".join(shown + [option.label for row in form.rows for option in row.options])
                )
                taps = [(option.name, option.value) for row in form.rows for option in row.options]
                taps += [
                    (box.name, rng.choice(["3", "-1", "9999", "{x}", " "])) for row in form.rows for box in row.boxes
                ]
                choices = choices.changed(answers=choices.answers | dict(rng.sample(taps, min(2, len(taps)))))
    assert previews

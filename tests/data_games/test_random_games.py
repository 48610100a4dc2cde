"""What must hold in any game that is data, whatever is played. RANDOM_PLAY_SEEDS makes the search longer."""

import copy
import functools
import io
import os
import re
from random import Random

import pytest

from healthweb.campaign import archive
from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Character
from healthweb.data_games import clock
from healthweb.data_games.checking import read_definition
from healthweb.data_games.compiling import compiled
from healthweb.engine.errors import Invalid
from healthweb.engine.time import DAY, HOUR, TURN, YEAR, turns_in
from healthweb.ui.present.cards import card_with_ladder
from healthweb.ui.present.panel import offered, panel
from healthweb.ui.present.reference import as_html, game_markdown
from healthweb.ui.tab_state import TabState
from healthweb.ui.views import characters
from tests.data_games.random_games import definition, play
from tests.views import view_of

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "6")))


@functools.cache
def played(seed):
    return [(copy_of(table), *rest) for table, *rest in play(seed)]


def copy_of(table):
    twin = copy.copy(table)
    twin.entries, twin.changes = dict(table.entries), dict(table.changes)
    return twin


def moments(every=1):
    for seed in SEEDS:
        for table, *rest in played(seed)[every - 1 :: every]:
            yield copy_of(table), *rest


def sheets(campaign):
    return {character.name: character.sheet for character in campaign.present}


def passed(campaign, turns):
    return act(campaign, GM, {"action": "advance", "turns": turns}, Random(0)).campaign


def test_a_command_explains_itself_or_is_refused_and_its_sheets_survive_storage():
    applied = 0
    for table, _, action, step in moments():
        if not step:
            continue
        applied += 1
        campaign = step.campaign
        assert table.told(step), action
        assert {line.rule.partition("-")[2] for line in step.lines} <= {"", "harm", "levels", "healing", "time"}
        assert campaign.due is None or campaign.due > campaign.clock
        for character in campaign.present:
            assert character.rules is campaign.settings.rules(character.system)
            assert Character.model_validate_json(character.model_dump_json(), context=campaign.settings) == character
            assert character.sheet.edited(character.sheet.written()) == character.sheet
    assert applied > len(SEEDS) * 15


def test_undo_restores_the_sheets_and_games_and_redo_repeats_them():
    changes = 0
    for table, before, action, step in moments():
        if step and action not in ("undo", "redo"):
            changes += action == "set_game"
            undone = table.do("undo", entry=step.entry).campaign
            assert (sheets(undone), undone.clock, undone.settings) == (sheets(before), before.clock, before.settings)
            assert table.do("redo").campaign == step.campaign
    assert changes


def test_one_long_advance_equals_many_short_ones():
    rng = Random(0)
    for table, *_ in moments(every=8):
        scale = rng.choice([5, 300, HOUR, DAY, 20 * DAY])
        parts = [rng.choice([rng.randint(1, scale), scale // TURN]) for _ in range(4)]
        stepwise = table.campaign
        for turns in parts:
            stepwise = passed(stepwise, turns)
        whole = passed(table.campaign, sum(parts))
        assert (sheets(stepwise), stepwise.prompts.keys()) == (sheets(whole), whole.prompts.keys())


def test_passing_over_repeats_ends_where_meeting_every_deadline_would(monkeypatch):
    for table, *_ in moments(every=12):
        skipping = passed(table.campaign, 101)
        with monkeypatch.context() as patch:
            patch.setattr(clock, "skip_repeats", lambda play, *_: play.sheet.timers)
            assert sheets(passed(table.campaign, 101)) == sheets(skipping)


def test_ten_thousand_years_meet_few_deadlines(monkeypatch):
    met, run_due = [], clock.run_due
    monkeypatch.setattr(clock, "run_due", lambda body, now: met.append(now) or run_due(body, now))
    for table, *_ in moments(every=12):
        met.clear()
        passed(table.campaign, 10_000 * YEAR // TURN)
        assert len(met) < 3000


def test_the_recovery_forecast_comes_true():
    checked = 0
    for table, *_ in moments(every=3):
        campaign = table.campaign
        for character in campaign.present:
            if (healed_at := character.rules.healed_at(Draft(campaign).look(character.id))) is None:
                continue
            checked += 1
            turns = turns_in(healed_at - campaign.clock)
            almost, after = Draft(passed(campaign, turns - 1)), Draft(passed(campaign, turns))
            assert character.rules.healed_at(almost.look(character.id)) == healed_at
            assert almost.word(character.id) != after.word(character.id) == "Unhurt"
    assert checked


def card_in(campaign, character):
    return card_with_ladder(characters.character_view(campaign, GM, character.id))


def test_a_card_changes_only_when_its_sheet_does():
    for table, *_ in moments(every=8):
        for turns in (1, HOUR):
            later = passed(table.campaign, turns)
            for character in table.campaign.present:
                if later.characters[character.id] == character:
                    assert card_in(later, character) == card_in(table.campaign, character)


def test_an_export_is_restored_whole():
    for table, *_ in moments(every=24):
        log = [
            {"entry": entry.model_dump(mode="json"), "change": table.changes[number].model_dump(mode="json")}
            for number, entry in table.entries.items()
        ]
        written = b"".join(archive.write(table.campaign, log, {})).decode()
        restored = archive.read(io.StringIO(written), lambda *_: None).campaign
        assert (restored.settings, sheets(restored)) == (table.campaign.settings, sheets(table.campaign))
        assert b"".join(archive.write(restored, log, {})).decode() == written


def test_any_form_can_be_filled_in_any_way():
    rng, previews = Random(0), 0
    for table, *_ in moments(every=16):
        character = rng.choice(table.campaign.present)
        character.rules.advice(Draft(table.campaign).look(character.id))
        view = view_of(table, rng.choice([GM, table.player(character.name)]))
        for action in offered(view, [view.character(character.id)]):
            choices = TabState(selected=(character.id,), action=action.about.name)
            for _ in range(4):
                form = panel(view, choices).form
                previews += bool(form.reasons)
                taps = [(option.name, option.value) for row in form.rows for option in row.options]
                typed = ["3", "-1", "9999", "{x}", " "]
                taps += [(box.name, rng.choice(typed)) for row in form.rows for box in row.boxes]
                choices = choices.changed(answers=choices.answers | dict(rng.sample(taps, min(2, len(taps)))))
    assert previews


@pytest.mark.parametrize("seed", SEEDS)
def test_a_definitions_words_stay_text_on_its_page_of_rules(seed):
    game = definition(Random(seed)) | {"notes": "# A\n\n![x](y) <script>\n\n    code\n\n1. [z](w)"}
    html = as_html(game_markdown(compiled(read_definition(game))), "own")
    ours = {"p", "h3", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) <= ours


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def test_a_definition_spoilt_anywhere_is_invalid_or_still_plays():
    junk = [None, True, 0, -1, 1.5, 10**30, "", " ", "dead", "body", "full", "{x}", "\0", "\ud800", "x" * 999, [], {}]
    refused = 0
    for seed in SEEDS:
        rng = Random(seed)
        sound = definition(rng)
        for _ in range(30):
            holder, key = rng.choice(list(places(game := copy.deepcopy(sound))))
            holder[key] = rng.choice([*junk, [[]], [{}], {"name": 3}, {"\ud800": 1}])
            try:
                rules = compiled(read_definition(game))
            except Invalid as refusal:
                refused += 1
                assert refusal.field.startswith("game") and refusal.message.encode()
            else:
                assert rules.sheet.new({}).written()
    assert refused > len(SEEDS) * 15

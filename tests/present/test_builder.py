"""The builder's form, its files and its live card."""

import itertools
import json
import re
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from healthweb.data_games.checking import read_definition
from healthweb.data_games.definition import Part
from healthweb.data_games.shipped import shipped
from healthweb.engine.errors import Invalid
from healthweb.engine.parsing import parse
from healthweb.ui.present.builder import finished, workbench
from healthweb.ui.present.builder_answers import MOST_FILE_BYTES, answers_for, as_file, from_file
from healthweb.ui.sketch import MOST_MOVES, Sketch
from healthweb.ui.views import scratch

STAGE = {"penalty": -1, "effect": "Slow", "status": "down", "ask": "A scar?"}
EVERYTHING = {
    "name": "everything",
    "title": "Zoë's <b>game</b>",
    "blurb": "All of it.",
    "credit": "Nobody",
    "notes": "One\nTwo",
    "round_seconds": 6,
    "initiative": "2d6",
    "down": "Out cold",
    "tracks": [
        {"name": "ward", "type": "pool", "size": 9, "start": "empty", "armored": True, "overflow": "the_body"},
        {
            "name": "the_body",
            "title": "Flesh",
            "type": "boxes",
            "size": 5,
            "marks": [{"name": "bruise", "symbol": "b"}, {"name": "cut"}],
            "upgrades": True,
            "overflow": "scars",
            "levels": [
                {"name": "Just so", "at": 2, "exactly": True, "ask": "Lucky?"},
                {"name": "Hurt", "at": "half", "of": "cut", **STAGE},
            ],
            "recovery": [{"every": {"hours": 8}, "mark": "bruise", "amount": 2}, {"on": "story", "amount": "all"}],
            "worsening": {"from": "Hurt", "every": {"turns": 2}},
            "on_overflow": {
                "ask": "Save?",
                "answers": [{"name": "Yes"}, {"name": "No", "status": "down", "dies_in": {"minutes": 5}}],
            },
        },
        {
            "name": "scars",
            "type": "slots",
            "rows": [{"name": "Mild", "slots": 2, "absorbs": 2, "clears": {"on": "downtime", "after": 2}, **STAGE}],
        },
        {
            "name": "clock",
            "type": "boxes",
            "size": 4,
            "harm": False,
            "cleared_by": "scars",
            "when_full": {"harms": "ward", "heals": "scars", "amount": 2, "carries": True, "ask": "And?"},
        },
    ],
}
GAMES = [read_definition(EVERYTHING), *shipped().values()]


def shown(answers, *moves):
    return workbench(None, parse(Sketch, {"answers": {"serial": "1", **answers}, "moves": moves}))


def found(model, *fields):
    """The values of those fields, however deep they lie."""
    if isinstance(model, dict):
        yield from (model[field] for field in fields if model.get(field))
        model = list(model.values())
    for inner in model if isinstance(model, list) else ():
        yield from found(inner, *fields)


def pressed(answers, label):
    presses = [press for tools in found(asdict(shown(answers)), "tools") for press in tools]
    return answers | json.loads(
        next(press["sets"] for press in presses if label in (press["spoken"] or press["label"]))
    )


def parts_in(value):
    if isinstance(value, Part):
        yield value
        value = tuple(vars(value).values())
    for inner in value if isinstance(value, tuple) else ():
        yield from parts_in(inner)


def test_the_example_sets_every_field_of_the_format():
    parts = list(parts_in(GAMES[0]))
    for kind in {type(part) for part in parts}:
        used = {field for part in parts if type(part) is kind for field in part.model_fields_set}
        assert used == set(kind.model_fields), kind


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_game_comes_through_the_form_whole_and_shows_no_name_of_the_format(game):
    answers = answers_for(game)
    assert finished(None, answers) == game
    words = found(asdict(shown(answers)), "label", "title", "heading", "value", "note", "usual")
    assert not re.search("[a-z]_[a-z]", " ".join(map(str, words)))


def test_names_are_made_from_titles_and_never_clash():
    titles = {"tracks.1.title": "Status", "tracks.2.title": "Hit Points!", "tracks.3.title": "hit points"}
    game = finished(None, {"title": "Mage", "tracks": "1 2 3 4", "tracks.4.title": "李明", **titles})
    assert [game.name, *(track.name for track in game.tracks)] == [
        *("mage-2", "status_2", "hit_points", "hit_points_2", "李明")
    ]


def test_what_refers_to_a_part_follows_its_new_title():
    renamed = {"tracks.2.title": "Meat", "tracks.2.marks.2.name": "gash", "tracks.2.levels.2.name": "Ouch"}
    ward, body, *_ = finished(None, answers_for(GAMES[0]) | renamed).tracks
    assert (ward.overflow, body.name, body.levels[1].of, body.worsening.start) == (
        "the_body",
        "the_body",
        "gash",
        "Ouch",
    )


def test_a_removed_track_can_be_put_back_where_it_was():
    answers = answers_for(GAMES[0])
    without = pressed(answers, "Remove Flesh")
    assert [track.name for track in finished(None, without).tracks] == ["ward", "scars", "clock"]
    assert finished(None, pressed(without, "Put back")) == finished(None, answers)
    assert finished(None, pressed(without, "Add a track")).tracks[-1].label == "Track 5"
    assert finished(None, pressed(answers, "Move up Flesh")).tracks[0].label == "Flesh"


@pytest.mark.parametrize(
    ("place", "typed", "problem"),
    [
        ("tracks.2.size", "51", "Flesh, How many boxes: This can be 50 boxes at most."),
        ("tracks.1.size", "lots", "Ward, How many points: This must be a whole number."),
        ("tracks.2.marks.2.symbol", "b", "Flesh, cut, Symbol: This is the same as an earlier one."),
        ("tracks.2.worsening.every", "0", "Flesh, One more point every: This must be from 1 turn to 10,000 years."),
        ("tracks.2.on_overflow.ask", "", "Flesh, The question: This is needed."),
        ("tracks.1.title", "x" * 61, f"{'x' * 60}, Title: This can be 60 characters at most."),
    ],
)
def test_a_mistake_is_said_at_its_place(place, typed, problem):
    bench = shown(answers_for(GAMES[0]) | {place: typed})
    asked = [entry for entries in found(asdict(bench), "asks", "folded") for entry in entries]
    assert [entry["place"] for entry in asked if entry.get("problem")] == [place]
    assert (re.sub("[\u2066-\u2069]", "", bench.form.problem), bench.trial) == (problem, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_opens_however_it_was_saved(encoding):
    assert from_file(as_file(GAMES[0]).encode(encoding)) == GAMES[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a game's file"),
        (b"\x89PNG\xff", "not a game's file"),
        (b"[" * 100_000, "not a game's file"),
        (b'{"format_version": 2}', "not a game's file"),
        (b'{"name": "salt", "tracks": []}', "has a mistake"),
        (b" " * (MOST_FILE_BYTES + 1), "too large"),
    ],
    ids=["empty", "picture", "deep", "export", "no tracks", "huge"],
)
def test_a_wrong_file_is_refused_in_plain_words(content, words):
    with pytest.raises(Invalid, match=words):
        from_file(content)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_button_of_the_live_card_is_explained(game):
    answers, hit = answers_for(game), {"action": "damage", "track": "1", "amount": 3}
    moves = list(found(asdict(shown(answers, hit).trial), "move"))
    assert len(moves) > 10
    assert all(shown(answers, hit, json.loads(move)).trial.lines for move in moves)


def test_the_live_card_replays_its_moves_under_the_rules_as_they_stand():
    moves = {"action": "damage", "track": "1", "amount": 5}, {"action": "advance", "minutes": 2 * 24 * 60}
    assert shown({}, *moves).trial.card.gauges[0].value == 1
    assert shown({"tracks.1.title": "Vigour", "tracks.1.recovery": "1"}, *moves).trial.card.gauges[0].value == 3


def test_the_live_cards_work_is_bounded(monkeypatch):
    scene = {"action": "end_scene"}
    with pytest.raises(Invalid):
        shown({}, *[scene] * (MOST_MOVES + 1))
    ticks = itertools.count(step=scratch.MOST_SECONDS / 20)
    monkeypatch.setattr(scratch, "time", SimpleNamespace(thread_time=lambda: next(ticks)))
    assert shown({}, *[scene] * (MOST_MOVES - 1)).trial.lines == [scratch.TOO_SLOW]
    slowly = {"tracks.1.size": "100", "tracks.1.recovery": "1", "tracks.1.recovery.1.every.unit": "minutes"}
    trial = shown(slowly, {"action": "damage", "amount": 99}, {"action": "advance", "minutes": 99}).trial
    assert (trial.lines, trial.card.gauges[0].value) == ([scratch.TOO_SLOW], 1)


def with_levels(*levels):
    marks = [{"name": "bruise", "symbol": "/"}, {"name": "cut"}]
    track = {"name": "body", "type": "boxes", "size": 6, "marks": marks, "levels": levels}
    return answers_for(read_definition({"name": "own", "tracks": [track]}))


def test_a_light_level_added_last_is_pointed_out_and_one_press_puts_it_in_its_place():
    named = {"Nicked": 1, "Hurt": "half", "Out": "full", "Grazed": 2}
    answers = with_levels(*({"name": name, "at": at} for name, at in named.items()))
    form = shown(answers).form
    [caution] = form.cautions
    assert caution.text.startswith("Nobody would ever be “Hurt” or “Out”, since “Grazed”")
    assert [block.heading for block in form.sections[1].blocks if block.caution] == ["Grazed"]
    answers |= json.loads(caution.remedy.sets)
    assert [level.name for level in finished(None, answers).tracks[0].levels] == ["Nicked", "Grazed", "Hurt", "Out"]
    assert shown(answers).form.cautions == []


@pytest.mark.parametrize("later", [{"of": "cut"}, {"exactly": True, "ask": "A scar?"}])
def test_a_later_level_that_leaves_room_for_the_earlier_is_not_pointed_out(later):
    assert shown(with_levels({"name": "Out", "at": "full"}, {"name": "Cut", "at": 1, **later})).form.cautions == []


@pytest.mark.parametrize("game", shipped().values(), ids=lambda game: game.name)
def test_no_shipped_game_hides_a_level(game):
    assert shown(answers_for(game)).form.cautions == []


def test_a_track_says_when_no_hit_reaches_it_by_itself():
    def notes(answers):
        return [section.note for section in shown({"tracks": "1 2"} | answers).form.sections[1:]]

    first, second = notes({})
    assert "lands here" in first and "must be aimed" in second
    assert notes({"tracks.1.overflow": "2"}) == [first, ""]


def test_two_levels_left_at_the_same_harm_are_pointed_out():
    [caution] = shown({"tracks.1.levels": "1 2"}).form.cautions
    assert caution.text == "Nobody would ever be “Level 1”, since “Level 2” is reached at the same harm."
    assert shown({"tracks.1.levels": "1 2", "tracks.1.levels.2.at": "3"}).form.cautions == []


def test_worsening_starts_from_the_gravest_level_short_of_death_unless_another_is_chosen():
    levels = {"name": "Nicked", "at": 1}, {"name": "Out", "at": 5}, {"name": "Gone", "at": 6, "status": "dead"}
    answers = with_levels(*levels) | {"tracks.1.worsening": "yes"}
    assert finished(None, answers).tracks[0].worsening.start == "Out"
    assert finished(None, answers | {"tracks.1.worsening.from": "1"}).tracks[0].worsening.start == "Nicked"

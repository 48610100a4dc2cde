"""A bad export is refused by name. One that is let in must never fail later."""

import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from healthweb.engine.time import LONGEST
from healthweb.store import reading
from tests.hosted import Hosted, refusal

EXPORT = (Path(__file__).parents[1] / "fixtures" / "format-1" / "export.json").read_bytes()
GONE = object()
ODD = [GONE, None, True, 0, -1, -999, 1, 999, 2**40, 2**70, 0.5, "", "gm", "scale", "\x02nobody\x03", "\0", [], {}]


def sealed(document):
    """With the checksum that its contents call for."""
    present = {
        name: part for name, part in document.items() if name not in ("format_version", "name", "log", "checksum")
    }
    parts = (
        json.dumps(part, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        for part in [present, *document["log"]]
    )
    return json.dumps(document | {"checksum": hashlib.sha256("".join(parts).encode()).hexdigest()})


def holder(document, path):
    for step in path[:-1]:
        document = document[step]
    return document


def altered(path, value):
    document = json.loads(EXPORT)
    if value is GONE:
        del holder(document, path)[path[-1]]
    else:
        holder(document, path)[path[-1]] = value(document) if callable(value) else value
    return document


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, part in inside:
        yield (*path, step)
        yield from places(part, (*path, step))


@pytest.fixture
def refused(http, engine):
    def refused(content):
        answer = http.post("/campaigns/restore", content=content)
        assert answer.status_code != 201
        assert refusal(answer) == (422, "invalid")
        with engine.connect() as connection:
            assert reading.summaries(connection) == []
        return answer.json()["message"]

    return refused


def test_sealing_alone_does_no_harm(http):
    assert (
        Hosted.restored(http, sealed(altered(("characters", 0, "notes"), "New"))).view()["characters"][0]["notes"]
        == "New"
    )


def test_a_newer_export_is_refused_as_newer(refused):
    assert "newer Healthweb: its format is version 999" in refused(json.dumps({"format_version": 999}))


def test_what_is_not_an_export_is_refused(refused):
    for content in (
        "[]",
        "{}",
        "7",
        *(json.dumps(altered(("format_version",), version)) for version in (0, "1", True, 1.0)),
    ):
        assert "not a Healthweb export" in refused(content)


def test_an_export_cut_short_is_refused(refused):
    for content in (*(EXPORT[:end] for end in range(0, len(EXPORT) - 2, 4999)), EXPORT[:-2], b"[" * 10**5, b"\xff"):
        assert "cut short" in refused(content)


def test_a_missing_part_is_named(refused):
    for part in json.loads(EXPORT):
        assert f"“{part}”" in refused(json.dumps(altered((part,), GONE)))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("characters", 0, "sheet", "lethal"), 0, "checksum"),
        (("log", -1), GONE, "checksum"),
        (("name",), "Another", "“name”"),
        (("clock",), float("nan"), "never writes"),
        (("characters", 0, "notes"), "\ud800", "never writes"),
    ],
)
def test_an_altered_export_is_refused(refused, path, value, said):
    assert said in refused(json.dumps(altered(path, value)))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("characters", 1), GONE, "names a character that it lacks"),
        (("characters", 1, "id"), lambda whole: whole["characters"][0]["id"], "share an id"),
        (("characters", 1, "name"), "ILSE MARROW", "share a name"),
        (("characters", 1, "position"), 99, "out of order"),
        (("characters", 0, "system"), "chess", "chess"),
        (("clock",), 2**40, "deadline has passed"),
        (("portraits",), {}, "portrait of “Ilse Marrow” is missing"),
        (("portraits",), lambda whole: dict.fromkeys(whole["portraits"], "PHN2Zy8+"), "not one of ours"),
        (("settings", "house_rules"), {"unheard_of": True}, "unheard_of"),
        (("settings", "encounter", "turn"), "nobody", "outside the turn order"),
        (("redo",), [1], "not undone"),
        (("redo",), lambda whole: whole["redo"] * 2, "twice"),
        (("log", 3), GONE, "Entry 4 of the log is missing"),
        (("log", 3, "change", "elapsed"), LONGEST, "more time than its clock"),
        (("log", -1, "change", "before", "characters"), [], "before and after"),
        (("log", -1, "change", "after", "settings"), {"system": "chess"}, "chess"),
        (("log", -1, "entry", "lines", 0, "text"), "\x02nobody\x03", "names a character that it lacks"),
    ],
)
def test_an_unsound_export_with_a_right_checksum_is_refused(refused, path, value, said):
    message = refused(sealed(altered(path, value)))
    assert "damaged" in message
    assert said in message


def test_whatever_is_changed_it_is_refused_or_can_be_played(http):
    rng, whole, outcomes = Random(1), json.loads(EXPORT), []
    last = len(whole["log"]) - 2
    paths = [path for path in places(whole) if len(path) > 1 and (path[0] != "log" or path[1] >= last)]
    for path in rng.sample(paths, 120):
        value = rng.choice(ODD)
        answer = http.post("/campaigns/restore", content=sealed(altered(path, value)))
        outcomes.append(answer.status_code)
        if answer.status_code == 201:
            game = Hosted.made(answer, http)
            for action, fields in [
                ("redo", {}),
                ("undo", {}),
                ("undo", {}),
                ("next_turn", {}),
                ("advance", {"years": 1}),
            ]:
                assert game.send(action, **fields).status_code in (200, 409), (path, value)
            assert game.view()["log"] and game.view(None)["log"], (path, value)
    assert set(outcomes) == {201, 422}

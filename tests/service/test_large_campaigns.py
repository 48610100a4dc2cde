"""Compressed exports, their limits, and long jobs that leave room for play."""

import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from sqlalchemy import text

from healthweb.campaign import archive
from healthweb.service import archives
from healthweb.store import bulk, reading, writing
from tests.hosted import Hosted, refusal
from tests.service.test_bad_exports import GONE, ODD, holder, places, sealed


@pytest.fixture
def game(http):
    game = Hosted.new(http, "Ilse", "Wren")
    for name in ("Ilse", "Wren") * 3:
        game.hit(name)
    return game


def rows(engine, table):
    with engine.connect() as connection:
        return connection.execute(text(f"SELECT count(*) FROM {table}")).scalar()


def listed(engine):
    with engine.connect() as connection:
        return [code for code, *_ in reading.summaries(connection)]


def test_one_hit_on_a_character_with_long_notes_adds_little_to_the_export(game):
    game.do("edit_character", character="Ilse", notes="n" * 9000, gm_notes="g" * 9000)
    before = len(game.export())
    game.hit("Ilse", 2, "bashing", soak={"successes": 1})
    assert len(game.export()) - before < 1500


def test_the_compressed_export_is_the_same_document_and_restores_with_no_header(game, http):
    answer = game.call("GET", "/export.gz")
    assert answer.headers["content-disposition"].endswith("Test.healthweb.json.gz")
    assert gzip.decompress(answer.content) == game.export()
    assert Hosted.restored(http, answer.content).export() == game.export()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_restores_as_a_windows_shell_saves_it(game, http, encoding):
    saved = game.export().decode().replace("\n", "\r\n").encode(encoding)
    for content in (saved, gzip.compress(saved)):
        assert Hosted.restored(http, content).export() == game.export()


def test_a_damaged_gzip_file_is_named(game, http):
    packed = gzip.compress(game.export())
    for content in (packed[:2], packed[:-5], packed[:200] + b"\0" * 9 + packed[209:], packed[:-8] + b"\0" * 8):
        answer = http.post("/campaigns/restore", content=content)
        assert refusal(answer) == (422, "invalid")
        assert "compressed file is damaged" in answer.json()["message"]


@pytest.mark.parametrize(
    ("limit", "content", "said"),
    [("UNPACKED_BYTES", b" " * 2**21, "unpack to 1 MB"), ("PART_BYTES", b'{"log": [[' + b"[]," * 2**20, "can be 1 MB")],
    ids=["the whole", "one part"],
)
def test_what_unpacks_past_a_limit_is_refused(http, monkeypatch, limit, content, said):
    monkeypatch.setattr(archives, limit, 2**20)
    answer = http.post("/campaigns/restore", content=gzip.compress(content))
    assert refusal(answer) == (413, "too_large")
    assert said in answer.json()["message"]


def test_whatever_edit_is_altered_the_export_is_refused_or_can_be_played(game, http):
    game.do("start_encounter", order=["Ilse", "Wren"])
    game.do("add_condition", character="Ilse", name="Dazed", until={"turns": 1})
    game.do("clear_all_conditions", character="Ilse")
    game.do("advance", days=1, command_id="a day")
    game.do("next_turn")
    rng, export, outcomes = Random(2), game.export(), set()
    paths = [path for path in places(json.loads(export)) if "change" in path[:-1] and path[1] >= 7]
    for path in rng.sample(paths, 60):
        document, value = json.loads(export), rng.choice(ODD)
        if value is GONE:
            del holder(document, path)[path[-1]]
        else:
            holder(document, path)[path[-1]] = value
        answer = http.post("/campaigns/restore", content=sealed(document))
        outcomes.add(answer.status_code)
        if answer.status_code == 201:
            copy = Hosted.made(answer, http)
            statuses = {copy.send(action).status_code for action in ["undo"] * 6 + ["redo"] * 3 + ["next_turn"]}
            assert statuses <= {200, 409} and copy.view()["log"], (path, value)
            outcomes |= statuses
    assert outcomes == {200, 201, 409, 422}


def test_a_table_plays_on_during_its_own_export_which_is_of_one_moment(game, monkeypatch):
    before, write, begun, played = game.export(), archive.write, threading.Event(), threading.Event()

    def held_up(*arguments):
        begun.set()
        assert played.wait(30)
        return write(*arguments)

    monkeypatch.setattr(archive, "write", held_up)
    with ThreadPoolExecutor() as pool:
        exporting = pool.submit(game.export)
        assert begun.wait(30)
        game.do("undo"), game.hit("Wren")
        played.set()
        assert exporting.result() == before


def test_a_queue_of_restores_holds_up_neither_play_nor_an_export(game, http, monkeypatch):
    export, read, waiting, played = game.export(), archive.read, threading.Semaphore(0), threading.Event()

    def held_up(*arguments):
        waiting.release()
        assert played.wait(30)
        return read(*arguments)

    monkeypatch.setattr(archive, "read", held_up)
    with ThreadPoolExecutor(8) as pool:
        restores = [pool.submit(Hosted.restored, http, export) for _ in range(8)]
        assert waiting.acquire(timeout=30)
        game.hit("Ilse")
        assert game.export() != export
        assert not waiting.acquire(blocking=False)
        played.set()
        assert {restore.result().export() for restore in restores} == {export}


def test_a_long_log_is_stored_in_batches_and_nobody_sees_half(game, http, engine, monkeypatch):
    export, seen = game.export(), []
    monkeypatch.setattr(bulk, "ROWS_PER_BATCH", 4)
    monkeypatch.setattr(bulk.time, "sleep", lambda _: seen.append((rows(engine, "campaigns"), listed(engine))))
    assert Hosted.restored(http, export).export() == export
    assert seen == [(2, [game.code])] * 3


def test_a_restore_that_died_is_swept_up_later_and_one_under_way_is_not(game, http, engine, monkeypatch):
    export, write_entries = game.export(), writing.write_entries

    def dying(connection, saved, log):
        if log[0].id > 1:
            raise RuntimeError("power cut")
        write_entries(connection, saved, log)

    monkeypatch.setattr(bulk, "ROWS_PER_BATCH", 4)
    monkeypatch.setattr(writing, "write_entries", dying)
    with pytest.raises(RuntimeError):
        Hosted.restored(http, export)
    bulk.erase_leftovers(engine)
    assert (rows(engine, "campaigns"), listed(engine)) == (2, [game.code])
    monkeypatch.setattr(bulk, "ABANDONED_SECONDS", -1)
    bulk.erase_leftovers(engine)
    assert (rows(engine, "campaigns"), game.export()) == (1, export)


def test_a_deletion_goes_in_batches_and_leaves_nothing(game, http, engine, monkeypatch):
    other, seen = Hosted.new(http, "Tobias"), []
    monkeypatch.setattr(bulk, "ERASED_PER_BATCH", dict.fromkeys(bulk.ERASED_PER_BATCH, 3))
    monkeypatch.setattr(bulk.time, "sleep", lambda _: seen.append((rows(engine, "entries"), listed(engine))))
    assert game.call("DELETE").status_code == 204
    assert seen[-2:] == [(6, [other.code]), (3, [other.code])]
    assert [rows(engine, table) for table in ("campaigns", "characters", "entries", "subjects")] == [1, 1, 1, 0]

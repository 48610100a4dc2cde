"""The stored index gives what indexing the whole log afresh would, whatever has happened to it."""

import asyncio
from types import SimpleNamespace

import pytest
from sqlalchemy import delete, func, select, update

from healthweb.campaign.chronicle import indexing
from healthweb.campaign.chronicle.markdown import markdown
from healthweb.campaign.chronicle.recap import recap
from healthweb.service import chronicle, indexer
from healthweb.store import log_index
from healthweb.store.database import transaction
from healthweb.store.packed_rows import RecentTexts
from healthweb.store.tables import SegmentRow
from tests.service.game import Game

pytestmark = pytest.mark.anyio


@pytest.fixture
async def game(engine, monkeypatch):
    for module in (indexing, indexer):
        monkeypatch.setattr(module, "FULL_SEGMENT", 60)
    game = Game(engine)
    await game.do("add_character", name="a")
    for number in range(20):
        await game.do("damage", character="a", kind="bashing", amount=1, cause=f"Blow {number}")
        await game.do("heal", character="a", kind="bashing", amount=1)
    await game.service.indexer.settled(game.gm.code)
    return game


async def story(game, service=None):
    service = service or game.service
    mark = await service.run(game.gm, chronicle.bookmark)
    return await chronicle.read(
        service,
        mark,
        lambda log: (
            chronicle.history(log, "a", None),
            markdown(recap(log)),
            chronicle.found(log, "blow 1", None, None),
        ),
    )


def segments(engine):
    with transaction(engine) as connection:
        return connection.scalar(select(func.count()).select_from(SegmentRow))


async def test_it_follows_play_and_another_server_reads_the_same(game, engine):
    assert segments(engine) >= 4
    history, told, found = await story(game)
    assert (len(history["points"]), told.count("was hit by Blow"), len(found)) == (41, 20, 11)
    other = game.another_server()
    await game.do("undo", on=other, entry=38, cascade=True)
    history, told, found = await story(game)
    assert (len(history["points"]), told.count("was hit by Blow")) == (37, 18)
    assert [entry["undone"] for entry in found[-3:]] == [False, True, True]
    assert await story(game, other) == (history, told, found)


@pytest.mark.parametrize(
    "damage",
    [
        delete(SegmentRow),
        delete(SegmentRow).where(SegmentRow.first == 1),
        *(update(SegmentRow).values({kind: b"?"}) for kind in ("harm", "deeds", "lines")),
    ],
    ids=["gone", "a gap", "garbled harm", "garbled deeds", "garbled lines"],
)
async def test_a_lost_or_damaged_index_is_made_again(game, engine, damage):
    before, stored = await story(game), segments(engine)
    with transaction(engine) as connection:
        connection.execute(damage)
    game.restart()
    assert await story(game) == before
    assert segments(engine) >= stored


@pytest.mark.parametrize(
    ("backlog", "seconds_since_play", "reader_waits", "expected"),
    [
        (5, 0, False, {indexer.PAUSE_SECONDS}),
        (5, 60, False, {0}),
        (5, 0, True, set()),
        (1000, 0, False, set()),
    ],
    ids=["during play", "in a lull", "for a reader", "close behind"],
)
async def test_an_index_that_is_far_behind_gives_way_to_play_unless_a_reader_waits(
    game, engine, monkeypatch, backlog, seconds_since_play, reader_waits, expected
):
    stored, pauses, now = segments(engine), set(), 0
    monkeypatch.setattr(indexer, "time", SimpleNamespace(monotonic=lambda: now, sleep=pauses.add))
    monkeypatch.setattr(indexer, "BACKLOG", backlog)
    log_index.clear(engine, game.gm.code)
    game.service.indexer.notice(game.gm.code)
    now += seconds_since_play
    game.service.indexer.start(game.gm.code)
    if reader_waits:
        await game.service.indexer.settled(game.gm.code)
    while segments(engine) < stored:
        await asyncio.sleep(0.01)
    await game.service.indexer.settled(game.gm.code)
    assert pauses == expected


async def test_a_story_reads_the_same_when_its_text_does_not_fit_in_memory(game, monkeypatch):
    before = await story(game)
    monkeypatch.setattr(log_index, "_recent", RecentTexts(most_bytes=500))
    assert await story(game) == await story(game) == before


def test_recent_texts_are_let_go_at_the_limit():
    recent = RecentTexts(most_bytes=2500)
    for packed in (b"a", b"b", b"c"):
        recent.keep(packed, "x" * 1000)
    assert [recent.get(packed) for packed in (b"a", b"b", b"c")] == [None, None, "x" * 1000]

"""What an undo took along is known to another server, and to a restored export."""

import pytest

from tests.hosted import Hosted
from tests.service.game import Game


@pytest.mark.anyio
async def test_a_death_in_real_time_is_undone_on_one_server_and_redone_on_another(engine):
    game = Game(engine, "house-games")
    await game.do("add_character", name="a")
    await game.do("set_clock", running=True)
    blow = await game.do("damage", character="a", amount=8)
    await game.wait(90)
    dead = await game.facts()
    assert dead["status"] == "dead"
    await game.do("undo", entry=blow["entry"])
    assert (await game.facts())["level"] == "Unhurt"
    await game.do("redo", on=game.another_server())
    assert await game.facts() == dead


def test_a_cascade_can_be_redone_from_an_export(http):
    game = Hosted.new(http, "Ilse")
    first, second = (game.do("damage", character="Ilse", kind="lethal", amount=1)["entry"] for _ in range(2))
    assert game.do("undo", entry=first, cascade=True)["result"] == {"entries": [first, second]}
    copy = Hosted.restored(http, game.export())
    copy.do("redo")
    assert copy.character("Ilse")["facts"]["track"] == "XX....."

"""The secrecy twins, in games that are data: one random definition for each seed, and those that are shipped."""

import pytest

from tests import random_play
from tests.data_games import random_games
from tests.data_games.test_random_games import SEEDS
from tests.secrecy import test_twins
from tests.secrecy.twins import Twins

GAMES = [("fate", 0), ("blades", 0), ("cairn", 0), *(("own", seed) for seed in SEEDS[::3])]


@pytest.mark.parametrize(("game", "seed"), GAMES)
@pytest.mark.parametrize(
    "secret",
    [
        test_twins.test_hidden_characters_and_all_that_is_done_to_them,
        test_twins.test_a_vague_characters_numbers_within_one_word,
    ],
    ids=["hidden", "vague"],
)
def test_outsiders_see_the_same_whatever_the_secrets(secret, game, seed, monkeypatch):
    monkeypatch.setattr(test_twins, "COMMANDS", 2 * len(SEEDS))
    if game == "own":
        monkeypatch.setattr(random_play, "new_table", random_games.new_table)
    secret(twins := Twins(game, seed))
    assert twins.secrets and twins.entries

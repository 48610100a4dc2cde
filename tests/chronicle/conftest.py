import os

import pytest


@pytest.fixture
def seeds():
    return range(int(os.environ.get("RANDOM_PLAY_SEEDS", "3")))

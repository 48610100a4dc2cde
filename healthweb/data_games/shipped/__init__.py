"""The games that come as data. Each file here is one, and nothing else lists them."""

import tomllib
from functools import cache
from pathlib import Path

from healthweb.data_games.checking import read_definition
from healthweb.data_games.definition import Definition


@cache
def shipped() -> dict[str, Definition]:
    """In the order of their files' names. A campaign takes a copy, so an upgrade never changes a game in play."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    games = [read_definition(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]
    return {game.name: game for game in games}

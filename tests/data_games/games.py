"""Small definitions for tests, and tables that play them."""

from tests.table import Table

MARKS = [{"name": "bruise", "symbol": "/"}, {"name": "cut", "symbol": "X"}, {"name": "burn", "symbol": "*"}]
ROWS = [
    {"name": "Light", "slots": 2},
    {"name": "Bad", "slots": 1, "penalty": -1},
    {"name": "Grave", "slots": 1, "penalty": -3},
]


def pool(name="hp", size=10, **more):
    return {"name": name, "type": "pool", "size": size, **more}


def boxes(name="body", size=4, **more):
    return {"name": name, "type": "boxes", "size": size, "marks": MARKS, **more}


def slots(name="wounds", **more):
    return {"name": name, "type": "slots", "rows": ROWS, **more}


def bleeding(**span):
    """Fields for a track that worsens from its first point."""
    return {"levels": [{"at": 1, "name": "Bleeding"}], "worsening": {"from": "Bleeding", "every": span}}


def game(*tracks, name="own", **more):
    return {"name": name, "tracks": list(tracks), **more}


def playing(*tracks, **sheet):
    return Table("own", sheet, games=(game(*tracks),))

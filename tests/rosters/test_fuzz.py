"""Whatever the bytes, a reader gives characters or a refusal."""

import io
import json
import zipfile
from collections import Counter
from random import Random

import pytest

from healthweb.engine.errors import Refusal
from tests.rosters.files import FIXTURES, imported, xlsx, zipped

SPLINTERS = [
    b'"',
    b",",
    b";",
    b"\t",
    b"\r",
    b"\n",
    b"\0",
    b"\xff",
    b"<",
    b"&",
    b"{",
    b"[",
    b"-",
    b"9" * 30,
    b"1e99",
    b"\\ud800",
]
ODD_VALUES = [None, True, -1, 10**30, 1.5, "", "x", "\ud800", [], [[]], {}, {"value": {}}]


def mangled(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        place, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        data[place : place + rng.choice([0, 0, 1, 12])] = rng.choice([*SPLINTERS, b"", bytes(data[other : other + 30])])
    return bytes(data)


def outcomes(files):
    seen = Counter()
    for data in files:
        try:
            assert imported(data)[0].present
            seen["characters"] += 1
        except Refusal as refusal:
            assert refusal.error in ("invalid", "too_large")
            assert refusal.message.encode()
            seen["refused"] += 1
    return set(seen)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
def test_mangled_text(fixture):
    rng = Random(0)
    assert outcomes(mangled(rng, fixture.read_bytes()) for _ in range(1500)) == {"characters", "refused"}


def test_an_actor_with_odd_values():
    rng, actor = Random(0), json.loads((FIXTURES / "mage.json").read_bytes())

    def odd(value):
        if rng.random() < 0.08:
            return rng.choice(ODD_VALUES)
        return {key: odd(inner) for key, inner in value.items()} if isinstance(value, dict) else value

    kinds = ({"type": rng.choice(["Mage", "Vampire", "PC"])} for _ in range(1500))
    assert outcomes(json.dumps(odd(actor | kind)) for kind in kinds) == {"characters", "refused"}


def test_mangled_workbooks():
    rng = Random(0)
    with zipfile.ZipFile(io.BytesIO(xlsx([["name", "stamina"], ["a", 3], ["b", 4]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}
    inside = [zipped(members | {name: mangled(rng, members[name])}) for name in sorted(members) * 4]
    outside = [mangled(rng, zipped(members)) for _ in range(20)]
    assert outcomes(inside + outside) == {"characters", "refused"}

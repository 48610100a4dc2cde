"""Whatever the bytes, a reader gives characters or a refusal."""

import io
import json
import zipfile
from collections import Counter
from random import Random

import pytest

from healthweb.engine.errors import Refusal
from healthweb.rosters.writing import as_csv, roster_grid
from healthweb.rules import rule_sets
from tests.random_play import played
from tests.rosters.files import FIXTURES, imported, xlsx, zipped
from tests.rosters.test_improved_initiative import EXPORT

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
            campaign, warnings = imported(data)
            assert campaign.present or campaign.settings.foes
            " ".join(warnings).encode()
            seen["characters"] += 1
        except Refusal as refusal:
            assert refusal.error in ("invalid", "too_large")
            assert refusal.message.encode()
            seen["refused"] += 1
    return set(seen)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
def test_mangled_text(fixture):
    rng = Random(0)
    assert outcomes(mangled(rng, fixture.read_bytes()) for _ in range(600)) == {"characters", "refused"}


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


def test_improved_initiatives_export_with_odd_values():
    rng = Random(0)

    def odd(value):
        if rng.random() < 0.02:
            return rng.choice(ODD_VALUES)
        if isinstance(value, list):
            return [odd(inner) for inner in value]
        return {key: odd(inner) for key, inner in value.items()} if isinstance(value, dict) else value

    assert outcomes(json.dumps(odd(EXPORT)) for _ in range(600)) == {"characters", "refused"}


@pytest.mark.parametrize("system", rule_sets())
def test_a_mangled_export(system):
    rng, data = Random(0), as_csv(roster_grid(played(1, system).campaign))
    assert outcomes(mangled(rng, data) for _ in range(300)) == {"characters", "refused"}

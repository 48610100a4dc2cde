"""Seeded random definitions, of every kind of track and every extension, and random play in them."""

import contextlib
import copy
from random import Random

from healthweb.data_games.checking import read_definition
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.fields import specs
from tests import random_play
from tests.random_play import CAST
from tests.table import Table

TRACKS = ("guard", "body", "mind", "hit points", "model", "ψυχή", "armor", "7", "Wind-2")
MARKS = ("bruise", "cut", "burn", "size", "?!", "פצע")
STAGES = ("Grazed", "Hurt", "Out", "Pinned", "Vest", "<b>{0}</b>", "重傷", "軽傷")
SPANS = ({"turns": 1}, {"turns": 2}, {"turns": 7}, {"minutes": 10}, {"hours": 1}, {"hours": 8}, {"days": 7})
OCCASIONS = ("scene", "downtime", "story")


def sometimes(rng, chance, **fields):
    return {name: value for name, value in fields.items() if rng.random() < chance}


def stage(rng, name):
    status = rng.choice(["down", "down", "down", "dead"])
    given = sometimes(rng, 0.3, penalty=rng.randint(-3, 1), effect="Cannot *run*", ask="A scar?")
    return {"name": name, **given, **sometimes(rng, 0.15, status=status)}


def row(rng, name):
    clears = {"on": rng.choice(OCCASIONS), "after": rng.randint(1, 2)}
    return stage(rng, name) | {"slots": rng.randint(1, 3), **sometimes(rng, 0.4, absorbs=2, clears=clears)}


def level(rng, name, marks):
    at = {"at": rng.choice([1, 1, 2, 3, "half", "full"]), **sometimes(rng, 0.2, of=rng.choice(marks or [None]))}
    return at | ({"name": name, "exactly": True, "ask": "Just so?"} if rng.random() < 0.1 else stage(rng, name))


def recovery(rng, marks):
    when = {"every": rng.choice(SPANS)} if rng.random() < 0.7 else {"on": rng.choice(OCCASIONS)}
    return when | {"amount": rng.choice([1, 1, 2, "all"]), **sometimes(rng, 0.4, mark=rng.choice(marks or [None]))}


def track(rng, name, later, others):
    made = {"name": name, "type": rng.choice(["pool", "boxes", "slots"])}
    made |= sometimes(rng, 0.15, harm=False, title="[A](b) | c", cleared_by=rng.choice(others or [None]))
    made |= sometimes(rng, 0.4, armored=True)
    marks = rng.sample(MARKS, rng.randint(0, 4)) if made["type"] == "boxes" else []
    names = rng.sample(STAGES, rng.randint(1, 3))
    if made["type"] == "slots":
        made["rows"] = [row(rng, name) for name in names]
    else:
        made |= {"size": rng.choice([1, 2, 3, 5, 8, 30]), "levels": [level(rng, name, marks) for name in names]}
        names = [level["name"] for level in made["levels"] if not level.get("exactly")]
    if made["type"] == "pool":
        made |= sometimes(rng, 0.2, start="empty")
    if marks:
        symbols = rng.sample("/X*o7é", len(marks))
        made["marks"] = [{"name": mark, "symbol": symbol} for mark, symbol in zip(marks, symbols, strict=True)]
    made["recovery"] = [recovery(rng, marks) for _ in range(rng.randint(0, 3))]
    if names:
        made |= sometimes(rng, 0.35, worsening={"from": rng.choice(names), "every": rng.choice(SPANS)})
    if made["type"] != "slots" and rng.random() < 0.2:
        does = {"harms": rng.choice(later or [None]), "heals": rng.choice([name, *others]), "ask": "And now?"}
        return made | {"when_full": sometimes(rng, 0.6, **does, carries=True, amount=2)}
    answers = [{"name": "Yes"}, {"name": "No", "status": "down"}, {"name": "Slowly", "dies_in": rng.choice(SPANS)}]
    made |= sometimes(rng, 0.2, on_overflow={"ask": "Do they hold?", "answers": answers})
    made |= sometimes(rng, 0.5, upgrades=bool(marks))
    return made | {"overflow": rng.choice([*later, *later, None, None, "dead", "down", "ask"])}


def definition(rng, name="own"):
    names = rng.sample(TRACKS, rng.choice([1, 2, 2, 3, 3, 4, 8]))
    tracks = [
        track(rng, own, names[place + 1 :], [other for other in names if other != own])
        for place, own in enumerate(names)
    ]
    return {"name": name, "round_seconds": rng.choice([1, 3, 6, 10]), "tracks": tracks}


def altered(rng, game):
    """A sound definition like it: one track is remade, resized, or loses its last mark or row."""
    for _ in range(20):
        new = copy.deepcopy(game)
        names, place = [old["name"] for old in new["tracks"]], rng.randrange(len(new["tracks"]))
        chosen = new["tracks"][place]
        match rng.randrange(4):
            case 0:
                new["tracks"][place] = track(rng, names[place], names[place + 1 :], names[:place])
            case 1:
                del new["tracks"][place]
            case 2:
                chosen |= {"size": rng.randint(1, 9), "recovery": [recovery(rng, [])]}
            case 3:
                del chosen.get("marks", chosen.get("rows", []))[-1:]
        with contextlib.suppress(Invalid):
            return read_definition(new).written()
    return game


def new_table(rng, *_):
    table = Table("own", games=(definition(rng),), seed=rng.random(), b=None, c=None)
    for spec in specs(table.character().rules.sheet):
        if not spec.style.section and rng.random() < 0.3:
            with contextlib.suppress(Refusal):
                table.do("edit_character", character=rng.choice(CAST), sheet={spec.name: rng.randint(0, 6)})
    table.first_entry = table.campaign.last_entry
    return table


def command(rng, table):
    """As for any game, with more hits, and with changes to the game, its library and who is about."""
    game, who = table.campaign.settings.game("own").written(), rng.choice(CAST)
    hit = {"track": rng.choice(game["tracks"])["name"], "amount": rng.randint(1, 4)}
    if (chance := rng.random()) < 0.25:
        return "damage", {"character": who, **hit}
    if chance < 0.85:
        return random_play.command(rng, table)
    if chance < 0.9:
        return "set_game", {"game": altered(rng, game)}
    spare = table.campaign.settings.game("spare")
    return rng.choice(
        [
            ("set_game", {"game": altered(rng, spare.written()) if spare else definition(rng, "spare")}),
            ("remove_game", {"name": "spare"}),
            ("add_character", {"name": "d", "system": rng.choice(["own", "spare"])}),
            ("damage", {"character": "d", "amount": 3}),
            ("remove_character", {"character": "d"}),
            ("save_foe", {"name": "Thug", "system": rng.choice(["own", "spare"])}),
            ("delete_foe", {"name": "Thug"}),
            ("edit_character", {"character": who, "off_stage": rng.random() < 0.5}),
        ]
    )


def play(seed, commands=50):
    rng = Random(f"{seed} own")
    return random_play.play_on(new_table(rng), rng, command, commands)

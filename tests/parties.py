"""Campaigns of any size in the middle of a fight, for looking at."""

import itertools

from healthweb.rules import rule_sets
from tests.client import Campaign

FIRST = "Ilse Wren Tobias Lucasta Ngozi Mateo Anneke Ravi Corvin Saoirse Dmitri Yuki Odile Barnaby Imara Fen Thea Jun"
LAST = "Marrow Quill Vane Okafor Ash Reyes Blackwood Sato Lind Hale Moreau Pike Castellan Oyelaran Frost Rook Adair"
AWKWARD = ("Zoë", "李明", "ليلى بنت أحمد", "W" * 60, "<b>x</b>", "{x}", "=1+1", "${x} `y` \\z")
LONG_ANNOUNCEMENT = ("The Prince holds court in the long gallery at midnight, and all are to attend. " * 7)[:500]


def names(many):
    pairs = zip(itertools.cycle(FIRST.split()), itertools.cycle(LAST.split()))
    return [" ".join(pair) for pair in itertools.islice(pairs, many)]


def party(server, cast, *games, npcs=True):
    """Each of `cast` is a game's demo character, some way through that character's troubles."""
    games = games or tuple(rule_sets())
    game = Campaign(server, games[0], "The Drowned Library")
    members = [(name, rule_sets()[games[place % len(games)]]) for place, name in enumerate(cast)]
    for place, (name, rules) in enumerate(members):
        game.add(name, system=rules.name, sheet=dict(rules.demo[0].sheet), npc=npcs and place % 8 == 7)
    game.do("start_encounter", order=list(cast[:24]))
    for place, (name, rules) in reversed(list(enumerate(members))):
        commands = rules.demo[0].commands
        for command in commands[: len(commands) - place // len(games) % (len(commands) + 1)]:
            game.do(command["action"], character=name, **{key: command[key] for key in command if key != "action"})
    return game


def live_game(server, cast):
    """A private game of Masquerade, in which cards seat people."""
    game = Campaign(server, "masquerade", "The Long Night")
    for name in cast:
        game.add(name)
    game.do("set_table", privacy="private")
    game.do("set_joining", mode="closed")
    return game


def busy_night(server):
    """A live game with something of each kind waiting, and its keys: those of "staff", "asked" and "challenged"."""
    asked, asker, challenged, challenger = cast = [*names(3), "W" * 60]
    game = live_game(server, cast)
    seats = {name: game.seat(name) for name in cast}
    game.hit(asked, 3)
    game.do("announce", text="Court is in session in the long gallery.")
    blow = {"action": "damage", "character": asked, "kind": "lethal", "amount": 2}
    game.do("request", seats[asker], command=blow)
    game.do("call_staff", seats[asked], text="Storyteller to the garden")
    stakes = {"kind": "lethal", "amount": 1}
    game.do("offer_challenge", seats[challenger], opponent=challenged, category="physical", stakes=stakes)
    staff = game.call("POST", "/staff", json={"name": "Marta"}).json()["staff_key"]
    return game, {"staff": staff, "asked": seats[asked], "challenged": seats[challenged]}


def fight(server, many, *games, foes=None):
    """`many` characters in round 1. Unless `foes` says, nearly half are foes: most of them vague, and one fallen."""
    foes = many * 4 // 9 + (many > 1) if foes is None else foes
    cast = names(many - foes)
    game = party(server, cast, *games, npcs=False)
    game.do("end_encounter")
    rules = rule_sets()[(games or tuple(rule_sets()))[0]]
    enemies = [f"{('Enforcer', 'Hound')[place % 2]} {place // 2 + 1}" for place in range(foes)]
    for place, name in enumerate(enemies):
        side, seen = ("other" if place == 5 else "foe"), ("vague" if place % 4 != 2 else "full")
        game.add(name, npc=True, side=side, visibility=seen, sheet=dict(rules.demo[0].sheet))
    harm = next(command for command in rules.demo[0].commands if rules.action[command["action"]].about.harms)
    game.do("start_encounter", characters=cast[:12] + enemies[:12])
    game.do("set_initiative", character=cast[0], value=25)
    game.do("next_turn")
    until = {"turn_end": cast[0]}
    game.do("add_condition", character=cast[0], name="Frightened", value=2, until=until, note="Keep away from the fire")
    for place, name in enumerate(enemies[:8]):
        for _ in range(12 if place == 3 else place % 3):
            if game.facts(name)["status"] not in ("dead", "down"):
                fields = {key: harm[key] for key in harm if key != "action"} | {"by": cast[0], "cause": "Shotgun"}
                game.do(harm["action"], character=name, **fields)
    return game

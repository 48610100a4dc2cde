"""Campaigns of any size in the middle of a fight, for looking at."""

import itertools

from healthweb.rules import rule_sets
from tests.client import Campaign

FIRST = "Ilse Wren Tobias Lucasta Ngozi Mateo Anneke Ravi Corvin Saoirse Dmitri Yuki Odile Barnaby Imara Fen Thea Jun"
LAST = "Marrow Quill Vane Okafor Ash Reyes Blackwood Sato Lind Hale Moreau Pike Castellan Oyelaran Frost Rook Adair"
AWKWARD = ("Zoë", "李明", "ليلى بنت أحمد", "W" * 60, "<b>x</b>", "{x}", "=1+1", "${x} `y` \\z")


def names(many):
    pairs = zip(itertools.cycle(FIRST.split()), itertools.cycle(LAST.split()))
    return [" ".join(pair) for pair in itertools.islice(pairs, many)]


def party(server, cast, *games):
    """Each of `cast` is a game's demo character, some way through that character's troubles."""
    games = games or tuple(rule_sets())
    game = Campaign(server, games[0], "The Drowned Library")
    members = [(name, rule_sets()[games[place % len(games)]]) for place, name in enumerate(cast)]
    for place, (name, rules) in enumerate(members):
        game.add(name, system=rules.name, sheet=dict(rules.demo[0].sheet), npc=place % 8 == 7)
    game.do("start_encounter", order=list(cast[:24]))
    for place, (name, rules) in reversed(list(enumerate(members))):
        commands = rules.demo[0].commands
        for command in commands[: len(commands) - place // len(games) % (len(commands) + 1)]:
            game.do(command["action"], character=name, **{key: command[key] for key in command if key != "action"})
    return game

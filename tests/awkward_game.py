"""A table's own game with the most of everything, and words that are hard to show."""

from healthweb.data_games.shipped import shipped
from tests.client import Campaign

MARKUP = "<b>x</b> | [a](/b) *c* `d` \\"
LONG_INJURY = "Three cracked ribs and a badly twisted left ankle, swelling"
FOUR_MARKS = [
    {"name": "bruise", "symbol": "/"},
    {"name": "cut", "symbol": "X"},
    {"name": "burn", "symbol": "*"},
    {"name": "=curse", "symbol": "#"},
]
AWKWARD_GAME = {
    "name": "salt",
    "title": "Salt <i>and</i> Iron, a long tale of the drowned coast",
    "credit": "![x](/icon.svg)",
    "notes": "# Not a heading\n\n<script>alert(1)</script> <a@b.example>",
    "tracks": [
        {
            "name": "body",
            "type": "boxes",
            "size": 50,
            "marks": FOUR_MARKS,
            "overflow": "dead",
            "levels": [{"at": 3, "name": "Bleeding from more places than anyone could count", "penalty": -1}],
        },
        {"name": "guard", "title": MARKUP, "type": "pool", "size": 1000},
        {"name": "mind", "title": "W" * 60, "type": "boxes", "size": 6, "marks": FOUR_MARKS},
        {"name": "spirit", "title": "الروح والعزيمة (2)", "type": "pool", "size": 12},
        {
            "name": "gm",
            "title": "Injuries",
            "type": "slots",
            "rows": [{"name": "notes", "slots": 10}, {"name": "Grave", "slots": 2}],
        },
        {"name": "initiative", "type": "pool", "size": 5},
        {"name": "hit points", "title": "=1+1", "type": "boxes", "size": 20},
        {"name": "hitpoints", "title": "=1+1", "type": "boxes", "size": 3},
    ],
}
AWKWARD_HITS = [
    *({"track": track, "mark": mark["name"], "amount": 1} for track in ("body", "mind") for mark in FOUR_MARKS),
    {"track": "guard", "amount": 333},
    {"track": "hit points", "amount": 7},
    {"track": "hitpoints", "amount": 2},
    {"track": "gm", "amount": 1, "name": LONG_INJURY},
    {"track": "gm", "amount": 1, "name": '=Hook, "rusty"'},
    {"track": "gm", "amount": 2, "name": "كسر في الذراع"},
]


def hits_for(system):
    """Enough to show on every track."""
    if system not in shipped():
        return AWKWARD_HITS
    return [
        {"track": track.name, "amount": 1} | ({"name": "Cracked ribs"} if track.rows else {})
        for track in reversed(shipped()[system].tracks)
    ]


def data_party(server, system, cast):
    """Of a game that is shipped as data, or of the awkward one. All but the last are hurt."""
    game = Campaign(server, system if system in shipped() else "mage", "The Drowned Library")
    if system not in shipped():
        game.do("set_game", game=AWKWARD_GAME)
    for name in cast:
        game.add(name, system=system)
    for name in cast[:-1]:
        for hit in hits_for(system):
            game.do("damage", character=name, **hit)
    return game

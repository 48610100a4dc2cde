"""Choosing among many games. A few are always shown, and the rest are a step away."""

from healthweb.data_games.catalogue import Catalogue
from healthweb.rules import rule_sets
from healthweb.ui.models.forms import Option
from healthweb.ui.views.view import View

NEWEST_OWN = 3
SHOWN, FOLDED = "game", "other_game"
"""The names of the two kinds of option."""


def game_options(view: View, chosen: str = "") -> list[Option]:
    """Coded games, those that the campaign plays, and its newest own, are not folded away."""
    games = view.games
    shown = {*rule_sets(), *view.cached(_played)}
    shown.update(game.name for game in view.own_games[-NEWEST_OWN:])
    titles = {name: _title(games, name) for name in games}
    shared = {title for title in titles.values() if list(titles.values()).count(title) > 1}
    return [
        Option(
            SHOWN if name in shown else FOLDED, name, f"{title} ({name})" if title in shared else title, name == chosen
        )
        for name, title in titles.items()
    ]


def _played(view: View) -> set[str]:
    return {view.rules.name, *(owner.system for owner in (*view.characters.values(), *view.foes))}


def _title(games: Catalogue, name: str) -> str:
    """Without compiling a game that nobody plays."""
    definition = games.definition(name)
    return definition.label if definition else games[name].title

"""The open dialog's games, as buttons, and the way to the builder."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from healthweb.ui.components.base import div, each, el, js, link, toggle, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.present.game_choice import FOLDED, SHOWN
from healthweb.ui.states.roster import Roster


def builder_link(label: str) -> rx.Component:
    return link(label, "/build/" + CONSOLE.head.code, "button")


def game_buttons(label: str, draw: Callable[[ModelVar], rx.Component], *last: Any) -> rx.Component:
    games = CONSOLE.sheet.games

    def those(kind: str) -> rx.Component:
        return each(games, lambda game: rx.fragment(when(game.name == kind, draw(game)), key=game.value))

    more = el.details(
        el.summary("More games"),
        div("options", those(FOLDED), *last),
        open=js(f"{games}?.some((game) => game.on && game.name === '{FOLDED}')", bool),
        class_name="folded",
    )
    return when(games, div("game-buttons", div("options", those(SHOWN)), more, role="group", aria_label=label))


def game_choice() -> rx.Component:
    return game_buttons(
        "Game",
        lambda game: toggle(el.bdi(game.label), game.on, Roster.choose_game(game.value)),
        builder_link("Your own game"),
    )

"""The rules reference. With `?campaign=CODE`, that campaign's own and altered games come first."""

import reflex as rx

from healthweb.data_games.shipped import shipped
from healthweb.rules import rule_sets
from healthweb.ui.components.base import div, each, el, js, link, when
from healthweb.ui.components.reading import ModelVar, ModelVars
from healthweb.ui.components.shell import theme_button
from healthweb.ui.page_models.rules import GameRules, RulesModel
from healthweb.ui.present.reference import COMMON, as_html, data_game_rules, game_rules
from healthweb.ui.states.start import Start

RULES = ModelVars(RulesModel)
SHOW_ANCHOR = "document.getElementById(location.hash.slice(1))?.scrollIntoView()"


def _part(game: ModelVar) -> rx.Component:
    return el.section(
        el.h2(el.bdi(game.title), custom_attrs={"id": game.name}),
        el.p(game.credit, class_name="quiet"),
        el.div(custom_attrs={"dangerouslySetInnerHTML": {"__html": game.html}}),
    )


def _link(game: ModelVar) -> rx.Component:
    return link(el.bdi(game.title), f"#{game.name}", "button")


def _unless_altered(game: GameRules, content: rx.Component) -> rx.Component:
    return when(js(f"!{RULES.own_games}?.some((own) => own.name === '{game.name}')", bool), content)


def _own_parts() -> rx.Component:
    """They come after the browser has looked for the address's anchor, so we look again."""
    return when(
        js(f"{RULES.own_games}?.length > 0", bool),
        el.div(each(RULES.own_games, _part), on_mount=rx.call_script(SHOW_ANCHOR)),
    )


def rules() -> rx.Component:
    common = as_html(COMMON.read_text(encoding="utf-8"), "common")
    games = [*map(game_rules, rule_sets().values()), *map(data_game_rules, shipped().values())]
    every_game = GameRules("common", "Every game", "All of these are our own rulings.", common)
    code = js("new URLSearchParams(location.search).get('campaign')")
    read = rx.cond(code, Start.read_rules(code), rx.noop())
    return div(
        "page rules",
        # Links share one tab, which is not loaded again though a game may have changed.
        rx.window_event_listener(on_focus=read),
        el.header(
            el.div(el.h1("The rules"), el.p("How Healthweb keeps each game's wounds, in our own words.")),
            theme_button(),
        ),
        el.nav(
            each(RULES.own_games, _link),
            *(_unless_altered(game, _link(game)) for game in games),
            _link(every_game),
            link("Start page", "/", "button quiet"),
            class_name="options",
            aria_label="Games",
        ),
        el.main(
            when(
                RULES.problem.bool() & RULES.own_games.is_none(),
                el.p("This campaign's own games cannot be shown. ", RULES.problem, class_name="ruling", role="alert"),
            ),
            el.p(
                "Healthweb is unofficial. The games belong to their publishers, and you need their books to play. A ",
                el.b("ruling"),
                " marks a place where a game's text is silent or can be read two ways, and says what we chose; "
                "the rest is the game's own. House rules are switched on the console.",
            ),
            _own_parts(),
            *(_unless_altered(game, _part(game)) for game in games),
            _part(every_game),
        ),
        on_mount=read,
    )

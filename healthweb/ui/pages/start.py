"""The start page: begin a campaign, join one, or come back to one."""

from collections.abc import Sequence
from random import Random
from typing import Any

import reflex as rx

from healthweb.campaign.access import GM
from healthweb.campaign.demo import demo
from healthweb.campaign.dispatch import foresee
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import folded, listed
from healthweb.ui.components.base import button, div, each, el, file_button, file_status, js, link, size, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.card import gauges
from healthweb.ui.components.reading import START, ModelVar
from healthweb.ui.components.shell import lost_banner, notice, theme_button
from healthweb.ui.live.store import slim
from healthweb.ui.models.cards import Card
from healthweb.ui.present.cards import card
from healthweb.ui.states.start import Start
from healthweb.ui.views.characters import character_view

ALWAYS_SHOWN = 5


def _specimen(rules: RuleSet[Any, Any]) -> Any:
    """The game's demo character, or else a new one, whose track shows at a glance what the game is like."""
    campaign = demo(Random(0))[0]
    if not rules.demo or (key := campaign.names.get(folded(rules.demo[0].name))) is None:
        step = foresee(campaign, GM, {"action": "add_character", "name": "Specimen", "system": rules.name})
        campaign, key = step.campaign, step.campaign.names["specimen"]
    shown = character_view(campaign, GM, key)
    return {"gauges": [slim(gauge) for gauge in card(shown).gauges[:2]] if shown else []}


def _create(rules: RuleSet[Any, Any], *, live: bool = False) -> Any:
    create = Start.create_live if live else Start.create
    return create(js("hw.typed('campaign')"), rules.name, js("hw.key()"))


def _source(rules: RuleSet[Any, Any]) -> str:
    definition = Catalogue().definition(rules.name)
    source = definition.credit if definition else rules.game
    return source if source and source != rules.title else ""


def _game(rules: RuleSet[Any, Any]) -> rx.Component:
    about = (
        el.b(rules.title),
        el.span(gauges(card=rx.Var.create(_specimen(rules)).to(Card)), aria_hidden="true"),
        el.span(rules.blurb),
        el.small(_source(rules)) if _source(rules) else rx.fragment(),
    )
    if not rules.played_live:
        return el.button(*about, type="button", on_click=_create(rules), class_name="game", data_once=True)
    # The question is on the card itself, so that answering it is the one click that picks the game.
    answers = div(
        "options",
        button("At a table", _create(rules), aria_label=f"{rules.title}: At a table", data_once=True),
        button(
            "A live game",
            _create(rules, live=True),
            aria_label=f"{rules.title}: A live game",
            title="It starts private, and printed cards seat the players.",
            data_once=True,
        ),
    )
    question = el.span("At a table, or a live game?")
    return div("game", *about, question, answers, role="group", aria_label=rules.title)


def _more_games(games: Sequence[RuleSet[Any, Any]]) -> rx.Component:
    own = el.elements.a(
        el.b("Your own game"),
        el.span("Make its tracks, levels and recovery here in the browser, from blank or from another game."),
        href="/build",
        class_name="button game",
    )
    titles = listed([*(rules.title for rules in games), "your own"], "or")
    return el.details(
        el.summary(el.b("More games"), el.span(titles)), div("games", *map(_game, games), own), class_name="more-games"
    )


def _known_campaign(campaign: ModelVar) -> rx.Component:
    role = rx.cond(campaign.role == "gm", rx.cond(campaign.is_staff, "Staff", "Game master"), "Player")
    label = rx.fragment(el.b(campaign.name, dir="auto"), el.small(f"{role} · {campaign.code}"))
    return el.li(link(label, f"/{campaign.role}/{campaign.code}", "button"))


def _your_campaigns() -> rx.Component:
    known = BROWSER.known_campaigns
    campaigns = el.ul(each(known, _known_campaign), class_name="known")
    return when(size(known), el.section(el.h2("Your campaigns"), campaigns, class_name="return"))


def start() -> rx.Component:
    games = list(Catalogue().values())
    begin = el.section(
        el.h2("Start a campaign"),
        el.label(
            "Name it",
            el.input(
                name="campaign", placeholder="The Drowned Library", max_length=60, auto_complete="off", data_first=True
            ),
        ),
        when(
            START.needs_creator_key,
            el.label("This server's creator key, from its host", el.input(name="creator", type="password")),
        ),
        el.p(
            rx.cond(BROWSER.name_entered, el.b("Now pick its game."), "Then pick its game."),
            " You can mix in characters from the others later.",
            class_name="quiet",
        ),
        div("games", *map(_game, games[:ALWAYS_SHOWN])),
        _more_games(games[ALWAYS_SHOWN:]),
        class_name="begin",
    )
    join = el.form(
        el.h2("Join a table"),
        el.label(
            "The code on the shared screen",
            el.input(name="code", required=True, auto_complete="off", auto_capitalize="characters"),
        ),
        div(
            "options",
            el.button("Join as a player", type="submit"),
            button("Be the shared screen", Start.go(js("({code: hw.typed('code')})", dict[str, str]), "screen")),
        ),
        on_submit=lambda sent: Start.go(sent, "play"),
    )
    more = el.section(
        el.h2("Just looking?"),
        el.p("The demo is a party caught mid-fight, in a campaign of your own.", class_name="quiet"),
        div(
            "options",
            button("Try the demo", Start.try_demo(js("hw.key()")), data_once=True),
            link("Read the rules", "/rules", "button"),
        ),
    )
    restore = el.section(
        el.h2("Have an export?"),
        el.p("It comes back whole, as a campaign with a new code.", class_name="quiet"),
        div("options", file_button("Restore an export", ".json,.gz", "POST", "/campaigns/restore"), file_status()),
    )
    return div(
        "page start",
        lost_banner(),
        el.header(
            el.div(el.h1("Healthweb"), el.p("Wounds, healing and death, kept for the whole table.")), theme_button()
        ),
        el.main(
            _your_campaigns(),
            # Until the socket is up, a click would do nothing.
            el.fieldset(begin, div("others", join, more, restore), disabled=rx.cond(rx.State.is_hydrated, False, True)),
        ),
        notice(START.problem, START.attempt, bad=True),
    )

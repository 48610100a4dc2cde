"""The rules reference."""

import reflex as rx

from healthweb.rules import rule_sets
from healthweb.ui.components.base import div, el, link
from healthweb.ui.components.shell import theme_button
from healthweb.ui.present.reference import COMMON, as_html, game_markdown


def _part(anchor: str, title: str, follows: str, markdown: str) -> rx.Component:
    return el.section(
        el.h2(title, custom_attrs={"id": anchor}),
        el.p(follows, class_name="quiet"),
        el.div(custom_attrs={"dangerouslySetInnerHTML": {"__html": as_html(markdown, anchor)}}),
    )


def rules() -> rx.Component:
    parts = [(one.name, one.title, f"Follows {one.game}.", game_markdown(one)) for one in rule_sets().values()]
    parts.append(("common", "Every game", "All of these are our own rulings.", COMMON.read_text(encoding="utf-8")))
    return div(
        "page rules",
        el.header(
            el.div(el.h1("The rules"), el.p("How Healthweb keeps each game's wounds, in our own words.")),
            theme_button(),
        ),
        el.nav(
            *(link(title, f"#{anchor}", "button") for anchor, title, *_ in parts),
            link("Start page", "/", "button quiet"),
            class_name="options",
            aria_label="Games",
        ),
        el.main(
            el.p(
                "Healthweb is unofficial. The games belong to their publishers, and you need their books to play. A ",
                el.b("ruling"),
                " marks a place where a game's text is silent or can be read two ways, and says what we chose; "
                "the rest is the game's own. House rules are switched on the console.",
            ),
            *(_part(*part) for part in parts),
        ),
    )

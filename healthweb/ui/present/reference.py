"""The rules reference: each game's own text, and its actions, sheet and house rules as they are declared."""

import functools
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from healthweb.data_games.compiling import compiled
from healthweb.data_games.definition import Definition
from healthweb.data_games.reference import plain
from healthweb.data_games.shipped import shipped
from healthweb.engine.direction import isolated
from healthweb.engine.fields import WOUNDS, Spec, specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, to_text
from healthweb.engine.words import signed, slug
from healthweb.ui.page_models.rules import CampaignRules, GameRules

COMMON = Path(__file__).parents[1] / "common_rules.md"


def game_rules(rules: RuleSet[Any, Any]) -> GameRules:
    return GameRules(rules.name, rules.title, f"Follows {rules.game}.", _game_html(rules))


def data_game_rules(game: Definition) -> GameRules:
    credit = f"{isolated(game.credit.rstrip('.'))}." if game.credit else ""
    original = shipped().get(game.name)
    if game != original:
        credit += " This campaign has its own version of it." if original else " This campaign's own game."
    return GameRules(game.name, game.label, credit.strip(), _game_html(compiled(game)))


def campaign_rules(games: Sequence[Definition]) -> CampaignRules:
    """Those of a campaign's games that are not just as they are shipped."""
    return CampaignRules(own_games=[data_game_rules(game) for game in games if game != shipped().get(game.name)])


@functools.lru_cache(maxsize=64)
def _game_html(rules: RuleSet[Any, Any]) -> str:
    return as_html(game_markdown(rules), rules.name)


def game_markdown(rules: RuleSet[Any, Any]) -> str:
    actions = [
        f"- **{action.about.label}**{' (the game master only)' if action.about.gm_only else ''}. {described(action)}"
        for action in rules.action.values()
    ]
    house = [f"- **{spec.label}** ({_default(spec)} by default). {spec.help}" for spec in specs(rules.house)]
    sheet = [
        f"| {plain(column.label)} | {_range(column.spec)} | {to_text(column.spec, column.spec.default)} |"
        for column in columns(rules.sheet)
        if column.section != WOUNDS
    ]
    return "\n".join(
        [
            rules.reference.read_text(encoding="utf-8") if rules.reference else rules.reference_text,
            *("\n## Actions\n", *actions),
            *(("\n## House rules\n", *house) if house else ()),
            *("\n## The sheet\n", "| Field | Takes | Default |", "|---|---|---|", *sheet),
        ]
    )


@functools.lru_cache(maxsize=512)
def described(declared: type) -> str:
    """The first paragraph of its docstring, on one line."""
    return inspect.cleandoc(declared.__doc__ or "").partition("\n\n")[0].replace("\n", " ")


def _default(spec: Spec) -> str:
    return ("on" if spec.default else "off") if spec.kind == "switch" else str(spec.default)


def _range(spec: Spec) -> str:
    if spec.least is not None and spec.most is not None:
        return f"{signed(spec.least)} to {spec.most:,}"
    return {"switch": "yes or no", "words": "a list", "pairs": "names with numbers"}.get(spec.kind, "text")


def as_html(markdown: str, prefix: str) -> str:
    """Its `##` headings go one level down, and get the anchors that log lines link to."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for place, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{int(token.tag[1]) + 1}"
        if token.type == "heading_open":
            token.attrSet("id", f"{prefix}-{slug(tokens[place + 1].content)}")
        elif token.type == "paragraph_open" and tokens[place + 1].content.startswith("**Ruling"):
            token.attrSet("class", "ruling")
        elif token.type == "table_open":
            token.attrSet("tabindex", "0")  # it scrolls sideways on a phone
    return parser.renderer.render(tokens, parser.options, {})

"""The rules reference."""

from dataclasses import dataclass

from healthweb.ui.page_models.base import Problem


@dataclass
class GameRules:
    name: str
    title: str
    credit: str
    html: str
    """Rendered by us, with all that a person wrote escaped."""


@dataclass(kw_only=True)
class CampaignRules:
    own_games: list[GameRules]


@dataclass(kw_only=True)
class RulesModel(CampaignRules, Problem):
    pass

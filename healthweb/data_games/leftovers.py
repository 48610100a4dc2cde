"""The sheet of someone who was removed, and whose game has since been changed or removed too."""

from pydantic import ConfigDict

from healthweb.data_games.sheet import NoHouse
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.sheet import Sheet


class LeftoverSheet(Sheet):
    """It keeps its fields as they were stored, for when undo brings back both the game and the character."""

    model_config = ConfigDict(extra="allow")


LeftoverSheet.own_rules = RuleSet(
    name="",
    title="",
    game="",
    blurb="",
    sheet=LeftoverSheet,
    house=NoHouse,
    actions=(),
    facts=lambda _: {"status": "active"},
    word=lambda _: "Unhurt",
)

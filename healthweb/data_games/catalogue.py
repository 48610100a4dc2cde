"""All the games that one campaign can play: the coded ones, its own, and those shipped as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from healthweb.data_games.compiling import compiled
from healthweb.data_games.definition import Definition
from healthweb.data_games.shipped import shipped
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import listed, quoted
from healthweb.rules import rule_sets


class Catalogue(Mapping[str, RuleSet[Any, Any]]):
    """Rule sets by name. A campaign's own definition stands in for a shipped one of the same name."""

    def __init__(self, own: Sequence[Definition] = ()) -> None:
        self._own = {game.name: game for game in own}

    def definition(self, name: str) -> Definition | None:
        return self._own.get(name) or shipped().get(name)

    def __getitem__(self, name: str) -> RuleSet[Any, Any]:
        # Its own come first, in case a later version codes a game under the same name.
        if name in self._own or name not in rule_sets():
            return compiled(self._own.get(name) or shipped()[name])
        return rule_sets()[name]

    def __contains__(self, name: object) -> bool:
        return name in self._own or name in rule_sets() or name in shipped()

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*rule_sets(), *shipped(), *self._own]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def named(self, name: str) -> RuleSet[Any, Any]:
        if name not in self:
            raise Invalid(f"There is no rule set {quoted(name)}. Choose {listed(self, 'or')}.", "system")
        return self[name]

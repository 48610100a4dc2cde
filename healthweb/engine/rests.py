"""A rest: an action that the whole party can also take while time passes."""

from typing import Any, ClassVar

from healthweb.engine.action import Action
from healthweb.engine.play import Play
from healthweb.engine.ruleset import RuleSet


class Rest(Action):
    """Those to whom it is `offered` as it begins take it. Each of its fields needs a default."""

    seconds: ClassVar[int]

    def finish(self, play: Play[Any, Any], began: int) -> None:
        """Give what it gives, once its time has passed."""
        raise NotImplementedError


def rests_of(rules: RuleSet[Any, Any]) -> dict[str, type[Rest]]:
    return {action.about.name: action for action in rules.actions if issubclass(action, Rest)}

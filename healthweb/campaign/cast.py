"""What a character and a foe in the library both have, besides a sheet."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator
from pydantic_core import to_jsonable_python

from healthweb.engine.action import Action
from healthweb.engine.amounts import rolled_amount
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.values import Frozen, Name
from healthweb.engine.words import folded, listed, quoted

MOST_TAGS = 30
MOST_ATTACKS = 20

Visibility = Literal["full", "vague", "hidden"]
Side = Literal["party", "foe", "other"]


def _distinct(tags: tuple[str, ...]) -> tuple[str, ...]:
    first_of_each: dict[str, str] = {}
    for tag in tags:
        first_of_each.setdefault(folded(tag), tag)
    return tuple(first_of_each.values())


Tags = Annotated[tuple[Name, ...], Field(max_length=MOST_TAGS), AfterValidator(_distinct)]


class Attack(Frozen):
    """A harming action of its owner's game, with any of that action's fields filled in."""

    model_config = ConfigDict(extra="allow")

    name: Name = ask("Name")
    action: Annotated[str, Field(max_length=60)] = ask("Action")

    @model_validator(mode="before")
    @classmethod
    def _as_stored(cls, given: Any) -> Any:
        """The action's fields are kept as JSON values, so that an attack equals itself once it has been stored."""
        return to_jsonable_python(given) if isinstance(given, dict) else given


Attacks = Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)]


def harming_actions(rules: RuleSet[Any, Any]) -> dict[str, type[Action]]:
    """A game that marks none as harming is taken to begin with one."""
    return {name: action for name, action in rules.action.items() if action.about.harms} or {
        action.about.name: action for action in rules.actions[:1]
    }


def check_attacks(rules: RuleSet[Any, Any], attacks: Attacks) -> None:
    harming, names = harming_actions(rules), set()
    for attack in attacks:
        which = f"The attack {quoted(attack.name)}"
        if folded(attack.name) in names:
            raise Invalid(f"{which} is in the list twice.", "attacks")
        names.add(folded(attack.name))
        if attack.action not in harming:
            raise Invalid(
                f"{which} has the action {quoted(attack.action)}, and in {rules.title} an attack is "
                f"{listed(map(quoted, harming), 'or')}.",
                "attacks",
            )
        action, answers = harming[attack.action], dict(attack.model_extra or {})
        try:
            if action.rolls_amount() and rolled_amount(answers.get("amount")):
                del answers["amount"]
            parse(_with_nothing_required(action), answers)
        except Invalid as refusal:
            raise Invalid(f"{which}: {refusal.message}", "attacks") from None


@lru_cache(maxsize=512)
def _with_nothing_required(action: type[Action]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (Annotated[info.annotation, info], None) for name, info in action.model_fields.items()
    }
    return create_model(action.__name__, __base__=Frozen, **fields)

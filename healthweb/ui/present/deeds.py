"""What Apply says that it will do, from an action's declaration and its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.conditions import AddCondition, label
from healthweb.engine.direction import isolated
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import count, signed, some
from healthweb.ui.present.attacks import amount_text

Fields = Mapping[str, Any]
TRACK = "track"
"""The choice that says where harm or healing lands, in a game with several tracks."""


def deed(action: type[Action], names: Sequence[str], answers: Sequence[Fields], skipped: Sequence[Spec]) -> str:
    """`answers` are each target's. `skipped` are the rolls that someone could have made, and did not."""
    who = some(names) if len(names) <= 2 else count(len(names), "character")
    fields, about = answers[0], action.about
    chosen = {spec.name: said for spec in specs(action) if (said := _choice(spec, answers))}
    if issubclass(action, AddCondition):
        return f"Mark {who} as {label(fields['name'], fields.get('value'))}"
    if own := _in_its_own_words(action, who, answers):
        said = own
    elif action.rolls_amount() and "amount" in fields and not about.secret_amount:  # a trap deals nothing yet
        whom = f"{who}'s {chosen.pop(TRACK)}" if TRACK in chosen else who
        amount, joint = amount_text(fields["amount"]), " of " if isinstance(fields["amount"], Mapping) else " "
        what = joint.join([amount, " ".join(chosen.values()).lower()]) if chosen else amount
        said = f"Deal {what} to {whom}" if about.harms else f"Heal {whom} by {what}"
    elif about.favour:
        phrase = about.favour.phrase
        said = ": ".join(filter(None, [(phrase[:1].upper() + phrase[1:]).format(who), ", ".join(chosen.values())]))
    else:
        said = f"{about.label}: {', '.join([who, *chosen.values()])}"
    if not about.harms:
        return said
    rolls = [_defence(spec, answers, spec in skipped) for spec in specs(action) if is_defence(spec)]
    return ", ".join(filter(None, [said, *rolls]))


@dataclass(frozen=True)
class _Answer:
    """In a deed, a number may name what it counts: "{distance:unit}" is "1 unit" or "25 units"."""

    value: Any

    def __format__(self, noun: str) -> str:
        if isinstance(self.value, int):
            return count(self.value, noun) if noun else signed(self.value)
        return isolated(str(self.value))


def _in_its_own_words(action: type[Action], who: str, answers: Sequence[Fields]) -> str:
    """The action's `deed`, filled in. Empty if it has none, or names an answer that the targets do not share."""
    shared: dict[str, object] = {"who": who}
    for spec in specs(action):
        value = answers[0].get(spec.name)
        if value is not None and all(fields.get(spec.name) == value for fields in answers):
            shared[spec.name] = _choice(spec, answers) or _Answer(value)
    try:
        return getattr(action, "deed", "").format_map(shared)
    except KeyError:
        return ""


def _choice(spec: Spec, answers: Sequence[Fields]) -> str:
    """Its label. A switch has one only if it is the point of the action, as Passed or Failed is, and all agree."""
    value = answers[0].get(spec.name)
    if spec.kind == "switch" and spec.required and all(fields.get(spec.name) == value for fields in answers):
        return spec.style.labels.get("yes" if value else "no", "")
    if spec.kind == "text" and spec.style.describes_amount and value:
        return isolated(str(value))
    return spec.choices.get(value) or isolated(str(value)) if spec.kind == "choice" and value is not None else ""


def is_defence(spec: Spec) -> bool:
    """In a harming action, a roll that may be left out is the target's against it: a soak."""
    return spec.kind == "roll" and not spec.required


def _defence(spec: Spec, answers: Sequence[Fields], skipped: bool) -> str:
    name, made = spec.label.lower(), [fields[spec.name] for fields in answers if spec.name in fields]
    if skipped:
        return f"no {name} for some" if made else f"no {name}"
    if len(made) == 1 and "successes" in made[0]:
        return f"{name} {made[0]['successes']}"
    return f"less {name}" if made else ""

"""What a player most likely wants to do now, which leads on their phone."""

from collections.abc import Sequence
from dataclasses import replace

from healthweb.engine.action import Action
from healthweb.engine.conditions import COMMON, label
from healthweb.engine.direction import isolated
from healthweb.engine.ruleset import Advice
from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Option, Panel
from healthweb.ui.models.seats import Turn
from healthweb.ui.present.panel import is_offered
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

UNDER_THE_THUMB = 3


def turn(view: View, character: CharacterView) -> Turn | None:
    """None unless they are alive and in a fight."""
    encounter = view.encounter
    if encounter is None or character.id not in encounter.order or character.word == "Dead":
        return None
    number, is_up = encounter.initiative.get(character.id), encounter.turn == character.id
    by_initiative = encounter.round == 0 or bool(encounter.initiative)
    noted = [condition for condition in character.conditions if condition.note and is_up]
    return Turn(
        is_up=is_up,
        is_next=not is_up and view.next_up == character.id,
        initiative="" if number is None else str(number),
        dice=character.initiative if by_initiative and number is None else "",
        reminders=[f"{label(held.name, held.value)}: {isolated(held.note)}" for held in noted],
    )


def pressing(view: View, character: CharacterView, card: Card, advice: Sequence[Advice]) -> Option | None:
    """The way out of a plight. Games offer one only while it is needed, and declare their actions in order of urgency.

    It is one whose group the card names ("Falling"); or, in a danger that is no matter of time, the first there is.
    A game whose actions say when they are owed is taken at its word instead.
    """
    actions = character.rules.actions
    if asked_for := [action for action in actions if action.is_owed.__func__ is not Action.is_owed.__func__]:
        in_fight = view.encounter is not None and character.id in view.encounter.order
        owed = (action for action in asked_for if action.is_owed(character.facts or {}, in_fight))
        first = next((action for action in owed if is_offered(view, action, [character])), None)
        return first and Option("action", first.about.name, first.about.label)
    is_stricken = card.status != "active" or any(chip.danger and not chip.at for chip in card.chips)
    in_danger = is_stricken and any(said.danger and not said.at for said in advice)
    named = [action for action in actions if action.about.group in card.level]
    for action in [*named, *actions] if in_danger else named:
        is_way_out = not (action.about.harms or action.about.heals or issubclass(action, COMMON))
        if is_way_out and is_offered(view, action, [character]):
            is_always_open = action.offered.__func__ is Action.offered.__func__
            return None if is_always_open else Option("action", action.about.name, action.about.label)
    return None


def for_the_thumb(panel: Panel, character: CharacterView, pressed: Option | None) -> Panel:
    """What presses has a button of its own. Harming oneself stays in reach, but behind whatever else is there."""
    about = {group.value: character.rules.action[group.value].about for group in panel.groups}
    groups = [group for group in panel.groups if not pressed or group.label != pressed.label]
    groups.sort(key=lambda group: about[group.value].seldom)
    near, far = groups[:UNDER_THE_THUMB], groups[UNDER_THE_THUMB:]
    return replace(panel, groups=sorted(near, key=lambda group: about[group.value].harms) + far)

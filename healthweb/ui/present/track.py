"""The picked character's track, which is also the preview, and the harm that a tap on one of its boxes stands for."""

from dataclasses import replace

from healthweb.engine.action import Action
from healthweb.engine.card import Gauge
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Condition, Form, Track
from healthweb.ui.present.cards import card
from healthweb.ui.present.deeds import is_defence
from healthweb.ui.present.forms import Filled
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View


def track(character: CharacterView, form: Form | None) -> Track:
    """Its chips are the present ones, so that the form below does not move as it is filled in."""
    now = card(character)
    changed = next((shown for shown in (form.outcomes if form else ()) if shown.card.id == character.id), None)
    shown = changed.card if changed else now
    boxes, own = _boxes(shown), [chip for chip in now.chips if chip.kind != "condition"]
    return Track(
        card=replace(shown, gauges=[gauge for gauge in shown.gauges if gauge is not boxes], chips=own),
        boxes=boxes,
        was=changed.was if changed else "",
        bound=form.bound if form and changed else "",
        tappable=character.word != "Dead" and harm_by_amount(character) is not None,
    )


def conditions(character: CharacterView) -> list[Condition]:
    return [Condition(held.name, held.value or 0, held.ends, held.at, held.note) for held in character.conditions]


def _boxes(shown: Card) -> Gauge | None:
    return next((gauge for gauge in shown.gauges if gauge.kind == "boxes"), None)


def harm_by_amount(character: CharacterView) -> type[Action] | None:
    return next((action for action in character.rules.actions if action.about.harms and action.rolls_amount()), None)


def amount_for_box(view: View, character: CharacterView, filled: Filled, place: int) -> int | None:
    """The least harm, before any soak, that changes the box. The rules are asked, since each game marks its own way."""
    now = _boxes(card(character))
    if filled.command is None or now is None or not 0 <= place < len(now.marks):
        return None
    defences = [spec.name for spec in specs(character.rules.action[filled.command["action"]]) if is_defence(spec)]
    command = {name: value for name, value in filled.command.items() if name not in defences}
    for amount in range(1, 2 * len(now.marks) + 2):  # some halve a hit
        try:
            changes = view.preview(command | {"amount": amount}).changes
        except Refusal:
            continue
        after = next((_boxes(card(changed)) for _, changed in changes if changed.id == character.id), None)
        if after and after.marks[place : place + 1] != now.marks[place]:
            return amount
    return None

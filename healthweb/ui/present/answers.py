"""Allowing a request: as it was asked, or with a soak added or an amount corrected."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from healthweb.engine.action import Action, Hint
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import listed
from healthweb.ui.models.forms import Form, Row
from healthweb.ui.present.asking import MORE, Asking, fold
from healthweb.ui.present.attacks import as_answers
from healthweb.ui.present.deeds import is_defence
from healthweb.ui.present.forms import Filled, hints_for, with_turns
from healthweb.ui.present.luck import luckiest
from healthweb.ui.present.previews import previewed
from healthweb.ui.present.widgets import UNFINISHED, WIDGETS
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.answer_fields import changeable
from healthweb.ui.views.values import RequestView
from healthweb.ui.views.view import View

MOST_LESSER_AMOUNTS = 7


def answerable(view: View, request: str) -> RequestView | None:
    return next((asked for asked in view.requests if asked.id == request and asked.may_answer), None)


def answer_form(view: View, state: TabState) -> Filled | None:
    request = answerable(view, state.editing)
    return request and allowing(view, request, state.answers, state.serial)


def as_asked(view: View, request: RequestView) -> Form | None:
    """What allowing it unchanged would do. None for a call to staff, which does nothing."""
    filled = allowing(view, request, {})
    return filled and previewed(view, filled)


def gravity(preview: Form | None) -> str:
    """Empty unless it fells or kills. It leaves out the level that a wound ends on, so two blows at once both count."""
    if preview is None:
        return ""
    cards = (outcome.card for outcome in preview.outcomes)
    grave = [f"{card.id} {card.word} {card.moment}" for card in cards if card.word in ("Down", "Dead") or card.moment]
    return " ".join([*grave, preview.fatal]).strip()


def allowing(view: View, request: RequestView, answers: Mapping[str, str], serial: int = 0) -> Filled | None:
    """A field that has not been touched stays exactly as it was asked."""
    target = view.character(request.character) if request.character else None
    if target is None:
        return None
    action = target.rules.action[request.command["action"]]
    # Nobody else is named to the hints, which might read that one's sheet.
    declared = [spec for spec in specs(action) if spec.kind != "character"]
    asked = {spec.name: request.command[spec.name] for spec in declared if spec.name in request.command}
    filled, fields, pools, missing = Filled(Form(serial=serial, deed="Allow it")), dict(asked), {}, []
    has_more = False
    for spec in declared:
        hint = hints_for(view, action, target, fields).get(spec.name, Hint())
        pools[spec.name] = hint.pool
        if hint.hidden or not _is_open_to(view, action, spec, asked.get(spec.name)):
            continue
        is_touched = any(name.partition(".")[0].partition(":")[0] == spec.name for name in answers)
        is_rolled = spec.name == "amount" and action.rolls_amount() and (view.is_gm or action.about.harms)
        is_seldom = spec.kind != "amount" and not is_defence(spec)
        has_more |= is_seldom or is_rolled
        if is_seldom and not (is_touched or answers.get(MORE)):
            continue
        hint = _starting_from(hint, spec, asked.get(spec.name), only_less=not (view.is_gm or action.about.harms))
        start = as_answers(spec.name, spec, asked[spec.name]) if spec.name in asked else {}
        asking = Asking(spec.name, spec, hint, start | dict(answers), rolled=is_rolled)
        rows, value = WIDGETS[spec.kind](with_turns(view, asking, target.id))
        filled.form.rows += rows
        if is_touched and (value is UNFINISHED or (value is None and spec.required)):
            missing.append(f"the dice for {spec.label}" if value is UNFINISHED else spec.label)
        elif is_touched:
            fields[spec.name] = value
    if has_more:
        filled.form.rows.append(Row(MORE, "", kind="fold", fold=fold(MORE, "More options", answers)))
    if missing:
        filled.form.missing = f"Still to choose: {listed(missing)}."
    else:
        filled.command = _command(request, fields)
        filled.luckiest = lambda: _command(request, luckiest(action, fields, pools))
    return filled


def _is_open_to(view: View, action: type[Action], spec: Spec, asked: Any) -> bool:
    """Help that is still to be rolled has no lesser amount for a player to take."""
    if spec.name not in changeable(view, action):
        return False
    return spec.kind != "amount" or view.is_gm or action.about.harms or (isinstance(asked, int) and asked > 1)


def _starting_from(hint: Hint, spec: Spec, asked: Any, *, only_less: bool) -> Hint:
    options = hint.options
    if spec.kind == "amount" and only_less:
        options = [*range(1, min(asked, MOST_LESSER_AMOUNTS)), asked]
    elif spec.kind == "choice" and options is not None and asked is not None and asked not in options:
        options = [*options, asked]
    return replace(hint, options=options, value=None, fixed=False)


def _command(request: RequestView, fields: Mapping[str, Any]) -> dict[str, Any]:
    changes = {name: value for name, value in fields.items() if value != request.command.get(name)}
    return {"action": "answer_request", "request": request.id, "allow": True, "changes": changes}

"""An action's form, made from its declaration, and the preview of what it would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any

from healthweb.campaign.access import GM, Viewer
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign, Character
from healthweb.engine.action import Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import listed, some
from healthweb.ui.choices import Choices
from healthweb.ui.models import Form, Outcome, Reason, Row
from healthweb.ui.present.cards import BADGES, card, outcome
from healthweb.ui.present.log import reasons
from healthweb.ui.present.reference import described
from healthweb.ui.present.widgets import UNFINISHED, WIDGETS, Asking

MOST_OUTCOMES = 8
RESERVED_KEYS = "entzyxr"


@dataclass
class Filled:
    """A form as far as it has been filled in."""

    form: Form
    command: dict[str, Any] | None = None
    """None until it is complete."""
    remember: dict[str, str] = field(default_factory=dict)


def fill(
    campaign: Campaign, viewer: Viewer, action: type[Action], targets: Sequence[Character], choices: Choices
) -> Filled:
    """With several targets, the fields are shared, but each has a roll of their own."""
    draft, name = Draft(campaign, viewer), action.about.name
    filled = Filled(Form(help=described(action), serial=choices.serial), remember={action.about.group: name})
    shared: dict[str, Any] = {}
    own: dict[str, dict[str, Any]] = {target.id: {} for target in targets}
    missing = []
    for spec in specs(action):
        if spec.style.gm_only and not viewer.is_gm:
            continue
        apiece = spec.kind == "roll" and len(targets) > 1
        for target in targets if apiece else targets[:1]:
            hint = _hints(action, draft, target, shared).get(spec.name, Hint())
            if hint.hidden:
                continue
            people = _people(draft, spec, targets) if spec.kind == "character" else {}
            hint = _about_people(draft, spec, hint, people) if people and viewer.is_gm else hint
            asking = Asking(
                name=f"{spec.name}@{target.id}" if apiece else spec.name,
                spec=replace(spec, label=f"{spec.label}, {isolated(target.name)}") if apiece else spec,
                hint=hint,
                answers=choices.answers,
                remembered=choices.remembered.get(f"{name}.{spec.name}", ""),
                people=people,
            )
            rows, value = WIDGETS[spec.kind](asking)
            filled.form.rows += rows
            if value is UNFINISHED:
                missing.append(f"the dice for {asking.spec.label}")
            elif value is None and spec.required:
                missing.append(asking.spec.label)
            elif value is not None:
                (own[target.id] if apiece else shared)[spec.name] = value
            if spec.kind != "amount" and (spec.style.remember or spec.style.preset is not None):
                filled.remember[f"{name}.{spec.name}"] = value or ""
    if viewer.is_gm:
        _give_keys(filled.form.rows)
    if missing:
        filled.form.missing = f"Still to choose: {listed(missing[:4])}."
    elif len(targets) > 1:
        filled.command = {"action": name, "characters": [{"character": one, **own[one]} for one in own], **shared}
    else:
        filled.command = {"action": name, "character": targets[0].id, **shared}
    return filled


def _hints(action: type[Action], draft: Draft, target: Character, answers: Mapping[str, Any]) -> dict[str, Hint]:
    try:
        return action.hints(draft.look(target.id), answers)
    except Refusal:
        return {}  # the preview will say why


def _people(draft: Draft, spec: Spec, targets: Sequence[Character]) -> dict[str, str]:
    left_out = set() if spec.style.may_be_self else {target.id for target in targets}
    return {
        one.id: one.name
        for one in draft.before.present
        if one.system == targets[0].system
        and one.id not in left_out
        and draft.viewer.sight(one)
        and not draft.is_dead(one.id)
    }


def _about_people(draft: Draft, spec: Spec, hint: Hint, people: Mapping[str, str]) -> Hint:
    encounter = draft.settings.encounter
    if spec.style.on_turn and encounter:
        hint = replace(hint, value=encounter.turn)
    if hint.describe:
        hint = replace(hint, examples={one: hint.describe(draft.look(one)) for one in people})
    return hint


def _give_keys(rows: list[Row]) -> None:
    """Each choice gets a letter: its label's first if that is free, else another of its own, else any."""
    taken = set(RESERVED_KEYS)
    options = [option for row in rows if row.kind == "choice" or row.kind == "text" for option in row.options]
    for letters_of in (lambda label: label[:1], lambda label: label + ascii_lowercase):
        for option in options:
            letters = (one for one in letters_of(option.label.lower()) if one in ascii_lowercase and one not in taken)
            option.key = option.key or next(letters, "")
            taken.add(option.key)


def previewed(campaign: Campaign, viewer: Viewer, filled: Filled) -> Form:
    form = filled.form
    if filled.command is None:
        return form
    try:
        step = act(campaign, viewer, filled.command, None)
    except Refusal as refusal:
        form.problem = refusal.message
        return form
    changed = sorted(step.characters, key=lambda one: campaign.characters[one].position)
    outcomes = [found for one in changed if (found := outcome(campaign, step.campaign, viewer, one))]
    dying = [one.card.name for one in outcomes if one.card.tone == "dead" and one.was]
    form.fatal = f"This kills {some(dying)}." if dying else ""
    form.outcomes = sorted(outcomes, key=lambda one: not one.was)[:MOST_OUTCOMES]
    form.reasons = reasons(step.campaign, viewer, step.lines, step.campaign.clock)
    if unseen := [one.card.name for one in outcomes if _is_an_unseen_moment(campaign, one)]:
        form.reasons.append(Reason(f"The table sees only a word for {some(unseen)}, so it will not see this moment."))
    return form


def _is_an_unseen_moment(campaign: Campaign, outcome: Outcome) -> bool:
    """Of a vague character's moments, only death reaches the shared screen."""
    after, character = outcome.card, campaign.characters[outcome.card.id]
    if not after.moment or after.tone == "dead" or after.badge != BADGES["vague"]:
        return False
    before = card(campaign, GM, character)
    return before is not None and before.moment != after.moment

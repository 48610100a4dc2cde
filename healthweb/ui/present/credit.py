"""The part of a form that says who did it, and with what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from healthweb.engine.action import Action, Hint
from healthweb.engine.direction import isolated
from healthweb.engine.fields import Spec, Style
from healthweb.ui.models.forms import Box, Row
from healthweb.ui.present.asking import MORE, Asking, Fight, fold
from healthweb.ui.present.attacks import ATTACK, SavedAttack, attacks_on, chosen_attack, harms
from healthweb.ui.present.widgets import WIDGETS
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

BY, CAUSE = "+by", "+cause"
WHO = Spec("by", "Who did it", "", "character", required=False, default=None, style=Style())


@dataclass
class Credit:
    fields: dict[str, Any] = field(default_factory=dict)
    """The command's `by` and `cause`."""
    attack: SavedAttack | None = None
    first_rows: list[Row] = field(default_factory=list)
    last_rows: list[Row] = field(default_factory=list)
    leads: bool = False
    """Whether it heads the form, as it does for the game master's harm in a fight."""


def credit(
    view: View,
    action: type[Action],
    targets: Sequence[CharacterView],
    answers: Mapping[str, str],
    fight: Fight | None,
    named: str | None,
) -> Credit:
    """`named` is the answer to the action's own field for its attacker, and None where it has no such field."""
    is_attack = view.is_gm and harms(action, targets[0].rules)
    shown = Credit(leads=is_attack and fight is not None)
    on_turn = fight.turn if fight and is_attack and all(target.id != fight.turn for target in targets) else None
    by = _doer(view, answers, on_turn) if named is None else view.character(named)

    attacks = attacks_on(targets[0].rules, by) if by and is_attack else []
    shown.attack = next((attack for attack in attacks if attack.value == answers.get(ATTACK)), None)
    cause = answers.get(CAUSE, "").strip() or (shown.attack.name if shown.attack else "")
    given = {"by": by and by.id, "cause": cause}
    shown.fields = {name: value for name, value in given.items() if value and name not in action.model_fields}

    rows: list[Row] = []
    is_open = bool(answers.get(MORE))
    if named is None and (is_open or (by and not shown.leads)):
        asking = Asking(BY, WHO, Hint(), {**answers, BY: by.id if by else ""}, people=_people(view, fight, by))
        rows += WIDGETS["character"](asking)[0]
    if is_open or answers.get(CAUSE):
        box = Box(CAUSE, shown.attack.name if shown.attack else "A weapon, a fall, a spell", answers.get(CAUSE, ""))
        rows.append(Row(CAUSE, "With what", boxes=[box], kind="text"))
    options = [attack.option(chosen=attack is shown.attack) for attack in attacks]
    heading = Row(
        ATTACK, f"From {isolated(by.name)}" if by else "From nobody in particular", options=options, kind="attack"
    )
    if shown.leads:
        heading.fold = fold(MORE, "Change", answers)
        shown.first_rows = [heading, *rows]
    elif named is None:
        shown.last_rows = [*rows, heading] if options else rows
    else:
        shown.first_rows, shown.last_rows = [heading] if options else [], rows
    return shown


def _doer(view: View, answers: Mapping[str, str], on_turn: str | None) -> CharacterView | None:
    """A chosen attack stays its owner's when the turn moves on."""
    named = answers.get(BY, chosen_attack(answers)[0] or on_turn)
    return view.character(named) if named and (view.is_gm or named == view.own_id) else None


def _people(view: View, fight: Fight | None, by: CharacterView | None) -> dict[str, str]:
    """Those in the fight first. A player can name only their own character."""
    if not view.is_gm:
        return {view.own_id: view.name_of(view.own_id) or ""}
    living = {person: name for rules in view.games.values() for person, name in view.living(rules).items()}
    fighting = {person: living[person] for person in (fight.order if fight else ()) if person in living}
    return fighting | living | ({by.id: by.name} if by else {})

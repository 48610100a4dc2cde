"""The chosen characters, the actions that make sense for them now, and the open one's form."""

from collections.abc import Collection, Sequence

from healthweb.engine.action import Action
from healthweb.engine.conditions import AdjustCondition
from healthweb.engine.fields import specs
from healthweb.engine.words import count, some
from healthweb.ui.models.forms import Note, Option, Panel
from healthweb.ui.present.attacks import chosen_attack
from healthweb.ui.present.credit import BY
from healthweb.ui.present.forms import Filled, fill
from healthweb.ui.present.previews import previewed
from healthweb.ui.present.rolls import last_roll
from healthweb.ui.present.track import conditions, track
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

MOST_TRAITS = 5


def targets(view: View, state: TabState) -> list[CharacterView]:
    return _chosen(view, state.selected)


def _chosen(view: View, selected: Sequence[str]) -> list[CharacterView]:
    chosen = dict.fromkeys(selected) if view.is_gm else [view.own_id]
    return [character for key in chosen if (character := view.character(key))]


def is_offered(view: View, action: type[Action], chosen: Sequence[CharacterView]) -> bool:
    return bool(_offered_of(view, [action], chosen))


def offered(view: View, chosen: Sequence[CharacterView]) -> list[type[Action]]:
    """Each group's together."""
    return [action for members in _in_groups(view, chosen).values() for action in members]


def _in_groups(view: View, chosen: Sequence[CharacterView]) -> dict[str, list[type[Action]]]:
    groups: dict[str, list[type[Action]]] = {}
    for action in _offered_of(view, chosen[0].rules.action.values(), chosen) if chosen else ():
        groups.setdefault(action.about.group, []).append(action)
    return groups


def _offered_of(view: View, actions: Collection[type[Action]], chosen: Sequence[CharacterView]) -> list[type[Action]]:
    """Those that all of the chosen share, and that make sense for at least one."""
    if not view.is_gm:
        actions = [action for action in actions if not (action.about.gm_only or action.about.console_only)]
    if view.is_kept_apart:
        actions = [action for action in actions if not _involves_another(action)]
    for character in chosen:
        own = character.rules.action
        actions = [action for action in actions if _is_alike(own.get(action.about.name, Action), action)]
        if character.word == "Dead":
            actions = [action for action in actions if action.about.on_dead]
    return view.offered_to_any(actions, chosen)


def _involves_another(action: type[Action]) -> bool:
    return action.about.judged or any(spec.kind == "character" and spec.required for spec in specs(action))


def _is_alike(first: type[Action], second: type[Action]) -> bool:
    return first is second or first.apply is second.apply


def wanted(chosen: Sequence[CharacterView], state: TabState) -> type[Action] | None:
    """The chosen attack's action, or the one that the tab has chosen, or else its game's first. No other stands in."""
    if not chosen:
        return None
    rules, name = chosen[0].rules, chosen_attack(state.answers)[1] or state.action
    return rules.action.get(name) if name else rules.actions[0]


def action_form(view: View, state: TabState) -> Filled | None:
    chosen = targets(view, state)
    action = wanted(chosen, state)
    return fill(view, action, chosen, state) if action and is_offered(view, action, chosen) else None


def why_closed(view: View, state: TabState) -> str:
    """For when the wanted action is not on offer. Empty if the person had not begun on it."""
    chosen = targets(view, state)
    if not chosen or not (state.action or state.answers):
        return ""
    action = wanted(chosen, state)
    if action is None or any(action not in character.rules.action.values() for character in chosen):
        return "That action is not open: it belongs to another game."
    names = some([character.name for character in chosen])
    if not action.about.on_dead and (dead := [character.name for character in chosen if character.word == "Dead"]):
        reason = f"{some(dead)} {'is' if len(dead) == 1 else 'are'} dead."
    else:
        reason = (len(chosen) == 1 and view.why_not(action, chosen[0])) or f"It would do nothing for {names} now."
    return f"“{action.about.label}” is closed. {reason}"


def carried_over(view: View, state: TabState, selected: Sequence[str]) -> dict[str, str]:
    """The answers that go with the form to other characters: none to another action, and no roll to someone else."""
    action = wanted(targets(view, state), state)
    if action is None or action is not wanted(targets(view, state.but(selected=tuple(selected))), state):
        return {}
    rolls = {spec.name for spec in specs(action) if spec.is_personal}
    if tuple(selected) == state.selected:
        return state.answers

    attacker = chosen_attack(state.answers)[0]
    if attacker in selected or state.answers.get(BY) in selected:
        return {}  # nobody becomes their own attacker by being picked

    def is_carried(name: str) -> bool:
        field, _, roller = name.partition(".")[0].partition("@")
        return field.partition("~")[0] not in rolls or (roller in selected and len(selected) > 1)

    return {name: answer for name, answer in state.answers.items() if is_carried(name)}


def traits(character: CharacterView, most: int | None = None) -> str:
    """The sheet's numbers in a line: "Mage · Stamina 3 · Willpower 6"."""
    sheet, declared = character.sheet or {}, specs(character.rules.sheet)
    numbers = [spec for spec in declared if spec.kind == "amount" and not spec.style.section]
    shown = [f"{spec.label} {sheet[spec.name]}" for spec in numbers if sheet[spec.name] or spec.default]
    lists = [spec for spec in declared if spec.kind == "words" and sheet[spec.name]]
    listed = [f"{spec.label}: {some(sheet[spec.name], MOST_TRAITS)}" for spec in lists]
    return " · ".join([character.rules.title, *shown[:most], *listed])


def _last_used(members: Sequence[type[Action]], remembered: str | None) -> str:
    names = [action.about.name for action in members]
    return remembered if remembered in names else names[0]


def _heading(view: View, selected: tuple[str, ...]) -> tuple[Panel, dict[str, list[type[Action]]]]:
    """What stays the same while a form is filled in: who is chosen, and the actions on offer, by group."""
    chosen = _chosen(view, selected)
    first, single = chosen[0], len(chosen) == 1
    shown = Panel(
        title=first.name if single else count(len(chosen), "character"),
        subtitle=traits(first, MOST_TRAITS) if single else some([character.name for character in chosen], 4),
        single=single,
        hidden=all(character.visibility == "hidden" for character in chosen),
        off_stage=all(character.off_stage for character in chosen),
    )
    if single:
        shown.character, shown.alias, shown.conditions = first.id, first.alias, conditions(first)
    if single and view.is_gm:
        notes = {"Notes": first.notes, "Your own notes": first.gm_notes}
        shown.notes = [Note(heading, text) for heading, text in notes.items() if text]
    return shown, _in_groups(view, chosen)


def panel(view: View, state: TabState, with_form: bool = True) -> Panel | None:
    chosen = targets(view, state)
    if not chosen:
        return None
    first, single, open_action = chosen[0], len(chosen) == 1, wanted(chosen, state)
    heading, groups = view.cached(_heading, state.selected)
    shown = Panel(**vars(heading))
    shown.groups = [
        Option(
            "action",
            _last_used(members, state.remembered.get(group)),
            group if len(members) > 1 else members[0].about.label,
            open_action in members,
            example=group if group.lower() in members[0].about.label.lower() else "",
        )
        for group, members in groups.items()
    ]
    if with_form and open_action and open_action in groups.get(open_action.about.group, ()):
        shown.actions = [
            Option("action", action.about.name, action.about.label, action is open_action)
            for action in groups[open_action.about.group]
            if action is open_action or not (single and action is AdjustCondition)  # a counter has its own buttons
        ]
        shown.form = previewed(view, fill(view, open_action, chosen, state))
        shown.form.result = last_roll(view, state, open_action.about.name, first.id)
    elif with_form:
        shown.closed = why_closed(view, state)
    if single and (with_form or view.is_gm):
        shown.track = track(first, shown.form)
    return shown

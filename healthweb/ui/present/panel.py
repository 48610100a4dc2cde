"""The chosen characters, the actions that make sense for them now, and the open one's form."""

from collections.abc import Sequence

from healthweb.engine.action import Action
from healthweb.engine.fields import specs
from healthweb.engine.words import count, some
from healthweb.ui.models.forms import Note, Option, Panel
from healthweb.ui.present.forms import Filled, fill, previewed
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

MOST_TRAITS = 5


def targets(view: View, state: TabState) -> list[CharacterView]:
    chosen = dict.fromkeys(state.selected) if view.is_gm else [view.own_id]
    return [character for key in chosen if (character := view.character(key))]


def offered(view: View, chosen: Sequence[CharacterView]) -> list[type[Action]]:
    """Those that all of the chosen share, and that make sense for at least one, grouped."""
    if not chosen:
        return []
    any_dead = any(character.word == "Dead" for character in chosen)
    games = {character.rules for character in chosen}
    actions = [
        action
        for name, action in chosen[0].rules.action.items()
        if (view.is_gm or not (action.about.gm_only or action.about.console_only))
        and (action.about.on_dead or not any_dead)
        and all(rules.action.get(name, Action).apply is action.apply for rules in games)
        and any(view.offers(action, character) for character in chosen)
    ]
    groups = [action.about.group for action in actions]
    return sorted(actions, key=lambda action: groups.index(action.about.group))


def current(actions: Sequence[type[Action]], state: TabState) -> type[Action] | None:
    return next((action for action in actions if action.about.name == state.action), actions[0] if actions else None)


def action_form(view: View, state: TabState) -> Filled | None:
    chosen = targets(view, state)
    action = current(offered(view, chosen), state)
    return fill(view, action, chosen, state) if action else None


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


def panel(view: View, state: TabState, with_form: bool = True) -> Panel | None:
    chosen = targets(view, state)
    if not chosen:
        return None
    first, single = chosen[0], len(chosen) == 1
    shown = Panel(
        title=first.name if single else count(len(chosen), "character"),
        subtitle=traits(first, MOST_TRAITS) if single else some([character.name for character in chosen], 4),
        single=single,
        hidden=all(character.visibility == "hidden" for character in chosen),
    )
    if single and view.is_gm:
        notes = {"Notes": first.notes, "Your own notes": first.gm_notes}
        shown.notes = [Note(heading, text) for heading, text in notes.items() if text]

    actions = offered(view, chosen)
    if open_action := current(actions, state):
        groups: dict[str, list[type[Action]]] = {}
        for action in actions:
            groups.setdefault(action.about.group, []).append(action)
        shown.groups = [
            Option(
                "action",
                _last_used(members, state.remembered.get(group)),
                group if len(members) > 1 else members[0].about.label,
                open_action in members,
            )
            for group, members in groups.items()
        ]
        if with_form:
            shown.actions = [
                Option("action", action.about.name, action.about.label, action is open_action)
                for action in groups[open_action.about.group]
            ]
            shown.form = previewed(view, fill(view, open_action, chosen, state))
    return shown

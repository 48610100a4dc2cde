"""The chosen characters, the actions that make sense for them now, and the open one's form."""

from collections.abc import Sequence

from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign, Character
from healthweb.engine.action import Action
from healthweb.engine.fields import specs
from healthweb.engine.words import count, some
from healthweb.ui.choices import Choices
from healthweb.ui.models import Option, Panel, Reason
from healthweb.ui.present.forms import Filled, fill, previewed

MOST_TRAITS = 5


def targets(campaign: Campaign, viewer: Viewer, choices: Choices) -> list[Character]:
    chosen = choices.selected if viewer.is_gm else [viewer.character or ""]
    return [one for key in dict.fromkeys(chosen) if (one := campaign.characters.get(key)) and not one.removed]


def offered(campaign: Campaign, viewer: Viewer, chosen: Sequence[Character]) -> list[type[Action]]:
    """Those that all of the chosen share, and that make sense for at least one, grouped."""
    if not chosen:
        return []
    draft = Draft(campaign, viewer)
    any_dead = any(draft.is_dead(one.id) for one in chosen)
    actions = [
        action
        for name, action in chosen[0].rules.action.items()
        if (viewer.is_gm or not (action.about.gm_only or action.about.console_only))
        and (action.about.on_dead or not any_dead)
        and all(one.rules.action.get(name, Action).apply is action.apply for one in chosen)
        and any(action.offered(draft.look(one.id)) for one in chosen)
    ]
    groups = [action.about.group for action in actions]
    return sorted(actions, key=lambda action: groups.index(action.about.group))


def current(actions: Sequence[type[Action]], choices: Choices) -> type[Action] | None:
    return next((one for one in actions if one.about.name == choices.action), actions[0] if actions else None)


def action_form(campaign: Campaign, viewer: Viewer, choices: Choices) -> Filled | None:
    chosen = targets(campaign, viewer, choices)
    action = current(offered(campaign, viewer, chosen), choices)
    return fill(campaign, viewer, action, chosen, choices) if action else None


def traits(character: Character, most: int | None = None) -> str:
    """The sheet's numbers in a line: "Mage · Stamina 3 · Willpower 6"."""
    sheet = character.sheet
    numbers = [spec for spec in specs(type(sheet)) if spec.kind == "amount" and not spec.style.section]
    shown = [f"{spec.label} {value}" for spec in numbers if (value := getattr(sheet, spec.name)) or spec.default]
    lists = [
        f"{spec.label}: {some(words, MOST_TRAITS)}"
        for spec in specs(type(sheet))
        if spec.kind == "words" and (words := getattr(sheet, spec.name))
    ]
    return " · ".join([character.rules.title, *shown[:most], *lists])


def _last_used(members: Sequence[type[Action]], remembered: str | None) -> str:
    names = [one.about.name for one in members]
    return remembered if remembered in names else names[0]


def panel(campaign: Campaign, viewer: Viewer, choices: Choices, *, with_form: bool = True) -> Panel | None:
    chosen = targets(campaign, viewer, choices)
    if not chosen:
        return None
    first, single = chosen[0], len(chosen) == 1
    shown = Panel(
        title=first.name if single else count(len(chosen), "character"),
        subtitle=traits(first, MOST_TRAITS) if single else some([one.name for one in chosen], 4),
        single=single,
        hidden=viewer.is_gm and all(one.visibility == "hidden" for one in chosen),
    )
    if single and viewer.is_gm:
        notes = {"Notes": first.notes, "Your own notes": first.gm_notes}
        shown.notes = [Reason(text, when=heading) for heading, text in notes.items() if text]

    actions = offered(campaign, viewer, chosen)
    if action := current(actions, choices):
        groups: dict[str, list[type[Action]]] = {}
        for one in actions:
            groups.setdefault(one.about.group, []).append(one)
        shown.groups = [
            Option(
                "action",
                _last_used(members, choices.remembered.get(group)),
                group if len(members) > 1 else members[0].about.label,
                action in members,
            )
            for group, members in groups.items()
        ]
        if with_form:
            siblings = groups[action.about.group]
            shown.actions = [Option("action", one.about.name, one.about.label, one is action) for one in siblings]
            shown.form = previewed(campaign, viewer, fill(campaign, viewer, action, chosen, choices))
    return shown

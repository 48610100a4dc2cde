"""The library of foes, and prepared encounters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.searching import searchable
from healthweb.engine.typed_attacks import attack_details
from healthweb.engine.words import count, folded
from healthweb.ui.models.forms import Option
from healthweb.ui.models.prepare import EncounterForm, EncounterRow, FoeRow, Found, GroupRow, Member, Prepare
from healthweb.ui.present.cards import initials
from healthweb.ui.present.widgets import buttons
from healthweb.ui.tab_state import Plan, TabState
from healthweb.ui.views.library import Foe, Prepared, harming_actions
from healthweb.ui.views.view import View

MOST_LISTED = 100
MOST_OFFERED = 40
MOST_MEMBERS = 12
SEEN_AS = {"full": "Track", "vague": "A word", "hidden": "Hidden"}

Kept = TypeVar("Kept", Foe, Prepared)


def named(kept: Iterable[Kept], name: str) -> Kept | None:
    return next((item for item in kept if folded(item.name) == folded(name)), None)


def prepare(view: View, state: TabState) -> Prepare | None:
    if state.section != "prepare" and state.dialog not in ("add", "encounter"):
        return None
    library = view.cached(_library)
    shown, wanted = Prepare(len(library)), state.answers.get("find", "")
    if state.section == "prepare":
        shown.library = _found(library, state.library_search, None if state.whole_library else MOST_LISTED)
        shown.encounters = view.cached(_encounters)
    if state.dialog == "add" and library:
        shown.offered = _found(_known_first(view, library), wanted, MOST_OFFERED)
    if state.dialog == "encounter":
        shown.offered, shown.form = _found(library, wanted, MOST_OFFERED), _form(view, state, wanted)
    return shown


Library = Sequence[tuple[str, FoeRow]]
"""Each row, after the text that finds it."""


def _library(view: View) -> Library:
    foes = sorted(view.foes, key=lambda foe: _in_natural_order(foe.name))
    return [(searchable(" ".join([foe.name, foe.alias or "", *foe.tags])), _row(view, foe)) for foe in foes]


def _in_natural_order(name: str) -> str:
    """Thug 2 comes before Thug 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), searchable(name))


def _row(view: View, foe: Foe) -> FoeRow:
    rules = view.games[foe.system]
    harming = harming_actions(rules)
    about = [
        f"{isolated(attack.name)}: {isolated_within(attack_details(harming, attack.model_dump(mode='json')))}"
        for attack in foe.attacks
    ]
    if foe.initiative:
        about.append(f"Initiative {foe.initiative}")
    if rules.name != view.rules.name:
        about.insert(0, isolated(rules.title))
    return FoeRow(foe.name, initials(foe.name), foe.alias or "", " · ".join(about), list(foe.tags))


def _found(library: Library, search: str, most: int | None) -> Found:
    words = searchable(search).split()
    matching = [row for text, row in library if all(word in text for word in words)]
    return Found(matching[:most], len(matching) - len(matching[:most]))


def _known_first(view: View, library: Library) -> Library:
    """Those with copies in the fight, and then those with copies anywhere, are the likeliest to be wanted."""
    names, encounter = view.names, view.encounter
    fighting = _unnumbered(names[key] for key in (encounter.order if encounter else ()))
    present = _unnumbered(names.values())
    return sorted(library, key=lambda item: (item[1].name not in fighting, item[1].name not in present))


def _unnumbered(names: Iterable[str]) -> set[str]:
    return {form for name in names for form in (name, re.sub(" [0-9]+$", "", name))}


def _encounters(view: View) -> list[EncounterRow]:
    names, usual, rows = view.names, _visibilities(view), []
    for prepared in view.prepared:
        members = [
            Member(
                group.foe, group.count, "hidden" if (group.visibility or usual[folded(group.foe)]) == "hidden" else ""
            )
            for group in prepared.foes
        ]
        members += [Member(names[key]) for key in prepared.characters if key in names]
        if len(members) > MOST_MEMBERS:
            members[MOST_MEMBERS - 1 :] = [Member(f"and {len(members) - MOST_MEMBERS + 1:,} more")]
        rows.append(EncounterRow(prepared.name, _size(prepared, names), members))
    return rows


def _visibilities(view: View) -> dict[str, str]:
    return {folded(foe.name): foe.visibility for foe in view.foes}


def _size(plan: Plan | Prepared, names: Mapping[str, str]) -> str:
    numbers = {"foe": sum(group.count for group in plan.foes), "character": len(names.keys() & set(plan.characters))}
    return " and ".join(count(number, noun) for noun, number in numbers.items() if number)


def _form(view: View, state: TabState, search: str) -> EncounterForm:
    plan, usual, wanted = state.plan or Plan(), _visibilities(view), searchable(search)
    groups = [
        GroupRow(
            group.foe, group.count, buttons("visibility", SEEN_AS, group.visibility or usual.get(folded(group.foe)))
        )
        for group in plan.foes
    ]
    # The party that is on stage joins every fight, so it is not offered.
    others = [
        character
        for character in view.characters.values()
        if character.id in plan.characters
        or (
            (character.side != "party" or character.off_stage)
            and character.word != "Dead"
            and wanted in searchable(" ".join([character.name, *character.tags]))
        )
    ]
    characters = [
        Option("character", character.id, character.name, character.id in plan.characters)
        for place, character in enumerate(others)
        if place < MOST_OFFERED or character.id in plan.characters
    ]
    return EncounterForm(state.editing, groups, characters, _size(plan, view.names))

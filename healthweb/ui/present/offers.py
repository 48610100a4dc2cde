"""The form that opens a challenge: whom, over which Traits, and for what stakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from healthweb.engine.action import Hint
from healthweb.engine.contest import Contest
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.searching import searchable
from healthweb.engine.words import count
from healthweb.ui.models.challenges import Offer
from healthweb.ui.models.forms import Box, Option, Row
from healthweb.ui.present.asking import Asking, buttons
from healthweb.ui.present.widgets import WIDGETS
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.challenge_view import stakes_in_words
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

# The names of answers. They have a prefix, since a request's form may be in the same dialog.
CHALLENGER, OPPONENT, CATEGORY = "challenge:challenger", "challenge:opponent", "challenge:category"
MOST_NAMES = 12
USUAL_AMOUNTS = (1, 2, 3, 4)


@dataclass
class FilledOffer:
    form: Offer
    command: dict[str, Any] | None = None
    remember: dict[str, str] = field(default_factory=dict)


def fill_offer(view: View, state: TabState) -> FilledOffer | None:
    """None if the open dialog has no offer to make."""
    if view.is_gm:
        return _for_staff(view, state) if state.dialog == "challenge" and CHALLENGER in state.answers else None
    own = view.character(view.own_id) if state.dialog in ("challenge", "other") else None
    if own is None or own.rules.contest is None:
        return None
    people = _opponents(view, own)
    if state.dialog == "other":
        return _terms(view, state, own, state.other) if state.other in people else None
    picker, opponent = _picker(OPPONENT, "Opponent", people, state, view.recent_opponents)
    return _after([picker], _terms(view, state, own, opponent) if opponent else None)


def _for_staff(view: View, state: TabState) -> FilledOffer:
    people = {key: name for rules in _games_with_contests(view) for key, name in view.living(rules).items()}
    first, chosen = _picker(CHALLENGER, "Challenger", people, state, list(filter(view.is_npc, people)))
    if (challenger := view.character(chosen)) is None:
        return _after([first], None)
    second, opponent = _picker(OPPONENT, "Opponent", _opponents(view, challenger), state, ())
    return _after([first, second], _terms(view, state, challenger, opponent) if opponent else None)


def _games_with_contests(view: View) -> list[RuleSet[Any, Any]]:
    games = {rules.name: rules for rules in map(view.game_of, view.names)}
    return [rules for rules in games.values() if rules.contest]


def _after(pickers: list[Row], terms: FilledOffer | None) -> FilledOffer:
    filled = terms or FilledOffer(Offer([]))
    filled.form.rows[:0] = pickers
    return filled


def _opponents(view: View, challenger: CharacterView) -> dict[str, str]:
    """In a private game the dead stay listed."""
    rules = challenger.rules
    people = view.names if view.is_kept_apart else view.living(rules)
    return {key: name for key, name in people.items() if key != challenger.id and view.game_of(key) is rules}


def _picker(name: str, label: str, people: Mapping[str, str], state: TabState, first: Sequence[str]) -> tuple[Row, str]:
    """The row, and whoever is picked. It folds to that one name, which a second tap lets go."""
    if (picked := state.answers.get(name, "")) in people:
        return Row(name, label, "Tap to pick another.", [Option(name, "", people[picked], on=True)]), picked
    typed = state.answers.get(f"{name}.find", "")
    wanted, by_name = searchable(typed), sorted(people, key=lambda key: people[key].casefold())
    ordered = [key for key in dict.fromkeys([*first, *by_name]) if key in people]
    found = [key for key in ordered if wanted in searchable(people[key])] if wanted else ordered
    options = [Option(name, key, people[key]) for key in found[:MOST_NAMES]]
    if len(found) > MOST_NAMES:
        note = f"Type to find {len(found) - MOST_NAMES:,} more."
    else:
        note = "" if found else "Nobody matches." if wanted else "There is nobody to pick."
    find = [Box(f"{name}.find", "Find by name", typed)] if typed or len(people) > MOST_NAMES else []
    return Row(name, label, note, options, find, "people"), ""


def _terms(view: View, state: TabState, challenger: CharacterView, opponent: str) -> FilledOffer:
    contest, (left, risked) = challenger.rules.contest, view.traits(challenger)
    assert contest is not None
    answers, affordable = state.remembered | state.answers, [key for key in left if left[key] >= risked]
    remembered = [key for key in affordable if key == state.remembered.get(CATEGORY)]
    category = next(key for key in (state.answers.get(CATEGORY), *remembered, *affordable, *left) if key in left)
    counts = {key: f"{number} left" for key, number in left.items()}
    traits = Row(CATEGORY, "Traits", options=buttons(CATEGORY, contest.categories, category, counts))
    rows, stakes, remember = _stakes(contest, category, answers)
    form = Offer([traits, *rows], deed=f"Challenge {isolated(view.name_of(opponent) or '')}")
    command = {"action": "offer_challenge", "character": challenger.id, "opponent": opponent, "category": category}
    command = {**command, "stakes": stakes}
    try:
        view.after_move(command, challenger.id)
    except Refusal as refusal:
        form.problem = refusal.message
    else:
        prize = f" A win deals {stakes_in_words(contest, stakes)}." if stakes else ""
        form.note = f"A loss costs {count(risked, f'{contest.categories[category]} Trait')}.{prize}"
    return FilledOffer(form, command, remember | {CATEGORY: category})


def _stakes(
    contest: Contest[Any, Any], category: str, answers: Mapping[str, str]
) -> tuple[list[Row], dict[str, Any] | None, dict[str, str]]:
    """The rows, the stakes, and what to remember. Each category has its own, and only the first begins with any."""
    name, is_first = f"challenge:{category}", category == next(iter(contest.categories))
    has_stakes = answers.get(name, "yes" if is_first else "no") == "yes"
    labels = {"no": "None", "yes": contest.stakes.about.label}
    remember = {name: "yes" if has_stakes else "no"}
    rows = [Row(name, "Stakes", options=buttons(name, labels, remember[name]))]
    if not has_stakes:
        return rows, None, remember
    stakes = {}
    for spec in specs(contest.stakes):
        if spec.required:
            hint = Hint(value=1, options=USUAL_AMOUNTS) if spec.kind == "amount" else Hint()
            asked, stakes[spec.name] = WIDGETS[spec.kind](Asking(f"{name}.{spec.name}", spec, hint, answers))
            rows += asked
    return rows, stakes, remember | {f"{name}.{key}": str(value) for key, value in stakes.items()}

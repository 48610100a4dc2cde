"""What a form would do, if it were applied."""

from healthweb.engine.errors import Refusal
from healthweb.engine.lines import Line
from healthweb.engine.words import some
from healthweb.ui.models.forms import Form, Outcome
from healthweb.ui.models.log import Reason
from healthweb.ui.present.cards import card, outcome
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.log import reasons
from healthweb.ui.views.values import CharacterView, Preview
from healthweb.ui.views.view import View

MOST_OUTCOMES = 8


def previewed(view: View, filled: Filled) -> Form:
    form = filled.form
    if filled.command is None:
        return form
    try:
        preview = view.preview(filled.command)
    except Refusal as refusal:
        form.problem, form.deed = refusal.message, ""
        return form
    outcomes = [outcome(before, after) for before, after in preview.changes if after.word]
    dying = _dying(outcomes)
    form.fatal = _deaths(view, filled, dying)
    form.bound = _bound(filled, preview)
    form.outcomes = sorted(outcomes, key=_gravest_first)[:MOST_OUTCOMES]
    players = {after.id for _, after in preview.changes if after.facts and not after.npc}
    lines = preview.lines
    if filled.command["action"] == "answer_request":
        lines = [line for line in lines if not is_news_for_the_asker(line)]
    form.reasons = reasons(lines, preview.clock, players, view.calendar)
    if unseen := [after.name for before, after in preview.changes if _is_an_unseen_moment(before, after)]:
        form.reasons.append(Reason(f"The table sees only a word for {some(unseen)}, so it will not see this moment."))
    return form


def is_news_for_the_asker(line: Line) -> bool:
    """That their request was answered. What the rules tell a second character cites a rule, or is for the table."""
    return line.aside and line.audience == "owner" and not line.rule


def _dying(outcomes: list[Outcome]) -> dict[str, str]:
    return {changed.card.id: changed.card.name for changed in outcomes if changed.card.tone == "dead" and changed.was}


def _deaths(view: View, filled: Filled, dying: dict[str, str]) -> str:
    """A preview shows the worst. Whoever the best of the dice would spare only may die."""
    certain = dying
    if dying and filled.luckiest and (lucky := filled.luckiest()) != filled.command:
        try:
            certain = _dying([outcome(before, after) for before, after in view.preview(lucky).changes])
        except Refusal:
            certain = {}
    killed = [name for person, name in dying.items() if person in certain]
    at_risk = [name for person, name in dying.items() if person not in certain]
    deaths = [f"{verb} {some(names)}" for verb, names in (("kills", killed), ("may kill", at_risk)) if names]
    return f"This {', and '.join(deaths)}." if deaths else ""


def _bound(filled: Filled, preview: Preview) -> str:
    if filled.luckiest and filled.luckiest() != filled.command:
        return "at worst"
    return "at best" if "most" in preview.result else ""


def _gravest_first(changed: Outcome) -> tuple[bool, bool, bool]:
    return not changed.was, changed.card.word != "Dead", changed.card.word != "Down"


def _is_an_unseen_moment(before: CharacterView, after: CharacterView) -> bool:
    """Of a vague character's moments, only death reaches the shared screen."""
    new = card(after)
    return after.visibility == "vague" and new.tone != "dead" and new.moment not in ("", card(before).moment)


def meaning(view: View, filled: Filled | None) -> object:
    """Equal for two forms only if they give the same command, and it fells or kills the same characters.

    It leaves out the level that a wound ends on, so that two people's hits at one moment both count.
    """
    if filled is None or filled.command is None:
        return None
    try:
        changes = view.preview(filled.command).changes
    except Refusal:
        return None
    return filled.command, {after.id: _plight(after) for before, after in changes if _plight(before) != _plight(after)}


def _plight(character: CharacterView) -> tuple[str, str]:
    return character.word if character.word in ("Down", "Dead") else "", card(character).moment

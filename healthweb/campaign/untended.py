"""Looking after someone off stage, in a game whose own rules know nothing of that."""

from typing import Any

from healthweb.campaign.draft import Draft
from healthweb.engine.fields import specs
from healthweb.engine.play import Play
from healthweb.engine.ruleset import Harm, Passage

MOST_PUT_BACK = 20_000
"""For one character in one stretch of time: over 50 years of daily worsening."""
MOST_LOOKED_AHEAD = 100


def fall_due_harmlessly(draft: Draft, play: Play[Any, Any], passage: Passage) -> bool:
    """Returns whether the deadline did harm, which is then taken back."""
    rules, before, harm = draft.character(play.id).rules, play.sheet, draft.harm_of(play.id)
    said, prompts = len(draft.lines), dict(draft.prompts)
    rules.fall_due(play, passage)
    written = {spec.name: getattr(before, spec.name) for spec in specs(rules.sheet)}
    if play.sheet.but(**written) == play.sheet or not _is_worsening(draft, play.id, harm):
        return False
    worsened = play.sheet
    play.update(**written)
    rules.settle(play, worsened)
    del draft.lines[said:]
    draft.prompts = prompts
    return True


def _is_worsening(draft: Draft, character: str, before: Harm) -> bool:
    """A game may tell harm only by a word, which one step need not change. So it is judged by where more would lead."""
    ahead = Draft(draft.before)
    ahead.put(draft.character(character))
    rules = ahead.character(character).rules
    for _ in range(MOST_LOOKED_AHEAD):
        share, due = ahead.harm_of(character).share, rules.due(ahead.sheet_of(character))
        if share != before.share or due is None:
            return share > before.share
        rules.fall_due(ahead.play(character, due), Passage(due, feeding=True))
    return False

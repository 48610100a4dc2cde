"""Playing an action whose amount is dice."""

from typing import Any

from healthweb.campaign.draft import Draft
from healthweb.engine.action import Action
from healthweb.engine.amounts import Pool, Sum, Thrown
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.engine.lines import Line
from healthweb.engine.parsing import parse

Throws = dict[Sum | Pool, Thrown]
"""What one command has rolled so far. Its targets share a roll."""


def parse_rolled(action: type[Action], fields: dict[str, Any]) -> Action:
    """With any amount that its field takes, until the dice give the real one."""
    least = next(spec.least for spec in specs(action) if spec.name == "amount")
    return parse(action, fields | {"amount": least or 0})


def play_rolled(draft: Draft, character: str, parsed: Action, dice: Sum | Pool, throws: Throws) -> None:
    """A preview plays the most that the dice can give, and tells of the least as well."""
    play = draft.play(character)
    tell = play.confide if parsed.about.secret_amount else play.say
    if draft.dice:
        thrown = throws[dice] = throws.get(dice) or dice.throw(draft.dice)
        parsed.but(amount=max(0, thrown.total)).apply(play)
        tell(f"{thrown.faces}.")
        play.report(amount=max(0, thrown.total))
        return
    least, most, said = max(0, dice.least), max(0, dice.most), len(draft.lines)
    at_least = _first_line_of(draft, character, parsed.but(amount=least))
    parsed.but(amount=most).apply(play)
    draft.lines[said : said + 1] = [
        *(line.prefixed("At most") for line in draft.lines[said : said + 1]),
        *(line.prefixed("At least") for line in at_least),
    ]
    tell(f"{dice} gives from {least:,} to {most:,}.")
    play.report(least=least, most=most)


def _first_line_of(draft: Draft, character: str, parsed: Action) -> list[Line]:
    scratch = Draft(draft.before, draft.viewer)
    scratch.reaches_others = draft.reaches_others
    try:
        parsed.apply(scratch.play(character))
    except Refusal as refusal:
        scratch.lines.clear()
        scratch.play(character).explain(refusal.message)
    return scratch.lines[:1]

"""Time passing. It jumps from deadline to deadline, so its cost is in what happens, not in how long it takes."""

from collections.abc import Iterable

from healthweb.campaign.draft import Draft
from healthweb.campaign.gravity import Gravity
from healthweb.campaign.untended import MOST_PUT_BACK, fall_due_harmlessly
from healthweb.engine import conditions
from healthweb.engine.errors import Refused
from healthweb.engine.ruleset import Passage
from healthweb.engine.time import END

MOST_LINES_EACH = 24
"""A long stretch keeps only the last of the routine lines about each character, and as many of the grave ones."""


def pass_time(draft: Draft, seconds: int, feeding: bool = False) -> None:
    if draft.clock + seconds > END:
        raise Refused("The campaign's clock cannot run that far.")
    for character in draft.touched:
        draft.note_harm(character, draft.clock)
    draft.clock += seconds
    if feeding and seconds:
        # Sleeping and removed characters count too: if an undo brought one back, they would have missed this feeding.
        draft.used.update(character.id for character in draft.before.characters.values() if character.rules.feeds)
    overdue = [character for character, due in draft.before.deadlines.items() if due <= draft.clock]
    catch_up(draft, {*overdue, *draft.touched}, feeding)


def catch_up(draft: Draft, characters: Iterable[str], feeding: bool = False) -> None:
    """Apply all that these characters have due by now, and tell of it in the order that it happened."""
    said, passage = len(draft.lines), Passage(draft.clock, feeding)
    for character in sorted(characters, key=lambda character_id: draft.character(character_id).position):
        first = len(draft.lines)
        _run(draft, character, passage)
        earlier = draft.lines[first:-MOST_LINES_EACH]
        grave = [line for line in earlier if line.gravity >= Gravity.TURNED]
        draft.lines[first : first + len(earlier)] = grave[-MOST_LINES_EACH:]
    draft.lines[said:] = sorted(draft.lines[said:], key=lambda line: line.at or 0)


def _run(draft: Draft, character: str, passage: Passage) -> None:
    bearer, previous, put_back = draft.character(character), None, 0
    rules, off_stage = bearer.rules, bearer.off_stage
    if off_stage or character in draft.fed:
        passage = Passage(passage.until, feeding=True)
    while (due := (bearer := draft.character(character)).due) is not None and due <= passage.until:
        if previous == (due, bearer.sheet):
            raise RuntimeError(f"The {rules.name} rules left a deadline unmet")
        previous = (due, bearer.sheet)
        play, first = draft.play(character, due), len(draft.lines)
        play.lines_at = due
        if rules.due(bearer.sheet) == due:
            if off_stage and not rules.tends_off_stage:
                put_back += fall_due_harmlessly(draft, play, passage)
            else:
                rules.fall_due(play, passage)
        if put_back > MOST_PUT_BACK:
            raise Refused(f"{play.who} would go on worsening for too long to follow. Treat them first.")
        conditions.expire(play)
        draft.note_harm(character, due)
        draft.weigh_last_line(character)
        draft.lines[first:] = [line if line.at == due else line.but(at=due) for line in draft.lines[first:]]

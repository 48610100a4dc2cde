"""Finds what a game's rules changed of what a file gave, by comparing the two."""

from healthweb.campaign.state import Character
from healthweb.engine.typed import columns
from healthweb.engine.words import quoted
from healthweb.rosters.roster import Recruit, Warnings


def warn_of_alterations(recruit: Recruit, character: Character, warnings: Warnings) -> None:
    sheet, given = character.rules.sheet, recruit.fields.get("sheet") or {}
    asked, kept = sheet.new(given).written(), character.sheet.written()
    for column in columns(sheet):
        field = column.path[0]
        # A field that is None is one that the rules fill in, or take from.
        if field in given and None not in (asked[field], kept[field]) and column.text(asked) != column.text(kept):
            was, now = (quoted(column.text(written)) for written in (asked, kept))
            warnings.add(f"The game's rules changed {column.label}", f"{quoted(character.name)} from {was} to {now}")
    if len(recruit.fields.get("tags") or ()) > len(character.tags):
        warnings.add("A tag that was given twice is kept once", quoted(character.name))

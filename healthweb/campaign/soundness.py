"""Checks that a campaign from outside hangs together, since a checksum shows only that it is as its writer left it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from healthweb.campaign.draft import Draft
from healthweb.campaign.house_rules import every_house_rule
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import MOST_CHARACTERS, Campaign, Character, Prompt, Settings
from healthweb.engine.errors import Invalid
from healthweb.engine.lines import mentioned
from healthweb.engine.parsing import parse
from healthweb.engine.time import END, LONGEST, START
from healthweb.engine.words import quoted
from healthweb.rules import system

LARGEST_PORTRAIT = 300_000


def check_sound(
    empty: Campaign,
    characters: Sequence[Character],
    log: Sequence[tuple[Entry, Change]],
    portraits: Mapping[str, bytes],
) -> Campaign:
    """Returns the campaign with its characters put in."""
    for character in characters:
        _check_character(empty, character, portraits)
    campaign = empty.holding(characters)
    _require(len(campaign.characters) == len(characters), "Two characters share an id.", "characters")
    _require(len(campaign.names) == len(campaign.present), "Two characters share a name.", "characters")
    _require(len(campaign.names) <= MOST_CHARACTERS, "It has too many characters.", "characters")
    positions = [character.position for character in characters]
    _require(positions == sorted(positions), "Its characters are out of order.", "characters")
    _require(all(due > campaign.clock for due in campaign.deadlines.values()), "A deadline has passed unmet.", "clock")
    _check_settings(campaign, campaign.settings)
    _check_prompts(campaign, campaign.prompts)
    for name, image in portraits.items():
        is_webp = image[:4] + image[8:12] == b"RIFFWEBP" and len(image) <= LARGEST_PORTRAIT
        _require(is_webp and re.fullmatch("[0-9a-f]{32}", name), "A portrait is not one of ours.", "portraits")

    for number, (entry, change) in enumerate(log, 1):
        _require(entry.id == number, f"Entry {number} of the log is missing.", "log")
        _require(
            0 <= change.elapsed <= LONGEST and _in_range(entry.model_dump()), f"Entry {number} is out of range.", "log"
        )
        for line in entry.lines:
            _check_known(campaign, [*mentioned(line.text), *([] if line.subject is None else [line.subject])], "log")
        paired = [one.id for one in change.before.characters] == [one.id for one in change.after.characters]
        _require(paired, f"Entry {number} has different characters before and after.", "log")
        for image in (change.before, change.after):
            _check_known(campaign, [one.id for one in image.characters], "log")
            _check_prompts(campaign, image.prompts)
            if image.settings:
                _check_settings(campaign, parse(Settings, campaign.settings.model_dump() | image.settings, "log"))
            for character in image.characters:
                _check_character(replace(empty, clock=entry.at), character, portraits)
    undone = {entry.id for entry, _ in log if entry.undone}
    _require(undone.issuperset(campaign.redo), "It would redo an entry that is not undone.", "redo")
    _require(len(set(campaign.redo)) == len(campaign.redo), "It would redo an entry twice.", "redo")
    passed = sum(change.elapsed for entry, change in log if not entry.undone)
    _require(passed <= campaign.clock - START, "Its log passes more time than its clock shows.", "clock")
    return campaign


def _require(holds: object, message: str, field: str) -> None:
    if not holds:
        raise Invalid(message, field)


def _check_known(campaign: Campaign, ids: Sequence[str], field: str) -> None:
    _require(all(one in campaign.characters for one in ids), f"Its {field} names a character that it lacks.", field)


def _check_settings(campaign: Campaign, settings: Settings) -> None:
    system(settings.system)
    parse(every_house_rule(), settings.house_rules, "house_rules")
    _require(_in_range(settings.model_dump()) and settings.away >= 0, "A setting is out of range.", "settings")
    if encounter := settings.encounter:
        _check_known(campaign, [*encounter.order, *(one for one, _ in encounter.taken)], "encounter")
        placed = {*encounter.waiting, encounter.turn} <= {*encounter.order, None}
        _require(placed, "Someone outside the turn order has a turn.", "encounter")


def _check_prompts(campaign: Campaign, prompts: Mapping[str, Prompt | None]) -> None:
    for prompt in filter(None, prompts.values()):
        _check_known(campaign, [prompt.character, *mentioned(prompt.question + prompt.heading)], "prompts")


def _check_character(campaign: Campaign, character: Character, portraits: Mapping[str, bytes]) -> None:
    name, rules = quoted(character.name), character.rules
    _require(character.portrait in (None, *portraits), f"The portrait of {name} is missing.", "portraits")
    draft = Draft(campaign)
    draft.put(character)
    try:
        for read in (rules.facts, rules.word, rules.coming, rules.advice, rules.filters, rules.healed_at):
            read(draft.look(character.id))
        readable = _in_range(character.sheet.model_dump()) and _in_range(rules.due(character.sheet))
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
        readable = False
    _require(readable, f"The sheet of {name} is not one that the rules could have made.", "characters")


def _in_range(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_in_range, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or -1000 <= value <= 2 * END

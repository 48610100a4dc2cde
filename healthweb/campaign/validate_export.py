"""Checks that a campaign from outside hangs together, since a checksum shows only that it is as its writer left it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from healthweb.campaign.cast import check_attacks
from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import parse_action, split_credit
from healthweb.campaign.house_rules import every_house_rule
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.pending import Pending, Request
from healthweb.campaign.state import MOST_CHARACTERS, Campaign, Character, Prompt, Settings
from healthweb.data_games.checking import check_stored
from healthweb.engine.conditions import turn_deadlines
from healthweb.engine.errors import Invalid
from healthweb.engine.lines import Source, mentioned
from healthweb.engine.moments import with_moments
from healthweb.engine.parsing import parse
from healthweb.engine.time import END, LONGEST, START
from healthweb.engine.words import quoted

LARGEST_PORTRAIT = 300_000


def check_present(empty: Campaign, characters: Sequence[Character], portraits: Mapping[str, bytes]) -> Campaign:
    """Returns the campaign with its characters put in."""
    for character in characters:
        has_portrait = character.portrait is None or character.portrait in portraits
        _require(has_portrait, f"The portrait of {quoted(character.name)} is missing.", "portraits")
        check_character(empty, character)
    campaign = empty.holding(characters)
    for character in characters:
        check_others_named(campaign, character)
    _require(len(campaign.characters) == len(characters), "Two characters share an id.", "characters")
    _require(len(campaign.names) == len(campaign.present), "Two characters share a name.", "characters")
    _require(len(campaign.names) <= MOST_CHARACTERS, "It has too many characters.", "characters")
    positions = [character.position for character in characters]
    _require(positions == sorted(positions), "Its characters are out of order.", "characters")
    _require(all(due > campaign.clock for due in campaign.deadlines.values()), "A deadline has passed unmet.", "clock")
    check_settings(campaign, campaign.settings)
    _check_library(campaign.settings, portraits)
    for character in characters:
        check_attacks(character.rules, character.attacks)
    _check_prompts(campaign, campaign.prompts.values())
    for key, waiting in campaign.pending.items():
        _check_pending(campaign, key, waiting)
    for name, image in portraits.items():
        is_webp = image[:4] + image[8:12] == b"RIFFWEBP" and len(image) <= LARGEST_PORTRAIT
        _require(is_webp and re.fullmatch("[0-9a-f]{32}", name), "A portrait is not one of ours.", "portraits")
    _check_known(campaign, list(campaign.caught_up), "caught_up")
    _require(all(campaign.caught_up.values()), "A character has an empty list of catch-ups.", "caught_up")
    return campaign


class LogCheck:
    """Checks a log an entry at a time. Whether its edits fit is checked when they are used."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.entries = 0
        self._undone: set[int] = set()
        self._passed = 0

    def add(self, entry: Entry, change: Change) -> None:
        self.entries += 1
        _require(entry.id == self.entries, f"Entry {self.entries} of the log is missing.", "log")
        harm = [point for points in change.harm.values() for point in points]
        times = [entry.at, *(line.at for line in entry.lines), *(point.at for point in harm)]
        in_range = _in_range(times) and all(0 <= point.share <= 1 for point in harm)
        _require(in_range and 0 <= change.elapsed <= LONGEST, f"Entry {entry.id} is out of range.", "log")
        named = [key for line in entry.lines for key in mentioned(line.text)]
        named += [key for line in entry.lines if line.stand_in for key in mentioned(line.stand_in.text)]
        named += _credited(line.source for line in entry.lines)
        named += [line.subject for line in entry.lines if line.subject is not None]
        _check_known(self._campaign, [*named, *change.characters, *change.harm, *change.caught_up], "log")
        _check_prompts(self._campaign, [prompt for pair in change.prompts.values() for prompt in pair])
        for key, pair in change.pending.items():
            for waiting in filter(None, pair):
                _check_pending(self._campaign, key, waiting)
        if entry.undone:
            self._undone.add(entry.id)
        else:
            self._passed += change.elapsed

    def finish(self) -> None:
        redo, clock = self._campaign.redo, self._campaign.clock
        _require(self._undone.issuperset(redo), "It would redo an entry that is not undone.", "redo")
        _require(len(set(redo)) == len(redo), "It would redo an entry twice.", "redo")
        _require(self._passed <= clock - START, "Its log passes more time than its clock shows.", "clock")


def _require(holds: object, message: str, field: str) -> None:
    if not holds:
        raise Invalid(message, field)


def _check_known(campaign: Campaign, ids: Sequence[str], field: str) -> None:
    _require(
        all(character in campaign.characters for character in ids),
        f"Its {field} names a character that it lacks.",
        field,
    )


def check_settings(campaign: Campaign, settings: Settings) -> None:
    for game in settings.games:
        check_stored(game)
    _require(len({game.name for game in settings.games}) == len(settings.games), "Two games share a name.", "games")
    _require(settings.playing(settings.system) is settings, "Its own game's definition is missing.", "games")
    parse(every_house_rule(), settings.house_rules, "house_rules")
    numbers = settings.model_dump(exclude={"foes": True, "games": True, "calendar": True, "encounter": {"initiative"}})
    _require(_in_range(numbers) and settings.away >= 0, "A setting is out of range.", "settings")
    _check_known(campaign, [key for prepared in settings.prepared for key in prepared.characters], "prepared")
    starts = [chapter.entry for chapter in settings.chapters]
    _require(starts == sorted(set(starts)) and not any(starts[:1]), "Its chapters are out of order.", "chapters")
    if encounter := settings.encounter:
        _check_known(campaign, [*encounter.order, *(character for character, _ in encounter.taken)], "encounter")
        placed = {*encounter.waiting, encounter.turn} <= {*encounter.order, None}
        _require(placed, "Someone outside the turn order has a turn.", "encounter")
        _check_known(campaign, list(encounter.initiative), "encounter")
        _require(
            all(abs(number) < 2**31 for number in encounter.initiative.values()),
            "An initiative is out of range.",
            "encounter",
        )


def _check_library(settings: Settings, portraits: Mapping[str, bytes]) -> None:
    for foe in settings.foes:
        _require(foe.portrait in (None, *portraits), f"The portrait of {quoted(foe.name)} is missing.", "portraits")
        settings.rules(foe.system).sheet.new(foe.sheet)
        check_attacks(settings.rules(foe.system), foe.attacks)


def _check_prompts(campaign: Campaign, prompts: Iterable[Prompt | None]) -> None:
    for prompt in filter(None, prompts):
        _check_known(campaign, [prompt.character, *mentioned(prompt.question + prompt.heading)], "prompts")
        _check_known(campaign, _credited([prompt.source]), "prompts")


def _credited(sources: Iterable[Source | None]) -> list[str]:
    return [source.by for source in sources if source and source.by is not None]


def _check_pending(campaign: Campaign, key: str, waiting: Pending) -> None:
    _check_known(campaign, waiting.parties, "pending")
    rules = campaign.characters[waiting.parties[-1]].rules
    if isinstance(waiting, Request):
        _require(set(mentioned(waiting.summary)) <= set(waiting.parties), "A request names a stranger.", "pending")
        fields = dict(waiting.command)
        action = rules.action.get(str(fields.pop("action", "")))
        fits = waiting.character is None or action is not None
        if rules.sheet.own_rules and key not in campaign.pending:
            fits = True  # its game may have been changed since
        elif action:
            parse_action(action, split_credit(action, fields)[1])
    else:
        contest, (challenger, defender) = rules.contest, waiting.parties
        fits = contest and waiting.category in contest.categories and campaign.characters[challenger].rules is rules
        fits = fits and challenger != defender and waiting.winner in (None, challenger, defender)
        if contest and waiting.stakes is not None:
            parse(contest.stakes, waiting.stakes, "pending")
    _require(fits and key == waiting.key, "A request or a challenge is not one that its game could have.", "pending")


def check_others_named(campaign: Campaign, character: Character) -> None:
    _check_known(campaign, _credited(scar.source for scar in character.scars), "characters")
    _check_known(campaign, [end.character for _, end in turn_deadlines(character.sheet)], "characters")


def check_character(campaign: Campaign, character: Character) -> None:
    name, rules = quoted(character.name), character.rules
    draft = Draft(campaign)
    draft.put(character)
    try:
        for read in (rules.facts, rules.harm_of, rules.coming, rules.advice, rules.filters, rules.healed_at):
            read(draft.look(character.id))
        # A roster can bring a time from before this campaign began.
        readable = _in_range(with_moments(character.sheet, abs)) and _in_range(rules.due(character.sheet))
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
        readable = False
    _require(readable, f"The sheet of {name} is not one that the rules could have made.", "characters")


def _in_range(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_in_range, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or -1000 <= value <= 2 * END

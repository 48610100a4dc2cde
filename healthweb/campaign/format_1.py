"""Upgrades a log of format 1, whose entries held whole characters before and after, from a database or an export."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from healthweb.campaign import edits
from healthweb.campaign.draft import Draft
from healthweb.campaign.edits import Json
from healthweb.campaign.log import CATCH_UP, Change, Entry
from healthweb.campaign.state import Campaign, CatchUp, Character, HarmPoint, Prompt
from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import Harm
from healthweb.engine.values import Frozen


class Image(Frozen):
    characters: tuple[Character, ...] = ()
    settings: dict[str, Any] = Field(default_factory=dict)
    prompts: dict[str, Prompt | None] = Field(default_factory=dict)


class OldChange(Frozen):
    before: Image
    after: Image
    elapsed: int = 0


class LogUpgrade:
    """Give it every entry, oldest first. Harm is measured under today's house rules, at the end of each entry."""

    def __init__(self, campaign: Campaign) -> None:
        """Only the campaign's settings and `redo` are needed."""
        self._empty = Campaign(campaign.settings)
        self._redo = set(campaign.redo)
        self._standing: dict[str, Character] = {}
        """Each character as left by the latest entry that is not undone."""
        self._redone: dict[str, Character] = {}
        """The same, were all redone that can be."""
        self._catch_ups: dict[str, Entry] = {}

    def change(self, entry: Entry, old: OldChange) -> Change:
        before, after = old.before, old.after
        same_characters = [was.id for was in before.characters] == [now.id for now in after.characters]
        if not same_characters or before.settings.keys() != after.settings.keys():
            raise Invalid(f"Entry {entry.id} has different parts before and after.", "log")
        prompts = {key: (before.prompts.get(key), prompt) for key, prompt in after.prompts.items()}
        if entry.action == CATCH_UP:
            self._catch_ups |= {character.id: entry for character in after.characters}
            return Change(prompts=prompts)

        change = Change(settings=edits.between(before.settings, after.settings), prompts=prompts, elapsed=old.elapsed)
        for was, now in zip(before.characters, after.characters, strict=True):
            last = (self._redone if entry.undone else self._standing).get(now.id)
            change.characters[now.id] = edits.between(_fields(was), _fields(now))
            if points := self._harm_points(was if last else None, now, entry.at):
                change.harm[now.id] = points
            if last and last != was:
                change.caught_up[now.id] = self._caught_up(last, was, entry.id, entry.at)
            if not entry.undone:
                self._standing[now.id] = now
            if not entry.undone or entry.id in self._redo:
                self._redone[now.id] = now
        return change

    def finish(self, campaign: Campaign, characters: Iterable[Character]) -> Campaign:
        """Any difference between a character and the log's last copy of them came from catch-ups."""
        caught_up = {
            now.id: self._caught_up(last, now, campaign.last_entry, campaign.clock)
            for now in characters
            if (last := self._standing.get(now.id, now)) != now
        }
        return campaign.but(caught_up=caught_up)

    def _caught_up(self, was: Character, now: Character, number: int, clock: int) -> tuple[CatchUp]:
        if entry := self._catch_ups.get(now.id):
            number, clock = entry.id, entry.at
        made = edits.between(_fields(was), _fields(now))
        return (CatchUp(entry=number, edits=made, harm=self._harm_points(was, now, clock)),)

    def _harm_points(self, was: Character | None, now: Character, at: int) -> tuple[HarmPoint, ...]:
        harm = self._harm(now)
        return () if was and self._harm(was) == harm else (HarmPoint(at, *harm),)

    def _harm(self, character: Character) -> Harm:
        draft = Draft(self._empty)
        draft.put(character)
        try:
            return draft.harm_of(character.id)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise Invalid("Its log holds a sheet that the rules could not have made.", "log") from None


def _fields(character: Character) -> Json:
    return character.model_dump(mode="json")

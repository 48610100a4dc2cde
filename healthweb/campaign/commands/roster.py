"""Adding, correcting and removing characters."""

import hashlib
import itertools
from collections.abc import Container, Iterator
from typing import Any

from healthweb.campaign.commands.base import CharacterCommand, Command
from healthweb.campaign.commands.encounters import reorder
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import MOST_CHARACTERS, Character, Visibility
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, NameTaken, Refused
from healthweb.engine.fields import Spec, ask, specs
from healthweb.engine.lines import mention
from healthweb.engine.typed import to_text
from healthweb.engine.values import NAME_LENGTH, Name, Notes
from healthweb.engine.words import folded, listed, quoted
from healthweb.rules import rule_set

SEEN_AS: dict[Visibility, str] = {
    "full": "shown in full",
    "vague": "shown as a word",
    "hidden": "hidden from the table",
}


def numbered(name: str, taken: Container[str], first: int = 1) -> Iterator[str]:
    """ "Thug 1", "Thug 2"…, but for those whose folded form is taken. A long name is cut to make room."""
    for number in itertools.count(first):
        copy = f"{name[: NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"
        if folded(copy) not in taken:
            yield copy


def check_room(present: int, more: int) -> None:
    if present + more > MOST_CHARACTERS:
        raise Refused(
            f"A campaign holds {MOST_CHARACTERS:,} characters at most, and there is no room for {more:,} more."
        )


def _new_id(draft: Draft, position: int) -> str:
    # Random, since ids in sequence would count the hidden. A preview's are made up, and never stored.
    if draft.dice is None:
        return hashlib.sha256(str(position).encode()).hexdigest()[:12]
    return f"{draft.dice.getrandbits(48):012x}"


def _check_free(draft: Draft, name: str, but_for: str | None = None) -> None:
    holders = {draft.before.names.get(folded(name))} | {
        character.id
        for character in draft.touched.values()
        if not character.removed and folded(character.name) == folded(name)
    }
    if any(folded(draft.character(holder).name) == folded(name) for holder in holders - {but_for} if holder):
        raise NameTaken(f"This campaign already has a character named {quoted(name)}.", "name")


class AddCharacter(Command):
    """Add a character, or numbered copies of one."""

    action = "add_character"

    name: Name = ask("Name")
    system: str | None = ask("Game", None, help="The campaign's by default.")
    sheet: dict[str, Any] | None = ask("Sheet", None)
    npc: bool = ask("Non-player character", False)
    visibility: Visibility | None = ask("Visibility", None, help="Full for a player's character, else vague.")
    count: int = ask("Copies", 1, ge=1, le=MOST_CHARACTERS)
    joins: bool = ask("Joins the encounter", False, help="Last in the turn order, if there is one.")

    def apply(self, draft: Draft) -> None:
        check_room(len(draft.before.names), self.count)
        if self.count == 1:
            _check_free(draft, self.name)
        names = (
            [self.name] if self.count == 1 else itertools.islice(numbered(self.name, draft.before.names), self.count)
        )
        added = draft.result["characters"] = [self.enlist(draft, name) for name in names]
        if self.joins and (encounter := draft.settings.encounter):
            reorder(draft, (*encounter.order, *added))

    def enlist(self, draft: Draft, name: str) -> str:
        """Put one such character in, under a name that is known to be free."""
        rules = rule_set(draft.settings.system if self.system is None else self.system)
        position = draft.next_position()
        character = Character(
            id=_new_id(draft, position),
            name=name,
            system=rules.name,
            sheet=rules.sheet.new(self.sheet or {}),
            npc=self.npc,
            visibility=self.visibility or ("vague" if self.npc else "full"),
            position=position,
        )
        draft.put(character)
        draft.say(f"{mention(character.id)} joins the story.", subject=character.id)
        rules.settle(draft.play(character.id), None)
        return character.id


def add_own_character(draft: Draft, command: AddCharacter) -> None:
    """A player's new character. A hidden namesake is renumbered, since a refusal would give it away."""
    names = draft.before.names
    holder = names.get(folded(command.name))
    if holder and draft.character(holder).visibility == "hidden":
        draft.put(draft.character(holder).but(name=next(numbered(command.name, names, 2))))
        draft.say(f"A player chose the name of a hidden character, who is now {mention(holder)}.", "gm", holder)
    command.apply(draft)


class EditCharacter(CharacterCommand):
    """Correct a character by hand. Only what is given changes."""

    action = "edit_character"

    name: Name | None = ask("Name", None)
    sheet: dict[str, Any] | None = ask("Sheet", None)
    npc: bool | None = ask("Non-player character", None)
    visibility: Visibility | None = ask("Visibility", None)
    notes: Notes | None = ask("Notes", None, help="For the player and the game master.")
    gm_notes: Notes | None = ask("Game master's notes", None)

    def apply(self, draft: Draft, character: Character) -> None:
        who, said = mention(character.id), len(draft.lines)
        given = {
            name: value for name, value in self if name != "sheet" and value not in (None, getattr(character, name))
        }
        if "name" in given:
            _check_free(draft, given["name"], character.id)
        if "visibility" in given:
            draft.put(character.but(**given, shown_as=character.visibility if self.visibility == "hidden" else None))
        else:
            draft.put(character.but(**given))

        wording = {
            "name": f"{isolated(character.name)} is now called {isolated(self.name or '')}.",
            "npc": f"{who} is now {'a non-player' if self.npc else 'a player’s'} character.",
            "visibility": f"{who} is now {SEEN_AS[self.visibility or character.visibility]}.",
            "notes": f"{who}'s notes are changed.",
            "gm_notes": f"The game master's notes on {who} are changed.",
        }
        for name in given:
            draft.say(wording[name], "owner" if name == "notes" else "gm", character.id)
        if self.sheet:
            self._correct(draft, character, self.sheet)
        if len(draft.lines) == said:
            draft.say(f"Nothing about {who} changes.", "gm", character.id)

    @staticmethod
    def _correct(draft: Draft, character: Character, fields: dict[str, Any]) -> None:
        before = character.sheet
        after = before.edited(fields)
        changed = [spec for spec in specs(type(before)) if getattr(before, spec.name) != getattr(after, spec.name)]
        if not changed:
            return
        draft.put_sheet(character.id, after)
        labels = listed(spec.label for spec in changed)
        draft.say(f"{mention(character.id)}'s sheet is corrected: {labels}.", "owner", character.id)
        play = draft.play(character.id)
        character.rules.correct(play, before, fields.keys())
        character.rules.settle(play, before)
        for spec in changed:
            _check_kept(spec, getattr(after, spec.name), getattr(play.sheet, spec.name))


def _check_kept(spec: Spec, typed: Any, settled: Any) -> None:
    """Refuse a value that the rules overruled. They may fill in a blank, use up an entry, or tidy a list."""
    if spec.kind in ("amount", "switch", "choice") and None not in (typed, settled) and typed != settled:
        raise Invalid(
            f"{spec.label} cannot be {quoted(to_text(spec, typed))} with the rest of this sheet as it is: "
            f"the rules make it {quoted(to_text(spec, settled))}.",
            f"sheet.{spec.name}",
        )


def set_portrait(draft: Draft, named: str, portrait: str | None) -> None:
    character = draft.find(named)
    draft.put(character.but(portrait=portrait))
    draft.say(
        f"{mention(character.id)} {'has a new' if portrait else 'no longer has a'} portrait.", "owner", character.id
    )


class RemoveCharacter(CharacterCommand):
    """Take a character out of the campaign."""

    action = "remove_character"

    def apply(self, draft: Draft, character: Character) -> None:
        draft.put(character.but(removed=True))
        draft.say(f"{mention(character.id)} leaves the story.", subject=character.id)
        encounter = draft.settings.encounter
        if encounter and character.id in encounter.order:
            reorder(draft, tuple(other for other in encounter.order if other != character.id))


class ReleaseSeat(CharacterCommand):
    """Free a character's seat: the player's key stops working. Undo does not bring it back."""

    action = "release_seat"

    def apply(self, draft: Draft, character: Character) -> None:
        draft.unseated.add(character.id)
        draft.say(f"{mention(character.id)}'s seat is free.", "gm", character.id)

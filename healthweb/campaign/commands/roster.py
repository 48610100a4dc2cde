"""Adding and removing characters."""

import hashlib
import itertools
from typing import Any

from healthweb.campaign import initiative
from healthweb.campaign.access import TABLE
from healthweb.campaign.cast import check_attacks
from healthweb.campaign.commands.base import CharacterCommand, Command
from healthweb.campaign.commands.traits import CastFields
from healthweb.campaign.draft import Draft
from healthweb.campaign.naming import check_free, last_number, name_taken, numbered, with_number
from healthweb.campaign.state import MOST_CHARACTERS, Character, Foe
from healthweb.campaign.turns import take_out
from healthweb.engine.errors import Invalid, NotFound, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.values import Name
from healthweb.engine.words import folded, quoted


def foe_named(draft: Draft, name: str) -> Foe:
    for foe in draft.settings.foes:
        if folded(foe.name) == folded(name):
            return foe
    raise NotFound(f"There is no foe {quoted(name)} in the library.", "foe")


def check_room(present: int, more: int) -> None:
    if present + more > MOST_CHARACTERS:
        raise Refused(
            f"A campaign holds {MOST_CHARACTERS:,} characters at most, and there is no room for {more:,} more."
        )


def _new_id(draft: Draft, position: int) -> str:
    # Random, since ids in sequence would count the hidden. A preview's are made up, and never stored.
    if draft.dice is None:
        return hashlib.sha256(str(position).encode()).hexdigest()[:12]
    return draft.new_id()


class AddCharacter(Command, CastFields):
    """Add a character, numbered copies of one, or copies of a foe from the library."""

    action = "add_character"

    name: Name | None = ask("Name", None, help="Needed, but for a foe from the library.")
    foe: Name | None = ask("Foe", None, help="From the library. Any other field that is given overrides the foe's.")
    system: str | None = ask("Game", None, help="The campaign's by default.")
    sheet: dict[str, Any] | None = ask("Sheet", None)
    npc: bool = ask("Non-player character", False)
    count: int = ask("Copies", 1, ge=1, le=MOST_CHARACTERS)
    off_stage: bool = ask("Off stage", False)
    joins: bool = ask("Joins the encounter", False, help="If there is one: by their initiative, or else last.")

    def apply(self, draft: Draft) -> None:
        if self.joins and self.off_stage:
            raise Invalid("Someone off stage cannot join the encounter.", "joins")
        added = draft.result["characters"] = self.add(draft)
        if self.joins and draft.settings.encounter:
            initiative.join(draft, added)

    def add(self, draft: Draft) -> list[str]:
        """Returns their ids."""
        foe = foe_named(draft, self.foe) if self.foe else None
        name = self.name or (foe and foe.name)
        if not name:
            raise Invalid("Name is needed.", "name")
        names = [character.name for character in draft.present()]
        check_room(len(names), self.count)
        taken = set(map(folded, names))
        last = last_number(name, taken, names) if foe else 0
        if self.count == 1 and not last:
            check_free(draft, name)
            return [self.enlist(draft, name, foe)]
        copies = itertools.islice(numbered(name, taken, last + 1), self.count)
        return [self.enlist(draft, copy, foe, int(copy.rpartition(" ")[2])) for copy in copies]

    def enlist(self, draft: Draft, name: str, foe: Foe | None = None, number: int = 0) -> str:
        """Put one such character in, under a name that is known to be free. Their alias takes the same `number`."""
        if foe and self.system not in (None, foe.system):
            raise Invalid("A copy plays by its foe's game.", "system")
        system = foe.system if foe else draft.settings.system if self.system is None else self.system
        rules, position = draft.rules_of(system), draft.next_position()
        traits: dict[str, Any] = {"visibility": "vague" if self.npc else "full"}
        if foe:
            traits |= {key: value for key, value in foe if key not in ("name", "system", "sheet")}
        traits |= self.given_traits()
        if number and traits.get("alias"):
            traits["alias"] = with_number(traits["alias"], number)
        sheet = rules.sheet.new((foe.sheet if foe else {}) | (self.sheet or {}))
        character = Character(
            id=_new_id(draft, position),
            name=name,
            system=rules.name,
            sheet=sheet.but(off_stage=self.off_stage),
            npc=self.npc or foe is not None,
            position=position,
            chosen_side=traits.pop("side", None),
            copy_of=foe.name if foe else None,
            **traits,
        )
        check_attacks(rules, character.attacks)
        draft.put(character)
        draft.say(f"{mention(character.id)} joins the story.", subject=character.id)
        rules.settle(draft.play(character.id), None)
        return character.id


def add_own_character(draft: Draft, command: AddCharacter) -> None:
    """A player's new character. A namesake who is a secret is renumbered, since a refusal would give them away."""
    name, names = command.name or "", draft.before.names
    if any(folded(other.public_name) == folded(name) for other in draft.before.present if TABLE.knows_of(other)):
        raise name_taken(name)
    if holder := names.get(folded(name)):
        draft.put(draft.character(holder).but(name=next(numbered(name, names, 2))))
        draft.say(f"A player chose the name of a hidden character, who is now {mention(holder)}.", "gm", holder)
    command.apply(draft)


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
        take_out(draft, [character.id])


class ReleaseSeat(CharacterCommand):
    """Free a character's seat: the player's key stops working. Undo does not bring it back."""

    action = "release_seat"

    def apply(self, draft: Draft, character: Character) -> None:
        draft.unseated.add(character.id)
        draft.say(f"{mention(character.id)}'s seat is free.", "gm", character.id)

"""Adding, correcting and removing characters."""

import hashlib
import itertools
import re
from collections.abc import Container, Iterator
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from healthweb.campaign import initiative
from healthweb.campaign.access import TABLE
from healthweb.campaign.cast import Attacks, Side, Tags, Visibility, check_attacks
from healthweb.campaign.commands.base import CharacterCommand, Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.stage import set_off_stage
from healthweb.campaign.state import MOST_CHARACTERS, Character, Foe
from healthweb.campaign.turns import take_out
from healthweb.engine.amounts import DiceSum
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, NameTaken, NotFound, Refused
from healthweb.engine.fields import Spec, ask, specs
from healthweb.engine.lines import mention
from healthweb.engine.typed import to_text
from healthweb.engine.values import NAME_LENGTH, Frozen, Name, Notes
from healthweb.engine.words import folded, listed, quoted, some
from healthweb.rules import rule_set

SIDES: dict[Side, str] = {"party": "one of the party", "foe": "a foe", "other": "neither party nor foe"}
SEEN_AS: dict[Visibility, str] = {
    "full": "shown in full",
    "vague": "shown as a word",
    "hidden": "hidden from the table",
}


_BLANK = Annotated[Literal[""], Tag("[blank]")]
_BLANK_OR_NOT = Discriminator(lambda value: "[blank]" if value == "" else "[given]")
NameOrBlank = Annotated[Annotated[Name, Tag("[given]")] | _BLANK, _BLANK_OR_NOT]
DiceOrBlank = Annotated[Annotated[DiceSum, Tag("[given]")] | _BLANK, _BLANK_OR_NOT]


def _with_number(name: str, number: int) -> str:
    """A long name is cut to make room."""
    return f"{name[: NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"


def numbered(name: str, taken: Container[str], first: int = 1) -> Iterator[str]:
    """ "Thug 1", "Thug 2"…, but for those whose folded form is taken."""
    for number in itertools.count(first):
        if folded(copy := _with_number(name, number)) not in taken:
            yield copy


def _last_number(name: str, taken: Container[str], names: list[str]) -> int:
    """Of the copies among `names`. One with the bare name is the first."""
    numbers = [int(found[1]) for other in names if (found := re.search(r" ([0-9]{1,9})$", other))]
    copies = (number for number in numbers if folded(_with_number(name, number)) in taken)
    return max(copies, default=int(folded(name) in taken))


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
    return f"{draft.dice.getrandbits(48):012x}"


def _check_free(draft: Draft, name: str, but_for: str | None = None) -> None:
    holders = {draft.before.names.get(folded(name))} | {
        character.id
        for character in draft.touched.values()
        if not character.removed and folded(character.name) == folded(name)
    }
    if any(folded(draft.character(holder).name) == folded(name) for holder in holders - {but_for} if holder):
        raise _name_taken(name)


def _name_taken(name: str) -> NameTaken:
    return NameTaken(f"This campaign already has a character named {quoted(name)}.", "name")


class CastFields(Frozen):
    """What may be given for a character or a foe. Whatever is left out keeps its default, or stays as it is."""

    side: Side | None = ask("Side", None, help="The party by default, or other for a non-player character.")
    visibility: Visibility | None = ask("Visibility", None, help="Full for a player's character, else vague.")
    alias: NameOrBlank | None = ask("Alias", None, help="The only name that players know. Empty for none.")
    tags: Tags | None = ask("Tags", None, help="The game master's words to search by.")
    initiative: DiceOrBlank | None = ask("Initiative", None, help="Such as 1d10+5. Empty for the game's own roll.")
    attacks: Attacks | None = ask("Attacks", None)
    notes: Notes | None = ask("Notes", None, help="For the player and the game master.")
    gm_notes: Notes | None = ask("Game master's notes", None)

    def given_traits(self) -> dict[str, Any]:
        given = {name: value for name, value in self if name in CastFields.model_fields and value is not None}
        return given | {name: None for name in ("alias", "initiative") if given.get(name) == ""}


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
        last = _last_number(name, taken, names) if foe else 0
        if self.count == 1 and not last:
            _check_free(draft, name)
            return [self.enlist(draft, name, foe)]
        copies = itertools.islice(numbered(name, taken, last + 1), self.count)
        return [self.enlist(draft, copy, foe, int(copy.rpartition(" ")[2])) for copy in copies]

    def enlist(self, draft: Draft, name: str, foe: Foe | None = None, number: int = 0) -> str:
        """Put one such character in, under a name that is known to be free. Their alias takes the same `number`."""
        if foe and self.system not in (None, foe.system):
            raise Invalid("A copy plays by its foe's game.", "system")
        system = foe.system if foe else draft.settings.system if self.system is None else self.system
        rules, position = rule_set(system), draft.next_position()
        traits: dict[str, Any] = {"visibility": "vague" if self.npc else "full"}
        if foe:
            traits |= {key: value for key, value in foe if key not in ("name", "system", "sheet")}
        traits |= self.given_traits()
        if number and traits.get("alias"):
            traits["alias"] = _with_number(traits["alias"], number)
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
    if any(folded(other.public_name) == folded(name) for other in draft.before.present if TABLE.sight(other)):
        raise _name_taken(name)
    if holder := names.get(folded(name)):
        draft.put(draft.character(holder).but(name=next(numbered(name, names, 2))))
        draft.say(f"A player chose the name of a hidden character, who is now {mention(holder)}.", "gm", holder)
    command.apply(draft)


class EditCharacter(CharacterCommand, CastFields):
    """Correct a character by hand. Only what is given changes."""

    action = "edit_character"

    name: Name | None = ask("Name", None)
    sheet: dict[str, Any] | None = ask("Sheet", None)
    npc: bool | None = ask("Non-player character", None)
    off_stage: bool | None = ask("Off stage", None, help="Out of the story for now, and looked after.")

    def apply(self, draft: Draft, character: Character) -> None:
        said = len(draft.lines)
        own = {name: value for name, value in (("name", self.name), ("npc", self.npc)) if value is not None}
        given = {
            name: value for name, value in (own | self.given_traits()).items() if value != getattr(character, name)
        }
        if self.name and "name" in given:
            _check_free(draft, self.name, character.id)
        changes = {name: value for name, value in given.items() if name != "side"}
        if "visibility" in given:
            changes["shown_as"] = character.visibility if self.visibility == "hidden" else None
        edited = character.but(**changes)
        if self.side not in (None, edited.side):
            edited = edited.but(chosen_side=self.side)
        check_attacks(character.rules, given.get("attacks", ()))
        draft.put(edited)
        for name in given:
            draft.say(_correction(name, character, edited), "owner" if name == "notes" else "gm", character.id)
        if self.sheet:
            self._correct(draft, character, self.sheet)
        if self.off_stage is not None:
            set_off_stage(draft, character.id, self.off_stage)
        if len(draft.lines) == said:
            draft.say(f"Nothing about {mention(character.id)} changes.", "gm", character.id)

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


def _correction(field: str, before: Character, after: Character) -> str:
    who = mention(after.id)
    return {
        "name": f"{isolated(before.name)} is now called {isolated(after.name)}.",
        "npc": f"{who} is now {'a non-player' if after.npc else 'a player’s'} character.",
        "side": f"{who} is now {SIDES[after.side]}.",
        "visibility": f"{who} is now {SEEN_AS[after.visibility]}.",
        "alias": f"The table now knows {who} {f'as {quoted(after.alias)}' if after.alias else 'by their true name'}.",
        "tags": f"{who} is now tagged {some(after.tags)}." if after.tags else f"{who} now has no tags.",
        "initiative": f"{who} now rolls {after.initiative or after.rules.initiative} for initiative.",
        "attacks": f"{who}'s saved attacks are changed.",
        "notes": f"{who}'s notes are changed.",
        "gm_notes": f"The game master's notes on {who} are changed.",
    }[field]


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
        take_out(draft, [character.id])


class ReleaseSeat(CharacterCommand):
    """Free a character's seat: the player's key stops working. Undo does not bring it back."""

    action = "release_seat"

    def apply(self, draft: Draft, character: Character) -> None:
        draft.unseated.add(character.id)
        draft.say(f"{mention(character.id)}'s seat is free.", "gm", character.id)

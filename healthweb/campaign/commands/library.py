"""The library of foes, and prepared encounters."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from healthweb.campaign.cast import check_attacks
from healthweb.campaign.commands.base import Command
from healthweb.campaign.commands.roster import AddCharacter, foe_named
from healthweb.campaign.commands.traits import CastFields
from healthweb.campaign.draft import Draft
from healthweb.campaign.recording import presence
from healthweb.campaign.state import MOST_CHARACTERS, MOST_FOES, MOST_PREPARED, Character, Foe, FoeGroup, Prepared
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, NotFound, Refused
from healthweb.engine.fields import WOUNDS, ask, specs
from healthweb.engine.values import CharacterRef, Name
from healthweb.engine.words import folded, quoted, some

MOST_GROUPS = 100

Named = TypeVar("Named", Foe, Prepared)


def _with(kept: Sequence[Named], new: Named, most: int, what: str) -> tuple[Named, ...]:
    """In place of the one of that name, or else last."""
    by_name = {folded(item.name): item for item in (*kept, new)}
    if len(by_name) > most:
        raise Refused(f"A campaign holds {most:,} {what} at most. Delete one first.")
    return tuple(by_name.values())


def prepared_named(draft: Draft, name: str) -> Prepared:
    for prepared in draft.settings.prepared:
        if folded(prepared.name) == folded(name):
            return prepared
    raise NotFound(f"There is no prepared encounter {quoted(name)}.", "prepared")


def _unhurt(character: Character) -> Foe:
    wounds = {spec.name for spec in specs(type(character.sheet)) if spec.style.section == WOUNDS}
    sheet = {name: value for name, value in character.sheet.written().items() if name not in wounds}
    kept = ("name", "system", "alias", "tags", "initiative", "attacks", "notes", "gm_notes", "portrait")
    return Foe(sheet=sheet, **{name: getattr(character, name) for name in kept})


class SaveFoe(Command, CastFields):
    """Keep a foe in the library, from these fields or from a character, unhurt. The same name replaces it."""

    action = "save_foe"

    name: Name | None = ask("Name", None)
    character: CharacterRef | None = ask("From a character", None)
    system: str | None = ask("Game", None, help="The campaign's by default.")
    sheet: dict[str, Any] | None = ask("Sheet", None)
    npc: bool | None = ask("Non-player character", None, help="Its copies always are.")

    def apply(self, draft: Draft) -> None:
        foe = self._foe(draft)
        rules = draft.rules_of(foe.system)
        check_attacks(rules, foe.attacks)
        trial = Draft(draft.before)
        AddCharacter().enlist(trial, foe.name, foe)  # so that a sheet which the rules refuse is refused now
        old = next((kept for kept in draft.settings.foes if folded(kept.name) == folded(foe.name)), None)
        if old and not self.character:
            foe = foe.but(portrait=old.portrait)  # which no field can give
        draft.set(foes=_with(draft.settings.foes, foe, MOST_FOES, "foes in its library"))
        draft.say(f"{isolated(foe.name)} is {'changed' if old else 'kept'} in the library.", "gm")

    def _foe(self, draft: Draft) -> Foe:
        if self.character:
            base = _unhurt(draft.find(self.character))
        elif self.name:
            base = Foe(name=self.name, system=draft.settings.system if self.system is None else self.system, sheet={})
        else:
            raise Invalid("Give the foe a name, or name a character to keep.", "name")
        if self.system not in (None, base.system):
            raise Invalid("A foe kept from a character plays by that character's game.", "system")
        sheet = draft.rules_of(base.system).sheet
        # Only what differs from the defaults, since another field may follow from it when a copy is made.
        written, plain = sheet.new(base.sheet | (self.sheet or {})).written(), sheet.new({}).written()
        typed = {name: value for name, value in written.items() if value != plain[name] or name in (self.sheet or {})}
        return base.but(**self.given_traits(), name=self.name or base.name, sheet=typed)


class DeleteFoe(Command):
    """Take a foe out of the library. Its copies stay."""

    action = "delete_foe"

    name: Name = ask("Name")

    def apply(self, draft: Draft) -> None:
        foe = foe_named(draft, self.name)
        draft.used.add("prepared")
        using = [
            quoted(prepared.name)
            for prepared in draft.settings.prepared
            if any(folded(group.foe) == folded(foe.name) for group in prepared.foes)
        ]
        if using:
            raise Refused(f"{isolated(foe.name)} is in {some(using)}. Take it out of there first.")
        draft.set(foes=tuple(kept for kept in draft.settings.foes if kept is not foe))
        draft.say(f"{isolated(foe.name)} is deleted from the library.", "gm")


class SaveEncounter(Command):
    """Prepare a fight. The same name replaces it."""

    action = "save_encounter"

    name: Name = ask("Name")
    foes: Annotated[tuple[FoeGroup, ...], Field(max_length=MOST_GROUPS)] = ask("Foes", ())
    characters: Annotated[tuple[CharacterRef, ...], Field(max_length=MOST_CHARACTERS)] = ask(
        "Characters", (), help="They come on stage for it."
    )

    def apply(self, draft: Draft) -> None:
        if not self.foes and not self.characters:
            raise Invalid("An encounter needs at least one foe or character.", "foes")
        keep_prepared(draft, self.name, self.foes, [draft.find(named).id for named in self.characters])


def keep_prepared(draft: Draft, name: str, groups: Sequence[FoeGroup], ids: Sequence[str]) -> None:
    if sum(group.count for group in groups) > MOST_CHARACTERS:
        raise Invalid(f"An encounter holds {MOST_CHARACTERS:,} foes at most.", "foes")
    if len(groups) > MOST_GROUPS:
        raise Invalid(f"An encounter holds {MOST_GROUPS} kinds of foe at most.", "foes")
    foes = tuple(group.but(foe=foe_named(draft, group.foe).name) for group in groups)
    draft.used.update(("foes", *map(presence, ids)))
    prepared = Prepared(name=name, foes=foes, characters=tuple(dict.fromkeys(ids)))
    draft.set(prepared=_with(draft.settings.prepared, prepared, MOST_PREPARED, "prepared encounters"))
    draft.say(f"The encounter {quoted(name)} is prepared.", "gm")


class DeleteEncounter(Command):
    """Drop a prepared encounter."""

    action = "delete_encounter"

    name: Name = ask("Name")

    def apply(self, draft: Draft) -> None:
        prepared = prepared_named(draft, self.name)
        draft.set(prepared=tuple(kept for kept in draft.settings.prepared if kept is not prepared))
        draft.say(f"The prepared encounter {quoted(prepared.name)} is deleted.", "gm")

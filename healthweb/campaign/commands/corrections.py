"""Correcting a character by hand."""

from typing import Any

from healthweb.campaign.cast import Side, Visibility, check_attacks
from healthweb.campaign.commands.base import CharacterCommand
from healthweb.campaign.commands.traits import CastFields
from healthweb.campaign.draft import Draft
from healthweb.campaign.naming import check_free
from healthweb.campaign.stage import set_off_stage
from healthweb.campaign.state import Character
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import Spec, ask, specs
from healthweb.engine.lines import mention
from healthweb.engine.typed import to_text
from healthweb.engine.values import Name
from healthweb.engine.words import listed, quoted, some

SIDES: dict[Side, str] = {"party": "one of the party", "foe": "a foe", "other": "neither party nor foe"}
SEEN_AS: dict[Visibility, str] = {
    "full": "shown in full",
    "vague": "shown as a word",
    "hidden": "hidden from the table",
}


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
            check_free(draft, self.name, character.id)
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

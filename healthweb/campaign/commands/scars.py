"""Lasting marks: scars, Flaws and derangements."""

from healthweb.campaign.commands.base import CharacterCommand
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import MOST_SCARS, Character, Scar
from healthweb.engine.direction import isolated
from healthweb.engine.errors import NotFound, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import Source, mention
from healthweb.engine.values import Name, Sentence
from healthweb.engine.words import folded, quoted


def give_scar(draft: Draft, character: str, text: str, clock: int, source: Source | None) -> None:
    bearer = draft.character(character)
    if len(bearer.scars) >= MOST_SCARS:
        raise Refused(f"{mention(character)} has {MOST_SCARS} lasting marks, which is the most. Remove one first.")
    scar = Scar(text=text, clock=clock, source=source, entry=draft.before.last_entry + 1)
    draft.put(bearer.but(scars=(*bearer.scars, scar)))


class AddScar(CharacterCommand):
    """Record a lasting mark, with today's date."""

    action = "add_scar"

    text: Sentence = ask("The mark")
    cause: Name | None = ask("Its cause", None)

    def apply(self, draft: Draft, character: Character) -> None:
        give_scar(draft, character.id, self.text, draft.clock, Source(cause=self.cause) if self.cause else None)
        draft.say(f"{mention(character.id)} has a lasting mark: “{isolated(self.text)}”", "owner", character.id)


class RemoveScar(CharacterCommand):
    """Remove a lasting mark: the latest, if several have this text. The notes stay as they are."""

    action = "remove_scar"

    text: Sentence = ask("The mark")

    def apply(self, draft: Draft, character: Character) -> None:
        scars = list(character.scars)
        places = [place for place, scar in enumerate(scars) if folded(scar.text) == folded(self.text)]
        if not places:
            raise NotFound(f"{mention(character.id)} has no lasting mark {quoted(self.text)}.", "text")
        gone = scars.pop(places[-1])
        draft.put(character.but(scars=tuple(scars)))
        draft.say(f"{mention(character.id)} loses a lasting mark: “{isolated(gone.text)}”", "owner", character.id)

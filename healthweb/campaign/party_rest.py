"""The whole party takes one of its game's rests, while the clock moves."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ConfigDict

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.draft import Draft
from healthweb.campaign.remedies import Remedied, give_remedies
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.parsing import parse
from healthweb.engine.rests import Rest, rests_of
from healthweb.engine.time import duration, moment
from healthweb.engine.values import CharacterRef, Frozen
from healthweb.engine.words import quoted


class Resting(Frozen):
    """One character, with their own fields for the rest."""

    model_config = ConfigDict(extra="allow")

    character: CharacterRef = ask("The character")


def rest_party(
    draft: Draft, name: str, resting: Sequence[Resting], feeding: bool, remedies: Sequence[Remedied]
) -> None:
    """The living of the party who are on stage, and anyone else who is named in `resting`."""
    fields = _fields_by_character(draft, resting)
    rests = _rests(draft, name, fields)
    began, first = draft.clock, next(iter(rests.values()))
    able = {}
    for character, rest in rests.items():
        parsed = parse(rest, fields.get(character, {}), "resting")
        if rest.offered(draft.look(character)):
            able[character] = parsed
        elif fields.get(character):
            raise Refused(rest.why_not(draft.look(character)))
    length = f"{duration(first.seconds)}, to {moment(began + first.seconds, draft.settings.calendar)}"
    draft.say(f"The party takes a {first.about.label.lower()}: {length}.")
    for character in (character for character in rests if character not in able):
        draft.used.add(character)
        draft.play(character).say(rests[character].why_not(draft.look(character)))
    give_remedies(draft, remedies)
    pass_time(draft, first.seconds, feeding)
    for character, parsed in able.items():
        if not draft.is_dead(character):
            with draft.part_about(character):
                parsed.finish(draft.play(character), began)


def _fields_by_character(draft: Draft, resting: Sequence[Resting]) -> dict[str, dict[str, Any]]:
    fields: dict[str, dict[str, Any]] = {}
    for named in resting:
        character = draft.find(named.character)
        if character.id in fields:
            raise Invalid(f"{mention(character.id)} is in the list twice.", "resting")
        fields[character.id] = named.model_extra or {}
    return fields


def _rests(draft: Draft, name: str, named: Mapping[str, object]) -> dict[str, type[Rest]]:
    """By character, each from their own game."""
    rests: dict[str, type[Rest]] = {}
    for character in draft.present():
        rest = rests_of(character.rules).get(name)
        if character.id in named and (rest is None or draft.is_dead(character.id)):
            raise Refused(f"{mention(character.id)} {'is dead' if rest else f'has no rest called {quoted(name)}'}.")
        if rest and (character.id in named or character.is_with_party) and not draft.is_dead(character.id):
            rests[character.id] = rest
    if not rests:
        raise Refused(f"Nobody in the party has a rest called {quoted(name)}.", "rest")
    return rests

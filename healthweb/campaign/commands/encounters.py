"""Beginning, running and ending a fight."""

from typing import Annotated

from pydantic import Field

from healthweb.campaign import initiative, turns
from healthweb.campaign.access import TABLE
from healthweb.campaign.commands.base import Command
from healthweb.campaign.commands.library import prepared_named
from healthweb.campaign.commands.roster import AddCharacter
from healthweb.campaign.draft import Draft
from healthweb.campaign.recording import presence
from healthweb.campaign.stage import set_off_stage
from healthweb.campaign.state import MOST_CHARACTERS, Encounter, Prepared
from healthweb.campaign.views import encounter_view
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import Line, mention
from healthweb.engine.values import CharacterRef, Name

Order = Annotated[tuple[CharacterRef, ...], Field(max_length=MOST_CHARACTERS)]
Enrolled = Annotated[Order, Field(min_length=1)]
MOST_INITIATIVE = 1_000_000


def _enrol(draft: Draft, named: tuple[str, ...], field: str) -> tuple[str, ...]:
    """Their ids. Any who are off stage come on."""
    order: dict[str, None] = {}
    for character in map(draft.find, named):
        if character.id in order:
            raise Invalid(f"{mention(character.id)} is in the order twice.", field)
        order[character.id] = None
        draft.used.add(presence(character.id))
        if character.off_stage:
            set_off_stage(draft, character.id, False)
    return tuple(order)


def _tell_of_fight(draft: Draft, text: str) -> None:
    draft.write(Line(text=text, audience="all", of_fight=True))


class StartEncounter(Command):
    """Begin a fight: in a given order, at round 1; or by initiative, at round 0, with the NPCs rolled for."""

    action = "start_encounter"

    order: Enrolled | None = ask("The turn order", None)
    prepared: Name | None = ask("The prepared encounter", None, help="With the living party that is on stage.")
    characters: Enrolled | None = ask("The characters", None)

    def apply(self, draft: Draft) -> None:
        if [self.order, self.prepared, self.characters].count(None) != 2:
            raise Invalid("Give just one of a turn order, a prepared encounter and a list of characters.", "order")
        if draft.settings.encounter:
            raise Refused("An encounter is already going on. End it first, or change its order.")
        _tell_of_fight(draft, "An encounter begins.")
        if self.order:
            order = _enrol(draft, self.order, "order")
            draft.set(encounter=Encounter(order=order, waiting=order))
            turns.begin_turn(draft)
            return
        prepared = prepared_named(draft, self.prepared) if self.prepared else None
        enrolled = self._stage(draft, prepared) if prepared else _enrol(draft, self.characters or (), "characters")
        draft.set(encounter=Encounter(round=0, order=(), name=prepared.name if prepared else None))
        initiative.join(draft, enrolled)

    @staticmethod
    def _stage(draft: Draft, prepared: Prepared) -> tuple[str, ...]:
        party = [
            character.id
            for character in draft.present()
            if character.is_with_party and not draft.is_passed_over(character.id)
        ]
        invited = [key for key in prepared.characters if not draft.character(key).removed]
        enrolled = _enrol(draft, tuple(dict.fromkeys(party + invited)), "prepared")
        said = len(draft.lines)
        copies = [
            copy
            for group in prepared.foes
            for copy in AddCharacter(foe=group.foe, count=group.count, visibility=group.visibility).add(draft)
        ]
        draft.lines[said:] = [line.but(audience="gm") for line in draft.lines[said:]]
        if not enrolled and not copies:
            raise Refused("Nobody would be in that encounter.")
        draft.result["characters"] = copies
        return (*enrolled, *copies)


class SetOrder(Command):
    """Join, leave or reorder during an encounter. Nobody's turn is skipped or repeated."""

    action = "set_order"

    order: Order = ask("The turn order")

    def apply(self, draft: Draft) -> None:
        turns.current(draft)
        draft.say("The turn order changes.", "gm")
        turns.reorder(draft, _enrol(draft, self.order, "order"))


class SetInitiative(Command):
    """Give a character a number, or roll for it, and move them to its place. Anyone not in the fight joins it."""

    action = "set_initiative"
    for_players = True

    character: CharacterRef | None = ask("The character", None, help="A player's own by default.")
    value: int | None = ask("Initiative", None, ge=-MOST_INITIATIVE, le=MOST_INITIATIVE, help="Leave it out to roll.")

    def apply(self, draft: Draft) -> None:
        character = draft.own_or_named(self.character)
        if character is None:
            raise Invalid("Say which character this is about.", "character")
        if character not in turns.current(draft).order:
            if not draft.viewer.is_gm:
                raise Refused(f"{mention(character)} is not in this encounter. The game master can add them.")
            _enrol(draft, (character,), "character")
        if self.value is None:
            numbers = initiative.roll(draft, [character], {})
        else:
            numbers = {character: self.value}
            initiative.tell(draft, character, self.value)
        initiative.place(draft, numbers)
        if draft.dice or self.value is not None:
            draft.result["initiative"] = numbers[character]


class RollInitiative(Command):
    """Roll again for everyone alive. This round is played out as it stands, and the next goes by the new numbers."""

    action = "roll_initiative"

    def apply(self, draft: Draft) -> None:
        encounter = turns.current(draft)
        _tell_of_fight(draft, "Initiative is rolled again.")
        numbers = initiative.roll(draft, [key for key in encounter.order if not draft.is_passed_over(key)], {})
        order = sorted(encounter.order, key=lambda character: initiative.rank(draft, numbers, character))
        draft.set(encounter=encounter.but(order=tuple(order), initiative=numbers))


class NextTurn(Command):
    """End this turn and begin the next, passing over the dead. In round 0 it first rolls for whoever is left."""

    action = "next_turn"

    def apply(self, draft: Draft) -> None:
        encounter, said = turns.current(draft), len(draft.lines)
        if encounter.round == 0:
            left = [key for key in encounter.order if key not in encounter.initiative and not draft.is_passed_over(key)]
            initiative.place(draft, initiative.roll(draft, left, encounter.initiative))
        rolls = draft.lines[said:]
        del draft.lines[said:]
        turns.end_turn(draft)
        turns.move_on(draft)
        draft.lines += rolls


class EndTurn(Command):
    """End a character's own turn, and begin the next. It is refused once the turn has moved on."""

    action = "end_turn"
    for_players = True

    character: CharacterRef | None = ask("The character", None, help="A player's own by default.")

    def apply(self, draft: Draft) -> None:
        character, encounter = draft.own_or_named(self.character), turns.current(draft)
        seen = (encounter_view(draft.before, draft.viewer) or {})["turn"]
        if seen is None or character not in (None, seen):
            raise Refused(f"It is not {mention(character)}'s turn." if character else "It is nobody's turn.")
        if TABLE.knows_of(draft.character(seen)):
            draft.set(encounter=encounter.but(yielded=seen))
        draft.reaches_others = True
        # The turn may have gone on to someone hidden, and a refusal would give them away.
        if seen == encounter.turn:
            NextTurn().apply(draft)
        draft.say(f"{mention(seen)}'s turn ends.", "owner", seen)


class EndEncounter(Command):
    """End the encounter. Wounds outlast it."""

    action = "end_encounter"

    clear: bool = ask("Clear the foes", False, help="Remove its dead foes, and send its living ones off stage.")

    def apply(self, draft: Draft) -> None:
        order = turns.current(draft).order
        draft.used.update(map(presence, order))
        draft.set(encounter=None)
        _tell_of_fight(draft, "The encounter ends.")
        turns.let_go(draft, order)
        for character in map(draft.character, order if self.clear else ()):
            if character.side != "foe":
                continue
            if draft.is_dead(character.id):
                draft.put(character.but(removed=True))
                draft.say(f"{mention(character.id)} leaves the story.", "gm", character.id)
            else:
                set_off_stage(draft, character.id, True)

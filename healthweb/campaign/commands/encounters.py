"""Rounds and turns."""

from typing import Annotated

from pydantic import Field

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.recording import presence
from healthweb.campaign.state import MOST_CHARACTERS, Encounter
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.time import TURN
from healthweb.engine.values import CharacterRef

Order = Annotated[tuple[CharacterRef, ...], Field(max_length=MOST_CHARACTERS)]


def _current(draft: Draft) -> Encounter:
    if draft.settings.encounter is None:
        raise Refused("There is no encounter going on.")
    return draft.settings.encounter


def _resolve(draft: Draft, named: tuple[str, ...]) -> tuple[str, ...]:
    order: dict[str, None] = {}
    for character in map(draft.find, named):
        if character.id in order:
            raise Invalid(f"{mention(character.id)} is in the order twice.", "order")
        order[character.id] = None
        draft.used.add(presence(character.id))
    return tuple(order)


def _end_turn(draft: Draft) -> None:
    if turn := _current(draft).turn:
        draft.happen("turn_ends", turn)


def _first_living(draft: Draft, waiting: tuple[str, ...]) -> int | None:
    place = next((place for place, character in enumerate(waiting) if not draft.is_dead(character)), None)
    draft.used.update(waiting[:place])  # they are skipped because they are dead, so undo must know
    return place


def _begin_turn(draft: Draft) -> None:
    """The turn of the first living character still waiting."""
    encounter = _current(draft)
    place = _first_living(draft, encounter.waiting)
    if place is None:
        draft.set(encounter=encounter.but(turn=None, waiting=()))
        draft.say("Nobody is left to take a turn.", "gm")
        return
    turn = encounter.waiting[place]
    taken = (*(earlier for earlier in encounter.taken if earlier[0] != turn), (turn, encounter.round))
    draft.set(encounter=encounter.but(turn=turn, waiting=encounter.waiting[place + 1 :], taken=taken))
    draft.say(f"Round {encounter.round}: {mention(turn)}'s turn.", subject=turn)
    draft.happen("turn_begins", turn)


def _round_seconds(draft: Draft, encounter: Encounter) -> int:
    """The shortest among the games in the order, so that nobody gets fewer turns before a deadline than they should."""
    characters = draft.before.characters
    return min((characters[character].rules.round_seconds for character in encounter.order), default=TURN)


def _move_on(draft: Draft) -> None:
    encounter = _current(draft)
    draft.timed = True
    if _first_living(draft, encounter.waiting) is None:
        draft.set(encounter=encounter.but(round=encounter.round + 1, turn=None, waiting=encounter.order))
        pass_time(draft, _round_seconds(draft, encounter))
    _begin_turn(draft)


def reorder(draft: Draft, order: tuple[str, ...]) -> None:
    """Whoever was owed a turn this round still is. A newcomer is, if placed after those who have had theirs."""
    old = _current(draft)
    draft.used.update(map(presence, old.order))
    staying, owed, known = set(order), set(old.waiting), set(old.order)
    done = {character for character, round_ in old.taken if round_ == old.round}
    reached = order.index(old.turn) if old.turn in staying else max(map(order.index, done & staying), default=-1)
    owed |= {character for character in order[reached + 1 :] if character not in known and character not in done}
    turn = old.turn if old.turn in staying else None
    draft.set(
        encounter=old.but(order=order, turn=turn, waiting=tuple(character for character in order if character in owed))
    )

    for character in old.order:
        if character not in staying and not draft.character(character).removed:
            draft.happen("leaves_encounter", character)
    if turn is None and _first_living(draft, order) is not None:
        _move_on(draft)


class StartEncounter(Command):
    """Begin round 1, and the first character's turn."""

    action = "start_encounter"

    order: Annotated[Order, Field(min_length=1)] = ask("The turn order")

    def apply(self, draft: Draft) -> None:
        if draft.settings.encounter:
            raise Refused("An encounter is already going on. End it first, or change its order.")
        order = _resolve(draft, self.order)
        draft.set(encounter=Encounter(order=order, waiting=order))
        draft.say("An encounter begins.")
        _begin_turn(draft)


class SetOrder(Command):
    """Join, leave or reorder during an encounter. Nobody's turn is skipped or repeated."""

    action = "set_order"

    order: Order = ask("The turn order")

    def apply(self, draft: Draft) -> None:
        _current(draft)
        draft.say("The turn order changes.", "gm")
        reorder(draft, _resolve(draft, self.order))


class NextTurn(Command):
    """End this turn and begin the next, passing over the dead. A new round moves the clock, usually 3 seconds."""

    action = "next_turn"

    def apply(self, draft: Draft) -> None:
        _end_turn(draft)
        _move_on(draft)


class EndEncounter(Command):
    """End the encounter. Wounds outlast it."""

    action = "end_encounter"

    def apply(self, draft: Draft) -> None:
        order = _current(draft).order
        draft.used.update(map(presence, order))
        draft.set(encounter=None)
        draft.say("The encounter ends.")
        for character in order:
            draft.happen("leaves_encounter", character)

"""Rounds and turns: who is owed one, and what happens as each begins and ends."""

from collections.abc import Collection, Iterable
from typing import Literal

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.draft import Draft
from healthweb.campaign.recording import presence, turns_of
from healthweb.campaign.state import Encounter
from healthweb.engine import conditions
from healthweb.engine.errors import Refused
from healthweb.engine.lines import mention


def current(draft: Draft) -> Encounter:
    if draft.settings.encounter is None or not draft.viewer.may_see_fight(draft.before):
        raise Refused("There is no encounter going on.")
    return draft.settings.encounter


def end_turn(draft: Draft) -> None:
    if turn := current(draft).turn:
        draft.happen("turn_ends", turn)
        _pass_turns(draft, [turn], "end")


def _bearers(draft: Draft) -> list[str]:
    """Those with a condition that ends with someone's turn."""
    carrying = (character for character in draft.present() if character.sheet.conditions)
    return [character.id for character in carrying if conditions.turn_deadlines(character.sheet)]


def _pass_turns(draft: Draft, characters: Collection[str], *edges: Literal["start", "end"]) -> None:
    draft.used.update(map(turns_of, characters))
    for bearer in _bearers(draft) if characters else ():
        for character in characters:
            for edge in edges:
                conditions.pass_turn(draft.play(bearer), character, edge)


def _first_living(draft: Draft, waiting: tuple[str, ...]) -> int | None:
    place = next((place for place, character in enumerate(waiting) if not draft.is_passed_over(character)), None)
    draft.used.update(waiting[:place])  # they are skipped because they are dead, so undo must know
    return place


def begin_turn(draft: Draft) -> None:
    """The turn of the first living character still waiting. What was to end with a dead one's turn ends too."""
    encounter = current(draft)
    place = _first_living(draft, encounter.waiting)
    if place is None:
        draft.set(encounter=encounter.but(turn=None, waiting=()))
        draft.say("Nobody is left to take a turn.", "gm")
        return
    turn = encounter.waiting[place]
    taken = (*(earlier for earlier in encounter.taken if earlier[0] != turn), (turn, encounter.round))
    yielded = None if turn == encounter.yielded else encounter.yielded
    draft.set(encounter=encounter.but(turn=turn, waiting=encounter.waiting[place + 1 :], taken=taken, yielded=yielded))
    draft.say(f"Round {encounter.round}: {mention(turn)}'s turn.", subject=turn)
    _pass_turns(draft, encounter.waiting[:place], "start", "end")
    _pass_turns(draft, [turn], "start")
    draft.happen("turn_begins", turn)
    conditions.remind(draft.play(turn))


def move_on(draft: Draft) -> None:
    encounter = current(draft)
    draft.timed = True
    if _first_living(draft, encounter.waiting) is None:
        _pass_turns(draft, encounter.waiting, "start", "end")
        draft.set(encounter=encounter.but(round=encounter.round + 1, turn=None, waiting=encounter.order))
        if encounter.round:
            pass_time(draft, draft.settings.rules().round_seconds)
    begin_turn(draft)


def let_go(draft: Draft, leaving: Collection[str]) -> None:
    """What follows for those who have left the turn order."""
    draft.used.update(map(turns_of, leaving))
    for character in leaving:
        if not draft.character(character).removed:
            draft.happen("leaves_encounter", character)
    for bearer in _bearers(draft) if leaving else ():
        conditions.end_turns_of(draft.play(bearer), leaving)


def reorder(draft: Draft, order: tuple[str, ...]) -> None:
    """Whoever was owed a turn this round still is. A newcomer is, if placed after those who have had theirs."""
    old = current(draft)
    draft.used.update(map(presence, old.order))
    staying, owed, known = set(order), set(old.waiting), set(old.order)
    done = {character for character, round_ in old.taken if round_ == old.round}
    reached = order.index(old.turn) if old.turn in staying else max(map(order.index, done & staying), default=-1)
    owed |= {character for character in order[reached + 1 :] if character not in known and character not in done}
    turn = old.turn if old.turn in staying else None
    waiting = tuple(character for character in order if character in owed and old.round)
    initiative = {character: number for character, number in old.initiative.items() if character in staying}
    draft.set(encounter=old.but(order=order, turn=turn, waiting=waiting, initiative=initiative))

    let_go(draft, [character for character in old.order if character not in staying])
    if old.round and turn is None and _first_living(draft, order) is not None:
        move_on(draft)


def take_out(draft: Draft, characters: Iterable[str]) -> None:
    """Take them out of the turn order, if they are in one."""
    encounter, leaving = draft.settings.encounter, set(characters)
    if encounter and not leaving.isdisjoint(encounter.order):
        reorder(draft, tuple(other for other in encounter.order if other not in leaving))

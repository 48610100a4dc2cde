"""One of a game's own actions, on one character: who may give it, and playing it."""

from functools import cache
from typing import Any

from healthweb.campaign.draft import Draft
from healthweb.campaign.rolled import Throws, parse_rolled, play_rolled
from healthweb.campaign.state import Character
from healthweb.data_games.compiling import ACTION_NAMES
from healthweb.data_games.own_healing import heals_for_nothing
from healthweb.engine.action import Action
from healthweb.engine.amounts import rolled_amount
from healthweb.engine.errors import Forbidden, Refused, UnknownAction
from healthweb.engine.fields import ask
from healthweb.engine.lines import Source, mention
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef, Frozen, Name
from healthweb.engine.words import quoted
from healthweb.rules import rule_sets


class Credit(Frozen):
    """What any action on a character may carry."""

    by: CharacterRef | None = ask("Who did it", None)
    cause: Name | None = ask("With what", None)


@cache
def game_actions() -> frozenset[str]:
    return frozenset(name for rules in rule_sets().values() for name in rules.action).union(ACTION_NAMES)


def action_of(character: Character, name: str) -> type[Action]:
    if action := character.rules.action.get(name):
        return action
    raise no_such_action(character, name)


def no_such_action(character: Character, name: str) -> UnknownAction:
    plays = f"{mention(character.id)} plays by the {character.rules.title} rules"
    return UnknownAction(f"{plays}, which have no action {quoted(name)}.", "action")


def act_on(draft: Draft, character: Character, name: str, fields: dict[str, Any], throws: Throws) -> None:
    """On the viewer's own authority."""
    viewer = draft.viewer
    if not viewer.is_gm and character.id != viewer.character:
        raise Forbidden(f"A player acts only on their own character, and {mention(character.id)} is not yours.")
    action = action_of(character, name)
    if action.about.gm_only or (action.about.judged and draft.before.is_private):
        viewer.require_gm(f"use “{action.about.label}”")
    if draft.settings.own_healing == "ask" and not viewer.is_gm and heals_for_nothing(action, fields):
        raise Forbidden("At this table, a player asks before removing their own wounds. Send it as a request.")
    play_action(draft, character.id, action, fields, throws)


def split_credit(action: type[Action], fields: dict[str, Any]) -> tuple[Credit | None, dict[str, Any]]:
    """Who did it and with what, and the action's own fields."""
    credit = {key: fields[key] for key in ("by", "cause") if key in fields and key not in action.model_fields}
    if not credit:
        return None, fields
    return parse(Credit, credit), {key: value for key, value in fields.items() if key not in credit}


def parse_action(action: type[Action], fields: dict[str, Any]) -> Action:
    is_rolled = action.rolls_amount() and rolled_amount(fields.get("amount"))
    return parse_rolled(action, fields) if is_rolled else parse(action, fields)


def play_action(draft: Draft, character: str, action: type[Action], given: dict[str, Any], throws: Throws) -> None:
    credit, fields = split_credit(action, given)
    if credit and (source := _source(draft, credit)):
        draft.sources[character] = source
    parsed = parse_action(action, fields)
    if action.about.done_by and not (credit and credit.by):
        _credit_doer(draft, character, getattr(parsed, action.about.done_by))
    if not action.about.on_dead and draft.is_dead(character):
        raise Refused(f"{mention(character)} is dead. Undo it, or correct the sheet by hand.")
    said = len(draft.lines)
    with draft.part_about(character):
        if action.rolls_amount() and (dice := rolled_amount(fields.get("amount"))):
            play_rolled(draft, character, parsed, dice, throws)
        else:
            parsed.apply(draft.play(character))
    draft.lines[said:] = [line if line.subject == character else line.but(aside=True) for line in draft.lines[said:]]


def _source(draft: Draft, credit: Credit) -> Source | None:
    if credit.by is None:
        return Source(cause=credit.cause) if credit.cause else None
    by = draft.find(credit.by)
    if not (draft.viewer.is_gm or draft.reaches_others) and by.id != draft.viewer.character:
        raise Forbidden("A player cannot say that someone else did it.", "by")
    return Source(by=by.id, cause=credit.cause or "", secret=by.off_stage)


def _credit_doer(draft: Draft, character: str, named: str | None) -> None:
    if named and (doer := draft.find(named)).id != character:
        draft.sources[character] = draft.sources.get(character, Source()).but(by=doer.id, secret=doer.off_stage)

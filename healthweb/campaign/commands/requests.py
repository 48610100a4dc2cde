"""Requests: a player asks to act on someone else, or calls for staff, and another person answers."""

import json
from typing import Any

from pydantic import ConfigDict

from healthweb.campaign import pending_views
from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import action_of, game_actions, parse_action, play_action, split_credit
from healthweb.campaign.pending import MOST_OPEN, REQUEST, Request
from healthweb.campaign.request_summary import summary
from healthweb.data_games.own_healing import heals_for_nothing
from healthweb.engine.action import Action
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Forbidden, Invalid, NotFound, Refusal, Refused, UnknownAction
from healthweb.engine.fields import Spec, ask, specs
from healthweb.engine.lines import Line, mention, mentioned
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef, Frozen, Sentence
from healthweb.engine.words import quoted

LONGEST_COMMAND = 2000
"""In characters of JSON."""


class _Held(Frozen):
    model_config = ConfigDict(extra="allow")

    action: str = ask("The action")
    character: CharacterRef | None = ask("The character", None)


def _asker(draft: Draft) -> str:
    asker = draft.viewer.character
    if asker is None:
        raise Refused("Requests are for players. Staff give the command itself.")
    own = [request for request in pending_views.seen(draft.before, draft.viewer, Request) if request.asker == asker]
    if len(own) >= MOST_OPEN:
        raise Refused(f"{mention(asker)} has {MOST_OPEN} requests open already. Withdraw one, or wait for an answer.")
    return asker


def _open(draft: Draft, request: Request) -> None:
    draft.open(request)
    draft.say(request.summary, "owner", request.asker)
    if draft.dice:
        draft.result["request"] = request.id


def _found(draft: Draft, named: str) -> Request:
    request = draft.before.pending.get(REQUEST + named)
    if not isinstance(request, Request) or not pending_views.may_see(draft.before, draft.viewer, request):
        raise NotFound("That request is no longer open.", "request")
    return request


def _as_the_askers(draft: Draft, asker: str, action: type[Action], given: dict[str, Any]) -> dict[str, Any]:
    """The fields with ids for names, and the asker in every part that someone else plays."""
    fields = {name: value for name, value in given.items() if value is not None}
    parts = {spec.name: _is_askers_part(action, spec) for spec in specs(action) if spec.kind == "character"}
    for name, is_theirs in ({"by": "by" not in action.model_fields} | parts).items():
        if name in fields and not isinstance(fields[name], str):
            raise Invalid("A character is given by their id or their name.", name)
        if name in fields and draft.find(fields[name]).id != asker:
            raise Forbidden("In a request, a player speaks only for their own character.", name)
        if is_theirs or name in fields:
            fields[name] = asker
    parse_action(action, split_credit(action, fields)[1])
    for spec in specs(action):
        if spec.kind == "until" and isinstance(until := fields.get(spec.name), dict):
            fields[spec.name] = {
                form: draft.find(value).id if isinstance(value, str) else value for form, value in until.items()
            }
    return fields


def _is_askers_part(action: type[Action], spec: Spec) -> bool:
    """Whoever pushes someone off a roof is not also the one who catches them."""
    return spec.required or spec.style.on_turn or not action.about.harms


class MakeRequest(Command):
    """Ask to do one of a game's actions to another character. Nothing changes, or is rolled, until it is allowed."""

    action = "request"
    for_players = True

    command: dict[str, Any] = ask("The command", help="A game's action, with its `character` and its fields.")

    def apply(self, draft: Draft) -> None:
        asker, held = _asker(draft), parse(_Held, self.command, "command")
        if held.action not in game_actions():
            raise UnknownAction(
                f"A request holds one of a game's actions, and {quoted(held.action)} is none.", "action"
            )
        target = draft.find(held.character or asker)
        action = action_of(target, held.action)
        must_ask = draft.settings.own_healing == "ask" and heals_for_nothing(action, held.model_extra or {})
        if target.id == asker and not must_ask:
            raise Refused("A request is for what you do to someone else. Say who that is.", "character")
        if draft.is_dead(asker):
            raise Refused(f"{mention(asker)} is dead.")
        fields = _as_the_askers(draft, asker, action, held.model_extra or {})
        text = json.dumps({"action": held.action, **fields}, ensure_ascii=False)
        if len(text) > LONGEST_COMMAND:
            raise Invalid(f"A request's command can be {LONGEST_COMMAND:,} characters at most.", "command")
        said = summary(asker, target.id, action, fields)
        _open(
            draft, Request(id=draft.new_id(), asker=asker, character=target.id, command=json.loads(text), summary=said)
        )


class CallStaff(Command):
    """Ask for one of the staff: a request with no command."""

    action = "call_staff"
    for_players = True

    text: Sentence = ask("The message")

    def apply(self, draft: Draft) -> None:
        asker = _asker(draft)
        said = f"{mention(asker)} calls for staff: “{isolated(self.text)}”"
        _open(draft, Request(id=draft.new_id(), asker=asker, summary=said))


def may_change(spec: Spec, *, by_staff: bool) -> bool:
    """Whether whoever answers may give this field afresh. A player corrects a number, or adds a roll of their own."""
    if by_staff:
        return spec.kind != "character"
    return not spec.style.gm_only and (spec.kind == "amount" or (spec.kind == "roll" and not spec.required))


class AnswerRequest(Command):
    """Allow a request, which plays it now, or turn it down. If the rules refuse it, it stays open."""

    action = "answer_request"
    for_players = True

    request: str = ask("The request", help="Its id, from the view.")
    allow: bool = ask("Allow it")
    changes: dict[str, Any] | None = ask("Changes", None, help="Fields to add or correct, such as a soak.")

    def apply(self, draft: Draft) -> None:
        request = _found(draft, self.request)
        if not pending_views.may_answer(draft.before, draft.viewer, request):
            own = draft.viewer.character == request.asker
            raise Forbidden("Nobody answers their own request." if own else "That request is for staff to answer.")
        draft.pending[request.key] = None
        if self.allow and request.character:
            self._play(draft, request, request.character)
        draft.write(Line(text=self._news(draft, request), audience="owner", subject=request.asker, aside=True))
        if not self.allow and request.character not in (None, request.asker):
            draft.say(f"Turned down: {request.summary}", "owner", request.character)
            draft.lines.reverse()

    def _news(self, draft: Draft, request: Request) -> str:
        """For the asker. In a private game, that the rules allowed it would tell them how the other is."""
        whose = f"{mention(request.asker)}'s"
        if request.character is None:
            return f"Staff have {'taken' if self.allow else 'turned down'} {whose} call."
        verdict = "allowed" if self.allow else "turned down"
        if request.character == request.asker:
            return f"{whose} request is {verdict}."
        verdict = "answered" if draft.before.is_private else verdict
        return f"{whose} request about {mention(request.character)} is {verdict}."

    def _play(self, draft: Draft, request: Request, character: str) -> None:
        fields = dict(request.command)
        action = action_of(draft.character(character), fields.pop("action"))
        self._check_changes(draft, action, fields)
        draft.reaches_others, draft.logged_as = True, action.about.name
        try:
            play_action(draft, character, action, fields | (self.changes or {}), {})
        except Refusal as refusal:
            if draft.viewer.is_gm or request.asker not in mentioned(refusal.message):
                raise
            asker = mention(request.asker)
            raise Refused(f"The rules do not let {asker} do that now. Staff can see why.") from None

    def _check_changes(self, draft: Draft, action: type[Action], asked: dict[str, Any]) -> None:
        known, by_staff = {spec.name: spec for spec in specs(action)}, draft.viewer.is_gm
        askers_parts = [spec for spec in known.values() if spec.kind == "character" and not spec.style.on_turn]
        may_cost_asker = not action.about.harms or any(spec.name in asked for spec in askers_parts)
        for name, value in (self.changes or {}).items():
            if name not in known:
                raise Invalid(f"That action has no field {quoted(name)} to change.", "changes")
            if value == asked.get(name) or (by_staff and may_change(known[name], by_staff=True)):
                continue
            if not may_change(known[name], by_staff=by_staff):
                raise Forbidden(f"“{known[name].label}” stays as it was asked.", "changes")
            is_less = type(value) is int and type(asked.get(name)) is int and value < asked[name]
            if known[name].kind == "amount" and may_cost_asker and not is_less:
                raise Forbidden("A player can take less than was offered, but not more.", "changes")


class WithdrawRequest(Command):
    """Take back one's own request."""

    action = "withdraw_request"
    for_players = True

    request: str = ask("The request", help="Its id, from the view.")

    def apply(self, draft: Draft) -> None:
        request = _found(draft, self.request)
        if not draft.viewer.is_gm and draft.viewer.character != request.asker:
            raise Forbidden("Only the one who asked withdraws a request. You can turn it down.")
        draft.pending[request.key] = None
        draft.say(f"{mention(request.asker)} withdraws a request.", "owner", request.asker)

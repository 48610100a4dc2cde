"""From a command, as a client sent it, to the step that it would take."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from healthweb.campaign.access import Viewer
from healthweb.campaign.advance_time import catch_up
from healthweb.campaign.chapters import BeginChapter
from healthweb.campaign.commands import (
    challenges,
    corrections,
    encounters,
    games,
    library,
    prompts,
    requests,
    roster,
    scars,
    scenes,
    settings,
    time,
)
from healthweb.campaign.commands.base import CharacterCommand, Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import act_on, game_actions
from healthweb.campaign.log import History, Step
from healthweb.campaign.recording import record, unrecorded
from healthweb.campaign.rolled import Throws
from healthweb.campaign.state import MOST_CHARACTERS, Campaign
from healthweb.campaign.undo import Redo, Undo
from healthweb.engine.errors import Forbidden, Invalid, Refusal, UnknownAction
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention, with_names
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef, Frozen
from healthweb.engine.words import quoted

CAMPAIGN_COMMANDS: dict[str, type[Command]] = {
    command.action: command
    for command in (
        *(roster.AddCharacter, prompts.AnswerPrompt),
        *(settings.RenameCampaign, settings.SetHouseRules, settings.EditCampaign, settings.SetJoining),
        *(time.Advance, time.SetClock, time.SetCalendar),
        *(scenes.EndScene, scenes.Downtime, scenes.EndStory),
        *(encounters.StartEncounter, encounters.SetOrder, encounters.NextTurn, encounters.EndEncounter),
        *(encounters.SetInitiative, encounters.RollInitiative, encounters.EndTurn),
        *(library.SaveFoe, library.DeleteFoe, library.SaveEncounter, library.DeleteEncounter),
        *(settings.SetTable, settings.Announce, games.SetGame, games.RemoveGame),
        *(requests.MakeRequest, requests.CallStaff, requests.AnswerRequest, requests.WithdrawRequest),
        *(challenges.OfferChallenge, challenges.Throw, challenges.Relent, challenges.Retest, challenges.Overbid),
        *(challenges.Accept, challenges.WithdrawChallenge),
    )
}
CHARACTER_COMMANDS: dict[str, type[CharacterCommand]] = {
    command.action: command
    for command in (
        corrections.EditCharacter,
        roster.RemoveCharacter,
        roster.ReleaseSeat,
        scars.AddScar,
        scars.RemoveScar,
    )
}
LOG_COMMANDS: dict[str, type[Undo | Redo | BeginChapter]] = {"undo": Undo, "redo": Redo, "begin_chapter": BeginChapter}
"""Those that read the log."""


class Envelope(Frozen):
    """What any command may carry besides its own fields."""

    model_config = ConfigDict(extra="allow")

    action: str = ask("The action")
    command_id: Annotated[str, Field(min_length=1, max_length=64)] | None = ask("The command id", None)


class _Target(Frozen):
    model_config = ConfigDict(extra="allow")

    character: CharacterRef | None = ask("The character", None)


class _Targets(_Target):
    characters: Annotated[tuple[Any, ...], Field(min_length=1, max_length=MOST_CHARACTERS)] | None = ask(
        "The list of characters", None
    )


def opened(viewer: Viewer, body: Any) -> Envelope:
    viewer.require_key()
    return parse(Envelope, body)


def perform(campaign: Campaign, history: History, viewer: Viewer, envelope: Envelope, dice: Random | None) -> Step:
    """With no `dice` it is a preview, and rolls nothing."""
    action, fields = envelope.action, envelope.model_extra or {}
    if action in LOG_COMMANDS:
        return parse(LOG_COMMANDS[action], fields).step(campaign, history, viewer)
    return act(campaign, viewer, {"action": action, **fields}, dice)


def act(campaign: Campaign, viewer: Viewer, command: Mapping[str, Any], dice: Random | None) -> Step:
    """Any command but the `LOG_COMMANDS`."""
    fields = dict(command)
    action = fields.pop("action")
    return work(campaign, viewer, action, lambda draft: _apply(draft, action, fields), dice)


def foresee(campaign: Campaign, viewer: Viewer, command: Mapping[str, Any]) -> Step:
    """A preview for a page. It is `act` with no dice, but spared the making of a log entry."""
    fields = dict(command)
    action = fields.pop("action")
    return unrecorded(_drafted(campaign, viewer, lambda draft: _apply(draft, action, fields), None))


def work(campaign: Campaign, viewer: Viewer, action: str, apply: Callable[[Draft], None], dice: Random | None) -> Step:
    """One log entry, made of whatever `apply` does to a draft."""
    step = record(_drafted(campaign, viewer, apply, dice), action, viewer.signature)
    return replace(step, campaign=step.campaign.but(redo=())) if campaign.redo else step


def _drafted(campaign: Campaign, viewer: Viewer, apply: Callable[[Draft], None], dice: Random | None) -> Draft:
    draft = Draft(campaign, viewer, dice)
    try:
        apply(draft)
        catch_up(draft, list(draft.touched))
    except Refusal as refusal:
        refusal.message = with_names(refusal.message, lambda character: viewer.name_of(draft.character(character)))
        raise
    if viewer.role == "player" and not draft.reaches_others:
        others = (character for key, character in draft.touched.items() if key != viewer.character)
        if any(character != campaign.characters.get(character.id) for character in others):
            raise Forbidden("That would change someone else, so it is the game master's to do.")
    return draft


def _apply(draft: Draft, action: str, fields: dict[str, Any]) -> None:
    if command := CAMPAIGN_COMMANDS.get(action):
        if not command.for_players:
            draft.viewer.require_gm("do that")
        parse(command, fields).apply(draft)
        return
    if action in CHARACTER_COMMANDS:
        draft.viewer.require_gm("do that")
    elif action not in game_actions():
        raise UnknownAction(f"There is no action {quoted(action)}.", "action")

    targets, results = _targets(draft, fields), []
    throws: Throws = {}
    for character, own_fields in targets.items():
        draft.result = {}
        if action in CHARACTER_COMMANDS:
            parse(CHARACTER_COMMANDS[action], own_fields).apply(draft, draft.character(character))
        else:
            act_on(draft, draft.character(character), action, own_fields, throws)
        results.append({"character": character, **draft.result})
    if fields.get("characters"):
        amounts = {result.get("amount") for result in results}
        draft.result = {"results": results} | ({"amount": amounts.pop()} if throws and len(amounts) == 1 else {})


def _targets(draft: Draft, fields: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Each character that the command is about, with the fields that apply to them."""
    given = parse(_Targets, fields)
    shared = given.model_extra or {}
    if given.characters is None:
        items: tuple[Any, ...] = ({"character": given.character or draft.viewer.character},)
    else:
        draft.viewer.require_gm("act on several characters at once")
        if given.character:
            raise Invalid("Give one character or a list of characters, not both.", "characters")
        items = given.characters

    targets: dict[str, dict[str, Any]] = {}
    for item in items:
        target = parse(_Target, item if isinstance(item, dict) else {"character": item})
        if target.character is None:
            raise Invalid("Say which character this is about.", "character")
        character = draft.find(target.character).id
        if character in targets:
            raise Invalid(f"{mention(character)} is in the list twice.", "characters")
        targets[character] = shared | (target.model_extra or {})
    return targets

"""What is done for someone just before time passes, so that it does not harm them."""

from collections.abc import Sequence
from typing import Literal

from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import play_action
from healthweb.campaign.stage import set_off_stage
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.ruleset import Remedy
from healthweb.engine.values import CharacterRef, Frozen

TREATMENTS = ("care", "stabilize")
"""The remedies that can let time heal someone, the better first."""


class Remedied(Frozen):
    """One character, and what is done for them."""

    character: CharacterRef = ask("The character")
    remedy: Literal["stabilize", "care", "feed", "off_stage"] = ask("The remedy")


def on_offer(draft: Draft, character: str) -> dict[str, str]:
    """The labels of those that would do something for them now, by name."""
    bearer = draft.character(character)
    if draft.is_dead(character):
        return {}
    offered = {remedy.name: remedy.label for remedy in bearer.rules.remedies if _is_offered(draft, character, remedy)}
    feeding = {"feed": "Feed"} if bearer.rules.feeds else {}
    return offered | feeding | ({} if bearer.off_stage else {"off_stage": "Send off stage"})


def healed_once_treated(draft: Draft, character: str) -> tuple[str, int] | None:
    """The treatment after which time would heal them, and when. It is tried on a copy of the draft's campaign."""
    for remedy in filter(on_offer(draft, character).__contains__, TREATMENTS):
        trial = Draft(draft.before, draft.viewer)
        _play(trial, character, remedy)
        if at := trial.character(character).rules.healed_at(trial.look(character)):
            return remedy, at
    return None


def _is_offered(draft: Draft, character: str, remedy: Remedy) -> bool:
    actions = draft.character(character).rules.action
    return any(actions[command["action"]].offered(draft.look(character)) for command in remedy.commands)


def give_remedies(draft: Draft, remedies: Sequence[Remedied]) -> None:
    for given in remedies:
        character = draft.find(given.character).id
        offered = on_offer(draft, character)
        if given.remedy not in offered:
            raise Refused(f"That remedy would do nothing for {mention(character)} now.", "remedies")
        if given.remedy == "off_stage":
            set_off_stage(draft, character, True)
        elif given.remedy == "feed":
            draft.fed.add(character)
            draft.used.add(character)
            draft.say(f"{mention(character)} feeds meanwhile.", "table", character)
        else:
            _play(draft, character, given.remedy)


def _play(draft: Draft, character: str, name: str) -> None:
    rules = draft.character(character).rules
    for command in next(remedy.commands for remedy in rules.remedies if remedy.name == name):
        fields = dict(command)
        action = rules.action[fields.pop("action")]
        if action.offered(draft.look(character)):
            play_action(draft, character, action, fields, {})

"""Commands about the whole table: time, scenes, stories and the campaign's own settings."""

from typing import Any

from healthweb.campaign.command import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.house_rules import every_house_rule, house_for
from healthweb.campaign.passing import pass_time
from healthweb.campaign.state import Joining, Settings
from healthweb.engine import conditions
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask, specs
from healthweb.engine.parsing import parse
from healthweb.engine.ruleset import Event
from healthweb.engine.time import LONGEST, Span, duration, moment
from healthweb.engine.values import Frozen, Name
from healthweb.rules import system

JOINING: dict[Joining, str] = {
    "closed": "Nobody new can take a seat.",
    "claim": "Players can claim a free character.",
    "create": "Players can claim a free character, or make their own.",
}


def _house_rules(given: dict[str, Any]) -> dict[str, bool | int]:
    return parse(every_house_rule(), given, "house_rules").model_dump(exclude_unset=True)


class NewCampaign(Frozen):
    name: Name = ask("The campaign's name")
    system: str = ask("The rule set")
    house_rules: dict[str, Any] | None = ask("House rules", None)

    def settings(self) -> Settings:
        return Settings(
            name=self.name, system=system(self.system).name, house_rules=_house_rules(self.house_rules or {})
        )


class RenameCampaign(Command):
    """Give the campaign another name."""

    action = "rename_campaign"

    name: Name = ask("The campaign's name")

    def apply(self, draft: Draft) -> None:
        draft.set(name=self.name)
        draft.say(f"The campaign is now called {isolated(self.name)}.", "gm")


class SetHouseRules(Command):
    """Switch house rules. Those not named stay as they are."""

    action = "set_house_rules"

    house_rules: dict[str, Any] = ask("House rules")

    def apply(self, draft: Draft) -> None:
        before = draft.settings.house_rules
        known = {spec.name: spec for spec in specs(every_house_rule())}
        given = _house_rules(self.house_rules)
        changes = {name: value for name, value in given.items() if value != before.get(name, known[name].default)}
        draft.set(house_rules=before | changes)
        for name, value in changes.items():
            setting = ("on" if value else "off") if isinstance(value, bool) else value
            draft.say(f"House rule “{known[name].label}” is now {setting}.")
        if not changes:
            draft.say("The house rules stay as they are.", "gm")
        for character in draft.before.present:
            if house_for(character.rules, before) != house_for(character.rules, draft.settings.house_rules):
                character.rules.settle(draft.play(character.id), character.sheet)


class SetJoining(Command):
    """Say how players may take a seat."""

    action = "set_joining"

    mode: Joining = ask("Joining")

    def apply(self, draft: Draft) -> None:
        draft.set(joining=self.mode)
        draft.say(JOINING[self.mode], "gm")


class Advance(Command, Span):
    """Pass time: the parts are added up, to 10,000 years at most."""

    action = "advance"

    feeding: bool = ask("They feed meanwhile", False, help="Downtime in which nobody goes hungry.")

    def apply(self, draft: Draft) -> None:
        if not self.model_fields_set - {"feeding"}:
            raise Invalid("Say how much time passes: turns, minutes, hours, days or years.")
        if self.seconds > LONGEST:
            raise Invalid("At most 10,000 years can pass at once.", "years")
        _advance(draft, self.seconds, self.feeding)


def _advance(draft: Draft, seconds: int, feeding: bool) -> None:
    draft.say(
        f"Time passes: {duration(seconds)}, to {moment(draft.clock + seconds)}." if seconds else "No time passes."
    )
    pass_time(draft, seconds, feeding)


class SetClock(Command):
    """Let the clock follow real time, or stop it."""

    action = "set_clock"

    running: bool = ask("Follows real time")
    count_gap: bool = ask(
        "Count the time away", False, help="After the clock paused itself, pass the time that it missed."
    )

    def apply(self, draft: Draft) -> None:
        away = draft.settings.away
        draft.set(running=self.running, away=0)
        draft.say("The clock follows real time." if self.running else "The clock is stopped.")
        if self.count_gap and away:
            _advance(draft, away, feeding=False)


class EndScene(Command):
    """Clear the conditions that last for a scene."""

    action = "end_scene"

    def apply(self, draft: Draft) -> None:
        draft.say("The scene ends.")
        for character in draft.before.present:
            conditions.end_scene(draft.play(character.id))


class Downtime(Command):
    """A downtime scene, for the games that heal by scenes. The clock does not move."""

    action = "downtime"

    def apply(self, draft: Draft) -> None:
        draft.say("A downtime scene.")
        _to_everyone(draft, "downtime")


class EndStory(Command):
    """End the story, or the Episode."""

    action = "end_story"

    def apply(self, draft: Draft) -> None:
        draft.say("The story ends.")
        _to_everyone(draft, "story_ends")


def _to_everyone(draft: Draft, event: Event) -> None:
    for character in draft.before.present:
        with draft.part_about(character.id):
            draft.happen(event, character.id)

"""The campaign's own settings."""

from typing import Annotated, Any

from pydantic import Field

from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.house_rules import every_house_rule, house_for
from healthweb.campaign.state import Joining, OwnHealing, Privacy, Settings
from healthweb.data_games.checking import read_definition
from healthweb.data_games.definition import MOST_GAMES
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask, specs
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen, Name, Sentence

JOINING: dict[Joining, str] = {
    "closed": "Nobody new can take a seat.",
    "claim": "Players can claim a free character.",
    "create": "Players can claim a free character, or make their own.",
}

TABLE_RULES = {
    "open": "The game is open: players see how the others are.",
    "private": "The game is private: a player knows only their own sheet.",
    "free": "Players remove their own wounds freely.",
    "ask": "Players ask before removing their own wounds.",
}


def _house_rules(given: dict[str, Any]) -> dict[str, bool | int]:
    return parse(every_house_rule(), given, "house_rules").model_dump(exclude_unset=True)


class NewCampaign(Frozen):
    name: Name = ask("The campaign's name")
    system: str = ask("The rule set")
    house_rules: dict[str, Any] | None = ask("House rules", None)
    privacy: Privacy = ask("Privacy", "open")
    joining: Joining = ask("Joining", "claim")
    games: Annotated[tuple[Any, ...], Field(max_length=MOST_GAMES)] | None = ask(
        "The list of games", None, kind="words"
    )

    def settings(self) -> Settings:
        games = tuple(read_definition(game, f"games.{place}") for place, game in enumerate(self.games or ()))
        if len({game.name for game in games}) < len(games):
            raise Invalid("Two of the games share a name.", "games")
        return Settings(
            name=self.name,
            system=self.system,
            games=games,
            house_rules=_house_rules(self.house_rules or {}),
            privacy=self.privacy,
            joining=self.joining,
        ).playing(self.system)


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


class EditCampaign(Command):
    """Rename the campaign, switch house rules and set the table as one entry: all of it, or none."""

    action = "edit_campaign"

    name: Name | None = ask("The campaign's name", None)
    house_rules: dict[str, Any] | None = ask("House rules", None)
    privacy: Privacy | None = ask("Privacy", None)
    own_healing: OwnHealing | None = ask("Own healing", None)

    def apply(self, draft: Draft) -> None:
        if not self.model_dump(exclude_none=True):
            raise Invalid("Give a name, house rules, or one of the table's settings.")
        if self.privacy or self.own_healing:
            SetTable(privacy=self.privacy, own_healing=self.own_healing).apply(draft)
        if self.name is not None:
            RenameCampaign(name=self.name).apply(draft)
        if self.house_rules is not None:
            SetHouseRules(house_rules=self.house_rules).apply(draft)


class SetJoining(Command):
    """Say how players may take a seat."""

    action = "set_joining"

    mode: Joining = ask("Joining")

    def apply(self, draft: Draft) -> None:
        draft.set(joining=self.mode)
        draft.say(JOINING[self.mode], "gm")


class SetTable(Command):
    """Say what players may know of each other, and whether they remove their own wounds without asking."""

    action = "set_table"

    privacy: Privacy | None = ask("Privacy", None)
    own_healing: OwnHealing | None = ask("Own healing", None)

    def apply(self, draft: Draft) -> None:
        given = self.model_dump(exclude_none=True)
        if not given:
            raise Invalid("Give “privacy”, “own_healing”, or both.")
        draft.set(**given)
        for value in given.values():
            draft.say(TABLE_RULES[value])


class Announce(Command):
    """Put a message on the shared screen and on every phone, until the next."""

    action = "announce"

    text: Sentence | None = ask("The announcement", None, help="Leave it out to take the last one down.")

    def apply(self, draft: Draft) -> None:
        draft.set(announcement=self.text)
        if self.text is None:
            draft.say("The announcement is taken down.", "gm")
        else:
            draft.say(f"Announced: “{isolated(self.text)}”")

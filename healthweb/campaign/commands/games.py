"""A campaign's own games: adding one, changing one under its characters, and removing one."""

from typing import Any

from healthweb.campaign.cast import check_attacks
from healthweb.campaign.commands.base import Command
from healthweb.campaign.commands.roster import AddCharacter
from healthweb.campaign.draft import Draft
from healthweb.campaign.pending import Request
from healthweb.campaign.recording import presence
from healthweb.campaign.state import Character, Foe
from healthweb.data_games.changing import HarmWouldBeLost, carried_over, fitted_fields
from healthweb.data_games.checking import read_definition
from healthweb.data_games.sheet import DataSheet
from healthweb.engine.direction import isolated
from healthweb.engine.errors import NotFound, Refusal, Refused
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import quoted, some


def _players_of(draft: Draft, name: str) -> list[Character]:
    """Those who are present. Bringing back one who was removed would need the game as it was, so undo must know."""
    everyone = [character for character in draft.before.characters.values() if character.system == name]
    draft.used.update(("foes", *(presence(character.id) for character in everyone if character.removed)))
    return [character for character in everyone if not character.removed]


def _check_attacks(rules: RuleSet[Any, Any], owner: Character | Foe) -> None:
    try:
        check_attacks(rules, owner.attacks)
    except Refusal:
        raise HarmWouldBeLost("break a saved attack") from None


class SetGame(Command):
    """Add a game that is data, or change the one of that name. Its characters keep their harm."""

    action = "set_game"

    game: dict[str, Any] = ask("The game")

    def apply(self, draft: Draft) -> None:
        game = read_definition(self.game)
        if (old := draft.settings.game(game.name)) == game:
            draft.say(f"{isolated(game.label)} stays as it is.", "gm")
            return
        draft.settings = draft.settings.with_game(game)
        rules, players = draft.settings.rules(game.name), _players_of(draft, game.name)
        draft.say(f"The rules of {isolated(game.label)} change." if old else f"{isolated(game.label)} is added.", "gm")
        losses: dict[str, list[str]] = {}
        for character in players:
            try:
                self._carry_over(draft, character, rules)
            except HarmWouldBeLost as loss:
                losses.setdefault(str(loss), []).append(mention(character.id))
        for foe in (foe for foe in draft.settings.foes if foe.system == game.name):
            try:
                self._refit(draft, foe, rules)
            except HarmWouldBeLost as loss:
                losses.setdefault(str(loss), []).append(f"{isolated(foe.name)} in the library")
        if losses:
            reasons = (f"It would {loss}, for {some(names)}." for loss, names in losses.items())
            raise Refused(f"That change would throw something away. {' '.join(reasons)}", "game")
        for key, waiting in draft.before.pending.items():
            if isinstance(waiting, Request) and waiting.character in draft.touched:
                draft.pending[key] = None
                draft.say(
                    f"The rules changed, so {mention(waiting.asker)}'s request is closed.", "owner", waiting.asker
                )

    @staticmethod
    def _carry_over(draft: Draft, character: Character, rules: RuleSet[Any, Any]) -> None:
        assert isinstance(character.sheet, DataSheet)
        was = draft.harm_of(character.id).level
        sheet = carried_over(character.sheet, rules.sheet)
        _check_attacks(rules, character)
        draft.put(character.but(sheet=sheet))
        rules.settle(play := draft.play(character.id), sheet)
        if (level := draft.harm_of(character.id).level) != was:
            play.say(f"Under the changed rules, {play.who} is {isolated(level)}.")
        else:
            play.confide(f"{play.who} is still {isolated(level)}.")

    @staticmethod
    def _refit(draft: Draft, foe: Foe, rules: RuleSet[Any, Any]) -> None:
        _check_attacks(rules, foe)
        refitted, trial = foe.but(sheet=fitted_fields(foe.sheet, rules.sheet)), Draft(draft.before)
        trial.settings = draft.settings
        try:
            AddCharacter().enlist(trial, foe.name, refitted)
        except Refusal:
            raise HarmWouldBeLost("no longer fit the sheet") from None
        draft.set(foes=tuple(refitted if kept is foe else kept for kept in draft.settings.foes))


class RemoveGame(Command):
    """Remove one of the campaign's games that nobody plays."""

    action = "remove_game"

    name: str = ask("The game's name")

    def apply(self, draft: Draft) -> None:
        if (game := draft.settings.game(self.name)) is None:
            raise NotFound(f"This campaign has no game {quoted(self.name)} of its own.", "name")
        if draft.settings.system == game.name:
            raise Refused(f"{isolated(game.label)} is the campaign's own game.")
        playing = [mention(character.id) for character in _players_of(draft, game.name)]
        playing += [f"{isolated(foe.name)} in the library" for foe in draft.settings.foes if foe.system == game.name]
        if playing:
            raise Refused(f"{isolated(game.label)} is still played by {some(playing)}.")
        draft.set(games=tuple(kept for kept in draft.settings.games if kept is not game))
        draft.say(f"{isolated(game.label)} is removed.", "gm")

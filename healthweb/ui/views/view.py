"""A campaign as one viewer may know it. It is all that a presenter is given."""

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from healthweb.campaign import remedies, views
from healthweb.campaign.access import Sight
from healthweb.campaign.dispatch import foresee
from healthweb.campaign.draft import Draft
from healthweb.campaign.house_rules import house_for
from healthweb.campaign.state import Foe, Prepared
from healthweb.data_games.catalogue import Catalogue
from healthweb.data_games.definition import Definition
from healthweb.engine import conditions
from healthweb.engine.action import Action, Hint
from healthweb.engine.calendar import Calendar
from healthweb.engine.errors import NotFound
from healthweb.engine.lines import with_names
from healthweb.engine.play import Look
from healthweb.engine.ruleset import Advice, RuleSet, Word
from healthweb.ui.views.challenge_view import ChallengeProgressView
from healthweb.ui.views.characters import character_view
from healthweb.ui.views.log_view import LogView
from healthweb.ui.views.pending_view import PendingView
from healthweb.ui.views.seats_view import SeatsView
from healthweb.ui.views.values import (
    CharacterView,
    ClockView,
    EncounterView,
    Placing,
    Preview,
)

T = TypeVar("T")


class View(ChallengeProgressView, LogView, PendingView, SeatsView):
    """What the viewer may not know is left out. Asking for what only the game master may raises `Forbidden`."""

    # The campaign

    @property
    def code(self) -> str:
        return self._snapshot.saved.code

    @property
    def name(self) -> str:
        return self._read("settings").settings.name

    @property
    def rules(self) -> RuleSet[Any, Any]:
        return self._read("settings").settings.rules()

    @property
    def games(self) -> Catalogue:
        """All that the campaign can play, by name."""
        return self._read("settings").settings.catalogue

    @property
    def own_games(self) -> Sequence[Definition]:
        """Those that it keeps as data."""
        return self._read("settings").settings.games

    @property
    def joining(self) -> str:
        return self._read("settings").settings.joining

    @property
    def own_healing(self) -> str:
        return self._read("settings").settings.own_healing

    @property
    def announcement(self) -> str:
        return self._read("settings").settings.announcement or ""

    def house_rules(self, rules: RuleSet[Any, Any]) -> Any:
        return house_for(rules, self._read("settings").settings.house_rules)

    @property
    def clock(self) -> ClockView:
        return self._read("clock").clock

    @property
    def calendar(self) -> Calendar:
        return self._read("settings").settings.calendar

    @property
    def chapters_begun(self) -> int:
        return len(self._read("settings").settings.chapters)

    @property
    def now(self) -> int:
        """Game time. While the clock runs, what reads this is made afresh at nearly every change."""
        return self._read("now").now

    @property
    def seconds_away(self) -> int:
        self._viewer.require_gm("see the clock's gap")
        return self._read("settings").settings.away

    @property
    def encounter(self) -> EncounterView | None:
        seen = views.encounter_view(self._read("settings", "cast").saved.campaign, self._viewer)
        return EncounterView(**seen) if seen else None

    @property
    def next_up(self) -> str | None:
        return next(iter(self.upcoming(1)), None)

    def upcoming(self, most: int) -> list[str]:
        """Whose turns begin next. In a small fight the same character may come twice."""
        campaign = self._read("settings", "cast", "dead").saved.campaign
        return list(itertools.islice(views.upcoming(campaign, self._viewer), most))

    @property
    def foes(self) -> Sequence[Foe]:
        self._viewer.require_gm("see the library")
        return self._read("settings").settings.foes

    @property
    def prepared(self) -> Sequence[Prepared]:
        """Their `characters` may since have been removed."""
        self._viewer.require_gm("see the prepared encounters")
        return self._read("settings").settings.prepared

    @property
    def past_conditions(self) -> list[str]:
        """Those given before, commonest first: to anyone for the game master, and to a player's own character."""
        characters = (
            self._read("characters").characters.values() if self.is_gm else [self._draft.character(self.own_id)]
        )
        given = Counter(name for character in characters for name in reversed(character.sheet.past_conditions))
        return [name for name, _ in given.most_common()]

    @property
    def questions(self) -> list[dict[str, str]]:
        self._viewer.require_gm("see the rules' questions")
        return views.prompts_view(self._read("prompts", "cast").saved.campaign)

    # Characters

    @property
    def characters(self) -> Mapping[str, CharacterView]:
        """By id, in the roster's order."""
        return self._read("characters", "settings").everyone(self._viewer)

    def each(self, present: Callable[[CharacterView], T]) -> dict[str, T]:
        """By id. Callers share the result, and must not change it. A hit runs `present` only once."""
        return self._read("characters", "settings").each(self._viewer, present)

    def character(self, character: str) -> CharacterView | None:
        self._read_key("characters", character)
        return self._read("settings").character_view(self._viewer, character)

    @property
    def placings(self) -> dict[str, Placing]:
        """By id, in the roster's order. Unlike `characters`, it stays the same through an ordinary hit."""
        if self.is_kept_apart:
            return dict.fromkeys(self.names, Placing("other", off_stage=False, is_down=False, is_dead=False))
        snapshot = self._read("cast", "dead", "down")
        cast, dead, down = snapshot.cast, snapshot.dead, snapshot.down
        return {key: Placing(cast[key].side, cast[key].off_stage, key in down, key in dead) for key in self.names}

    def game_of(self, character: str) -> RuleSet[Any, Any]:
        """Of anyone whom the viewer knows of: a request to them must be in its terms."""
        if not self.name_of(character):
            raise NotFound("That character is no longer here.")
        return self._snapshot.characters[character].rules

    def word_of(self, character: str) -> Word:
        """Of anyone whom a line that the viewer reads is about, though they may have been removed."""
        return self._draft.character(character).rules.word(self._look(character, Sight.WORD))

    def living(self, rules: RuleSet[Any, Any]) -> dict[str, str]:
        """The names, by id, of those who can take part in an action of this game."""
        if self.is_kept_apart:
            return {key: name for key in [self.own_id] if (name := self.name_of(key))}
        snapshot = self._read("cast", "dead")
        in_game = {
            key for key, identity in snapshot.cast.items() if identity.system == rules.name and not identity.off_stage
        }
        return {key: name for key, name in self.names.items() if key in in_game and key not in snapshot.dead}

    # Asking the rules, about the viewer's own character or, for the game master, any

    def offers(self, action: type[Action], character: CharacterView) -> bool:
        return action.offered(self._look(character.id))

    def offered_to_any(self, actions: Collection[type[Action]], chosen: Sequence[CharacterView]) -> list[type[Action]]:
        looks = [self._look(character.id) for character in chosen] if actions else ()
        return [action for action in actions if any(map(action.offered, looks))]

    def why_not(self, action: type[Action], character: CharacterView) -> str:
        return with_names(action.why_not(self._look(character.id)), lambda key: self.name_of(key) or "someone")

    def may_name(self, hint: Hint, person: str) -> bool:
        """Of someone shown as a word, only that word may decide."""
        if hint.may_name is None:
            return True
        if self._viewer.sight(self._draft.before, self._draft.character(person)) is Sight.WORD:
            return self.word_of(person) != "Down"
        return hint.may_name(self._look(person, Sight.FACTS))

    def hints(self, action: type[Action], character: CharacterView, answers: Mapping[str, Any]) -> dict[str, Hint]:
        self._read("now")
        return action.hints(self._look(character.id), answers)

    def described(self, hint: Hint, character: str) -> str:
        return hint.describe(self._look(character)) if hint.describe else ""

    def advice(self, character: CharacterView) -> Sequence[Advice]:
        return character.rules.advice(self._look(character.id))

    def healed_at(self, character: CharacterView) -> int | None:
        return character.rules.healed_at(self._look(character.id))

    def why_unhealed(self, character: CharacterView) -> str:
        return character.rules.why_unhealed(self._look(character.id))

    def remedies(self, character: CharacterView) -> dict[str, str]:
        """The labels of those that Pass time could give them, by name."""
        self._viewer.require_gm("pass time")
        return remedies.on_offer(self._draft, character.id)

    def healed_once_treated(self, character: CharacterView) -> tuple[str, int] | None:
        """With which remedy, and when."""
        self._viewer.require_gm("pass time")
        return remedies.healed_once_treated(self._draft, character.id)

    def next_deadline(self, character: CharacterView) -> int | None:
        """A game that says what is coming may have other deadlines, at which nothing would be seen to happen."""
        sheet = self._look(character.id).sheet
        return conditions.due(sheet) if character.coming else self._draft.character(character.id).due

    def bar_to_challenge(self, character: CharacterView) -> str:
        """Why they cannot take part in a challenge between two phones now, or nothing."""
        contest = character.rules.contest
        bar = contest.bar(self._look(character.id)) if contest else "This game has no challenges."
        return with_names(bar, lambda key: self.name_of(key) or "someone")

    def traits(self, character: CharacterView) -> tuple[dict[str, int], int]:
        """Those that they have left in each category, and how many a challenge would risk."""
        contest, look = character.rules.contest, self._look(character.id)
        if contest is None:
            return {}, 0
        return {category: contest.left(look, category) for category in contest.categories}, contest.risked(look)

    def preview(self, command: Mapping[str, Any]) -> Preview:
        """It raises the refusal that the command would get."""
        self._read("now")
        if "request" in command or "challenge" in command or "command" in command:
            self._pending()
        before = self._draft.before
        step = foresee(before, self._viewer, command)
        changed = sorted(step.characters, key=lambda character: step.campaign.characters[character].position)
        pairs = ((self.character(key), character_view(step.campaign, self._viewer, key)) for key in changed)
        lines = views.read_lines(step.campaign, self._viewer, step.lines)
        return Preview([(was, now) for was, now in pairs if was and now], lines, step.campaign.clock, step.result)

    @cached_property
    def _draft(self) -> Draft:
        return Draft(self._campaign_for_rules(), self._viewer)

    @cached_property
    def _looks(self) -> dict[tuple[str, Sight], Look[Any, Any]]:
        return {}

    def _look(self, character: str, needed: Sight = Sight.WHOLE) -> Look[Any, Any]:
        if known := self._looks.get((character, needed)):
            return known
        if self._viewer.sight(self._draft.before, self._draft.character(character)) < needed:
            self._viewer.require_gm("see that sheet")
        look = self._looks[character, needed] = self._draft.still(character)
        return look

"""The scratch copy that one command works on. It is the rules' `World`, and notes all that is read and written."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any

from healthweb.campaign.access import GM, Viewer
from healthweb.campaign.gravity import Gravity, of_change
from healthweb.campaign.house_rules import house_for
from healthweb.campaign.pending import Pending, WaitingHand
from healthweb.campaign.state import Campaign, Character, HarmPoint, Prompt, Settings
from healthweb.engine.errors import Forbidden, Refused
from healthweb.engine.lines import Audience, Line, Source, mention
from healthweb.engine.play import Look, Play, Still
from healthweb.engine.ruleset import Event, Harm, Health, RuleSet, Word
from healthweb.engine.sheet import Sheet
from healthweb.engine.words import slug


class Draft:
    def __init__(self, campaign: Campaign, viewer: Viewer = GM, dice: Random | None = None) -> None:
        """With no `dice` it is a preview."""
        self.before = campaign
        self.viewer = viewer
        self.dice = dice
        self.settings: Settings = campaign.settings
        self.clock = campaign.clock
        self.touched: dict[str, Character] = {}
        self.prompts: dict[str, Prompt | None] = {}
        self.pending: dict[str, Pending | None] = {}
        """Whatever is put here, or closed with None, loses any hand that was waiting for it."""
        self.hands: dict[str, WaitingHand] = {}
        self.opponents: dict[str, tuple[str, ...]] = {}
        self.logged_as: str | None = None
        """The entry's action, if not the command's own."""
        self.used: set[str] = set()
        self.lines: list[Line] = []
        self.result: dict[str, Any] = {}
        self.unseated: set[str] = set()
        self.timed = False
        self.sources: dict[str, Source] = {}
        """Who did it and with what, by whom it was done to."""
        self.fed: set[str] = set()
        """Those who feed while time passes, whatever the others do."""
        self.reaches_others = False
        """A player's command that may rightly change other characters, as allowing a request does."""
        self.harm: dict[str, list[HarmPoint]] = {}
        self._last_harm: dict[str, Harm | None] = {}
        self._last_told: dict[str, tuple[Sheet, Health]] = {}
        self._health: dict[str, tuple[Sheet, Settings, int, Health]] = {}
        """By character: their latest health, with the sheet, settings and clock that it was worked out from."""
        self._houses: dict[str, tuple[object, Any]] = {}
        """By game: the house rules chosen, and its own part of them."""
        self._added = 0

    # For commands

    def character(self, character: str) -> Character:
        return self.touched.get(character) or self.before.characters[character]

    def find(self, named: str) -> Character:
        return self.character(self.viewer.find(self.before, named).id)

    def own_or_named(self, named: str | None) -> str | None:
        """The id of whoever a command is given for. None if staff have named nobody."""
        character = self.find(named).id if named else self.viewer.character
        if not self.viewer.is_gm and character != self.viewer.character:
            raise Forbidden("A player does that only for their own character.", "character")
        return character

    def present(self) -> list[Character]:
        """With all that has been done so far."""
        return [character for character in (self.before.characters | self.touched).values() if not character.removed]

    def put(self, character: Character) -> None:
        self.touched[character.id] = character

    def next_position(self) -> int:
        """After everyone, the removed included."""
        last = next(reversed(self.before.characters.values()), None)
        self._added += 1
        return (last.position if last else -1) + self._added

    def new_id(self) -> str:
        """Random, since ids in sequence would count what is secret. A preview's is never stored."""
        return f"{self.dice.getrandbits(48) if self.dice else 0:012x}"

    def rules_of(self, system: str) -> RuleSet[Any, Any]:
        """For someone who is about to play by them. A game that is shipped as data is copied into the campaign."""
        self.settings = self.settings.playing(system)
        if self.settings.game(system):
            self.used.add("games")
        return self.settings.rules(system)

    def open(self, waiting: Pending) -> None:
        self.pending[waiting.key] = waiting.but(entry=self.before.last_entry + 1)

    def set(self, **settings: Any) -> None:
        self.settings = self.settings.but(**settings)

    def say(self, text: str, audience: Audience = "all", subject: str | None = None) -> None:
        self.lines.append(Line(text=text, audience=audience, subject=subject))

    def look(self, character: str) -> Look[Any, Any]:
        return Look(self, character, self.clock)

    def still(self, character: str) -> Look[Any, Any]:
        """A quicker look, which does not follow later changes to the draft."""
        return Still(self, character, self.clock, self.sheet_of(character), self.house_of(character))

    def play(self, character: str, at: int | None = None) -> Play[Any, Any]:
        return Play(self, character, self.clock if at is None else at)

    def word(self, character: str) -> Word:
        return self.character(character).rules.word(self.look(character))

    def harm_of(self, character: str) -> Harm:
        return self.health_of(character).harm

    def health_of(self, character: str, sheet: Sheet | None = None) -> Health:
        """With their present sheet, by default. It is for the history, so undo does not depend on what it reads."""
        bearer, known = self.character(character), self._health.get(character)
        sheet = sheet or bearer.sheet
        if known and known[0] is sheet and known[1] is self.settings and known[2] == self.clock:
            return known[3]
        used, self.used = self.used, set()
        health = bearer.rules.health_of(Still(self, character, self.clock, sheet, self._house(bearer)))
        self.used = used
        self._health[character] = sheet, self.settings, self.clock, health
        return health

    @cached_property
    def start(self) -> "Draft":
        """The campaign as it was before this command, to read."""
        return Draft(self.before)

    def _gravity(self, character: str) -> Gravity:
        """Of what has happened to them since the table was last told of them."""
        if character not in self._last_told:
            start = self.start if character in self.before.characters else self
            self._last_told[character] = start.sheet_of(character), start.health_of(character)
        sheet, health = self._last_told[character]
        if sheet is (latest := self.sheet_of(character)):
            return Gravity.ROUTINE
        now = self.health_of(character)
        self._last_told[character] = latest, now
        return of_change(self.character(character).rules, health, now)

    def weigh_last_line(self, character: str) -> None:
        """For a rule that speaks first, and changes the sheet afterwards."""
        if gravity := self._gravity(character):
            for place in reversed(range(len(self.lines))):
                if (line := self.lines[place]).subject == character and line.audience == "table":
                    self.lines[place] = line.but(gravity=max(line.gravity, int(gravity)))
                    return

    def is_dead(self, character: str) -> bool:
        return self.word(character) == "Dead"

    def is_passed_over(self, character: str) -> bool:
        """The dead take no turns; but in a private game they keep theirs, or the others would learn of it."""
        return self.settings.privacy == "open" and self.is_dead(character)

    def happen(self, event: Event, character: str) -> None:
        """Let a character's game respond to an event, if it cares."""
        respond = self.character(character).rules.events.get(event)
        if respond and (event == "leaves_encounter" or not self.is_dead(character)):
            self.used.add(character)
            respond(self.play(character))

    @contextmanager
    def part_about(self, character: str) -> Iterator[None]:
        """The part of a command for one target. If it changes nobody, its reads are not dependencies for undo.

        Otherwise an undo that it blocked would show that the same command changed someone else, who may be hidden.
        """
        used, touched, self.used = self.used, dict(self.touched), {character}
        yield
        involved = self.used.intersection(self.touched)
        if any(
            self.touched[character_id] != (touched.get(character_id) or self.before.characters[character_id])
            for character_id in involved
        ):
            used |= self.used
        self.used = used

    def campaign(self) -> Campaign:
        """The campaign with all that has been done so far."""
        prompts = self.before.prompts
        if self.prompts:
            prompts = {key: prompt for key, prompt in {**prompts, **self.prompts}.items() if prompt}
        campaign = self.before.but(settings=self.settings, clock=self.clock, prompts=prompts)
        if self.pending or self.hands or self.opponents:
            campaign = self._with_pending(campaign)
        return campaign.holding(self.touched.values())

    def _with_pending(self, campaign: Campaign) -> Campaign:
        pending, hands, opponents = campaign.pending, campaign.hands, campaign.opponents
        if self.pending:
            still_open = filter(None, {**pending, **self.pending}.values())
            pending = {waiting.key: waiting for waiting in sorted(still_open, key=lambda waiting: waiting.entry)}
        if self.hands or not hands.keys().isdisjoint(self.pending):
            hands = {key: hand for key, hand in hands.items() if key not in self.pending} | self.hands
        if self.opponents:
            opponents = {**opponents, **self.opponents}
        return campaign.but(pending=pending, hands=hands, opponents=opponents)

    # For rules

    @property
    def blind(self) -> bool:
        return self.dice is None and not self.viewer.is_gm

    def sheet_of(self, character: str) -> Any:
        return (self.touched.get(character) or self.before.characters[character]).sheet

    def put_sheet(self, character: str, sheet: Sheet) -> None:
        """Even with the same sheet they count as touched, since a new house rule can change their harm."""
        bearer = self.character(character)
        self.touched[character] = bearer if sheet is bearer.sheet else bearer.but(sheet=sheet)

    def note_harm(self, character: str, at: int, sheet: Sheet | None = None) -> None:
        """Add a point to the character's history, if their harm has changed since the last."""
        if character not in self._last_harm:
            known = character in self.before.characters
            self._last_harm[character] = self.start.harm_of(character) if known else None
        if (harm := self.health_of(character, sheet).harm) != self._last_harm[character]:
            self._last_harm[character] = harm
            self.harm.setdefault(character, []).append(HarmPoint(at, *harm))

    def house_of(self, character: str) -> Any:
        self.used.add("house_rules")
        return self._house(self.character(character))

    def _house(self, bearer: Character) -> Any:
        chosen = self.settings.house_rules
        if (known := self._houses.get(bearer.system)) is None or known[0] is not chosen:
            known = self._houses[bearer.system] = chosen, house_for(bearer.rules, chosen)
        return known[1]

    def in_encounter(self, character: str) -> bool:
        self.used.add("encounter")
        return self.settings.encounter is not None and character in self.settings.encounter.order

    def on_turn(self, character: str) -> bool:
        self.used.add("encounter")
        return self.settings.encounter is not None and character == self.settings.encounter.turn

    def current_turn(self) -> str | None:
        self.used.add("encounter")
        encounter = self.settings.encounter
        return encounter.turn if encounter and self._may_see_fight() else None

    def in_order(self, named: str) -> str:
        character = self.find(named).id
        if not (self.in_encounter(character) and self._may_see_fight()):
            raise Refused(f"{mention(character)} has no place in a turn order, so no turn of theirs is coming.")
        return character

    def _may_see_fight(self) -> bool:
        return self.reaches_others or self.viewer.may_see_fight(self.before)

    def second(self, first: str, named: str, changes: bool) -> str:
        other, rules = self.find(named), self.character(first).rules
        if other.id != first and not (self.viewer.is_gm or self.reaches_others):
            if self.before.is_private:
                raise Forbidden(f"In a private game, {mention(other.id)} takes part by asking from their own phone.")
            if changes:
                raise Forbidden(f"That would change {mention(other.id)}, so it is the game master's to do.")
        if other.system != rules.name:
            raise Refused(
                f"{mention(other.id)} does not play by the {rules.title} rules, and cannot take part in this."
            )
        if self.is_dead(other.id):
            raise Refused(f"{mention(other.id)} is dead.")
        if other.off_stage and not self.character(first).off_stage:
            raise Refused(f"{mention(other.id)} is off stage. Bring them on first.")
        self.used.add(other.id)
        return other.id

    def rule_link(self, character: str, rule: str) -> str:
        return f"{self.character(character).system}-{rule}"

    anchor = rule_link

    def write(self, line: Line) -> None:
        if line.subject and line.audience == "table" and (gravity := self._gravity(line.subject)):
            line = line.but(gravity=int(gravity))
        self.lines.append(line)

    def offer(self, character: str, question: str, heading: str) -> None:
        key, bearer = _prompt_key(character, heading), self.character(character)
        if key not in self.before.prompts and bearer.copy_of is None:
            source = self.sources.get(character)
            self.prompts[key] = Prompt(
                character=character, question=question, heading=heading, clock=self.clock, source=source
            )

    def withdraw(self, character: str, heading: str) -> None:
        if (key := _prompt_key(character, heading)) in self.before.prompts:
            self.prompts[key] = None


def _prompt_key(character: str, heading: str) -> str:
    return f"{character}-{slug(heading)}"

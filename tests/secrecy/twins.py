"""Two campaigns played side by side, of which one has secrets added, and all that an outsider gets from each."""

import dataclasses
import os
import re
from random import Random

from healthweb.campaign import views
from healthweb.campaign.access import GM, TABLE
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.service.seats import free_seats
from healthweb.ui.live.difference import difference
from healthweb.ui.live.rooms import ROOMS
from healthweb.ui.models.challenges import Closed
from healthweb.ui.models.log import Logged
from healthweb.ui.present import phone
from healthweb.ui.tab_state import TabState
from tests import random_play
from tests.random_play import CAST
from tests.story import Story
from tests.views import snapshot_of, view_in

HIDDEN = ("Shade", "Wraith")
SEARCHES = (*HIDDEN, "secret", "knife", "takes", "is now")
LOOKS_BETWEEN_STORIES = int(os.environ.get("LOOKS_BETWEEN_STORIES", "9"))
ENTRY_IDS = {Logged: {"id": None}, Closed: {"entry": None}}


def naming(given, declared, rng, names):
    """The same fields, with any second character drawn from `names`."""
    return given | {one.name: rng.choice(names) for one in declared if one.kind == "character" and one.name in given}


def random_action(rng, table, who, seconds):
    action = rng.choice([*(rules := table.character(who).rules).action.values(), rules.actions[0]])
    given = naming(random_play.fields(rng, specs(action)), specs(action), rng, seconds)
    return action.about.name, {"character": who, **given}


def random_correction(rng, table, who):
    sheet = random_play.fields(rng, specs(table.character(who).rules.sheet), 0.15)
    return "edit_character", {"character": who, "sheet": sheet}


def attempt(table, action, given, by=GM, dice=None):
    """The step, not yet taken, or the refusal. With no `dice` it is a preview."""
    try:
        return table.step(action, given, by, None if dice is None else Random(dice))
    except Refusal as refusal:
        return refusal


def answer(outcome, viewer):
    """What the API says of an attempt."""
    if isinstance(outcome, Refusal):
        return outcome.error, re.sub(r"entry \d+", "entry", outcome.message), outcome.field
    lines = [line.with_credit for line in views.read_lines(outcome.campaign, viewer, outcome.lines)]
    return lines, outcome.result, views.characters_view(outcome.campaign, viewer)


def _tapped(value, ids):
    """A command's field, as a phone's form holds it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value.get("successes", 1)) if isinstance(value, dict) else ids.get(str(value), str(value))


def without_entry_ids(value):
    if dataclasses.is_dataclass(value):
        return without_entry_ids(vars(value) | ENTRY_IDS.get(type(value), {}))
    if isinstance(value, dict):
        return {key: without_entry_ids(one) for key, one in value.items()}
    return [without_entry_ids(one) for one in value] if isinstance(value, list) else value


class Outsiders:
    """The table and the player of "a", with their pages open."""

    def __init__(self, table):
        self.table, self.player = table, table.player()
        self.rooms, self.snapshot = [ROOMS[mode]() for mode in ("seated", "lobby", "watching")], None

    def see(self, state):
        """All that they have now. `pushed` is what the shared parts of their pages were sent since the last look."""
        table, self.snapshot = self.table, snapshot_of(self.table, self.snapshot)
        seen = {"free seats": free_seats(self.snapshot.saved)}
        for viewer in (TABLE, self.player):
            view = table.view(viewer)
            seen[f"{viewer.role}'s log"] = [entry | {"id": None} for entry in view.pop("log")]
            seen[f"{viewer.role}'s view"] = view
        seen["pushed"] = [room.update(self.snapshot) for room in self.rooms]
        seen["pages"] = [difference(None, room.model) for room in self.rooms]
        own = phone.seated_own(view_in(self.snapshot, self.player), state)
        story = {"log": [own.entries[number] for number in own.log], "entries": len(own.entries)}
        return without_entry_ids(seen | {"phone": vars(own) | story})


def _as_it_is(seen):
    return seen


class Twins:
    """ "a" is the player's own, "b" is shown in full, and "c" as a word."""

    def __init__(self, game, seed):
        self.rng = Random(f"{game} {seed} twins")
        self.chapter_rng = Random(seed)
        self.tables = self.plain, self.secret = [random_play.new_table(Random(f"{game} {seed}"), game) for _ in "12"]
        for table in self.tables:
            table.do("edit_character", character="c", visibility="vague")
        self.outsiders = [Outsiders(table) for table in self.tables]
        self.player = self.plain.player()
        self.entries = []
        """The ids, in each campaign, of what was done in both."""
        self.secrets = self.looks = 0

    def open_command(self):
        """Any about the three, but undo and redo, whose targets differ between the campaigns."""
        if self.chapter_rng.random() < 0.04:
            return "begin_chapter", {}
        while (found := random_play.command(self.rng, self.plain))[0] in ("undo", "redo"):
            pass
        return found

    def both(self, action, given, secretly=None, *, by=GM, unless=None):
        """Do it in both, with the same dice, and say whether it was done. `secretly` is its form among the secrets."""
        dice = self.rng.random()
        outcomes = [
            attempt(table, action, fields, by, dice)
            for table, fields in zip(self.tables, (given, secretly or given), strict=True)
        ]
        refused = any(isinstance(one, Refusal) for one in outcomes)
        if refused or (unless and unless(*outcomes)):
            return False
        if by is not GM:
            assert answer(outcomes[0], by) == answer(outcomes[1], by)
        self.entries.append([table.commit(step).entry for table, step in zip(self.tables, outcomes, strict=True)])
        return True

    def undo(self, unless=None):
        if self.entries:
            plain, secret = self.rng.choice(self.entries[-3:])
            self.both("undo", {"entry": plain}, {"entry": secret}, unless=unless)

    def secretly(self, action, given, unless=None):
        step = attempt(self.secret, action, given, dice=self.rng.random())
        if not isinstance(step, Refusal) and not (unless and unless(self.secret, step)):
            self.secret.commit(step)
            self.secrets += 1

    def look(self, seconds=CAST, but_for=_as_it_is):
        """Assert that the outsiders see the same, and that the player is answered the same for something tried."""
        action, given = random_action(self.rng, self.plain, "a", seconds)
        ids = {one.name: one.id for one in self.secret.campaign.present}
        typed = {name: _tapped(one, ids) for name, one in given.items()}
        state = TabState(dialog="act", action=action, answers=typed, command_id="the same")
        plain, secret = (but_for(one.see(state)) for one in self.outsiders)
        for part in plain:
            assert plain[part] == secret[part], part
        if self.looks % LOOKS_BETWEEN_STORIES == 0:
            self.read_the_stories(but_for is _as_it_is)
        self.looks += 1

        other = self.rng.choice([*CAST[1:], *HIDDEN])
        for tried in (given, given | {"character": other}, given | {"character": ids.get(other, other)}):
            plain, secret = (answer(attempt(table, action, tried, self.player), self.player) for table in self.tables)
            assert plain == secret, (action, tried)

    def read_the_stories(self, with_searches=True):
        """Assert that the outsiders get the same histories, recaps and searches."""
        stories = [Story(table) for table in self.tables]
        for viewer in (TABLE, self.player):
            plain, secret = (story.as_seen_by(viewer, CAST + HIDDEN, SEARCHES) for story in stories)
            for part in plain:
                if with_searches or not part.startswith(("log of", "search for")):
                    assert plain[part] == secret[part], part

    def try_undoing(self):
        """Assert that the player's undo is answered the same: of their latest, and of any entry that both have."""
        for numbers in ([None, None], *self.entries[-2:]):
            plain, secret = (
                answer(attempt(table, "undo", {"entry": number}, self.player), self.player)
                for table, number in zip(self.tables, numbers, strict=True)
            )
            assert plain == secret

"""A campaign in memory, played through the same commands as a real one."""

from random import Random

import pytest

from healthweb.campaign.access import GM, Viewer
from healthweb.campaign.commands.settings import NewCampaign
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, LOG_COMMANDS, opened, perform
from healthweb.campaign.state import Campaign
from healthweb.campaign.views import campaign_view, character_view, entry_view, prompts_view, read_lines
from healthweb.engine.errors import Refusal


class Table:
    """Starts with a character "a", whom commands are about unless they name another."""

    def __init__(self, system="mage", sheet=None, *, house=None, seed=0, games=(), **cast):
        self.campaign = Campaign(NewCampaign(name="Test", system=system, house_rules=house, games=games).settings())
        self.entries, self.changes, self.dice = {}, {}, Random(seed)
        for name, fields in {"a": sheet, **cast}.items():
            self.do("add_character", name=name, sheet=fields)

    # The campaign's History

    def entry(self, number):
        return self.entries.get(number)

    def change(self, number):
        return self.changes[number]

    def standing(self, after=0, by=None):
        newest_first = reversed(self.entries.values())
        return (e for e in newest_first if e.id > after and not e.undone and not e.idle and by in (None, e.by))

    # Playing

    def body(self, action, fields):
        about_one = action not in CAMPAIGN_COMMANDS and action not in LOG_COMMANDS and "characters" not in fields
        return {"action": action, **({"character": "a"} if about_one else {}), **fields}

    def do(self, action, /, by=GM, **fields):
        """`by` is the viewer who gives the command, or a name for the command's own field."""
        if isinstance(by, str):
            by, fields = GM, fields | {"by": by}
        return self.commit(self.step(action, fields, by, self.dice))

    def preview(self, action, /, by=GM, **fields):
        return self.step(action, fields, by, None)

    def step(self, action, fields, by, dice):
        return perform(self.campaign, self, by, opened(by, self.body(action, fields)), dice)

    def commit(self, step):
        self.campaign = step.campaign
        for entry, change in step.written:
            self.entries[entry.id], self.changes[entry.id] = entry, change
        for number, undone in step.marked.items():
            self.entries[number] = self.entries[number].but(undone=undone)
        return step

    def refuses(self, action, /, error="refused", by=GM, **fields):
        """Asserts the refusal's word, and returns its message."""
        with pytest.raises(Refusal) as caught:
            self.do(action, by=by, **fields)
        assert caught.value.error == error, caught.value.message
        return caught.value.message

    # Looking

    def character(self, name="a"):
        return GM.find(self.campaign, name)

    def player(self, name="a"):
        return Viewer("player", self.character(name).id)

    def facts(self, name="a"):
        return character_view(self.campaign, GM, self.character(name))["facts"]

    def shows(self, name="a", /, **wanted):
        """Asserts some of a character's facts."""
        facts = self.facts(name)
        assert {key: facts[key] for key in wanted} == wanted

    def told(self, step, viewer=GM):
        """A step's explanation, as one text."""
        return " ".join(line.with_credit for line in read_lines(step.campaign, viewer, step.lines))

    def questions(self):
        return [prompt["question"] for prompt in prompts_view(self.campaign)]

    def view(self, viewer=GM):
        log = [view for entry in self.entries.values() if (view := entry_view(self.campaign, viewer, entry))]
        return campaign_view(self.campaign, viewer) | {"log": log}

"""One character in a campaign that is never stored, on whom the builder tries a game."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from healthweb.campaign.access import GM
from healthweb.campaign.commands.time import Advance
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Step
from healthweb.campaign.recording import record
from healthweb.campaign.state import Campaign, Settings
from healthweb.campaign.views import read_lines
from healthweb.data_games.definition import Definition
from healthweb.engine.errors import Refusal
from healthweb.engine.lines import with_names
from healthweb.engine.parsing import parse
from healthweb.engine.play import Play
from healthweb.store.saved import Saved
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.view import View

NAME = "Robin"
MOST_SECONDS = 1.5
"""Of this thread's own work. Anyone may ask, so the card stops there."""
TOO_SLOW = "That is more than the card can work out at once. Take a step back, or start it afresh."


@dataclass(frozen=True)
class Played:
    view: View
    lines: list[str]
    """The last command's explanation, or why it was refused."""
    questions: list[str]
    """Those that the last command put to the game master."""


class _OutOfTime(Exception):
    pass


class _TimedDraft(Draft):
    """One advance can hold thousands of deadlines, and each asks for a `Play`."""

    def __init__(self, campaign: Campaign, deadline: float) -> None:
        super().__init__(campaign, GM)
        self._deadline = deadline

    def play(self, *args: Any, **kwargs: Any) -> Play[Any, Any]:
        _check_time(self._deadline)
        return super().play(*args, **kwargs)


def _check_time(deadline: float) -> None:
    if time.thread_time() > deadline:
        raise _OutOfTime


def _step(campaign: Campaign, command: Mapping[str, Any], deadline: float) -> Step:
    _check_time(deadline)
    fields = dict(command)
    if (action := fields.pop("action")) == Advance.action:
        parse(Advance, fields).apply(draft := _TimedDraft(campaign, deadline))
        return record(draft, action, GM.signature)
    whom = {"character": NAME} if action in campaign.settings.rules().action else {}
    return act(campaign, GM, {**command, **whom}, Random(0))


def play(game: Definition, armor: int, commands: Sequence[Mapping[str, Any]]) -> Played:
    """A command that the rules refuse is passed over, since they may have changed since it was given."""
    deadline = time.thread_time() + MOST_SECONDS
    empty = Campaign(Settings(name=game.label, system=game.name, games=(game,)))
    campaign = act(empty, GM, {"action": "add_character", "name": NAME, "sheet": {"armor": armor}}, Random(0)).campaign
    before, lines = campaign, []
    for command in commands:
        before = campaign
        try:
            step = _step(campaign, command, deadline)
        except _OutOfTime:
            lines = [TOO_SLOW]
            break
        except Refusal as refusal:
            lines = [with_names(refusal.message, lambda _: NAME)]
        else:
            campaign = step.campaign
            lines = [line.text for line in read_lines(campaign, GM, step.lines)]
    view = _view(campaign)
    earlier = _view(before).questions
    return Played(view, lines, [asked["question"] for asked in view.questions if asked not in earlier])


def _view(campaign: Campaign) -> View:
    return View(Snapshot(Saved("", 0, campaign, {})), GM)

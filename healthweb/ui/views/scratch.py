"""One character in a campaign that is never stored, on whom the builder tries a game."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.state import Campaign, Settings
from healthweb.campaign.views import read_lines
from healthweb.data_games.definition import Definition
from healthweb.engine.errors import Refusal
from healthweb.store.saved import Saved
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.view import View

NAME = "Robin"
MOST_SECONDS = 1.5
"""Of this thread's own work. Anyone may ask, so no command is begun after that."""
TOO_SLOW = "That is more than the card can work out at once. Start it afresh."


@dataclass(frozen=True)
class Played:
    view: View
    lines: list[str]
    """The last command's explanation, or why it was refused."""
    questions: list[str]
    """Those that the last command put to the game master."""


def play(game: Definition, armor: int, commands: Sequence[Mapping[str, Any]]) -> Played:
    """A command that the rules refuse is passed over, since they may have changed since it was given."""
    dice, deadline = Random(0), time.thread_time() + MOST_SECONDS
    empty = Campaign(Settings(name=game.label, system=game.name, games=(game,)))
    campaign = act(empty, GM, {"action": "add_character", "name": NAME, "sheet": {"armor": armor}}, dice).campaign
    before, lines = campaign, []
    for command in commands:
        before = campaign
        if time.thread_time() > deadline:
            lines = [TOO_SLOW]
            break
        whom = {"character": NAME} if command["action"] in campaign.settings.rules().action else {}
        try:
            step = act(campaign, GM, {**command, **whom}, dice)
        except Refusal as refusal:
            lines = [refusal.message]
        else:
            campaign = step.campaign
            lines = [line.text for line in read_lines(campaign, GM, step.lines)]
    view = _view(campaign)
    earlier = _view(before).questions
    return Played(view, lines, [asked["question"] for asked in view.questions if asked not in earlier])


def _view(campaign: Campaign) -> View:
    return View(Snapshot(Saved("", 0, campaign, {})), GM)

"""What one tab has chosen so far. The page keeps a copy, and hands it back after a reconnect or a restart."""

import secrets
from typing import Annotated, Literal

from pydantic import Field

from healthweb.campaign.cast import MOST_ATTACKS
from healthweb.campaign.commands.library import MOST_GROUPS
from healthweb.campaign.state import MOST_CHARACTERS, FoeGroup
from healthweb.engine.values import Frozen

Short = Annotated[str, Field(max_length=200)]
Ids = Annotated[tuple[Short, ...], Field(max_length=MOST_CHARACTERS)]
Answers = Annotated[dict[Short, Annotated[str, Field(max_length=600)]], Field(max_length=2 * MOST_CHARACTERS)]
Page = Literal["gm", "play", "screen", "overlay", "story"]
Mode = Literal["console", "seated", "lobby", "waiting", "watching", "reading", "locked", "missing"]
"""What a tab's key entitles it to on its page."""
Dialog = Literal[
    "",
    "add",
    "import",
    "edit",
    "time",
    "order",
    "share",
    "settings",
    "history",
    "undo",
    "help",
    "act",
    "create",
    "fight",
    "foe",
    "encounter",
    "library",
    "other",
    "answer",
    "call",
    "challenge",
    "announce",
]
Section = Literal["table", "prepare", "chronicle"]
PREVIEW = -1
"""In place of an entry's id, for the open form's preview."""
WHOLE_HISTORY = -1


def new_command_id() -> str:
    return secrets.token_urlsafe(12)


class Plan(Frozen):
    """Who is in an encounter that is being prepared."""

    foes: Annotated[tuple[FoeGroup, ...], Field(max_length=MOST_GROUPS)] = ()
    characters: Ids = ()


class Reading(Frozen):
    """What is open in the chronicle."""

    character: Short = ""
    stretch: int | None = Field(default=None, ge=WHOLE_HISTORY, lt=2**31)
    """How many stretches back from the present the plot ends. None for whatever suits."""
    chapter: int = Field(default=0, ge=0, lt=2**31)
    """0 for the latest."""
    search: Short = ""
    only_theirs: bool = False
    before: int = Field(default=0, ge=0, lt=2**31)


class TabState(Frozen):
    section: Section = "table"
    """Which of the console's tabs is on show."""
    selected: Ids = ()
    several: bool = False
    """Whether picking a character adds to the selection."""
    action: Short = ""
    answers: Answers = Field(default_factory=dict)
    """The open form's, as typed or tapped."""
    remembered: Answers = Field(default_factory=dict)
    """The last choice for each field, by "action.field", and the last action of each group."""
    command_id: Annotated[str, Field(min_length=1, max_length=64)] = Field(default_factory=new_command_id)
    """For the next command, and replaced only once used: a page that hands back a used one missed an answer."""
    heard: int = Field(default=0, ge=0, le=2**50)
    """Grows with each request, so that the page can tell that it was answered."""
    serial: int = Field(default=0, ge=0, le=2**50)
    dialog: Dialog = ""
    other: Short = ""
    """The character whom the open request or challenge is for."""
    game: Short = ""
    order: Ids = ()
    order_in_play: Ids = ()
    """The encounter's own order when `order` was last set, by which other people's changes are told from the tab's."""
    before: int = Field(default=0, ge=0, lt=2**31)
    """The entry that the open page of history stops short of."""
    opened: int = Field(default=0, ge=PREVIEW, lt=2**31)
    """The entry whose every line is on show, if any."""
    search: Short = ""
    filter: Short = ""
    library_search: Short = ""
    whole_library: bool = False
    editing: Short = ""
    """What the open dialog is about: the foe or the encounter that it began from, a favour, or a request."""
    copying: bool = False
    plan: Plan | None = None
    plan_opened: Plan | None = None
    """`plan` as its dialog opened, by which other people's changes are told from the tab's."""
    blank_attacks: int = Field(default=0, ge=0, le=MOST_ATTACKS)
    """The rows that have been added to the open sheet."""
    reading: Reading | None = None
    chapter_offer: int = Field(default=0, ge=0, lt=2**31)
    """While a new chapter is offered: one more than had been begun by then."""

    def changed(self, **changes: object) -> "TabState":
        """A checked copy, since the changes come from a client."""
        return TabState.model_validate(vars(self) | changes)

    def with_empty_form(self, **changes: object) -> "TabState":
        return self.changed(answers={}, opened=0, serial=self.serial + 1, **changes)

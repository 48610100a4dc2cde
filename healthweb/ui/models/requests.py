"""Requests, as the phone and the console show them."""

from dataclasses import dataclass, field

from healthweb.ui.models.forms import Form, Option


@dataclass
class Asked:
    """One open request."""

    id: str
    summary: str
    note: str = ""
    """Whose answer it waits for, if not the viewer's."""
    allow: str = ""
    """The label of the button that allows it. Empty if the viewer may not answer."""
    change: str = ""
    """The label of the button that opens it to add a soak or correct it, if there is anything to change."""
    preview: Form | None = None
    gravity: str = ""
    """Whom the preview fells or kills. Allow hands it back, to say what the person saw."""


@dataclass
class Other:
    """The character whom a player has tapped, and what they can ask to do to them."""

    name: str
    note: str = ""
    attacks: list[Option] = field(default_factory=list)
    favours: list[Option] = field(default_factory=list)
    form: Form | None = None


@dataclass
class Answering:
    summary: str
    form: Form | None = None
    """None once the request has gone."""


@dataclass
class Requests:
    incoming: list[Asked] = field(default_factory=list)
    """The few that are on show."""
    waiting: int = 0
    """How many there are in all."""
    to_answer: int = 0
    """How many of those this viewer may answer."""
    earlier: bool = False
    later: bool = False
    """Whether there are pages before and after the one on show."""
    page: int = 0
    own: list[Asked] = field(default_factory=list)
    news: str = ""
    """That one of their own has just been answered."""
    other: Other | None = None
    answering: Answering | None = None

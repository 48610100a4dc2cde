"""An action is declared once: its fields, who may use it, when it is on offer, and what it does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from healthweb.engine.play import Look, Play
from healthweb.engine.values import Frozen


class Favour(NamedTuple):
    """An action as a player asks to do it to someone else."""

    label: str
    """On the asker's button: "Give Blood"."""
    phrase: str
    """After "asks to", with a place for the name: "give Blood to {}"."""


ATTACK = Favour("Attack", "attack {}")
HEAL = Favour("Heal", "heal {}")


@dataclass(frozen=True)
class About:
    name: str
    """As the API spells it."""
    label: str
    """As a player of the game says it."""
    group: str
    """Actions of one group share a button."""
    gm_only: bool = False
    console_only: bool = False
    """Left off phones, since it nearly always changes someone else."""
    seldom: bool = False
    """A phone puts it after every other, and so not under the thumb."""
    on_dead: bool = False
    """Whether it can be used on the dead."""
    effect: Literal["", "harm", "healing"] = ""
    """A harming action can be saved as an attack. With either effect, its `amount` may be rolled."""
    secret_amount: bool = False
    """The dice of a rolled amount are shown to the game master alone."""
    favour: Favour | None = None
    """Phones offer it as a request to another. So they do the actions named "damage" and "heal"."""
    judged: bool = False
    """Its player reports how it went. So only staff allow a request for it, and in a private game it is theirs."""
    done_by: str = ""
    """A field of its own that names who does it, and so stands for `by`."""

    @property
    def as_favour(self) -> Favour | None:
        return self.favour or {"damage": ATTACK, "heal": HEAL}.get(self.name)

    @property
    def is_plain_healing(self) -> bool:
        """Whether it removes wounds for nothing, which a table may have its players ask for."""
        return self.name == "heal"

    @property
    def harms(self) -> bool:
        return self.effect == "harm" or (not self.effect and self.name == "damage")

    @property
    def heals(self) -> bool:
        return self.effect == "healing" or (not self.effect and self.name == "heal")


@dataclass(frozen=True)
class Hint:
    """What a form should know about one field, for this character and the answers so far."""

    hidden: bool = False
    """It makes no sense now, and is not sent."""
    note: str = ""
    pool: int | None = None
    """The dice that the sheet gives for a roll."""
    difficulty: int | None = None
    options: Sequence[int | str] | None = None
    """The buttons, in place of the declared ones."""
    examples: Mapping[str, str] = field(default_factory=dict)
    """A few words under some of the buttons."""
    describe: Callable[[Look[Any, Any]], str] | None = None
    """A few words under each character that can be named. Only the game master reads them."""
    value: int | str | bool | None = None
    """An answer filled in, until the person gives another."""
    fixed: bool = False
    """`value` follows from another answer, and cannot be changed."""
    may_name: Callable[[Look[Any, Any]], bool] | None = None
    """For a character field: whether someone can take that part now. It may go by their facts alone."""


class Action(Frozen):
    """Subclasses declare their fields with `ask`. The docstring is shown to people."""

    about: ClassVar[About]

    @classmethod
    def rolls_amount(cls) -> bool:
        """Whether its `amount` may be dice. They are rolled before `apply`, which may then get more than its limit."""
        return (cls.about.harms or cls.about.heals) and "amount" in cls.model_fields

    @classmethod
    def offered(cls, look: Look[Any, Any]) -> bool:
        """Whether pages show it now. Only `apply` refuses."""
        return True

    @classmethod
    def is_owed(cls, facts: Mapping[str, Any], in_fight: bool) -> bool:
        """Whether the rules are waiting for it, as for a saving throw. The player's phone then asks for it."""
        return False

    @classmethod
    def is_wanted(cls, facts: Mapping[str, Any]) -> bool:
        """Whether phones offer it as a request to someone with these facts. Their sheet is not the asker's to know."""
        return True

    @classmethod
    def why_not(cls, look: Look[Any, Any]) -> str:
        """While it is not offered: a sentence for someone who had its form open, which says what has changed."""
        return ""

    @classmethod
    def hints(cls, look: Look[Any, Any], answers: Mapping[str, Any]) -> dict[str, Hint]:
        """`answers` holds the fields answered so far, in the order declared: any may be missing, or out of range."""
        return {}

    def apply(self, play: Play[Any, Any]) -> None:
        raise NotImplementedError

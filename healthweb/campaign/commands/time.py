"""Passing time, and the clock that follows real time."""

from pydantic import Field

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.party_rest import Resting, rest_party
from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.time import LONGEST, TURN, Span, duration, moment
from healthweb.engine.values import Name
from healthweb.engine.words import count


class Advance(Command, Span):
    """Pass time: the parts are added up, to 10,000 years at most."""

    action = "advance"

    rounds: int = ask("Rounds", 0, ge=0, le=LONGEST // TURN, help="Each as long as the campaign's game says.")
    feeding: bool = ask("They feed meanwhile", False, help="Downtime in which nobody goes hungry.")
    rest: Name | None = Field(None, description="In place of a length: a game's rest, which the whole party takes.")
    resting: tuple[Resting, ...] = Field((), max_length=MOST_CHARACTERS, description="Each one's fields for the rest.")

    def apply(self, draft: Draft) -> None:
        if self.rest:
            if self.seconds or self.rounds:
                raise Invalid("A rest has its own length. Pass any other time separately.", "rest")
            rest_party(draft, self.rest, self.resting, self.feeding)
            return
        if self.resting:
            raise Invalid("Say which rest they take.", "rest")
        if not self.model_fields_set - {"feeding", "rest", "resting"}:
            raise Invalid("Say how much time passes: turns, minutes, hours, days or years.")
        seconds = self.seconds + self.rounds * draft.settings.rules().round_seconds
        if seconds > LONGEST:
            raise Invalid("At most 10,000 years can pass at once.", "years")
        in_long_rounds = not self.seconds and seconds != self.rounds * TURN
        _advance(draft, seconds, self.feeding, count(self.rounds, "round") if in_long_rounds else "")


def _advance(draft: Draft, seconds: int, feeding: bool, length: str = "") -> None:
    passes = f"Time passes: {length or duration(seconds)}, to {moment(draft.clock + seconds)}."
    draft.say(passes if seconds else "No time passes.")
    pass_time(draft, seconds, feeding)


class SetClock(Command):
    """Let the clock follow real time, or stop it."""

    action = "set_clock"

    running: bool = ask("Follows real time")
    count_gap: bool = ask(
        "Count the time away", False, help="After the clock paused itself, pass the time that it missed."
    )

    def apply(self, draft: Draft) -> None:
        away = draft.settings.away
        draft.set(running=self.running, away=0)
        draft.say("The clock follows real time." if self.running else "The clock is stopped.")
        if self.count_gap and away:
            _advance(draft, away, feeding=False)

"""Passing time, the calendar, and the clock that follows real time."""

from pydantic import Field

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.campaign.party_rest import Resting, rest_party
from healthweb.campaign.remedies import Remedied, give_remedies
from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.engine.calendar import Date, day_number, in_words
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.fields import ask
from healthweb.engine.time import DAY, LONGEST, TURN, Span, duration, moment
from healthweb.engine.values import Name
from healthweb.engine.words import count


class Advance(Command, Span):
    """Pass time: the parts are added up, to 10,000 years at most."""

    action = "advance"

    rounds: int = ask("Rounds", 0, ge=0, le=LONGEST // TURN, help="Each as long as the campaign's game says.")
    feeding: bool = ask("They feed meanwhile", False, help="Downtime in which nobody goes hungry.")
    rest: Name | None = Field(None, description="In place of a length: a game's rest, which the whole party takes.")
    resting: tuple[Resting, ...] = Field((), max_length=MOST_CHARACTERS, description="Each one's fields for the rest.")
    date: Date | None = Field(None, description="In place of a length: go to this date, at the same time of day.")
    remedies: tuple[Remedied, ...] = Field((), max_length=MOST_CHARACTERS, description="Given before the time passes.")

    def apply(self, draft: Draft) -> None:
        has_length = self.seconds or self.rounds
        if self.rest:
            if has_length or self.date:
                raise Invalid("A rest has its own length. Pass any other time separately.", "rest")
            rest_party(draft, self.rest, self.resting, self.feeding, self.remedies)
            return
        if self.resting:
            raise Invalid("Say which rest they take.", "rest")
        if self.date and has_length:
            raise Invalid("Give a date or a length of time, not both.", "date")
        if not self.date and not self.model_fields_set - {"feeding", "rest", "resting", "date", "remedies"}:
            raise Invalid("Say how much time passes: turns, minutes, hours, days or years.")
        seconds = self.seconds + self.rounds * draft.settings.rules().round_seconds
        if self.date:
            seconds = _seconds_to(draft, self.date)
        if seconds > LONGEST:
            raise Invalid("At most 10,000 years can pass at once.", "date" if self.date else "years")
        in_long_rounds = self.rounds and not self.seconds and seconds != self.rounds * TURN
        _announce(draft, seconds, count(self.rounds, "round") if in_long_rounds else "")
        give_remedies(draft, self.remedies)
        pass_time(draft, seconds, self.feeding)


def _seconds_to(draft: Draft, date: str) -> int:
    if draft.settings.calendar is None:
        raise Refused("The campaign has no calendar yet. Say what today's date is first.", "date")
    today = draft.settings.calendar + draft.clock // DAY
    if day_number(date) <= today:
        raise Invalid(f"Time only goes forward: choose a date after {in_words(today)}.", "date")
    return (day_number(date) - today) * DAY


def _announce(draft: Draft, seconds: int, length: str = "") -> None:
    then = moment(draft.clock + seconds, draft.settings.calendar)
    length = length or duration(seconds, draft.settings.rules().round_seconds)
    draft.say(f"Time passes: {length}, to {then}." if seconds else "No time passes.")


class SetCalendar(Command):
    """Say what the clock's present day is called. The clock does not move."""

    action = "set_calendar"

    date: Date | None = ask("The date", help="As 1999-03-12. With null, the days and nights are counted again.")

    def apply(self, draft: Draft) -> None:
        draft.set(calendar=day_number(self.date) - draft.clock // DAY if self.date else None)
        draft.say(f"It is {moment(draft.clock, draft.settings.calendar)}.")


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
            _announce(draft, away)
            pass_time(draft, away)

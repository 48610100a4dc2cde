"""The clock that follows real time. The caller says how much of it has gone by."""

from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CLOCK, Step
from healthweb.campaign.recording import record
from healthweb.campaign.state import Campaign
from healthweb.engine.time import END, MINUTE, duration

LONGEST_GAP = 10 * MINUTE


def tick(campaign: Campaign, seconds: int) -> Campaign | Step:
    """The campaign a little later, or a step to commit if anything happened meanwhile."""
    if seconds > LONGEST_GAP:
        draft = Draft(campaign)
        draft.set(running=False, away=seconds)
        draft.say(f"The clock paused itself, after {duration(seconds)} away.")
        return record(draft, CLOCK, CLOCK)
    seconds = min(seconds, END - campaign.clock)
    if campaign.due is None or campaign.due > campaign.clock + seconds:
        return campaign.but(clock=campaign.clock + seconds)
    draft = Draft(campaign)
    pass_time(draft, seconds)
    if not draft.lines:
        draft.say("Time goes by.", "gm")
    return record(draft, CLOCK, CLOCK, elapsed=0)

"""Chapters, which divide the log into game nights."""

from dataclasses import replace

from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.game_actions import game_actions
from healthweb.campaign.log import History, Step
from healthweb.campaign.recording import record
from healthweb.campaign.state import MOST_CHAPTERS, Campaign, Chapter
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.time import START
from healthweb.engine.values import Frozen, Name


def heading(number: int, title: str | None) -> str:
    return f"Chapter {number}: {isolated(title)}" if title else f"Chapter {number}"


class BeginChapter(Frozen):
    """Mark the start of a game night. Any play before the first such mark is chapter 1."""

    title: Name | None = ask("Title", None)

    def step(self, campaign: Campaign, history: History, viewer: Viewer) -> Step:
        viewer.require_gm("begin a chapter")
        earlier = campaign.settings.chapters or ((Chapter(),) if _has_been_played(campaign, history) else ())
        if len(earlier) >= MOST_CHAPTERS:
            raise Refused(f"A campaign holds {MOST_CHAPTERS:,} chapters at most.")
        begun = Chapter(entry=campaign.last_entry + 1 if earlier else 0, clock=campaign.clock, title=self.title)
        draft = Draft(campaign, viewer)
        draft.set(chapters=(*earlier, begun))
        number = draft.result["chapter"] = len(earlier) + 1
        draft.say(f"Chapter {number} begins: “{isolated(self.title)}”." if self.title else f"Chapter {number} begins.")
        step = record(draft, "begin_chapter", viewer.signature)
        return replace(step, campaign=step.campaign.but(redo=()))


def _has_been_played(campaign: Campaign, history: History) -> bool:
    """What was done to the hidden does not count, or the chapter's number would tell of it."""
    return campaign.clock > START or any(
        line.subject and line.audience == "table" and campaign.characters[line.subject].visibility != "hidden"
        for entry in history.standing()
        if entry.action in game_actions()
        for line in entry.lines
    )

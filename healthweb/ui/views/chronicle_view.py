"""The story of one revision of a campaign, as one viewer may know it."""

import itertools

from healthweb.campaign import views
from healthweb.campaign.access import TABLE, Sight
from healthweb.campaign.chapters import heading
from healthweb.campaign.chronicle import search
from healthweb.campaign.chronicle.forecast import forecast
from healthweb.campaign.chronicle.history import Point, points_of, whose_history
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.campaign.chronicle.markdown import markdown
from healthweb.campaign.chronicle.recap import Recap, recap
from healthweb.ui.views.characters import character_view
from healthweb.ui.views.values import CharacterView, EntryView

__all__ = ["ChronicleView", "Point"]


class ChronicleView:
    def __init__(self, log: LogReader) -> None:
        self._log, self._campaign, self._viewer = log, log.campaign, log.viewer
        self.is_gm, self.own_id = log.viewer.is_gm, log.viewer.character or ""
        self.now, self.calendar = log.campaign.clock, log.campaign.settings.calendar

    @property
    def cast(self) -> dict[str, str]:
        """The names of those whose histories the viewer may read, by id, with the party first."""
        campaign = self._campaign
        in_sight = (member for member in campaign.present if self._viewer.sight(campaign, member) >= Sight.FACTS)
        in_order = sorted(in_sight, key=lambda member: (member.id != self.own_id, member.side != "party"))
        return {member.id: self._viewer.name_of(member) for member in in_order}

    @property
    def gone_from_the_story(self) -> set[str]:
        """Those of the cast who are off stage and not of the party, as every cleared foe is."""
        members = (self._campaign.characters[key] for key in self.cast)
        return {member.id for member in members if member.off_stage and member.side != "party"}

    def character(self, character: str) -> CharacterView:
        seen = character_view(self._campaign, self._viewer, whose_history(self._campaign, self._viewer, character).id)
        assert seen is not None
        return seen

    def history(self, character: str) -> tuple[list[Point], list[Point]]:
        """Their points, and their forecast."""
        whose = whose_history(self._campaign, self._viewer, character)
        return points_of(self._log, whose)[0], forecast(self._campaign, whose.id)

    def credit(self, point: Point) -> str:
        return views.credit_of(self._campaign, self._viewer, point.source) if point.source else ""

    def line_for(self, character: str, point: Point) -> str:
        """What the log says of a blow. Nothing for what the clock did."""
        entry = self._log.index.entry(point.entry)
        lines = [line for line in entry.lines if line.subject == character and line.at is None] if entry else []
        read = views.read_lines(self._campaign, self._viewer, lines)
        told = sorted((line for line in read if not line.tells_turn), key=lambda line: not line.gravity)
        return told[0].text if told and not (entry and entry.timed and not told[0].gravity) else ""

    @property
    def chapters(self) -> list[str]:
        return [heading(number, chapter.title) for number, chapter in enumerate(self._campaign.chapters, 1)]

    def recap(self, chapter: int) -> Recap:
        return recap(self._log, chapter)

    def recap_for_the_table(self, chapter: int) -> str:
        return markdown(recap(LogReader(self._campaign, TABLE, self._log.index), chapter))

    def found(self, text: str, character: str | None, before: int | None, most: int) -> list[EntryView]:
        """Newest first, each with only the lines that match."""
        matches = itertools.islice(search.found(self._log, search.phrase_of(text), character, before), most)
        return [EntryView(entry.id, entry.at, tuple(lines), entry.undone, can_undo=False) for entry, lines in matches]

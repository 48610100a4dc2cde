"""The chronicle of a campaign in memory."""

from unittest import mock

from healthweb.campaign.access import GM
from healthweb.campaign.chronicle import indexing
from healthweb.campaign.chronicle.index import Rows, Span
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.campaign.chronicle.markdown import markdown
from healthweb.campaign.chronicle.recap import recap
from healthweb.campaign.chronicle.search import phrase_of
from healthweb.engine.errors import Refusal
from healthweb.service import chronicle

SMALL_SEGMENT = 70


class Story:
    """It is its own `Index`, with segments so small that a short log has several."""

    def __init__(self, table):
        self.table, self.entry = table, table.entry
        self.undone = frozenset(number for number, entry in table.entries.items() if entry.undone)
        log = [(entry, table.changes[number]) for number, entry in table.entries.items()]
        with mock.patch.object(indexing, "FULL_SEGMENT", SMALL_SEGMENT):
            self.segments = [segment for segment, _ in indexing.segments(table.campaign, log)]

    def spans(self, kind, first, last):
        for segment in reversed(self.segments):
            if segment.first <= last and segment.last >= first:
                yield Span(segment.first, segment.last, Rows(segment.rows[kind]))

    def reader(self, viewer=GM):
        return LogReader(self.table.campaign, viewer, self)

    def history(self, name="a", viewer=GM, before=None):
        return chronicle.history(self.reader(viewer), name, before)

    def levels(self, name="a", viewer=GM):
        return [point["level"] for point in self.history(name, viewer)["points"]]

    def recap(self, viewer=GM, chapter=None):
        return markdown(recap(self.reader(viewer), chapter))

    def found(self, text, viewer=GM, character=None, before=None):
        return chronicle.found(self.reader(viewer), phrase_of(text), character, before)

    def as_seen_by(self, viewer, names, searches):
        """All that a viewer can get of it, without entries' ids."""

        def answer(ask, *arguments):
            try:
                return ask(*arguments)
            except Refusal as refusal:
                return refusal.error, refusal.message

        def history(name):
            found = self.history(name, viewer)
            return [point | {"entry": None} for point in found["points"]], found["forecast"]

        def search(text, character=None):
            return [entry | {"id": None} for entry in self.found(text, viewer, character)]

        return {
            "recaps": [self.recap(viewer, number + 1) for number in range(len(self.table.campaign.chapters))],
            **{f"history of {name}": answer(history, name) for name in names},
            **{f"log of {name}": answer(search, "", name) for name in names},
            **{f"search for {text}": search(text) for text in searches},
        }

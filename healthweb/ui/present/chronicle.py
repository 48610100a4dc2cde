"""The chronicle: whose history is open, and a chapter's recap or a search beside it."""

from healthweb.engine.searching import searchable
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.ui.models.chronicle import ChapterLink, Chronicle, Find, OpenChapter, Passage, Sentence
from healthweb.ui.models.forms import Option
from healthweb.ui.models.log import Reason
from healthweb.ui.present.history import history
from healthweb.ui.tab_state import Reading
from healthweb.ui.views.chronicle_view import ChronicleView

MOST_IN_THE_CAST = 12
MOST_FINDS = 30
MOST_LINES_FOUND = 3


def chronicle(view: ChronicleView, reading: Reading, stamp: str) -> Chronicle:
    cast = view.cast
    chosen = reading.character if reading.character in cast else next(iter(cast), "")
    shown = Chronicle(stamp, may_write=view.is_gm)
    if chosen:
        shown.history = history(view, view.character(chosen), reading.stretch)
        _offer_cast(shown, cast, view.gone_from_the_story, chosen, searchable(reading.search))
    if reading.search.strip() or (reading.only_theirs and chosen):
        shown.is_searching = True
        shown.finds = _finds(view, reading, chosen if reading.only_theirs else "")
        shown.finds_before = shown.finds[-1].entry if len(shown.finds) == MOST_FINDS else 0
    else:
        headings = view.chapters
        number = min(reading.chapter or len(headings), len(headings))
        shown.chapter = _chapter(view, number)
        shown.chapters = [ChapterLink(*other) for other in enumerate(headings, 1) if other[0] != number][::-1]
    return shown


def _offer_cast(shown: Chronicle, cast: dict[str, str], gone: set[str], chosen: str, typed: str) -> None:
    """Of a crowd, those whose names were searched for come first. Those who are `gone` show only if searched for."""
    listed = [key for key in cast if key == chosen or key not in gone or (typed and typed in searchable(cast[key]))]
    if len(listed) > MOST_IN_THE_CAST:
        listed = sorted(listed, key=lambda key: typed not in searchable(cast[key]))[:MOST_IN_THE_CAST]
        listed = listed if chosen in listed else [*listed[:-1], chosen]
    if len(listed) < len(cast):
        shown.more_cast = f"{len(cast) - len(listed):,} more can be found by searching for a name."
    shown.cast = [Option("character", key, cast[key], key == chosen) for key in listed] if len(cast) > 1 else []


def _chapter(view: ChronicleView, number: int) -> OpenChapter:
    recap = view.recap(number)
    return OpenChapter(
        heading=recap.heading,
        days=recap.days,
        passages=[Passage(part.heading, [Sentence(**vars(told)) for told in part.told]) for part in recap.sections],
        routine=recap.routine or ("" if recap.sections else "Nothing has happened yet."),
        standing=[Sentence(**vars(told)) for told in recap.standing],
        to_copy=view.recap_for_the_table(number),
    )


def _finds(view: ChronicleView, reading: Reading, character: str) -> list[Find]:
    finds = []
    for entry in view.found(reading.search, character or None, reading.before or None, MOST_FINDS):
        lines, left_out = entry.lines[:MOST_LINES_FOUND], len(entry.lines) - MOST_LINES_FOUND
        more = f"And {count(left_out, 'more line')}." if left_out > 0 else ""
        when = moment(lines[0].at or entry.at, view.calendar)
        finds.append(
            Find(entry.id, when, [Reason(line.text, credit=line.credit) for line in lines], more, entry.undone)
        )
    return finds

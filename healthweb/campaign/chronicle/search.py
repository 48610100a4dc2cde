"""Finding entries by their words, or by whom they concern."""

import itertools
from collections.abc import Iterator

from healthweb.campaign import views
from healthweb.campaign.chronicle.index import Rows
from healthweb.campaign.chronicle.indexing import CREDIT, NAME_MARK, STAND_IN, for_search
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.campaign.log import Entry
from healthweb.engine.errors import Invalid
from healthweb.engine.lines import Line
from healthweb.engine.words import UNPRINTABLE

LONGEST_SEARCH = 200


def phrase_of(search: str) -> str:
    if len(search) > LONGEST_SEARCH:
        raise Invalid(f"A search can be {LONGEST_SEARCH} characters at most.", "search")
    if UNPRINTABLE.search(phrase := " ".join(search.split())):
        raise Invalid("A search cannot hold control characters.", "search")
    return for_search(phrase)


def found(log: LogReader, phrase: str, character: str | None, before: int | None) -> Iterator[tuple[Entry, list[Line]]]:
    """Newest first: each entry in which one line has the phrase and concerns the character, with its lines that do."""
    campaign = log.campaign
    last = campaign.last_entry if before is None else min(campaign.last_entry, before - 1)
    names = _Names({key: for_search(log.name_of(key)) for key in campaign.characters})
    literals = _literals(phrase, names)
    for _, _, rows in log.spans("lines", last=last):
        if not all(word in rows.all_text for word in literals) or (character and character not in rows.all_readers):
            continue
        numbers = {number for place in _matching(log, rows, names, phrase, character) for number in rows.entries(place)}
        for entry in filter(None, map(log.index.entry, sorted(filter(last.__ge__, numbers), reverse=True))):
            read = views.read_lines(campaign, log.viewer, entry.lines)
            if lines := [line for line in read if phrase in for_search(line.with_credit)]:
                yield entry, [line for line in lines if line.subject == character] or lines


class _Names(dict[str, str]):
    def __missing__(self, character: str) -> str:
        return ""


def _literals(phrase: str, names: _Names) -> set[str]:
    """The words of the phrase that are part of nobody's name, and so must be in a row as it is stored."""
    everyone = "\n".join(names.values())
    words = ("".join(letters) for is_word, letters in itertools.groupby(phrase, str.isalnum) if is_word)
    return {word for word in words if word not in everyone}


def _matching(log: LogReader, rows: Rows, names: _Names, phrase: str, character: str | None) -> Iterator[int]:
    parts = rows.all_text.split(NAME_MARK)
    parts[1::2] = map(names.__getitem__, parts[1::2])
    if phrase not in (text := "".join(parts)) or not rows.all_readers:
        return
    for place in [place for place, row in enumerate(text.split("\n")) if phrase in row]:
        readers = rows.readers[place]
        reading = log.readings[readers[1:]]
        if reading is None or (character and character not in reading.about):
            continue
        if reading.credited if readers[0] == CREDIT else reading.stood_in == (readers[0] == STAND_IN):
            yield place

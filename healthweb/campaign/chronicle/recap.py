"""What happened in one chapter, in a few sentences."""

import bisect
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from healthweb.campaign import views
from healthweb.campaign.access import Sight
from healthweb.campaign.chapters import heading
from healthweb.campaign.chronicle.indexing import GRAVE_WORDS
from healthweb.campaign.chronicle.log_reader import LogReader
from healthweb.campaign.chronicle.readers import Reading, in_full
from healthweb.campaign.draft import Draft
from healthweb.engine.card import Face
from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.errors import NotFound
from healthweb.engine.time import MINUTE, day_of, duration
from healthweb.engine.words import count, listed, some

MOST_TOLD = 200
"""Under one heading."""
MOST_OUTSIDERS = 5
"""Of more than so many who are not of the party and fared alike, only the names are told."""
HITS = ("hit", "blow")
FATES = {"Dead": "died", "Down": "went down", "Badly hurt": "was badly hurt"}
FATES_OF_MANY = FATES | {"Badly hurt": "were badly hurt"}


@dataclass(frozen=True)
class Told:
    """A sentence, which begins with `who`."""

    who: str
    rest: str
    grave: bool = False


@dataclass(frozen=True)
class Section:
    heading: str
    told: Sequence[Told]


@dataclass(frozen=True)
class Recap:
    number: int
    heading: str
    days: str
    sections: Sequence[Section]
    routine: str
    standing: Sequence[Told]


class _Deed(NamedTuple):
    kind: str
    character: str
    detail: str
    by: str = ""
    cause: str = ""


def recap(log: LogReader, number: int | None = None) -> Recap:
    campaign, chapters = log.campaign, log.campaign.chapters
    number = len(chapters) if number is None else number
    if not 1 <= number <= len(chapters):
        raise NotFound(f"There is no chapter {number}: the campaign has {count(len(chapters), 'chapter')}.", "chapter")
    chapter, later = chapters[number - 1], chapters[number:]
    last, ended = (later[0].entry - 1, later[0].clock) if later else (campaign.last_entry, campaign.clock)
    party = {key for key in campaign.characters if _of_the_party(log, key)}
    deeds = _deeds(log, _totals(log, chapter.entry, last), party)
    hits = {deed: times for deed, times in deeds.items() if _is_a_hit_to_tell(deed)}
    help_given = {deed: times for deed, times in deeds.items() if deed.kind in ("heal", "aid") and deed.by}
    help_heading = "Healing and help" if any(deed.kind == "aid" for deed in help_given) else "Healing"
    sections = {
        "The fallen and the badly hurt": list(_fates(log, deeds)),
        "Hits on the party": _told_of_each(log, hits),
        help_heading: _told_of_each(log, help_given),
        "Lasting marks": list(_scars(log, chapter.entry, last)),
        "Bills": list(_bills(log, deeds)),
    }
    days = dict.fromkeys(day_of(clock, campaign.settings.calendar) for clock in (chapter.clock, ended))
    return Recap(
        number=number,
        heading=heading(number, chapter.title),
        days=" to ".join(days),
        sections=[Section(title, told) for title, told in sections.items() if told],
        routine=_routine(deeds, {*hits, *help_given}, ended - chapter.clock),
        standing=list(_standing(log)),
    )


def _totals(log: LogReader, first: int, last: int) -> Counter[str]:
    """The rows of deeds that stand, as they first happened, with how often each did."""
    spans = list(log.spans("deeds", first, last))
    totals = _counted(tuple(span.rows.all_text for span in spans[:0:-1])).copy()
    totals.update(spans[0].rows.texts if spans else ())
    while spans:  # letting go of each
        start, end, rows = spans.pop()
        undone = log.not_whole[bisect.bisect_left(log.not_whole, start) : bisect.bisect(log.not_whole, end)]
        for entry in {*undone, *range(start, first), *range(last + 1, end + 1)}:
            for place in rows.places_of(entry):
                if not (first <= entry <= last and log.stands(entry, rows.texts[place].split("\t")[1])):
                    totals[rows.texts[place]] -= 1
    return totals


@lru_cache(maxsize=1)
def _counted(segments: tuple[str, ...]) -> Counter[str]:
    """The texts of all but the newest segment, which stay the same from one reading to the next."""
    return Counter(itertools.chain.from_iterable(text.split("\n") for text in segments if text))


def _deeds(log: LogReader, totals: Counter[str], party: set[str]) -> dict[_Deed, int]:
    """Those that the viewer may read. Hits on outsiders are only counted, so they are not told apart."""

    @cache
    def reading_of(readers: str, character: str, by: str) -> Reading | None:
        return log.readings[in_full(readers, character, by)]

    on_outsiders = {kind: _Deed(kind, "", "") for kind in HITS}
    deeds: dict[_Deed, int] = {}
    for row, times in totals.items():
        kind, character, detail, by, cause, readers = row.split("\t")
        if not times or not (reading := reading_of(readers, character, by)):
            continue
        if kind in HITS and character not in party:
            deed = on_outsiders[kind]
        else:
            deed = _Deed(kind, character, detail, by, cause) if reading.credited else _Deed(kind, character, detail)
        deeds[deed] = deeds.get(deed, 0) + times
    return deeds


def _of_the_party(log: LogReader, character: str) -> bool:
    return log.campaign.characters[character].side == "party"


def _is_a_hit_to_tell(deed: _Deed) -> bool:
    return deed.kind in HITS and bool(deed.by or deed.cause)


def _name(log: LogReader, character: str) -> str:
    return isolated(log.name_of(character))


def _doer(log: LogReader, deed: _Deed) -> str:
    """After the verb: " by Dante with Shotgun"."""
    by = f" by {_name(log, deed.by)}" if deed.by else ""
    return f"{by} {'with' if by else 'by'} {isolated(deed.cause)}" if deed.cause else by


def _fates(log: LogReader, deeds: Iterable[_Deed]) -> Iterator[Told]:
    """The worst that befell each: the party first, and the gravest first."""
    worst: dict[str, _Deed] = {}
    fates = (deed for deed in deeds if deed.kind == "word")
    for deed in sorted(fates, key=lambda deed: GRAVE_WORDS.index(deed.detail)):
        worst.setdefault(deed.character, deed)
    for in_party in (True, False):
        for word in GRAVE_WORDS:
            alike = [deed for key, deed in worst.items() if (deed.detail, _of_the_party(log, key)) == (word, in_party)]
            if len(alike) > (MOST_TOLD if in_party else MOST_OUTSIDERS):
                names = some([log.name_of(deed.character) for deed in alike], 2 * MOST_OUTSIDERS)
                yield Told(names, f" {FATES_OF_MANY[word]}.", word == "Dead")
                continue
            for deed in alike:
                doer = _doer(log, deed)
                ending = f", struck{doer}." if doer else "."
                yield Told(_name(log, deed.character), f" {FATES[word]}{ending}", word == "Dead")


def _told_of_each(log: LogReader, deeds: dict[_Deed, int]) -> list[Told]:
    every = list(deeds.items())
    told = [_told(log, deed, times) for deed, times in every[:MOST_TOLD]]
    left_out = sum(times for _, times in every[MOST_TOLD:])
    return [*told, Told("", f"And {left_out:,} more, which a search of the log will find.")] if left_out else told


def _told(log: LogReader, deed: _Deed, times: int) -> Told:
    often = "" if times == 1 else " twice" if times == 2 else f" {times:,} times"
    name = _name(log, deed.character)
    if deed.kind in HITS:
        outcome = {"": "", "Dead": ", and killed"}.get(deed.detail, f", and left at {isolated(deed.detail)}")
        return Told(name, f" was hit{often}{_doer(log, deed)}{outcome}.")
    whom = "themselves" if deed.by == deed.character else name
    means = deed.cause or deed.detail
    how = f": {isolated(means)}" if means else ""
    return Told(_name(log, deed.by), f" {'healed' if deed.kind == 'heal' else 'helped'} {whom}{often}{how}.")


def _scars(log: LogReader, first: int, last: int) -> Iterator[Told]:
    for character in log.campaign.present:
        if log.viewer.sight(log.campaign, character) is Sight.WHOLE:
            for scar in character.scars:
                if max(first, 1) <= scar.entry <= last:
                    yield Told(_name(log, character.id), f" bears a lasting mark: “{isolated(scar.text)}”")


def _bills(log: LogReader, deeds: dict[_Deed, int]) -> Iterator[Told]:
    sums: Counter[tuple[str, str]] = Counter()
    for deed, times in deeds.items():
        if deed.kind == "bill":
            field, amount = deed.detail.split()
            sums[deed.character, field] += int(amount) * times
    for (character, field), amount in sums.items():
        if amount > 0 and (words := log.campaign.characters[character].rules.bills.get(field)):
            yield Told(_name(log, character), f" ran up {words.format(amount)}.")


def _routine(deeds: dict[_Deed, int], told: set[_Deed], seconds: int) -> str:
    rest: Counter[str] = Counter()
    for deed, times in deeds.items():
        if deed not in told:
            rest[deed.kind] += times
    nouns = {"hit": "other hit", "heal": "other healing"}
    parts = [count(rest[kind], noun) for kind, noun in nouns.items() if rest[kind]]
    passed = f"Time passed: {duration(seconds)}." if seconds >= MINUTE else ""
    return f"Besides: {listed(parts)}. {passed}".strip() if parts else passed


def _standing(log: LogReader) -> Iterator[Told]:
    """The party, and anyone else who is on stage and alive. Those who are alike share a line."""
    alike: dict[tuple[bool, str], list[str]] = {}
    for character in log.campaign.present:
        seen = views.character_view(log.campaign, log.viewer, character)
        if not seen or "side" not in seen:
            continue
        word, in_party = Draft(log.campaign).word(character.id), seen["side"] == "party"
        if in_party or not (word == "Dead" or character.off_stage):
            face = character.rules.face(seen["facts"]) if "facts" in seen else Face(word)
            level = f"{face.level}, {face.aside}" if face.aside and face.aside_at is None else face.level
            state = ", ".join([level, *(held["name"] for held in seen.get("conditions", ()))])
            alike.setdefault((not in_party, isolated_within(state)), []).append(seen["name"])
    for (_, state), names in sorted(alike.items(), key=lambda item: item[0][0]):
        yield Told(some(names, 4 * MOST_OUTSIDERS), f": {state}.")

"""A grid of cells, from any kind of spreadsheet: its header, and which of its rows are characters."""

import re
from collections.abc import Sequence
from typing import Any

from healthweb.engine.errors import Refusal
from healthweb.engine.typed import NO, YES, whole_number
from healthweb.engine.words import count, excerpt, quoted
from healthweb.rosters import guessing
from healthweb.rosters.choices import SKIP, Choices
from healthweb.rosters.escaping import ERROR
from healthweb.rosters.headers import MOST_COLUMNS, OWN, ROWS_ABOVE_THE_HEADER, Headers, filled_count, full_rows, key
from healthweb.rosters.layout import Fields, Layout, chosen_places
from healthweb.rosters.roster import Roster, wrong
from healthweb.rosters.rows import RowReader, column_name
from healthweb.rosters.shapes import SIDEWAYS, Axes, Rows, header_and_body, turned
from healthweb.rosters.text import not_a_roster

MOST_SAMPLES = 3
CELLS_THAT_TELL_A_HEADER = 20
_TOTAL = re.compile(
    r"(grand|sub|party|group)?(totals?|sums?|averages?|avg|summe|gesamt|totale|totaal)(hp|party)?[0-9]*"
)
_RULE = re.compile(r"\s*(:?-+:?)?\s*")
"""A cell of the line under a Markdown table's header."""
_COMMENT = re.compile(r"\s*#(?![0-9]+\s*$|[0-9a-fA-F]{6}\s*$)")
"""A row's number or a colour is none."""


def find_header(rows: Sequence[Sequence[str]], headers: Headers, choices: Choices) -> tuple[int, int]:
    """The likeness of the row that is most like a header, and its place. At 0, it is only the first full row."""
    rows = rows[:ROWS_ABOVE_THE_HEADER]
    named = {key(column) for several in choices.columns.values() for column in several if isinstance(column, str)}
    matches = [len(named.intersection(map(key, row[:MOST_COLUMNS]))) for row in rows] if named else []
    if any(matches):
        return MOST_COLUMNS + max(matches), matches.index(max(matches))
    likeness, place = headers.find(rows)
    if likeness:
        return likeness, place
    return 0, min(full_rows(rows), key=lambda place: is_comment(rows[place]), default=0)


def is_comment(cells: Sequence[str]) -> bool:
    return bool(_COMMENT.match(cells[0])) and not ERROR.fullmatch(cells[0].strip())


def read_table(rows: Rows, headers: Headers, default_system: str, roster: Roster) -> None:
    if not rows:
        raise not_a_roster("This file has no rows.")
    axes = Axes()
    if roster.choices.header:
        if upright := turned(rows, headers):
            rows, axes = upright, SIDEWAYS
            roster.warn("This table seems to have a character in each column, so it was turned on its side.")
        _, place = find_header([cells for _, cells in rows[:ROWS_ABOVE_THE_HEADER]], headers, roster.choices)
        header, body, is_double = header_and_body(rows, place, headers)
        if is_double:
            roster.warn(f"Two {axes.character.lower()}s were read together as the header.")
        if titles := len(rows) - len(body) - 1 - is_double:
            roster.warn(f"Skipped {count(titles, axes.character.lower())} above the header.")
        number = rows[place][0]
    else:
        width = max((len(cells) for _, cells in rows if not is_comment(cells)), default=1)
        number, header, body = 0, [""] * width, rows
    table = _Table(number, header, body, axes, headers, default_system, roster)
    try:
        table.read()
    finally:
        roster.reading |= table.described()


class _Table:
    def __init__(
        self,
        number: int,
        header: Sequence[str],
        body: Rows,
        axes: Axes,
        headers: Headers,
        default_system: str,
        roster: Roster,
    ) -> None:
        self.number, self.header, self.body, self.axes = number, header, body, axes
        self.headers, self.default_system, self.roster = headers, default_system, roster
        self.keys = [key(cell) for cell in header]
        self.chosen: dict[str, list[int]] = {}
        self.layouts: dict[str, Layout] = {}

    def _where(self, number: int) -> str:
        return f"{self.axes.character} {number}"

    def layout(self, system: str) -> Layout:
        if system not in self.layouts:
            layout = Layout(Fields(self.headers, system), self.header[:MOST_COLUMNS], self.chosen)
            if not self.roster.choices.header and not layout.places("name"):
                for place in filter(self._holds_words, range(len(layout.header))):
                    if not layout.places("name"):
                        layout.take(place, layout.fields.all["name"], guessed=True)
            self.layouts[system] = layout
        return self.layouts[system]

    def _filled(self, place: int) -> list[str]:
        cells = (row[place].strip() for _, row in self.body if place < len(row) and not is_comment(row))
        return [cell for cell in cells if cell]

    def _holds_words(self, place: int) -> bool:
        return any(whole_number(cell) is None and cell.lower() not in YES + NO for cell in self._filled(place))

    def read(self) -> None:
        self.chosen = chosen_places(self.roster.choices.columns, self.header[:MOST_COLUMNS], self.headers)
        self._check(usual := self.layout(self.default_system))
        reader = RowReader(self.header, self.axes, self._filled, self.roster)
        full = set(full_rows([cells for _, cells in self.body]))
        for place, (number, cells) in enumerate(self.body):
            if why := self._why_no_character(number, cells, usual):
                self.roster.warn(why, self._where(number).lower())
                continue
            self.roster.add(reader.recruit(self._where(number), cells, self.layout(self._system(number, cells, usual))))
            is_short = len(cells) == 1 or place not in full  # as a heading or a footnote is
            if is_short and filled_count(cells) == 1 and filled_count(self.header) > 2:
                self.roster.warn("Check that a row with only a name is a character", self._where(number).lower())
        reader.finish()

    def _check(self, layout: Layout) -> None:
        names = [(place, meaning.guessed) for place, meaning in layout.meanings if meaning.field == "name"]
        if not names or (names[0][1] and self.body and not self._holds_words(names[0][0])):
            say = "Say which column holds the names, or that there is no header."
            raise not_a_roster(f"No row of this file has a “name” column, to be its header. {say}")
        for field in OWN:
            places = [
                place
                for place, meaning in layout.meanings
                if meaning.field == field and not (meaning.chosen or meaning.guessed)
            ]
            if len(places) > 1:
                raise wrong(self._where(self.number), f"Two columns are headed {quoted(self.header[places[0]])}.")

    def _system(self, number: int, cells: Sequence[str], layout: Layout) -> str:
        text = _text(cells, layout.places("system"))
        try:
            return self.headers.system(text) if text else self.default_system
        except Refusal as refusal:
            column = column_name(self.header, layout.places("system")[0], self.axes)
            raise wrong(f"{self._where(number)}, {column}", refusal.message, refusal.field) from None

    def _why_no_character(self, number: int, cells: Sequence[str], layout: Layout) -> str:
        name = _text(cells, layout.places("name"))
        if is_comment(cells):
            return "Skipped as a comment, for beginning with #"
        if not name:
            return "Skipped, for having no name"
        is_rule = len(cells) > 1 and all(map(_RULE.fullmatch, cells))
        names_a_game = bool(_text(cells, layout.places("system")))
        is_total = self.roster.recruits and _TOTAL.fullmatch(guessing.letters(name)) and not names_a_game
        if is_rule or is_total or self._repeats_the_header(number, cells, layout.places("name")):
            return "Skipped as a repeated header, a rule or a total"
        return ""

    def _repeats_the_header(self, number: int, cells: Sequence[str], names: Sequence[int]) -> bool:
        """Another header is refused, since the rows under it would be read by the wrong columns."""
        if len(self.keys) > 1 and [key(cell) for cell in cells] == self.keys:
            return True
        if not self.roster.choices.header or not guessing.name_likeness(_text(cells, names)):
            return False
        others = [place for place, cell in enumerate(cells) if cell.strip() and place not in names]
        opening = [cells[place] for place in others[:CELLS_THAT_TELL_A_HEADER]]
        if 2 * sum(map(self._is_a_heading, opening)) <= len(opening):
            return False
        if any(key(cells[place]) != key(_text(self.header, [place])) for place in others):
            raise wrong(
                self._where(number), "It begins a second table, with other columns. Import one table at a time."
            )
        return True

    def _is_a_heading(self, cell: str) -> bool:
        text = key(cell)
        return bool(text and (text in self.keys or guessing.health_header(cell) or guessing.field_for(cell)))

    def described(self) -> dict[str, Any]:
        """Each column and what it was taken for, and all that it could be."""
        self.layout(self.default_system)
        used = {recruit.fields["system"] for recruit in self.roster.recruits}
        layouts = sorted(self.layouts.values(), key=lambda layout: layout.fields.system not in used)
        meanings = {place: meaning for layout in reversed(layouts) for place, meaning in reversed(layout.meanings)}
        opening = [cells for _, cells in self.body[:ROWS_ABOVE_THE_HEADER] if not is_comment(cells)]
        columns = [
            {
                "number": place + 1,
                "header": excerpt(header.strip()),
                "samples": [excerpt(text) for cells in opening if (text := _text(cells, [place]))][:MOST_SAMPLES],
                "field": meanings[place].field if place in meanings else SKIP,
                "guessed": place in meanings and meanings[place].guessed,
            }
            for place, header in enumerate(self.header[:MOST_COLUMNS])
        ]
        labels = {field: meaning.label for layout in layouts for field, meaning in layout.fields.all.items()}
        return {"columns": columns, "fields": [{"field": field, "label": label} for field, label in labels.items()]}


def _text(cells: Sequence[str], places: Sequence[int]) -> str:
    return " ".join(cells[place].strip() for place in places if place < len(cells)).strip()

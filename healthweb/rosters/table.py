"""A grid of cells, from any kind of spreadsheet: one row a character."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from healthweb.campaign.commands.roster import AddCharacter
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.fields import specs
from healthweb.engine.typed import from_text
from healthweb.engine.words import count, quoted, some
from healthweb.rosters import cast_columns
from healthweb.rosters.headers import OWN, ROWS_ABOVE_THE_HEADER, Headers, key
from healthweb.rosters.roster import Recruit, Roster, wrong
from healthweb.rosters.text import not_a_roster

Rows = Sequence[tuple[int, Sequence[str]]]
"""Each row that is not empty, with its number."""

_SUMS = re.compile(r"(grand|sub)?(totals?|sums?|averages?|summe|gesamt)")
_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3}")
_SPECS = {spec.name: spec for spec in specs(AddCharacter)}


def read_table(rows: Rows, headers: Headers, default_system: str, roster: Roster) -> None:
    likeness, place = headers.find([cells for _, cells in rows[:ROWS_ABOVE_THE_HEADER]])
    if not likeness:
        raise not_a_roster("No row of this file has a “name” column, to be its header.")
    table = _Table(*rows[place], headers, default_system, roster)
    if place:
        roster.warn(f"Skipped {count(place, 'row')} above the header.")
    body, skipped = rows[place + 1 :], []
    for number, cells in body:
        if table.is_character(cells, is_last=number == body[-1][0] and len(body) > 1):
            roster.add(table.recruit(number, cells))
        else:
            skipped.append(str(number))
    table.read_cast_columns()
    if skipped:
        roster.warn(f"Skipped as no character (a repeated header, a total, or nothing filled in): row {some(skipped)}.")
    if table.unused:
        roster.warn(f"Left out, since they have no place on these characters' sheets: {some(list(table.unused))}.")


@dataclass
class _Table:
    number: int
    header: Sequence[str]
    headers: Headers
    default_system: str
    roster: Roster

    def __post_init__(self) -> None:
        self.keys = [key(cell) for cell in self.header]
        self.unused: dict[str, None] = {}
        self.own: dict[str, int] = {}
        self.cast_cells: dict[int, list[tuple[Recruit, str]]] = {}
        """By column. They are read once every row is known."""
        for field, spellings in OWN.items():
            found = next((spelling for spelling in map(key, spellings) if spelling in self.keys), None)
            if found and self.keys.count(found) > 1:
                raise wrong(
                    f"Row {self.number}", f"Two columns are headed {quoted(self.header[self.keys.index(found)])}."
                )
            if found:
                self.own[field] = self.keys.index(found)

    def cell(self, cells: Sequence[str], field: str) -> str:
        place = self.own.get(field, len(cells))
        return cells[place].strip() if place < len(cells) else ""

    def is_character(self, cells: Sequence[str], *, is_last: bool) -> bool:
        name = self.cell(cells, "name")
        if not name:  # checkboxes and formulas are often filled down past the last character
            return any(cell.strip().lower() not in ("", "0", "false") for cell in cells) and not (
                is_last and any(_SUMS.fullmatch(key(cell)) for cell in cells)
            )
        repeats_the_header = len(self.keys) > 1 and [key(cell) for cell in cells] == self.keys
        is_rule = len(cells) > 1 and all(re.fullmatch(r"\s*(:?-{3,}:?)?\s*", cell) for cell in cells)
        is_total = is_last and _SUMS.fullmatch(key(name)) and not self.cell(cells, "system")
        return not (repeats_the_header or is_rule or is_total)

    def column(self, place: int) -> str:
        return f"column {quoted(self.header[place].strip())}" if self.header[place].strip() else f"column {place + 1}"

    def recruit(self, number: int, cells: Sequence[str]) -> Recruit:
        recruit = Recruit(f"Row {number}", {"name": "", "sheet": {}}, sources={"name": self.column(self.own["name"])})
        if any(cell.strip() for cell in cells[len(self.header) :]):
            cause = "It is past the header's last column. Put quotes around a value that holds the separator."
            raise wrong(f"{recruit.where}, column {len(cells)}", cause)
        if len(cells) == 1 and sum(map(bool, self.keys)) > 2:
            self.roster.warn(f"{recruit.where} has only a name. Check that it is a character.")
        own = {place: field for field, place in self.own.items()}
        filled = [(place, cell.strip()) for place, cell in enumerate(cells) if cell.strip()]
        for place, text in sorted(filled, key=lambda cell: own.get(cell[0]) != "system"):
            try:
                if place in own:
                    self._read_own(recruit, own[place], place, text)
                else:
                    self._read_sheet(recruit, place, text)
            except Refusal as refusal:
                raise wrong(f"{recruit.where}, {self.column(place)}", refusal.message, refusal.field) from None
        recruit.fields.setdefault("system", self.default_system)
        return recruit

    def _read_own(self, recruit: Recruit, field: str, place: int, text: str) -> None:
        recruit.sources[field] = self.column(place)
        _check_no_error(text)
        if field in ("notes", "gm_notes"):
            if self.keys[place] == "notes":  # they may be secrets
                self.roster.warn(f"The {self.column(place)} became your own notes. Players read only “player notes”.")
            recruit.notes[field] = text.replace("\r\n", "\n").replace("\r", "\n")
        elif field == "system":
            recruit.fields[field] = self.headers.system(text)
        else:
            recruit.fields[field] = from_text(_SPECS[field], text, _SPECS[field].label)

    def _read_sheet(self, recruit: Recruit, place: int, text: str) -> None:
        system, sheet = recruit.fields.get("system", self.default_system), recruit.fields["sheet"]
        if column := self.headers.sheet_columns[system].get(self.keys[place]):
            _check_no_error(text)
            if other := recruit.sources.get(f"sheet.{column.name}"):
                raise Invalid(f"It gives {column.label}, and so does {other}.")
            column.put(sheet, text)
        elif keyed := self.headers.keyed_column(system, self.header[place]):
            column, entry = keyed
            new, old = from_text(column.spec, f"{entry}: {text}", column.label), sheet.get(column.name)
            sheet[column.name] = new if old is None else old | new if isinstance(old, dict) else old + new
        elif self.keys[place] in cast_columns.BY_KEY:
            self.cast_cells.setdefault(place, []).append((recruit, text))
            return
        else:
            self.unused[self.column(place)] = None
            return
        recruit.sources[f"sheet.{column.name}"] = self.column(place)

    def read_cast_columns(self) -> None:
        """Someone's own "Side" or "Initiative" may mean something else: one such cell leaves its whole column out."""
        meant_for_us = self.roster.for_library or cast_columns.are_ours(self.keys)
        for place, cells in self.cast_cells.items():
            field, values = cast_columns.BY_KEY[self.keys[place]], []
            try:
                if self.keys.count(self.keys[place]) > 1:
                    raise Invalid("Another column has the same heading.")
                for recruit, text in cells:
                    _check_no_error(text)
                    values.append(cast_columns.read_cell(field, text, self.headers.games[recruit.fields["system"]]))
            except Refusal as refusal:
                row = cells[len(values)][0].where
                if meant_for_us:
                    raise wrong(f"{row}, {self.column(place)}", refusal.message, field) from None
                self.roster.warn(f"Left out the whole {self.column(place)}. {row}: {refusal.message}")
                continue
            for (recruit, _), value in zip(cells, values, strict=True):
                recruit.fields[field] = value
            if not meant_for_us and field in cast_columns.CAUTIONS:
                self.roster.warn(f"The {self.column(place)} {cast_columns.CAUTIONS[field]}")


def _check_no_error(text: str) -> None:
    if _ERROR.fullmatch(text):
        raise Invalid(f"The cell holds the spreadsheet error {text}.")

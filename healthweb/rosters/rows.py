"""One row of a table, as a character."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from healthweb.campaign.commands.roster import AddCharacter
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.fields import specs
from healthweb.engine.typed import columns, from_text, whole_number
from healthweb.engine.words import quoted
from healthweb.rosters import attack_columns, carried, cast_columns, stat_blocks
from healthweb.rosters.escaping import ERROR, from_literal
from healthweb.rosters.headers import CAST, key
from healthweb.rosters.layout import Layout, Meaning
from healthweb.rosters.roster import Recruit, Roster, wrong
from healthweb.rosters.shapes import Axes
from healthweb.rosters.sheet_cells import SheetCell

_SPECS = {spec.name: spec for spec in specs(AddCharacter)}


def column_name(header: Sequence[str], place: int, axes: Axes) -> str:
    return f"{axes.field} {quoted(header[place].strip()) if header[place].strip() else place + 1}"


class RowReader:
    def __init__(self, header: Sequence[str], axes: Axes, filled: Callable[[int], list[str]], roster: Roster) -> None:
        """`filled` gives all the texts of a column."""
        self.header, self.axes, self.roster = header, axes, roster
        self._holds_scores = cache(partial(_holds_scores, header, filled))
        self.keys = [key(cell) for cell in header]
        self.is_ours = cast_columns.are_ours(self.keys)
        self.unused: dict[int, None] = {}
        self.cast_cells: dict[tuple[int, Meaning], list[tuple[Recruit, Layout, str]]] = {}
        """They are read once every row is known."""

    def column(self, place: int) -> str:
        return column_name(self.header, place, self.axes)

    def _is_our_note(self, place: int) -> bool:
        """Those come back as they were, with any spaces."""
        return self.is_ours and self.keys[place] in ("playernotes", "gmnotes")

    def recruit(self, where: str, cells: Sequence[str], layout: Layout) -> Recruit:
        recruit = Recruit(where, {"name": "", "system": layout.fields.system, "sheet": {}})
        if any(cell.strip() for cell in cells[len(self.header) :]):
            cause = "It is past the header's last column. Put quotes around a value that holds the separator."
            raise wrong(f"{recruit.where}, column {len(cells)}", cause)
        filled = {place for place, cell in enumerate(cells) if cell.strip()}
        attack = layout.attack_in_parts()
        for place, meaning in layout.meanings:
            if place not in filled:
                continue
            if meaning.guessed:
                self.roster.warn("This is a guess", f"{self.column(place)} as {meaning.label}")
            if place in attack:
                continue
            try:
                self._read(recruit, layout, place, meaning, cells[place])
            except Refusal as refusal:
                raise wrong(f"{recruit.where}, {self.column(place)}", refusal.message, refusal.field) from None
        if filled.intersection(attack):
            self._read_attack(
                recruit, layout, {place: cells[place].strip() if place in filled else "" for place in attack}
            )
        self.unused |= dict.fromkeys(sorted(filled - layout.skipped - {place for place, _ in layout.meanings}))
        self._complete(recruit, layout)
        return recruit

    def _read(self, recruit: Recruit, layout: Layout, place: int, meaning: Meaning, cell: str) -> None:
        field, text = meaning.field, cell.strip()
        if meaning.column:
            _check_no_error(text)
            sheet_cell = SheetCell(recruit, layout.fields, meaning.column, self.column(place), self.roster)
            if meaning.entry:
                sheet_cell.read_entry(meaning.entry, text)
            elif self.is_ours:
                sheet_cell.read(from_literal(text))
            else:
                sheet_cell.read_loosely(text, holds_scores=self._holds_scores(place), guessed=meaning.guessed)
            return
        recruit.sources[field] = self.column(place)
        if field in ("notes", "gm_notes"):
            self._read_notes(recruit, layout, place, meaning, cell if self._is_our_note(place) else text)
        elif field in CAST:
            self.cast_cells.setdefault((place, meaning), []).append((recruit, layout, text))
        elif field == "state":
            recruit.state += cell.removeprefix(carried.GOES_ON)
        elif field == "name":
            _check_no_error(text)
            recruit.fields[field] = f"{recruit.fields[field]} {from_literal(text, is_name=True)}".strip()
        elif field != "system":
            _check_no_error(text)
            recruit.fields[field] = from_text(_SPECS[field], text, _SPECS[field].label)

    def _read_attack(self, recruit: Recruit, layout: Layout, parts: Mapping[int, str]) -> None:
        """Such columns hold prose as often as dice, so a row that cannot be read costs only its own attack."""
        text = attack_columns.as_one_cell([(self.header[place], part) for place, part in parts.items()])
        try:
            rules = layout.fields.headers.games[layout.fields.system]
            recruit.fields["attacks"] = cast_columns.read_cell("attacks", text, rules)
        except Refusal:
            written = quoted(" ".join(filter(None, parts.values())))
            self.roster.warn(
                "This attack was not understood, and was left out", f"{written} in {recruit.where.lower()}"
            )

    def _read_notes(self, recruit: Recruit, layout: Layout, place: int, meaning: Meaning, text: str) -> None:
        if self.keys[place] == "notes" and not meaning.chosen:  # they may be secrets
            self.roster.warn(f"The {self.column(place)} became your own notes. Players read only “player notes”.")
        if ERROR.fullmatch(text) and not self.is_ours:
            self.roster.warn(
                "A note that may be a spreadsheet's error was kept as it reads", f"{recruit.where.lower()} ({text})"
            )
        is_one_of_several = meaning.chosen and len(layout.places(meaning.field)) > 1
        if meaning.chosen and self.keys[place] and (is_one_of_several or whole_number(text) is not None):
            text = f"{self.header[place].strip()}: {text}"
        lines = [recruit.notes.get(meaning.field), text.replace("\r\n", "\n").replace("\r", "\n")]
        recruit.notes[meaning.field] = "\n".join(filter(None, lines))

    def _complete(self, recruit: Recruit, layout: Layout) -> None:
        """What follows from several cells together, or from one that is missing."""
        sheet = recruit.fields["sheet"]
        for pool in layout.fields.pools:
            source = recruit.sources.get(f"sheet.{pool.left.name}", "")
            # In our own files, an empty cell under the maximum is the game's default.
            has_default = self.is_ours and layout.places(layout.fields.of(pool.maximum).field)
            if not has_default and pool.fill_maximum(sheet):
                recruit.sources[f"sheet.{pool.maximum.name}"] = source
                self.roster.warn(f"With no maximum beside it, the {source} is the maximum too.")
            elif source and not has_default and pool.maximum.name not in sheet:
                guess = f"With nothing left in the {source} and no maximum, the game's usual maximum was taken"
                self.roster.warn(guess, recruit.where.lower())
            if not self.is_ours and (was := pool.fit(sheet)) is not None:
                fitted = f"{was:,} became {sheet[pool.left.name]:,} in {recruit.where.lower()}"
                self.roster.warn(f"The {source} must be from 0 to the maximum", fitted)
            try:
                pool.count_lost(sheet)
            except Refusal as refusal:
                raise recruit.blame(refusal) from None
        if self.roster.for_library and not self.is_ours:
            for column in columns(layout.fields.headers.games[layout.fields.system].sheet):
                if column.spec.style.on_for_foes and column.name not in sheet:
                    sheet[column.name] = True
                    self.roster.warn(f"{column.label} is ticked for these foes. {column.spec.help}")

    def finish(self) -> None:
        for (place, meaning), cells in self.cast_cells.items():
            self._read_cast_column(place, meaning, cells)
        for place in self.unused:
            self.roster.warn("Left out, since they have no place on these characters' sheets", self.column(place))

    def _read_cast_column(self, place: int, meaning: Meaning, cells: list[tuple[Recruit, Layout, str]]) -> None:
        """Someone's own "Side" or "Initiative" may mean something else: one such cell leaves its whole column out."""
        field, values = meaning.field, list[Any]()
        meant_for_us = meaning.chosen or (not meaning.guessed and (self.roster.for_library or self.is_ours))
        try:
            if not meaning.chosen and self.keys.count(self.keys[place]) > 1:
                raise Invalid("Another column has the same heading.")
            for _, layout, text in cells:
                _check_no_error(text)
                if field == "tags" and meaning.chosen and self.keys[place] and whole_number(text) is not None:
                    text = f"{self.header[place].strip()} {text}"
                rules = layout.fields.headers.games[layout.fields.system]
                values.append(cast_columns.read_cell(field, from_literal(text), rules))
        except Refusal as refusal:
            row = cells[len(values)][0].where
            if meant_for_us:
                raise wrong(f"{row}, {self.column(place)}", refusal.message, field) from None
            self.roster.warn(f"Left out the whole {self.column(place)}. {row}: {refusal.message}")
            return
        for (recruit, _, text), value in zip(cells, values, strict=True):
            recruit.fields[field] = [*recruit.fields.get(field, ()), *value] if field == "tags" else value
            if field == "initiative" and whole_number(text) is not None:
                became = f"{text} became {value}"
                self.roster.warn(f"A bare number in the {self.column(place)} is a modifier to the game's roll", became)
        if not meant_for_us and field in cast_columns.CAUTIONS:
            self.roster.warn(f"The {self.column(place)} {cast_columns.CAUTIONS[field]}")


def _holds_scores(header: Sequence[str], filled: Callable[[int], list[str]], place: int) -> bool:
    return stat_blocks.are_scores(header[place], filled(place))


def _check_no_error(text: str) -> None:
    if ERROR.fullmatch(text):
        raise Invalid(f"The cell holds the spreadsheet error {text}.")

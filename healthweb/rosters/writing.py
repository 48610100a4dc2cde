"""The roster as a spreadsheet that imports again, and the templates to fill in."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from healthweb.campaign.state import Character, Foe
from healthweb.engine.fields import WOUNDS
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, to_text
from healthweb.rosters import cast_columns
from healthweb.rosters.delimited import protected
from healthweb.rules import rule_set

Grid = list[list[str | int]]

FIRST = ["name", "system", "npc", "visibility"]
LAST = ["notes", "gm_notes"]


def _header(name: str) -> str:
    return "player notes" if name == "notes" else name.replace(".", " ").replace("_", " ")


def _cell(kind: str, text: str) -> str | int:
    return int(text) if kind == "amount" and text else text


def roster_grid(characters: Sequence[Character]) -> Grid:
    """Sheets, wounds and notes. Timers, conditions and portraits are only in the campaign's export."""
    return _grid([_row(character, character.npc, character.sheet.written()) for character in characters])


def library_grid(foes: Sequence[Foe]) -> Grid:
    """A field that a foe leaves to its game is an empty cell."""
    return _grid([_row(foe, True, foe.sheet) for foe in foes])


def _row(owner: Character | Foe, npc: bool, written: dict[str, Any]) -> dict[str, str | int]:
    first = dict(zip(FIRST, [owner.name, owner.system, "yes" if npc else "no", owner.visibility], strict=True))
    sheet = {
        column.name: _cell(column.spec.kind, column.text(written)) if column.path[0] in written else ""
        for column in columns(rule_set(owner.system).sheet)
        if column.path[0] in written or column.section != WOUNDS
    }
    return {**first, **cast_columns.cells(owner), **sheet, "notes": owner.notes, "gm_notes": owner.gm_notes}


def _grid(rows: Sequence[dict[str, str | int]]) -> Grid:
    names = [*dict.fromkeys([*FIRST, *(name for row in rows for name in row if name not in LAST)]), *LAST]
    return [[_header(name) for name in names], *([row.get(name, "") for name in names] for row in rows)]


def template_grid(rules: RuleSet[Any, Any]) -> Grid:
    """With one row that shows the defaults."""
    wanted = [column for column in columns(rules.sheet) if column.section != WOUNDS]
    defaults = [_cell(column.spec.kind, to_text(column.spec, column.spec.default)) for column in wanted]
    blank = [*(name for name in cast_columns.FIELDS if name not in rules.sheet.model_fields), "gm_notes"]
    return [
        [*FIRST, *(_header(column.name) for column in wanted), *map(_header, blank)],
        ["Example", rules.name, "no", "", *defaults, *("" for _ in blank)],
    ]


def as_csv(grid: Grid) -> bytes:
    """Every text is quoted, so that no locale's separator can split one; and Excel needs the BOM to see UTF-8."""
    text = io.StringIO(newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([protected(cell) if isinstance(cell, str) else cell for cell in row] for row in grid)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid: Grid) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Roster", "B2"
    for number, row in enumerate(grid, 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type, cell.number_format = "s", "@"  # text, even if it begins with = or is edited
            if number == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[cell.coordinate[:-1]].width = 26 if place == 1 else max(13, len(str(value)) + 3)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}

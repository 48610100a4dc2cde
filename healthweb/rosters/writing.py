"""The roster as a spreadsheet that imports again, and the templates to fill in."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from healthweb.campaign.state import Character
from healthweb.engine.fields import WOUNDS
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, to_text
from healthweb.rosters.delimited import protected

Grid = list[list[str | int]]

FIRST = ["name", "system", "npc", "visibility"]


def _header(name: str) -> str:
    return "player notes" if name == "notes" else name.replace(".", " ").replace("_", " ")


def _cell(kind: str, text: str) -> str | int:
    return int(text) if kind == "amount" and text else text


def roster_grid(characters: Sequence[Character]) -> Grid:
    """Sheets, wounds and notes. Timers, conditions and portraits are only in the campaign's export."""
    rows: list[dict[str, str | int]] = []
    for character in characters:
        written = character.sheet.written()
        sheet = {
            column.name: _cell(column.spec.kind, column.text(written)) for column in columns(character.rules.sheet)
        }
        first = [character.name, character.system, "yes" if character.npc else "no", character.visibility]
        rows.append(
            dict(zip(FIRST, first, strict=True)) | sheet | {"notes": character.notes, "gm_notes": character.gm_notes}
        )
    last = ["notes", "gm_notes"]
    names = [*dict.fromkeys([*FIRST, *(name for row in rows for name in row if name not in last)]), *last]
    return [[_header(name) for name in names], *([row.get(name, "") for name in names] for row in rows)]


def template_grid(rules: RuleSet[Any, Any]) -> Grid:
    """With one row that shows the defaults."""
    wanted = [column for column in columns(rules.sheet) if column.section != WOUNDS]
    defaults = [_cell(column.spec.kind, to_text(column.spec, column.spec.default)) for column in wanted]
    return [
        [*FIRST, *(_header(column.name) for column in wanted), "gm notes"],
        ["Example", rules.name, "no", "", *defaults, ""],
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

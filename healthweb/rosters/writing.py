"""The roster as a spreadsheet that imports again, and the templates to fill in."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from healthweb.campaign.state import Campaign, Character, Foe
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.fields import WOUNDS
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import Column, to_text
from healthweb.rosters import carried, cast_columns
from healthweb.rosters.escaping import for_xlsx, literal, no_formula
from healthweb.rosters.headers import CAST, STATE, spelt, written_headers

Grid = list[list[str | int]]

FIRST = ["name", "system", "npc", "visibility"]
LAST = ["player notes", "gm notes"]


def _cell(kind: str, text: str) -> str | int:
    return int(text) if kind == "amount" and text else literal(text)


def roster_grid(campaign: Campaign) -> Grid:
    characters = campaign.present
    parts = [carried.in_cells(carried.write(campaign, character)) for character in characters]
    width = max(map(len, parts), default=0)
    more = [[f"{STATE} {place + 1}" if place else STATE for place in range(width)], *parts]
    grid = _grid([(character, character.rules) for character in characters])
    return [[*row, *cells, *[""] * (width - len(cells))] for row, cells in zip(grid, more, strict=True)]


def library_grid(foes: Sequence[Foe], games: Catalogue | None = None) -> Grid:
    """A field that a foe leaves to its game is an empty cell. `games` are the campaign's."""
    games = Catalogue() if games is None else games
    return _grid([(foe, games[foe.system]) for foe in foes])


def _row(owner: Character | Foe, rules: RuleSet[Any, Any], headers: dict[str, Column]) -> dict[str, str | int]:
    npc, written = (True, owner.sheet) if isinstance(owner, Foe) else (owner.npc, owner.sheet.written())
    first = dict(
        zip(
            FIRST,
            [literal(owner.name, is_name=True), owner.system, "yes" if npc else "no", owner.visibility],
            strict=True,
        )
    )
    cast = {spelt(name): literal(text) for name, text in cast_columns.cells(owner, rules).items()}
    sheet = {
        header: _cell(column.spec.kind, column.text(written)) if column.path[0] in written else ""
        for header, column in headers.items()
        if column.path[0] in written or column.section != WOUNDS
    }
    return {**first, **cast, **sheet, "player notes": owner.notes, "gm notes": owner.gm_notes}


def _grid(owners: Sequence[tuple[Character | Foe, RuleSet[Any, Any]]]) -> Grid:
    by_game = {rules: written_headers(rules) for rules in {rules for _, rules in owners}}
    rows = [_row(owner, rules, by_game[rules]) for owner, rules in owners]
    headers = [*dict.fromkeys([*FIRST, *(header for row in rows for header in row if header not in LAST)]), *LAST]
    return [[*headers], *([row.get(header, "") for header in headers] for row in rows)]


def template_grid(rules: RuleSet[Any, Any]) -> Grid:
    """With one row that shows the defaults."""
    wanted = {header: column for header, column in written_headers(rules).items() if column.section != WOUNDS}
    defaults = [_cell(column.spec.kind, to_text(column.spec, column.spec.default)) for column in wanted.values()]
    blank = [*(spelt(name) for name in CAST if name not in rules.sheet.model_fields), "gm notes"]
    return [[*FIRST, *wanted, *blank], ["Example", rules.name, "no", "", *defaults, *("" for _ in blank)]]


def as_csv(grid: Grid) -> bytes:
    """Every text is quoted, so that no locale's separator can split one; and Excel needs the BOM to see UTF-8."""
    text = io.StringIO(newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([no_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in grid)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid: Grid) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Roster", "B2"
    for number, row in enumerate(grid, 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, for_xlsx(value) or None if isinstance(value, str) else value)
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

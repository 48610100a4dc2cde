"""Prints the cells of the workbook on standard input, as JSON.

It is a process of its own because two cells far apart make the reader allocate the whole rectangle between them, and
a failure there aborts the process. It also leaves the server's other tables running meanwhile.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MEMORY = 1024**3
MOST_CELLS = 300_000
ODS_ERROR = b'calcext:value-type="error"'
UNCALCULATED = "a formula with no saved result"

Cells = dict[int, dict[int, str]]
"""Text by row and column, from 0."""


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _cells(sheet: CalamineSheet) -> Cells:
    cells: Cells = {}
    for number, row in enumerate(sheet.to_python(skip_empty_area=False)):
        if filled := {place: text for place, value in enumerate(row) if value != "" and (text := _text(value)).strip()}:
            cells[number] = filled
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and left in cells.get(top, {}):  # a cell merged downward speaks for each of its rows
            for number in (number for number in cells if top < number <= bottom):
                cells[number][left] = cells[top][left]
    return cells


def _with_errors_as_text(data: bytes) -> bytes:
    """Calamine reads an ods error cell as empty. Without its marks, it reads as the text that it shows."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
        if ODS_ERROR not in content:
            return data
        content = content.replace(b'office:string-value=""', b"").replace(ODS_ERROR, b"")
        with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, content if name == "content.xml" else archive.read(name))
    return rewritten.getvalue()


def _restore_errors(data: bytes, sheets: dict[str, Cells]) -> None:
    """Calamine reads an error, or a formula that was never calculated, as an empty cell, which would mean a default."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if not any(re.search(rb'\bt="e"|<(\w+:)?f[ >]', part) for part in parts):
            return
    from openpyxl import load_workbook

    values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    for name, cells in sheets.items():
        for number, pair in enumerate(zip(values[name].iter_rows(), formulas[name].iter_rows(), strict=False)):
            for place, (value, formula) in enumerate(zip(*pair, strict=False)):
                if value.data_type == "e":
                    cells.setdefault(number, {})[place] = str(value.value)
                elif formula.data_type == "f" and value.value is None and value.data_type == "n":
                    cells.setdefault(number, {})[place] = UNCALCULATED


def main() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # not on Windows, and not always on macOS
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    data = sys.stdin.buffer.read()
    zipped = data.startswith(b"PK")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data) if zipped else data))
    visible = [one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    sheets = {name: _cells(workbook.get_sheet_by_name(name)) for name in visible}
    if zipped:
        _restore_errors(data, sheets)
    if sum(len(cells) * (max(map(max, cells.values())) + 1) for cells in sheets.values() if cells) > MOST_CELLS:
        raise MemoryError
    json.dump(
        {name: sorted((number, list(row.items())) for number, row in cells.items()) for name, cells in sheets.items()},
        sys.stdout,
    )


if __name__ == "__main__":
    main()

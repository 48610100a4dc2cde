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

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 1024**3
MOST_CELLS = 300_000
LARGEST_AREA = 50_000_000
"""From A1 to a sheet's last cell, empty cells included."""
ODS_ERROR = b'calcext:value-type="error"'
XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\s[^<>]*?)\bt="e"')
XLSX_UNCALCULATED = re.compile(
    rb"<(?P<prefix>(?:\w+:)?)c(?P<attributes>(?:\s[^<>]*)?)>\s*"
    rb"<(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>)\s*"  # a formula
    rb"(?:<(?P=prefix)v\s*(?:/>|></(?P=prefix)v>)\s*)?</(?P=prefix)c>"  # and an empty value, or none
)
UNCALCULATED = b"a formula with no saved result"

UNREADABLE, TOO_LARGE = 1, 3
"""Exit statuses. Python itself exits with 1 after any exception that is not caught."""

Cells = dict[int, dict[int, str]]
"""Text by row and column, from 0."""


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _cells(sheet: CalamineSheet) -> tuple[Cells, list[int]]:
    """With the rows at which a cell is merged downward."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > LARGEST_AREA:
        raise MemoryError
    cells: Cells = {}
    merged: set[int] = set()
    for number, row in enumerate(sheet.to_python(skip_empty_area=False)):
        if filled := {place: text for place, value in enumerate(row) if value != "" and (text := _text(value)).strip()}:
            cells[number] = filled
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if top < bottom and left in cells.get(top, {}):  # a cell merged downward speaks for each of its rows
            for number in (number for number in cells if top < number <= bottom):
                cells[number][left] = cells[top][left]
                merged.add(top)
    return cells, sorted(merged)


def _with_errors_as_text(data: bytes) -> bytes:
    """Calamine reads an error, or a formula that was never calculated, as an empty cell, which would mean a default."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            if name == "content.xml" and ODS_ERROR in content:
                content = content.replace(b'office:string-value=""', b"").replace(ODS_ERROR, b"")
            elif name.startswith("xl/worksheets/"):
                content = XLSX_ERROR.sub(rb'\1t="str"', XLSX_UNCALCULATED.sub(_uncalculated_as_text, content))
            copy.writestr(name, content)
    return rewritten.getvalue()


def _uncalculated_as_text(cell: re.Match[bytes]) -> bytes:
    prefix, attributes = cell["prefix"], re.sub(rb'\st="n"', b"", cell["attributes"])
    if re.search(rb"\st=", attributes):  # it was calculated, and gave an empty text
        return cell[0]
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (prefix, attributes, prefix, UNCALCULATED, prefix, prefix)


def _sheets(data: bytes) -> dict[str, Any]:
    """A hidden one is named, and not read. A chart on a tab of its own is no sheet."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data) if data[:2] == b"PK" else data))
    sheets, size = {}, 0
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            hidden = sheet.visible != SheetVisibleEnum.Visible
            cells, merged = ({}, []) if hidden else _cells(workbook.get_sheet_by_name(sheet.name))
            size += len(cells) * (max(map(max, cells.values()), default=0) + 1)
            if size > MOST_CELLS:
                raise MemoryError
            rows = sorted((number, list(row.items())) for number, row in cells.items())
            sheets[sheet.name] = {"rows": rows, "merged": merged, "hidden": hidden}
    return sheets


def main() -> int:
    with contextlib.suppress(ImportError, ValueError, OSError):  # not on Windows, and not always on macOS
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        sheets = _sheets(sys.stdin.buffer.read())
    except MemoryError:
        return TOO_LARGE
    except CalamineError as error:  # its own limit on an ods has no exception class
        return TOO_LARGE if "limit exceeded" in str(error).lower() else UNREADABLE
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())

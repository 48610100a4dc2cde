"""Keeps a text in a cell from being taken for a formula, a comment or an error. Reading takes each mark off again."""

import re

ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3}")
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
_XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def no_formula(text: str) -> str:
    """For a CSV, where a leading apostrophe keeps a spreadsheet from running the cell."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_no_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _is_misleading(text: str, is_name: bool) -> bool:
    bare = text.lstrip("'")
    return bool(ERROR.fullmatch(bare)) or (is_name and bare.startswith("#"))


def literal(text: str, is_name: bool = False) -> str:
    """For a text that we ourselves would read as a comment or as a spreadsheet's error."""
    return f"'{text}" if _is_misleading(text, is_name) else text


def from_literal(text: str, is_name: bool = False) -> str:
    return text.removeprefix("'") if _is_misleading(text, is_name) else text


def for_xlsx(text: str) -> str:
    """An xlsx takes "_x0041_" for the letter A. And a workbook is read as a CSV is, since it may have been one."""
    return _XLSX_ESCAPE.sub("_x005F_", no_formula(text) if text.startswith("'") else text)

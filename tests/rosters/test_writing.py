import csv
import io

import openpyxl
import pytest

from healthweb.rosters.writing import FORMATS, as_csv, as_xlsx, roster_grid, template_grid
from healthweb.rules import rule_sets
from tests.parties import AWKWARD
from tests.rosters.files import characters, described, imported, xlsx
from tests.table import Table

FORMULAS = ("=1+1", "+A1", "-2", "@SUM(A1)", "'=quoted", "a;=1+1")
each_format = pytest.mark.parametrize("write", [write for write, _ in FORMATS.values()], ids=FORMATS)


def named(*names):
    table = Table()
    for name in dict.fromkeys(names):
        table.do("add_character", name=name)
    table.do("edit_character", notes='=HYPERLINK("x")\nSecond line', gm_notes="A traitor")
    return table.campaign


@each_format
def test_the_roster_imports_again_unchanged(write):
    awkward = named(*AWKWARD, *FORMULAS, "007", "Name", "TRUE", "Total")
    again, warnings = imported(write(roster_grid(awkward)), "scale")
    assert (described(again), warnings) == (described(awkward), [])


@each_format
@pytest.mark.parametrize(
    "text",
    ["#N/A", "'#N/A", "Err:502", "# Goals", "a_x0041_b", "_x005F_x0041_", "_x4e2d_", "\t=1+1", " \n@x ", "'\t=1"],
)
def test_a_text_comes_back_as_it_was(write, text):
    table = Table()
    table.do("edit_character", notes=text, gm_notes=text)
    if word := text.strip().replace("\t", ""):
        table.do("add_character", name=word, alias=word, tags=[word])
    again, warnings = imported(write(roster_grid(table.campaign)))
    assert (described(again), warnings) == (described(table.campaign), [])


@pytest.mark.parametrize("note", ["\t=1+1", "\n=1+1", "  @SUM(A1)", "\tplain"])
def test_a_formula_behind_white_space_is_protected_too(note):
    table = Table()
    table.do("edit_character", notes=note)
    assert f"'{note}" in list(csv.reader(io.StringIO(as_csv(roster_grid(table.campaign)).decode(), newline="")))[1]


def test_no_cell_can_run_as_a_formula():
    grid = roster_grid(named(*FORMULAS))
    cells = [cell for row in csv.reader(io.StringIO(as_csv(grid).decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(grid))).active
    assert (sheet["A3"].value, {cell.data_type for row in sheet for cell in row}) == ("=1+1", {"s", "n"})


@each_format
@pytest.mark.parametrize("system", rule_sets())
def test_a_template_gives_a_character_with_the_defaults(write, system):
    assert characters(write(template_grid(rule_sets()[system])))["Example"] == described(Table(system).campaign)["a"]


def test_a_csv_that_was_saved_again_as_a_workbook_loses_its_apostrophes():
    campaign = named(*FORMULAS)
    rows = csv.reader(io.StringIO(as_csv(roster_grid(campaign)).decode("utf-8-sig"), newline=""))
    assert characters(xlsx(rows)) == described(campaign)

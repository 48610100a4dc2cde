import csv
import io

import openpyxl
import pytest

from healthweb.rosters.writing import FORMATS, as_csv, as_xlsx, roster_grid, template_grid
from healthweb.rules import rule_sets
from tests.parties import AWKWARD
from tests.random_play import played
from tests.rosters.files import characters, described, imported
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
    for campaign in (awkward, *(played(seed).campaign for seed in range(12 if write is as_csv else 3))):
        again, warnings = imported(write(roster_grid(campaign.present)), "scale")
        assert (described(again), warnings) == (described(campaign), [])


def test_no_cell_can_run_as_a_formula():
    grid = roster_grid(named(*FORMULAS).present)
    cells = [cell for row in csv.reader(io.StringIO(as_csv(grid).decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(grid))).active
    assert (sheet["A3"].value, {cell.data_type for row in sheet for cell in row}) == ("=1+1", {"s", "n"})


@each_format
@pytest.mark.parametrize("system", rule_sets())
def test_a_template_gives_a_character_with_the_defaults(write, system):
    assert characters(write(template_grid(rule_sets()[system])))["Example"] == described(Table(system).campaign)["a"]

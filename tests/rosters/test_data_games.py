"""Rosters of games that are data: those that are shipped, and a campaign's own."""

import csv
import io

import openpyxl
import pytest

from healthweb.campaign.state import Campaign
from healthweb.data_games.shipped import shipped
from healthweb.engine.errors import Invalid
from healthweb.rosters.writing import FORMATS, as_csv, as_xlsx, library_grid, roster_grid, template_grid
from tests.awkward_game import AWKWARD_GAME, hits_for
from tests.client import Campaign as Served
from tests.rosters import files
from tests.rosters.files import described
from tests.table import Table

SYSTEMS = [*shipped(), "salt"]


def imported(data, *games, for_library=False):
    """Into an empty campaign of Mage that has these games, or else the awkward one."""
    settings = Table(games=games or (AWKWARD_GAME,)).campaign.settings
    campaign, warnings = files.imported(data, into=Campaign(settings), for_library=for_library)
    assert warnings == []
    return campaign


def pool_game(name, title):
    return {"name": name, "title": title, "tracks": [{"name": "grit", "type": "pool", "size": 4}]}


@pytest.fixture(scope="module")
def table():
    table = Table(games=(AWKWARD_GAME,))
    for system in SYSTEMS:
        attacks = [{"name": "Knife", "action": "damage", "amount": 2, "track": hits_for(system)[0]["track"]}]
        table.do("add_character", name=system, system=system, sheet={"armor": 0}, initiative="1d6", attacks=attacks)
        table.do("edit_character", character=system, gm_notes="A spy")
        for hit in hits_for(system):
            table.do("damage", character=system, **hit)
        table.do("save_foe", character=system)
    return table


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_of_every_game_imports_as_the_same_sheets(table, file_format):
    again = imported(FORMATS[file_format][0](roster_grid(table.campaign)))
    assert described(again) == described(table.campaign)
    assert {game.name for game in again.settings.games} == set(SYSTEMS)


def test_a_library_of_every_game_imports_as_the_same_foes(table):
    settings = table.campaign.settings
    again = imported(as_csv(library_grid(settings.foes, settings.catalogue)), for_library=True)
    assert again.settings.foes == settings.foes


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_template_imports_as_a_new_character(system):
    new = Table(system, games=(AWKWARD_GAME,))
    again = imported(as_csv(template_grid(new.character().rules)))
    assert described(again)["Example"] == described(new.campaign)["a"]


def test_a_header_that_would_be_read_as_another_is_numbered(table):
    header = roster_grid(Table("salt", games=(AWKWARD_GAME,)).campaign)[0]
    assert {"gm notes", "gm notes (2)", "hit points size", "hitpoints size (2)"} <= set(header)


def test_a_tracks_label_is_a_header_unless_it_could_mean_something_else():
    found = described(imported("name,system,الروح والعزيمة (2),initiative\nIlse,salt,9,1d6".encode()))["Ilse"]
    assert (found["spirit_size"], found["initiative_size"], found["initiative"]) == (9, 5, "1d6")


def test_no_word_of_a_definition_or_an_injury_becomes_a_formula():
    table = Table("salt", games=(AWKWARD_GAME,))
    table.do("damage", track="gm", amount=1, name="=1+1")
    grid = roster_grid(table.campaign)
    cells = [cell for row in csv.reader(io.StringIO(as_csv(grid).decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(grid))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_a_game_is_found_by_its_name_before_anothers_title():
    games = pool_game("ours", "Mage"), pool_game("grim", "Grim Tales")
    found = described(imported(b"name,system\nA,Mage\nB,grim tales\nC,Ours", *games))
    assert [character["system"] for character in found.values()] == ["mage", "grim", "ours"]


def test_a_title_that_two_games_share_is_refused():
    with pytest.raises(Invalid, match=r"“Grim” could be more than one game. Use first or second"):
        imported(b"name,system\nA,Grim", pool_game("first", "Grim"), pool_game("second", "Grim"))


def test_another_campaigns_game_is_refused_with_what_to_do(table):
    with pytest.raises(Invalid, match=r"Row 2.*no rule set “salt”.*must be in this campaign"):
        imported(as_csv(roster_grid(Table("salt", games=(AWKWARD_GAME,)).campaign)), pool_game("ours", "Ours"))


def test_a_campaigns_own_template_is_served_to_its_game_master_and_imports(server):
    game = Served(server)
    game.do("set_game", game=AWKWARD_GAME)
    template = game.call("GET", "/roster.csv?template=salt").content
    assert game.call("POST", "/import", content=template).json()["added"] == ["Example"]
    game.do("save_foe", character="Example")
    assert b"guard size" in game.call("GET", "/roster.csv?from=library").content
    assert game.call("GET", "/roster.csv?template=salt", game.seat("Example")).status_code == 403
    assert Served(server).call("GET", "/roster.csv?template=salt").status_code == 404

"""Tables that are not one header with a character in each row."""

import csv
import io

import pytest

from tests.rosters.files import characters, gives, ods, refusal, warnings, xlsx

GAME = "fifth-edition"
PLAIN = "Name,Current HP,Max HP,AC\nOdile Varn,7,10,12\nBram,20,24,14\n"
SIDEWAYS = "Name,Odile Varn,Bram\nCurrent HP,7,20\nMax HP,10,24\nAC,12,14\n"


def in_every_format(text):
    rows = list(csv.reader(io.StringIO(text)))
    return text, text.replace(",", "\t"), text.replace(",", ";"), xlsx(rows), ods(rows)


@pytest.mark.parametrize(
    "text",
    [
        SIDEWAYS,
        SIDEWAYS.removeprefix("Name"),
        "Our party,,\n" + SIDEWAYS,
        SIDEWAYS + "Class,Rogue,Cleric\nPassive Perception,11,15\nRace,Elf,Dwarf\n",
        "Player name,Sam,Kit\n" + SIDEWAYS.replace("Name", "Character"),
        ",Name,Odile Varn,Bram\nCombat,Current HP,7,20\n,Max HP,10,24\n,AC,12,14",
        "".join(f",{line}\n" for line in SIDEWAYS.splitlines()),
    ],
)
def test_a_character_in_each_column(text):
    for data in in_every_format(text):
        assert characters(data, GAME) == characters(PLAIN, GAME)
        assert "turned on its side" in warnings(data, GAME)


def test_a_turned_table_is_spoken_of_as_it_stands():
    assert refusal("Name,Odile,Bram\nStamina,2,lots\nWillpower,3,4").startswith("Column 3, row “Stamina”: ")


def test_a_turned_tables_columns_can_be_chosen():
    found = characters(SIDEWAYS + "Class,Rogue,Cleric", GAME, columns={"tags": 5})
    assert [list(one["tags"]) for one in found.values()] == [["Rogue"], ["Cleric"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Class\nCon,Rogue\nBram,Cleric", ["Con", "Bram"]),
        ("Name,Stamina\nLife,2\nBlood,3", ["Life", "Blood"]),
        ("Name\nLife\nBlood", ["Life", "Blood"]),
    ],
)
def test_characters_named_like_headings_turn_nothing(text, names):
    assert list(characters(text)) == names


@pytest.mark.parametrize(
    "header",
    [
        "Name,HP,,AC\n,Current,Max,",
        ",HP,,\nName,Current,Max,AC",
        ",Hit points,Hit points,AC\nName,Now,Maximum,",
        "Name,HP,HP,AC\nName,Current,Max,AC",
        "Our party,,,\nName,Current,Max,AC\n,HP,HP,",
    ],
)
def test_a_header_in_two_rows(header):
    for data in in_every_format(header + PLAIN[PLAIN.index("\n") :]):
        assert characters(data, GAME) == characters(PLAIN, GAME)
        assert "Two rows were read together" in warnings(data, GAME)
        assert ("Skipped 1 row above" in warnings(data, GAME)) == header.startswith("Our")


def test_armour_over_kinds_of_damage_is_not_taken_for_wounds():
    text = ",,Armour,\nName,Stamina,Bashing,Lethal\nIlse,3,2,1"
    assert characters(text) == characters("name,stamina,armor bashing,armor lethal\nIlse,3,2,1")


def test_a_title_never_shows_notes_to_a_player():
    gives("Player,\nName,Notes\nIlse,A spy", "Ilse", gm_notes="A spy", notes="")


LINED_UP = """Name         Current HP   Max HP   AC
----------   ----------   ------   --
Odile Varn   7            10       12
Bram         20           24       14
"""


def test_columns_lined_up_with_spaces():
    assert characters(LINED_UP, GAME) == characters(f"```\n{LINED_UP}```", GAME) == characters(PLAIN, GAME)


def test_an_empty_cell_among_spaces_shifts_nothing():
    assert refusal(LINED_UP.replace("20", "  "), system=GAME).startswith("Row 4: Spaces do not show")


def test_two_spaces_in_a_list_of_names_part_nothing():
    assert len(characters("Name\nOdile  Varn\nBram")) == 2

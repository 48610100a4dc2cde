"""Foes as a game master keeps them: a sheet beside the party's, with the headers of a stat block."""

import pytest

from tests.rosters.files import characters, imported, warnings, xlsx

FIFTH = "fifth-edition"
PARTY = [["Character", "AC", "HP"], ["Brak", 14, 45]]
FOES = [["Name", "AC", "HP", "Init"], ["Goblin", 15, 7, "+2"]]
SCIMITAR = {"name": "Scimitar", "action": "damage", "amount": "1d6+2", "type": "slashing"}


def workbook(**sheets):
    def prepare(book):
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)

    return xlsx([], prepare)


def attacks(text, system=FIFTH, **choices):
    return {name: list(found["attacks"]) for name, found in characters(text, system, **choices).items()}


@pytest.mark.parametrize(
    "foes", [{"Monsters": FOES}, {"Sheet2": [["Enemy", "HP"], ["Goblin", 7]]}], ids=["title", "header"]
)
def test_the_library_takes_the_sheet_of_foes_and_the_roster_the_other(foes):
    data = workbook(Party=PARTY, **foes)
    assert [foe.name for foe in imported(data, FIFTH, for_library=True)[0].settings.foes] == ["Goblin"]
    assert list(characters(data, FIFTH)) == ["Brak"]


def test_a_mere_list_of_names_does_not_win_over_the_foes():
    assert list(characters(workbook(Loot=[["Name", "Price"], ["Rope", 1]], Monsters=FOES), FIFTH)) == ["Goblin"]


@pytest.mark.parametrize("header", ["Resist,Immune,Vuln.", "Resistant to,Dmg Immunities,Vulnerable"])
def test_short_headers_give_the_defences(header):
    found = characters(f"Monster,{header}\nSkeleton,cold,poison,bludgeoning", FIFTH)["Skeleton"]
    assert [list(found[name]) for name in ("resistances", "immunities", "vulnerabilities")] == [
        *(["cold"], ["poison"], ["bludgeoning"])
    ]


@pytest.mark.parametrize("harm", ["1d6+2 slashing", "1d6+2, Slashing", "5 (1d6 + 2) slashing damage"])
def test_an_attack_is_read_as_a_book_writes_it_in_one_column_or_two(harm):
    for table in (
        f'Attacks\nGoblin,"Scimitar: {harm}"',
        f'Attack,Damage\nGoblin,Scimitar,"{harm}"',
        f'Dmg,Weapon\nGoblin,"{harm}",Scimitar',
    ):
        assert attacks(f"Name,{table}") == {"Goblin": [SCIMITAR]}


def test_any_game_takes_an_attack_from_two_columns_of_the_persons_choice():
    found = attacks("Name,Uses,For\nVoss,Pistol,4 lethal", "mage", columns={"attacks": ["Uses", "For"]})
    assert found == {"Voss": [{"name": "Pistol", "action": "damage", "amount": 4, "kind": "lethal"}]}


def test_an_attack_that_is_prose_is_left_out_alone_and_one_without_a_name_gets_one():
    table = "Name,Attack,Damage\nGoblin,Scimitar,1d6+2 slashing\nGhost,Possess,see the book\nRat,+4,1\nCat,,2\nOwl,,"
    names = {who: [attack["name"] for attack in found] for who, found in attacks(table).items()}
    assert names == {"Goblin": ["Scimitar"], "Ghost": [], "Rat": ["Attack +4"], "Cat": ["Attack"], "Owl": []}
    assert "was left out: “Possess see the book” in row 3" in warnings(table, FIFTH)


@pytest.mark.parametrize("header", ["Attack", "Damage"])
def test_either_column_alone_is_no_attack(header):
    assert attacks(f"Name,{header}\nBrak,4") == {"Brak": []}

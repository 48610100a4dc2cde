"""Other people's headers: what we guess, and what the person says instead."""

import pytest

from healthweb.engine.errors import Invalid
from healthweb.rosters.choices import parse_columns, parse_encoding
from tests.rosters.files import FIXTURES, characters, gives, imported, refusal, warnings, xlsx

FIFTH = "fifth-edition"


def sample(name):
    return (FIXTURES / name).read_bytes()


def test_a_health_column_alone_is_the_maximum_too():
    data = sample("health-column.csv")
    gives(data, "Marsh Ogre", "kleptonomicon", health=45, max_health=45)
    gives(data, "Tallow Imp", "kleptonomicon", health=5, max_health=5)
    assert "is the maximum too" in warnings(data, "kleptonomicon")


def test_a_longer_header_is_guessed_aloud():
    assert list(characters(sample("longer-header.csv"))) == ["Odile", "Bram"]
    assert "a guess: column “Party Member Name” as Name" in warnings(sample("longer-header.csv"))


def test_a_row_with_no_name_is_skipped_aloud():
    assert list(characters(sample("stray-cell.csv"))) == ["Dock Guard", "Fence"]
    assert "for having no name: row 4." in warnings(sample("stray-cell.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "Player Name,Character Name (full)\nSam,Odile Marsh",
        "charName;level\nOdile Marsh;3",
        "Name,Character Name\nSam,Odile Marsh",
        "Players Name,Hero\nSam,Odile Marsh",
        "Nom du joueur;Nom du personnage\nSam;Odile Marsh",
        "Nombre del jugador;Personaje\nSam;Odile Marsh",
        "Player name\tMonster\nSam\tOdile Marsh",
        "NPC,Town\nOdile Marsh,Dunmere",
        "First name,Last name\nOdile,Marsh",
        "Names of the party\n\nid,pc_name,level\n1,Odile Marsh,3",
        "Hero name,Type,Level\nOdile Marsh,Character,3",
        "# name, level\nOdile Marsh,3",
        "# One name, and a level, to a row\nWho,Level\nOdile Marsh,3\n# Bram,2",
        "#,Name\n#1,Odile Marsh",
        "Campaign name,Drowned\nName,Clan\nOdile Marsh,Brujah",
    ],
)
def test_the_names_are_found(text):
    assert list(characters(text)) == ["Odile Marsh"]


def test_a_comment_is_skipped_aloud():
    assert "as a comment, for beginning with #: row 2 and row 4" in warnings(
        "name,stamina\n#a,b,c,d\nIlse,3\n # Bram,2"
    )


@pytest.mark.parametrize(
    ("header", "cells", "left", "most"),
    [
        ("HP", "45", 45, 45),
        ("Hit Points", "22 (4d8+4)", 22, 22),
        ("health", "14/22", 14, 22),
        ("HP", "14 / 22 (poisoned)", 14, 22),
        ("HP", "-3/22", 0, 22),
        ("HP (cur/max)", "14/22", 14, 22),
        ("HP,Max HP", "14/22,22", 14, 22),
        ("Current HP,Maximum HP", "14/22,22", 14, 22),
        ("Max HP", "30", 30, 30),
        ("HP,Max HP", "14,22", 14, 22),
        ("HP (max),Hit points", "22,14", 14, 22),
        ("HP,Current HP", "22,14", 14, 22),
        ("max_health,current_health", "22,", 22, 22),
        ("max_health,current_health", ",22", 22, 22),
    ],
)
def test_health_in_each_game_that_counts_it(header, cells, left, most):
    text = f"name,{header}\na,{cells}"
    gives(text, "a", "kleptonomicon", health=left, max_health=most)
    gives(text, "a", FIFTH, hp=left, max_hp=most)
    gives(text, "a", "hit-points", hp_lost=most - left, hp_size=most)
    assert "Left out" in warnings(text, "mage")


@pytest.mark.parametrize("system", ["kleptonomicon", FIFTH, "hit-points"])
def test_health_out_of_range_is_fitted_aloud(system):
    text = "name,hp,max hp\na,{},5\nb,{},5"
    assert characters(text.format(9, -2), system) == characters(text.format(5, 0), system)
    assert "9 became 5 in row 2 and -2 became 0 in row 3" in warnings(text.format(9, -2), system)


def test_a_list_of_monsters():
    text = (
        "Creature,AC,HP,Init,CON,Hit Dice,Damage Resistances\n"
        'Wight,14 (studded leather),45,+2,16,6d8+18,"necrotic; piercing, and slashing from nonmagical attacks"\n'
        "Rat,varies,1,-1,9,1d4-1,None"
    )
    gives(text, "Wight", FIFTH, armor_class=14, max_hp=45, initiative="1d20+2", constitution=3, hit_dice=6, hit_die=8)
    gives(text, "Wight", FIFTH, resistances=["necrotic", "piercing", "slashing"])
    gives(text, "Rat", FIFTH, armor_class=10, initiative="1d20-1", constitution=-1, hit_die=4, resistances=[])
    said = warnings(text, FIFTH)
    assert all(
        part in said for part in ("“varies” in row 3", "studded", "scores", "from nonmagical", "+2 became 1d20+2")
    )
    assert all(foe.sheet["monster"] for foe in imported(text, FIFTH, for_library=True)[0].settings.foes)


def test_two_maximums_that_differ_are_refused():
    assert "and so does column “Max HP”" in refusal("name,HP,Max HP\na,14/22,25", system=FIFTH)


@pytest.mark.parametrize(
    ("header", "cells", "modifiers"),
    [("Constitution", [14, 6, 5], [2, -2, -3]), ("Con score", [3], [-4]), ("Con", [0, 2, 10], [0, 2, 10])],
)
def test_low_constitution_scores_are_told_from_modifiers(header, cells, modifiers):
    text = f"name,{header}\n" + "".join(f"c{cell},{cell}\n" for cell in cells)
    assert [found["constitution"] for found in characters(text, FIFTH).values()] == modifiers


def test_armour_class_is_no_armour_that_comes_off_damage():
    gives("name,ac\na,15", "a", "kleptonomicon", armor=0)


def test_a_modifier_to_initiative_is_preferred_to_a_roll():
    gives("name,initiative\na,3", "a", initiative="1d10+3")
    gives("name,initiative,initiative_bonus\na,17,0", "a", FIFTH, initiative="1d20")


def test_what_the_rules_change_is_named():
    assert "changed Blood: “a” from “4” to “0”" in warnings("name,kindred,blood\na,no,4", "masquerade")
    text = "name,hit dice,hit dice spent\na,2,5"
    assert "from “5” to “2”" in warnings(text, FIFTH)
    assert "from “5” to “2”" in warnings(text, FIFTH, for_library=True)


def test_the_person_says_what_each_column_is():
    text = "Name,Handle,Grit,Clan,CR,Bio,Goal,Stamina\nSam,Odile,4,Brujah,3,Tall,Revenge,1"
    columns = {"name": "handle", "stamina": 3, "willpower": 3, "tags": ["Clan", 5], "gm_notes": [6, 7], "skip": 1}
    found = characters(text, columns=columns)["Odile"]
    assert [found[field] for field in ("stamina", "willpower", "tags", "gm_notes", "notes")] == [
        *(4, 4, ("Brujah", "CR 3")),
        *("Bio: Tall\nGoal: Revenge", ""),
    ]
    assert warnings(text, columns=columns).endswith("sheets: column “Stamina”.")
    assert characters(text, columns={"notes": "Bio"})["Sam"]["notes"] == "Tall"


@pytest.mark.parametrize("separator", "\t,;")
def test_a_file_with_no_header(separator):
    text = "# the party\n1,Odile,3,14\n2,Name,2,9".replace(",", separator)
    found = characters(text, FIFTH, header=False, columns={"init": 3, "hp": 4})
    assert [(name, one["initiative"], one["max_hp"]) for name, one in found.items()] == [
        ("Odile", "1d20+3", 14),
        ("Name", "1d20+2", 9),
    ]
    assert "a guess: column 2 as Name" in warnings(text, header=False)


def test_a_header_in_another_language_is_named_or_numbered():
    text = "Drużyna\nPostać;Wytrzymałość\nŁucja;4"
    for columns in ({"name": "Postać", "stamina": "Wytrzymałość"}, {"name": 1, "stamina": 2}):
        assert characters(text, columns=columns) == characters("name,stamina\nŁucja,4")


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"name": "Who"}, "No column is headed “Who”"),
        ({"stamina": 3}, "the last is 2"),
        ({"charm": 2}, "No game here has a field “charm”"),
        ({"stamina": [1, 2]}, "Only one column can give Stamina"),
        ({"stamina": 2}, "Row 2, column “clan”: Stamina must be a whole number"),
        ({"side": 2}, "Row 2, column “clan”"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(columns, said):
    assert said in refusal("name,clan\na,Brujah", columns=columns)


@pytest.mark.parametrize("text", ["name", "[1]", '{"name": 0}', '{"name": true}', '{"name": [[1]]}', "[" * 5000])
def test_columns_that_are_not_such_json_are_refused(text):
    with pytest.raises(Invalid, match="must be JSON"):
        parse_columns(text)


def test_another_encoding_is_chosen():
    data = "name\nJiří Dvořák".encode("cp1250")
    assert (list(characters(data, encoding="cp1250")), warnings(data, encoding="cp1250")) == (["Jiří Dvořák"], "")
    assert "cannot be read as utf-8" in refusal(data, encoding="utf-8")
    assert parse_encoding("Windows-1250") == "cp1250"
    for name in ("zlib", "rot13", "punycode", "a\0b", "klingon", "undefined"):
        with pytest.raises(Invalid):
            parse_encoding(name)


def test_another_sheet_is_chosen_and_a_hidden_one_is_named():
    def more(book):
        book.create_sheet("Foes").append(["name"])
        book["Foes"].append(["Thug"])
        book.create_sheet("Old").sheet_state = "hidden"

    data = xlsx([["name", "stamina"], ["a", 4]], more)
    assert "not “Foes” and “Old”" in warnings(data)
    assert list(characters(data, sheet="Foes")) == ["Thug"]
    assert "only “Sheet” and “Foes”" in refusal(data, sheet="Friends")


@pytest.mark.parametrize("text", ["npc,stamina\nno,3\nyes,2", "Character no.,stamina\n1,3", "name id,stamina\n1,3"])
def test_a_column_that_holds_no_names_is_not_guessed_to(text):
    assert "Say which column holds the names" in refusal(text)

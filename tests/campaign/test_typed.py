"""Sheet fields as people type them."""

from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.sheet import Sheet
from healthweb.engine.typed import columns, from_text, to_text
from healthweb.engine.values import Frozen
from healthweb.rules.mage.sheet import Mage


class Weapon(Frozen):
    name: str = ask("Name")
    edge: int = ask("Edge")


class Sample(Sheet):
    size: int = ask("Size", 0)
    brave: bool = ask("Brave", False)
    build: Literal["very_thin", "stout"] = ask("Build", "stout", labels={"stout": "Well fed"})
    motto: str | None = ask("Motto", None)
    tags: tuple[str, ...] = ask("Tags", ())
    skills: dict[str, int] = ask("Skills")
    weapons: tuple[Weapon, ...] = ask("Weapons", ())


SPECS = {column.name: column.spec for column in columns(Sample)}
NAMES = st.text('ab1 ,;:=()"-', min_size=1, max_size=8).map(str.strip).filter(bool)


def read(field, text):
    return from_text(SPECS[field], text, SPECS[field].label)


@pytest.mark.parametrize(("text", "number"), [(" 4 ", 4), ("+4", 4), ("−2", -2), ("3.0", 3), ("3,00", 3)])
def test_a_number_is_read_as_a_spreadsheet_writes_it(text, number):
    assert read("size", text) == number


def test_a_switch_takes_the_usual_words_for_yes_and_no():
    assert all(read("brave", text) is True for text in ("Yes", "y", "TRUE", "x", "1"))
    assert all(read("brave", text) is False for text in ("No", "n", "FALSE", "-", "0"))


def test_a_choice_is_read_by_its_value_or_its_wording():
    assert [read("build", text) for text in ("STOUT", "well fed", "Very thin")] == ["stout", "stout", "very_thin"]


def test_words_are_split_at_commas_and_semicolons_outside_quotes():
    assert read("tags", 'tall; "old, grey",, sly') == ["tall", "old, grey", "sly"]


def test_a_pair_is_a_name_and_its_last_number():
    assert read("skills", "Brawl: 2, Guns=3; Lore (1), Area 51 4") == {"Brawl": 2, "Guns": 3, "Lore": 1, "Area 51": 4}
    assert read("weapons", "Axe -1") == [{"name": "Axe", "edge": -1}]


@pytest.mark.parametrize(
    ("field", "text"),
    [
        *(("size", text) for text in ("", "2.5", "1,000", "two", "²", "9" * 5000)),
        ("brave", "maybe"),
        ("build", "tall"),
        ("skills", "Brawl"),
        ("skills", "Brawl 1, Brawl 2"),
    ],
    ids=lambda value: value[:16],
)
def test_what_cannot_be_read_is_refused_by_the_fields_name(field, text):
    with pytest.raises(Invalid, match=SPECS[field].label) as caught:
        read(field, text)
    assert caught.value.field == field


def test_a_missing_value_is_an_empty_box():
    assert to_text(SPECS["motto"], None) == ""


@given(st.dictionaries(NAMES, st.integers(-9, 99), max_size=4))
def test_lists_read_back_as_they_were_written(skills):
    weapons = [{"name": name, "edge": edge} for name, edge in skills.items()]
    for field, value in (("skills", skills), ("tags", list(skills)), ("weapons", weapons)):
        assert read(field, to_text(SPECS[field], value)) == value


def test_a_sheet_survives_being_typed_out_with_a_column_for_each_key_of_a_group():
    sheet, fields = Mage.new({"stamina": 4, "awakened": False, "armor": {"lethal": 2}}), {}
    for column in columns(Mage):
        column.put(fields, column.text(sheet.written()))
    assert Mage.new(fields) == sheet
    assert {column.name: column.label for column in columns(Mage)}["armor.lethal"] == "Armour against lethal"

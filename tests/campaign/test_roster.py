"""Adding, naming, correcting and removing characters, and acting on several."""

import pytest

from tests.table import Table


def names(table):
    return [character["name"] for character in table.view()["characters"]]


def test_a_name_is_trimmed_and_may_be_sixty_characters():
    table = Table()
    table.do("add_character", name=f"  {'n' * 60} ")
    assert names(table) == ["a", "n" * 60]


@pytest.mark.parametrize("name", ["", "   ", "n" * 61, "two\nlines", "nul\x00", "half\ud83d", "\u200b", 7])
def test_a_name_is_short_printable_text(name):
    Table().refuses("add_character", "invalid", name=name)


@pytest.mark.parametrize("twin", ["RENÉE", "Rene\u0301e", " renée ", "Ｒenée"])
def test_a_name_is_the_same_in_any_letter_case_or_unicode_form(twin):
    table = Table(Renée={})
    table.refuses("add_character", "name_taken", name=twin)
    table.refuses("edit_character", "name_taken", name=twin)
    assert table.character(twin).name == "Renée"


def test_an_id_does_as_well_as_a_name():
    table = Table(b={})
    table.do("damage", character=table.character("b").id, kind="bashing", amount=1)
    table.shows("b", level="Bruised")


def test_a_character_may_change_the_case_of_their_own_name():
    table = Table()
    table.do("edit_character", name="A")
    assert names(table) == ["A"]


def test_renaming_or_removing_frees_the_name():
    table = Table(b={})
    table.do("edit_character", name="Ash")
    table.do("remove_character", character="b")
    table.refuses("damage", "not_found", character="b", kind="lethal", amount=1)
    table.do("add_character", name="a")
    table.do("add_character", name="b")
    assert names(table) == ["Ash", "a", "b"]


def test_copies_are_numbered_around_names_already_taken_and_hurt_separately():
    table = Table()
    table.do("add_character", name="rat 2")
    table.do("add_character", name="Rat", count=3)
    assert names(table)[2:] == ["Rat 1", "Rat 3", "Rat 4"]
    table.do("damage", character="Rat 1", kind="lethal", amount=1)
    table.shows("Rat 3", level="Unhurt")


def test_copies_of_a_long_name_still_fit():
    table = Table()
    table.do("add_character", name="n" * 60, count=10)
    assert names(table)[-1] == "n" * 57 + " 10"


def test_one_count_may_fill_the_campaign_and_no_more():
    table = Table()
    table.refuses("add_character", name="Rat", count=1000)
    table.do("remove_character")
    table.do("add_character", name="Rat", count=1000)
    assert "1,000" in table.refuses("add_character", name="Cat")


@pytest.mark.parametrize(
    "fields",
    [
        {"count": 0},
        {"count": 1001},
        {"system": "chess"},
        {"visibility": "dim"},
        {"colour": "red"},
        {"sheet": {"luck": 1}},
        {"sheet": {"stamina": -1}},
        {"sheet": {"armor": {"fire": 1}}},
        {"sheet": {"lethal": 8}},
    ],
)
def test_a_character_that_makes_no_sense_is_invalid(fields):
    Table().refuses("add_character", "invalid", name="b", **fields)


def test_an_edit_changes_only_what_is_given():
    table = Table("mage", {"stamina": 4, "armor": {"bashing": 2}, "lethal": 1})
    table.do("advance", hours=4)
    table.do("edit_character", sheet={"willpower": 9, "armor": {"lethal": 1}})
    sheet = table.view()["characters"][0]["sheet"]
    assert (sheet["stamina"], sheet["willpower"]) == (4, 9)
    assert sheet["armor"] == {"bashing": 2, "lethal": 1, "aggravated": 0}
    table.shows(recovery_hours=20)


def test_a_shortened_track_loses_its_lightest_marks():
    table = Table("mage", {"extra_boxes": 2, "lethal": 2, "bashing": 7})
    table.do("edit_character", sheet={"extra_boxes": 0})
    table.shows(track="XX/////")


def test_one_action_on_several_is_one_entry_and_each_may_have_fields_of_its_own():
    table = Table(b={}, c={})
    targets = ["a", {"character": "b", "soak": {"successes": 2}}, {"character": "c", "amount": 1}]
    table.do("damage", characters=targets, kind="bashing", amount=3)
    assert [table.facts(name)["track"] for name in "abc"] == ["///....", "/......", "/......"]
    assert [entry["action"] for entry in table.view()["log"]].count("damage") == 1


@pytest.mark.parametrize(
    ("last", "error"),
    [("b", "refused"), ("z", "not_found"), ("A", "invalid"), ({"character": "b", "amount": -1}, "invalid")],
)
def test_an_action_on_several_is_all_or_nothing(last, error):
    table = Table(b={"dead": True})
    before = table.view()
    table.refuses("damage", error, characters=["a", last], kind="lethal", amount=1)
    assert table.view() == before


def test_one_healer_cannot_spend_the_same_quintessence_on_several():
    table = Table("mage", {"aggravated": 2}, b={"aggravated": 2}, c={"life": 3, "quintessence": 3})
    table.refuses("life_magick", characters=["a", "b"], kind="aggravated", amount=2, healer="c")
    table.shows("c", quintessence=3)


def test_several_cannot_be_given_one_name():
    Table(b={}).refuses("edit_character", "name_taken", characters=["a", "b"], name="Twin")


def test_a_command_names_one_character_or_a_list_and_a_known_action():
    table = Table(b={})
    table.refuses("set_rest", "invalid", character="a", characters=["b"], resting=False)
    table.refuses("set_rest", "invalid", characters=[], resting=False)
    table.refuses("set_rest", "invalid", character=None, resting=False)
    table.refuses("juggle", "unknown_action")

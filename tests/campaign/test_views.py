"""What the table, a player and the game master each see, and may do."""

import pytest

from healthweb.campaign.access import GM, TABLE
from tests.table import Table

OTHERS = pytest.mark.parametrize("role", ["table", "player"])


def scene(visibility, role="gm"):
    """Morgan is hurt. The player is someone else's; the owner is Morgan's."""
    table = Table(Morgan={"life": 3, "medicine": 3, "quintessence": 5})
    table.do("edit_character", character="Morgan", visibility=visibility, notes="Owes money", gm_notes="Is a spy")
    table.do("damage", character="Morgan", kind="bashing", amount=4, soak={"dice": [9, 3]})
    return table, {"table": TABLE, "player": table.player(), "owner": table.player("Morgan"), "gm": GM}[role]


def card(table, viewer):
    return next(one for one in table.view(viewer)["characters"] if one["name"] == "Morgan")


def log(table, viewer):
    return " ".join(line for entry in table.view(viewer)["log"] for line in entry["lines"])


def test_player_characters_are_full_and_others_vague_by_default():
    table = Table()
    table.do("add_character", name="Rat", npc=True)
    assert [one["visibility"] for one in table.view()["characters"]] == ["full", "vague"]


@OTHERS
def test_others_get_a_full_characters_facts_but_no_sheet_or_notes(role):
    table, viewer = scene("full", role)
    assert card(table, viewer).keys() == {"id", "name", "side", "system", "npc", "facts"}
    assert card(table, viewer)["facts"]["track"] == "///...."
    assert "takes 3 bashing" in log(table, viewer)
    assert "Soak" not in log(table, viewer)


@OTHERS
def test_others_get_a_word_for_a_vague_character_and_no_numbers_in_the_log(role):
    table, viewer = scene("vague", role)
    assert card(table, viewer) == {
        "id": table.character("Morgan").id,
        "name": "Morgan",
        "side": "party",
        "word": "Hurt",
    }
    assert "Morgan is now hurt." in log(table, viewer)
    assert not any(letter.isdigit() for letter in log(table, viewer))


@OTHERS
def test_others_get_nothing_of_a_hidden_character(role):
    table, viewer = scene("hidden", role)
    assert [one["name"] for one in table.view(viewer)["characters"]] == ["a"]
    assert [entry["lines"] for entry in table.view(viewer)["log"]] == [["a joins the story."]]


@pytest.mark.parametrize("visibility", ["full", "vague", "hidden"])
@pytest.mark.parametrize("role", ["owner", "gm"])
def test_the_owner_and_the_game_master_see_a_character_whole(visibility, role):
    table, viewer = scene(visibility, role)
    assert (card(table, viewer)["sheet"]["life"], card(table, viewer)["notes"]) == (3, "Owes money")
    assert "9 and 3" in log(table, viewer)
    assert ("Is a spy" in str(table.view(viewer))) == (role == "gm")


def test_hiding_and_revealing_work_backwards_through_the_log():
    table, _ = scene("full")
    before = log(table, TABLE)
    table.do("edit_character", character="Morgan", visibility="hidden")
    assert "Morgan" not in log(table, TABLE)
    table.do("edit_character", character="Morgan", visibility="vague")
    assert "bashing" not in log(table, TABLE)
    table.do("edit_character", character="Morgan", visibility="full")
    assert log(table, TABLE) == before


def test_renaming_works_backwards_through_the_log():
    table, _ = scene("full")
    table.do("edit_character", character="Morgan", name="The Stranger")
    assert "The Stranger takes 3 bashing" in log(table, TABLE)
    assert "Morgan" not in str(table.view(TABLE))


def test_a_hidden_character_stays_hidden_once_removed():
    table, _ = scene("hidden")
    table.do("remove_character", character="Morgan")
    assert "Morgan" not in str(table.view(TABLE))


def test_an_entry_about_several_shows_only_the_part_that_may_be_seen():
    table, _ = scene("hidden")
    table.do("damage", characters=["Morgan", "a"], kind="aggravated", amount=1)
    table.do("life_magick", kind="aggravated", amount=1, healer="Morgan")
    table.do("advance", days=1)
    assert "a takes 1 aggravated" in log(table, TABLE)
    assert "Morgan" not in log(table, table.player())


@pytest.mark.parametrize("field", ["character", "healer"])
def test_a_hidden_name_answers_as_an_unknown_one_does(field):
    table, player = scene("hidden", "player")
    hidden, unknown = (
        table.refuses("patch_up", "not_found", by=player, roll={"successes": 1}, **{field: name})
        for name in ("Morgan", "Nobody")
    )
    assert hidden.replace("Morgan", "Nobody") == unknown


def test_a_player_acts_on_their_own_character_alone_and_the_table_on_none():
    table, player = scene("full", "player")
    blow = {"kind": "lethal", "amount": 1}
    table.refuses("damage", "forbidden", by=TABLE, **blow)
    table.refuses("damage", "forbidden", by=player, character="Morgan", **blow)
    table.refuses("damage", "forbidden", by=player, characters=["a"], **blow)
    table.do("damage", by=player, **blow)
    table.shows(track="X......")


@pytest.mark.parametrize(
    "action", ["add_character", "edit_character", "remove_character", "advance", "next_turn", "set_house_rules"]
)
def test_campaign_actions_and_sheet_edits_are_the_game_masters(action):
    table = Table()
    table.refuses(action, "forbidden", by=table.player())


def test_a_player_may_name_a_healer_only_where_the_healer_does_not_change():
    table, player = scene("full", "player")
    table.do("edit_character", sheet={"stamina": 3, "lethal": 1, "aggravated": 1})
    table.refuses("life_magick", "forbidden", by=player, kind="aggravated", amount=1, healer="Morgan")
    table.do("patch_up", by=player, roll={"successes": 1}, healer="Morgan")
    table.shows(track="*......")


def test_a_refusal_does_not_quote_anothers_sheet():
    table = Table("mage", {"stamina": 3, "lethal": 1}, b={"medicine": 2, "life": 2})
    assert "2" not in table.refuses("patch_up", by=table.player(), roll={"successes": 1}, healer="b")
    assert "2" not in table.refuses("life_magick", by=table.player(), kind="lethal", amount=1, healer="b")

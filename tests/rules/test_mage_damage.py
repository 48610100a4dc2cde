"""Mage: the track, damage, soak and horror."""

import pytest

from healthweb.campaign.draft import Draft
from healthweb.rules.mage.actions import Damage
from tests.table import Table


def hurt(sheet=None, house=None, **levels):
    table = Table("mage", sheet, house=house)
    for kind, amount in levels.items():
        table.do("damage", kind=kind, amount=amount)
    return table


def dice_rolled(table, step):
    faces = table.told(step).split(" at difficulty")[0].rsplit(": ", 1)[1]
    return len(faces.replace(" and", ",").split(","))


def test_a_blank_sheet_is_an_ordinary_awakened_mage():
    table = Table()
    wanted = {"stamina": 2, "willpower": 5, "awakened": True, "medicine": 0, "life": 0, "quintessence": 0}
    wanted |= {"extra_boxes": 0, "armor": {"bashing": 0, "lethal": 0, "aggravated": 0}}
    assert wanted.items() <= table.view()["characters"][0]["sheet"].items()
    table.shows(status="active", track=".......", level="Unhurt", penalty=0, recovery_hours=0)
    table.shows(worsening=False, impaired=False, quintessence=0, conditions=[])


def test_each_box_down_the_track_sets_the_level_and_the_penalty():
    table = Table()
    levels = {"Bruised": 0, "Hurt": -1, "Injured": -1, "Wounded": -2, "Mauled": -2, "Crippled": -5}
    for level, penalty in levels.items():
        table.do("damage", kind="bashing", amount=1)
        table.shows(status="active", level=level, penalty=penalty)
    table.do("damage", kind="bashing", amount=1)
    table.shows(status="incapacitated", level="Incapacitated", penalty=None)


def test_extra_boxes_are_bruised_boxes_on_top():
    table = hurt({"extra_boxes": 3}, bashing=4)
    table.shows(track="////......", level="Bruised", penalty=0)
    table.do("damage", kind="bashing", amount=1)
    table.shows(level="Hurt")


def test_marks_stand_worst_first_whatever_order_they_came_in():
    hurt(bashing=1, lethal=1, aggravated=2).shows(track="**X/...", level="Wounded")


def test_bashing_on_a_full_track_turns_the_top_bashing_mark_lethal():
    hurt(aggravated=1, bashing=9).shows(track="*XXX///", status="incapacitated")


def test_it_takes_fifteen_bashing_to_kill():
    hurt(bashing=14).shows(track="XXXXXXX", status="incapacitated")
    hurt(bashing=15).shows(status="dead", level="Dead", penalty=None, worsening=False, recovery_hours=None)


@pytest.mark.parametrize(("kind", "track"), [("lethal", "XXXX///"), ("aggravated", "****///")])
def test_a_worse_level_on_a_full_track_takes_the_place_of_a_bashing_mark(kind, track):
    hurt(bashing=5, **{kind: 4}).shows(track=track, status="incapacitated")


@pytest.mark.parametrize("kind", ["lethal", "aggravated"])
def test_by_house_rule_a_worse_level_on_a_full_track_kills(kind):
    table = hurt(house={"lethal_overflow_kills": True}, bashing=5, **{kind: 2})
    table.shows(status="incapacitated")
    table.do("damage", kind=kind, amount=1)
    table.shows(status="dead")


def test_that_house_rule_leaves_bashing_overflow_alone():
    hurt(house={"lethal_overflow_kills": True}, bashing=9).shows(track="XX/////", status="incapacitated")


@pytest.mark.parametrize("kind", ["bashing", "lethal", "aggravated", "psychic"])
def test_with_no_bashing_mark_left_a_level_of_any_kind_kills(kind):
    table = hurt(aggravated=3, lethal=4)
    table.do("damage", kind=kind, amount=1)
    table.shows(status="dead")


def test_the_dead_neither_heal_nor_can_be_acted_on_until_corrected_by_hand():
    table = hurt(lethal=8)
    table.do("advance", years=2)
    table.shows(status="dead", track="XXXXXXX")
    assert "dead" in table.refuses("life_magick", kind="lethal", amount=7)
    table.refuses("damage", kind="bashing", amount=1)
    table.do("edit_character", sheet={"dead": False, "lethal": 2})
    table.shows(status="active", track="XX.....", recovery_hours=4 * 24)


@pytest.mark.parametrize("amount", [-1, 1001, 1.5, "2", True, None])
def test_an_amount_is_a_whole_number_from_0_to_1000(amount):
    Table().refuses("damage", "invalid", kind="lethal", amount=amount)


def test_psychic_damage_is_bashing_and_offers_a_mental_flaw_when_it_incapacitates():
    table = hurt(psychic=6)
    table.shows(track="//////.")
    assert table.questions() == []
    table.do("damage", kind="psychic", amount=1)
    assert "mental Flaw" in table.questions()[0]


@pytest.mark.parametrize(
    ("levels", "offered"),
    [
        ({"lethal": 4}, False),
        ({"lethal": 5}, True),
        ({"bashing": 4, "aggravated": 1}, True),
        ({"lethal": 1, "bashing": 5}, False),
        ({"lethal": 8}, False),
    ],
)
def test_deep_damage_that_leaves_a_survivor_mauled_or_worse_offers_a_scar(levels, offered):
    assert any("scar" in question for question in hurt(**levels).questions()) == offered


def test_an_accepted_scar_is_a_note_on_the_sheet():
    table = hurt(lethal=5)
    table.do("answer_prompt", prompt=table.view()["prompts"][0]["id"], text="Split eyebrow")
    assert (table.character().notes, table.questions()) == ("Scar: Split eyebrow", [])


def test_each_soak_success_at_difficulty_6_takes_a_level_off():
    table = Table()
    assert table.do("damage", kind="bashing", amount=5, soak={"dice": [5, 6, 10]}).result["soaked"] == 2
    table.shows(track="///....")


def test_no_more_is_soaked_than_was_dealt():
    table = Table()
    assert table.do("damage", kind="bashing", amount=2, soak={"successes": 6}).result["soaked"] == 2
    table.shows(level="Unhurt")


@pytest.mark.parametrize("soak", [{}, {"soak": {"botch": True}}])
def test_without_a_soak_or_with_a_botched_one_the_amount_is_final(soak):
    table = Table("mage", {"armor": {"lethal": 9}})
    assert table.do("damage", kind="lethal", amount=2, **soak).result["soaked"] == 0
    table.shows(track="XX.....")


@pytest.mark.parametrize(
    ("kind", "cinematic", "awakened", "pool"),
    [
        ("bashing", False, True, 4 + 1),
        ("psychic", False, True, 8),
        ("lethal", False, True, 2),
        ("aggravated", False, True, 3),
        ("lethal", True, True, 4 + 2),
        ("lethal", True, False, 2),
        ("aggravated", True, True, 3),
    ],
)
def test_the_soak_pool_follows_the_kind_and_ignores_wounds(kind, cinematic, awakened, pool):
    armor = {"bashing": 1, "lethal": 2, "aggravated": 3}
    sheet = {"stamina": 4, "willpower": 8, "awakened": awakened, "armor": armor}
    table = hurt(sheet, {"cinematic_damage": cinematic}, bashing=6)
    assert dice_rolled(table, table.do("damage", kind=kind, amount=1, soak={})) == pool


def test_the_incapacitated_still_soak_bashing():
    table = hurt(bashing=7)
    table.do("damage", kind="bashing", amount=2, soak={"successes": 2})
    table.shows(track="///////")


@pytest.mark.parametrize("kind", ["lethal", "aggravated"])
def test_soaking_with_no_dice_is_refused_even_with_the_faces_given(kind):
    table = Table()
    table.refuses("damage", kind=kind, amount=2, soak={"dice": [9, 9]})
    table.shows(level="Unhurt")


@pytest.mark.parametrize(
    ("awakened", "catastrophic", "roll", "outcome"),
    [
        (True, False, {"dice": [6]}, "steady"),
        (True, False, {"dice": [5]}, "shaken"),
        (True, False, {"dice": [6], "difficulty": 7}, "shaken"),
        (False, False, {"dice": [7]}, "shaken"),
        (False, False, {"dice": [8]}, "steady"),
        (False, False, {"dice": [8], "difficulty": 9}, "shaken"),
        (True, True, {"dice": [7]}, "shaken"),
        (True, True, {"dice": [8]}, "steady"),
        (False, True, {"dice": [8, 8, 7]}, "shaken"),
        (False, True, {"dice": [8, 8, 8]}, "steady"),
        (True, False, {"dice": [5, 1]}, "scarred"),
    ],
)
def test_a_horror_is_harder_on_mortals_and_when_catastrophic(awakened, catastrophic, roll, outcome):
    table = Table("mage", {"awakened": awakened})
    assert table.do("horror", roll=roll, catastrophic=catastrophic).result["outcome"] == outcome
    table.shows(level="Unhurt")


def test_a_horror_is_rolled_with_willpower():
    table = Table("mage", {"willpower": 7})
    assert dice_rolled(table, table.do("horror", roll={})) == 7


@pytest.mark.parametrize(("awakened", "mark"), [(True, "Quiet"), (False, "madness")])
def test_a_botched_horror_offers_a_lasting_mark(awakened, mark):
    table = Table("mage", {"awakened": awakened})
    table.do("horror", roll={"botch": True})
    assert mark in table.questions()[0]


@pytest.mark.parametrize("answers", [{}, {"kind": None}, {"kind": "fire"}])
def test_no_soak_is_asked_for_until_the_kind_is_one_of_the_games(answers):
    table = hurt()
    assert Damage.hints(Draft(table.campaign).look(table.character().id), answers)["soak"].hidden

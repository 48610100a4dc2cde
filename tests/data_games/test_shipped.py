"""The games that come as data, each by the rules of its source."""

import pytest

from healthweb.data_games.checking import read_definition
from healthweb.data_games.shipped import shipped
from healthweb.engine.fields import WOUNDS, specs
from tests.table import Table


def test_five_are_shipped_in_order():
    assert list(shipped()) == ["hit-points", "health-levels", "fate", "blades", "cairn"]


@pytest.mark.parametrize("name", shipped())
def test_each_says_what_it_leaves_to_the_game_master_and_is_copied_into_the_campaign(name):
    game = shipped()[name]
    assert "Left to the game master" in game.notes
    assert read_definition(game.written()) == game
    assert Table(name).campaign.settings.games == (game,)


@pytest.mark.parametrize(("name", "licence"), [("fate", "by/3.0"), ("blades", "by/3.0"), ("cairn", "by-sa/4.0")])
def test_a_licensed_game_links_its_licence(name, licence):
    assert f"creativecommons.org/licenses/{licence}/" in shipped()[name].notes


def test_temporary_points_go_first_and_a_character_is_down_at_0():
    table = Table("hit-points", {"hp_size": 12, "armor": 1})
    assert table.told(table.do("heal", track="temporary", amount=5)) == "a gains points: Temporary 0 to 5."
    table.shows(temporary=5, hp=12, level="Unhurt")
    table.do("damage", amount=8)
    table.shows(temporary=0, hp=10, level="Hurt")
    table.do("damage", amount=50)
    table.shows(hp=0, status="down", level="Down")
    table.do("heal", amount=3)
    table.shows(temporary=0, hp=3, status="active")


def test_temporary_points_stay_out_of_the_way():
    table = Table("hit-points")
    asked = [spec.name for spec in specs(table.character().rules.sheet) if spec.style.section != WOUNDS]
    assert asked == ["armor", "hp_size"]
    table.do("heal", amount=3)
    table.shows(temporary=0)
    assert table.told(table.do("damage", amount=3)) == "a takes 3 and is Hurt: Hit points 10 to 7."
    table.do("heal", track="temporary", amount=4)
    face = table.character().rules.face(table.facts())
    assert [(gauge.value, gauge.extra, gauge.most) for gauge in face.gauges] == [(7, 4, 10)]


def test_health_levels_match_mage_down_the_track():
    levels, mage = Table("health-levels"), Table("mage")
    for kind in ("bashing", "lethal", "bashing", "aggravated", "bashing", "lethal", "bashing", "bashing", "aggravated"):
        levels.do("damage", mark=kind, amount=1)
        mage.do("damage", kind=kind, amount=1)
        facts = mage.facts()
        levels.shows(health=facts["track"], level=facts["level"], penalty=facts["penalty"] or 0)
    levels.shows(status="down")


def test_health_levels_ask_about_death_where_mage_would_differ():
    table = Table("health-levels")
    table.do("damage", amount=13)
    assert not table.questions()
    table.do("damage", amount=1)
    assert "No bashing is left" in table.questions()[0]
    table.do("damage", amount=8)
    table.shows(health="*******", status="dead")


def test_fate_absorbs_shifts_with_stress_and_consequences_until_taken_out():
    table = Table("fate")
    table.do("damage", amount=2)
    table.do("damage", amount=5, take=["Moderate"], name="Gashed")
    table.shows(physical="XXX", mental="...", consequences=[[], ["Gashed"], []], status="active")
    table.refuses("damage", amount=4, take=["Moderate"])
    table.do("damage", amount=9, take=["Mild", "Severe"], name="Mauled")
    table.shows(status="down", level="Taken out")
    table.do("end_scene")
    table.shows(physical="...", consequences=[["Mauled"], ["Gashed"], ["Mauled"]], status="active")


def test_a_fate_consequence_clears_only_once_it_is_treated():
    table = Table("fate")
    table.do("damage", track="mental", amount=2, take=["Mild"], name="Rattled")
    table.do("damage", amount=6, take=["Severe"], name="Broken leg")
    table.do("end_story")
    table.do("treat", name="rattled")
    table.do("treat", name="Broken leg", rename="Splinted leg")
    table.refuses("treat", name="Rattled")
    table.do("end_scene")
    table.shows(consequences=[["Rattled"], [], ["Splinted leg"]])
    table.do("end_scene")
    table.shows(consequences=[[], [], ["Splinted leg"]])
    table.do("end_story")
    table.shows(consequences=[[], [], []], level="Unhurt", treated=[])


def test_of_two_consequences_with_one_name_only_the_treated_one_says_so():
    table = Table("fate")
    table.do("damage", amount=6, take=["Mild", "Moderate"], name="Cut")
    table.do("treat", name="Cut")
    chips = table.character().rules.face(table.facts()).chips
    assert [chip.text for chip in chips] == ["Cut (Moderate)", "Cut (Mild, treated)"]


def test_blades_harm_moves_up_from_a_full_row_and_then_is_the_game_masters():
    table = Table("blades")
    for name in ("Cut", "Winded"):
        table.do("damage", amount=2, name=name)
    table.shows(harm=[[], ["Cut", "Winded"], []], penalty=-1, status="active")
    table.do("damage", amount=2, name="Stabbed")
    table.shows(harm=[[], ["Cut", "Winded"], ["Stabbed"]], status="down")
    assert not table.questions()
    table.do("damage", amount=3)
    assert table.questions() == ["a: That goes beyond the end of Harm. What becomes of them?"]


def test_the_blades_healing_clock_lowers_all_harm_rolls_over_and_is_cleared_by_new_harm():
    table = Table("blades")
    table.do("damage", amount=3, name="Leg")
    table.do("damage", amount=1, name="Sore")
    told = table.told(table.do("tick", track="healing", amount=5))
    assert "“Leg” (now Moderate) and “Sore” gone" in told
    table.shows(harm=[[], ["Leg"], []], healing="X...", status="active")
    table.do("tick", track="stress", amount=2)
    table.shows(healing="X...")
    table.do("damage", amount=1)
    table.shows(healing="....")
    table.refuses("tick", "invalid", track="harm", amount=1)


def test_the_last_stress_box_is_a_trauma_and_the_fourth_ends_a_career():
    table = Table("blades")
    table.do("tick", track="stress", amount=8)
    table.shows(stress="XXXXXXXX.", level="Unhurt")
    table.do("tick", track="stress", amount=3)
    table.shows(stress=".........", trauma="X...")
    assert "take a trauma" in table.questions()[0]
    for _ in range(3):
        table.do("damage", track="stress", amount=9)
    table.shows(trauma="XXXX", level="Retired", status="down")


def test_cairn_scars_only_at_exactly_0():
    table = Table("cairn", {"armor": 1}, b={})
    table.do("damage", character="b", amount=5)
    assert not table.questions()
    table.do("damage", amount=5)
    table.shows(hp=0, strength=10, question=None)
    assert "scars" in table.questions()[0]
    table.do("end_scene")
    table.shows(hp=4)


def test_cairn_calls_for_a_save_at_each_loss_of_strength_and_a_failure_dies_in_an_hour():
    table = Table("cairn")
    table.do("damage", amount=6)
    table.do("answer", answer="Passed")
    table.shows(hp=0, strength=8, status="active", question=None)
    table.do("damage", amount=1)
    table.do("answer", answer="Failed")
    table.refuses("answer", answer="Passed")
    table.do("advance", minutes=59)
    table.shows(status="down", level="Critical damage")
    table.do("advance", minutes=1)
    table.shows(status="dead")
    table.do("undo")
    table.do("stabilize")
    table.do("advance", days=1)
    table.shows(status="active", strength=7)


@pytest.mark.parametrize(
    ("track", "level"), [("strength", "Dead"), ("dexterity", "Paralysed"), ("willpower", "Delirious")]
)
def test_a_cairn_attribute_at_0_has_its_own_end_and_ignores_armour(track, level):
    table = Table("cairn", {"armor": 3})
    table.do("damage", track=track, amount=10)
    table.shows(level=level, hp=4, question=None)

"""Off stage, nothing worsens and wounds heal under the plainest care. None of it comes back on stage."""

from random import Random

import pytest

from healthweb.campaign.draft import Draft
from healthweb.campaign.validate_export import check_character
from healthweb.engine.errors import Refusal
from healthweb.engine.time import DAY, HOUR, TURN, turns_in
from healthweb.rules import rule_sets
from tests.random_play import command, played
from tests.rules.test_random_play import passed, sheets
from tests.table import Table


def stage(table, *, off, name="a"):
    return table.do("edit_character", character=name, off_stage=off)


def away(game, sheet=None, **options):
    table = Table(game, sheet, **options)
    stage(table, off=True)
    return table


def read(table, part, name="a"):
    character = table.character(name)
    return getattr(character.rules, part)(Draft(table.campaign).look(character.id))


def advised(table):
    return " ".join(f"{advice.heading}. {advice.text}" for advice in read(table, "advice"))


def test_a_worsening_mage_heals_under_basic_care_and_is_not_impaired():
    table = away("mage", {"lethal": 4})
    table.shows(worsening=False, worsens_at=None, care="basic", stabilised=True, recovery_hours=41 * 24)
    assert read(table, "healed_at") == table.campaign.clock + 41 * DAY
    assert "Basic care (as now): 41 days." in advised(table)
    assert "impaired" not in advised(table)
    table.do("advance", days=41)
    table.shows(level="Unhurt", impaired=False, care="none")


def test_a_mage_keeps_better_care_off_stage_and_on_return():
    table = Table("mage", {"lethal": 4})
    table.do("set_care", care="best")
    stage(table, off=True)
    table.shows(care="best", recovery_hours=6 * 24)
    stage(table, off=False)
    table.shows(care="best", worsening=False)


def test_a_mage_who_returns_unhealed_worsens_a_full_day_later():
    table = Table("mage", {"lethal": 4})
    table.do("advance", hours=23)
    stage(table, off=True)
    table.do("advance", days=30)
    stage(table, off=False)
    table.shows(track="XXX....", care="none", stabilised=False, worsens_at=table.campaign.clock + DAY)


def test_a_mage_rests_while_off_stage_and_no_longer():
    table = away("mage", {"bashing": 3})
    assert "rests while off stage" in table.told(table.do("set_rest", resting=False))
    table.do("advance", hours=1)
    stage(table, off=False)
    table.do("advance", days=1)
    table.shows(track="//.....", resting=False)


def test_a_survivor_heals_as_under_mediocre_care_and_worsens_afresh_on_return():
    table = Table("house-games", {"wound_level": 6})
    table.do("advance", hours=23)
    stage(table, off=True)
    table.shows(worsening=False, care="mediocre", recovery_days=30 + 14 + 7 + 3 + 1 + 1, care_cost=0)
    table.do("advance", days=30)
    stage(table, off=False)
    table.shows(level="Mauled", care="none", treated=False, worsens_at=table.campaign.clock + DAY)


def test_time_served_that_covers_the_shorter_wait_heals_one_level_now_and_not_in_the_past():
    table = Table("house-games", {"wound_level": 4})
    table.do("advance", days=13)
    stage(table, off=True)
    table.shows(level="Injured", recovery_days=5)


def test_excellent_care_goes_on_and_is_paid_for_off_stage():
    table = Table("house-games", {"wound_level": 7})
    table.do("set_care", care="excellent")
    stage(table, off=True)
    table.do("advance", days=57)
    table.shows(level="Unhurt", care_paid=100_000)


def test_the_dying_are_kept_alive_and_their_steps_heal_with_incapacitated():
    table = away("house-games", {"wound_level": 9})
    table.shows(status="incapacitated", turns_left=None, recovery_days=146)
    assert "you are dying again" in advised(table)
    table.do("advance", days=90)
    table.shows(level="Crippled", recovery_days=56)


def test_the_dying_who_return_too_soon_have_a_fresh_countdown_and_their_successes():
    table = Table("house-games", {"wound_level": 9, "stamina": 3, "successes": 2})
    table.do("advance", turns=14)
    stage(table, off=True)
    table.do("advance", days=89)
    stage(table, off=False)
    table.shows(status="dying", wound_level=9, turns_left=15, successes=2, treated=False)


def test_the_dying_can_be_stabilised_for_good_off_stage_and_need_it_before_care():
    table = away("house-games", {"wound_level": 8})
    assert "must be stabilised" in table.refuses("set_care", care="excellent")
    table.do("stabilize", roll={"successes": 1})
    table.shows(successes=1, wound_level=8)
    table.do("stabilize", roll={"successes": 4})
    stage(table, off=False)
    table.shows(status="incapacitated", wound_level=7, worsening=False)


def test_an_empty_vampire_does_not_starve_until_the_first_dusk_back_on_stage():
    table = away("masquerade", {"blood": 0, "lethal": 1})
    assert "dusk costs you nothing" in advised(table)
    table.do("advance", years=10_000)
    stage(table, off=False)
    table.shows(blood=0, track="X.......")
    table.do("advance", days=1)
    table.shows(track="XX......")


def test_torpor_is_served_off_stage():
    table = away("masquerade", {"torpor": True})
    table.do("advance", days=7)
    table.shows(status="torpor", torpor_days_left=0)


def test_downtime_saves_a_dying_hero_off_stage():
    table = away("scale", {"fate": "dying"})
    table.do("downtime")
    table.shows(wounds=3, fate="none")


def falling_off_stage():
    table = Table("kleptonomicon", b={})
    table.do("start_encounter", order=["a", "b"])
    table.do("fall", distance=20)
    table.do("spend_beats", amount=1)
    stage(table, off=True)
    return table


def test_a_fall_waits_off_stage_and_has_its_whole_room_again_in_the_next_encounter():
    table = falling_off_stage()
    table.do("end_encounter")
    assert "off stage" in table.refuses("land")
    table.shows(airborne=20, health=12)
    table.do("start_encounter", order=["a", "b"])
    table.shows(airborne=20, fall_beats_left=2, health=12)
    assert "own turn" in table.refuses("land")
    table.do("next_turn")
    table.shows(airborne=0, health=0, vitality=2)


def test_a_faller_who_returns_outside_an_encounter_can_land():
    table = falling_off_stage()
    stage(table, off=False)
    assert "Land, unless" in advised(table)
    table.do("land")
    table.shows(airborne=0, health=0, vitality=2)


def test_a_trap_waits_off_stage():
    table = Table("kleptonomicon")
    table.do("trap", name="Blades", major="vital", amount=4, instant=True)
    stage(table, off=True)
    assert "the trap waits" in table.refuses("trap_save", passed=False)
    stage(table, off=False)
    table.do("trap_save", passed=False)
    table.shows(status="dead")


@pytest.mark.parametrize(
    ("game", "action", "fields", "wanted"),
    [
        ("mage", "damage", {"kind": "lethal", "amount": 8}, {"status": "dead"}),
        ("house-games", "damage", {"amount": 6}, {"level": "Crippled", "worsening": False}),
        ("house-games", "damage", {"amount": 8}, {"status": "dead"}),
        ("kleptonomicon", "fall", {"distance": 5}, {"health": 7}),
        ("scale", "attack", {"scale": 1, "margin": 3}, {"wounds": 1}),
        ("masquerade", "damage", {"kind": "lethal", "amount": 9}, {"status": "torpor"}),
    ],
)
def test_harm_dealt_off_stage_still_lands(game, action, fields, wanted):
    table = away(game)
    table.do(action, **fields)
    table.shows(**wanted)


def test_someone_added_off_stage_is_looked_after_from_the_start():
    table = Table("house-games")
    table.do("add_character", name="b", sheet={"wound_level": 10, "stamina": 0}, off_stage=True)
    table.do("advance", days=146)
    table.shows("b", level="Unhurt")


def moments_off_stage(game):
    """Random play, in which "a" is sent off stage after every command."""
    for seed in range(12):
        table, rng = played(seed, game, commands=8), Random(seed)
        for _ in range(15):
            action, fields = command(rng, table)
            try:
                if action != "undo":
                    table.do(action, **fields)
            except Refusal:
                continue
            stage(table, off=True)
            yield table, rng


def harm_after(campaign, character, turns):
    return Draft(passed(campaign, turns)).harm_of(character.id).share


@pytest.mark.parametrize("game", rule_sets())
def test_whatever_is_played_time_off_stage_does_no_harm_and_the_forecast_is_true(game):
    for table, rng in moments_off_stage(game):
        campaign, character = table.campaign, table.character()
        check_character(campaign, character)
        assert not any(event.danger for event in read(table, "coming"))
        parts = [rng.randint(1, rng.choice([30, HOUR, 20 * DAY])) for _ in range(3)]
        stepwise, harm = campaign, Draft(campaign).harm_of(character.id).share
        for turns in parts:
            stepwise = passed(stepwise, turns)
            assert Draft(stepwise).harm_of(character.id).share <= harm
        assert sheets(stepwise) == sheets(passed(campaign, sum(parts)))
        if healed_at := read(table, "healed_at"):
            turns = turns_in(healed_at - campaign.clock)
            assert character.rules.healed_at(Draft(passed(campaign, turns - 1)).look(character.id)) == healed_at
            assert harm_after(campaign, character, turns) == 0
        assert passed(campaign, 10_000 * 365 * DAY // TURN).characters[character.id].due is None

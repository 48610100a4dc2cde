"""Mage: worsening, care, rest, Life magick and patching up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign.draft import Draft
from healthweb.rules.mage import RULES
from tests.rules.test_mage_damage import hurt
from tests.table import Table

DAY = 24
ONE = {"successes": 1}


def patched(times=1, stamina=4, lethal=None):
    table = hurt({"stamina": stamina}, lethal=lethal or times)
    for _ in range(times):
        table.do("patch_up", roll=ONE)
    return table


def test_deep_marks_that_reach_injured_add_a_lethal_level_a_day_until_death():
    table = hurt(aggravated=2, lethal=1)
    table.do("advance", hours=23, minutes=59)
    table.shows(track="**X....", worsening=True)
    table.do("advance", minutes=1)
    table.shows(track="**XX...")
    table.do("advance", days=3)
    table.shows(status="incapacitated")
    table.do("advance", days=1)
    table.shows(status="dead")


def test_bashing_and_extra_boxes_do_not_count_toward_worsening():
    hurt(lethal=2, bashing=4).shows(worsening=False)
    hurt({"extra_boxes": 2}, lethal=4).shows(worsening=False)
    hurt({"extra_boxes": 2}, lethal=5).shows(worsening=True)


def test_the_day_is_counted_from_when_the_marks_reached_injured():
    table = hurt(lethal=2)
    table.do("advance", hours=15)
    table.do("damage", kind="lethal", amount=1)
    table.do("advance", hours=23)
    table.shows(track="XXX....")
    table.do("advance", hours=1)
    table.shows(track="XXXX...")


def test_a_hit_on_someone_already_worsening_does_not_reset_the_day():
    table = hurt(lethal=3)
    table.do("advance", hours=21)
    table.do("damage", kind="lethal", amount=1)
    table.do("advance", hours=3)
    table.shows(track="XXXXX..")


def test_a_hit_that_ends_stabilisation_starts_the_day_afresh():
    table = hurt(lethal=3)
    table.do("advance", hours=21)
    table.do("stabilize", roll=ONE)
    table.do("damage", kind="aggravated", amount=1)
    table.do("advance", hours=23)
    table.shows(track="*XXX...", worsening=True)
    table.do("advance", hours=1)
    table.shows(track="*XXXX..")


def test_bashing_heals_while_the_deep_marks_worsen():
    table = hurt(lethal=4, bashing=2)
    table.do("advance", hours=6 + 3)
    table.shows(track="XXXX...", worsening=True)


def test_healing_comes_before_worsening_when_both_fall_due_at_once():
    table = hurt(house={"lethal_overflow_kills": True}, lethal=6)
    table.do("advance", hours=12)
    table.do("damage", kind="bashing", amount=1)
    table.do("advance", hours=12)
    table.shows(track="XXXXXXX", status="incapacitated")


def test_worsening_restarts_the_box_in_progress():
    table = hurt(lethal=4)
    table.do("advance", hours=22)
    table.do("damage", kind="bashing", amount=1)
    table.do("advance", hours=2 + 5)
    table.shows(track="XXXXX/.")
    table.do("advance", hours=1)
    table.shows(track="XXXXX..")


@pytest.mark.parametrize(("hours", "forecast", "status"), [(12, "worsens", "incapacitated"), (13, "dies", "dead")])
def test_the_forecast_knows_when_the_house_rule_makes_the_next_worsening_fatal(hours, forecast, status):
    table = hurt(house={"lethal_overflow_kills": True}, lethal=4)
    table.do("advance", hours=hours)
    table.do("damage", kind="bashing", amount=3)
    look = Draft(table.campaign).look(table.character().id)
    assert [one.what for one in RULES.coming(look) if one.danger] == [forecast]
    table.do("advance", hours=DAY - hours)
    table.shows(status=status)


@pytest.mark.parametrize(("dice", "worsening"), [([6], False), ([5, 5], True), ([6, 1], True), ([1], True)])
def test_stabilising_takes_one_success_at_difficulty_6(dice, worsening):
    table = hurt(lethal=3)
    table.do("stabilize", roll={"dice": dice})
    table.shows(track="XXX....", worsening=worsening)


def test_care_stabilises_and_going_back_to_none_leaves_the_patient_stable():
    table = hurt(lethal=4)
    table.do("set_care", care="none")
    table.shows(worsening=True)
    table.do("set_care", care="basic")
    table.do("set_care", care="none")
    table.shows(worsening=False)


@pytest.mark.parametrize(
    ("care", "bashing_hours", "lethal_days"),
    [
        ("basic", [1, 1, 1, 1, 3, 6, 12], [1, 3, 7, 30, 60, 90, 150]),
        ("good", [1, 1, 1, 1, 1, 3, 6], [1, 1, 3, 7, 30, 60, 90]),
        ("best", [1, 1, 1, 1, 1, 1, 3], [1, 1, 1, 3, 7, 30, 60]),
    ],
)
def test_boxes_heal_lowest_first_each_in_its_own_time_shortened_by_care(care, bashing_hours, lethal_days):
    deep = [days * DAY for days in lethal_days]
    for kind, mark, hours in (("bashing", "/", bashing_hours), ("lethal", "X", deep), ("aggravated", "*", deep)):
        table = hurt(**{kind: 7})
        table.do("set_care", care=care)
        for marks in range(7, 0, -1):
            table.shows(recovery_hours=sum(hours[:marks]))
            table.do("advance", hours=hours[marks - 1] - 1, minutes=59)
            table.shows(track=(mark * marks).ljust(7, "."))
            table.do("advance", minutes=1)
        table.shows(level="Unhurt", impaired=False)


def test_a_bashing_mark_heals_in_the_time_of_the_box_it_was_pushed_to():
    table = hurt(bashing=2, lethal=4)
    table.do("advance", minutes=30)
    table.shows(recovery_hours=(1 + 3 + 7 + 30) * DAY + 3 + 5.5)


@pytest.mark.parametrize(
    ("action", "fields", "care"),
    [
        ("damage", {"kind": "lethal", "amount": 1}, "none"),
        ("damage", {"kind": "aggravated", "amount": 1}, "none"),
        ("damage", {"kind": "bashing", "amount": 5}, "none"),
        ("patch_up", {"roll": {"botch": True}}, "none"),
        ("damage", {"kind": "bashing", "amount": 4}, "best"),
        ("damage", {"kind": "lethal", "amount": 0}, "best"),
        ("damage", {"kind": "lethal", "amount": 1, "soak": ONE}, "best"),
    ],
)
def test_only_a_new_deep_mark_ends_stabilisation_and_care(action, fields, care):
    table = hurt({"stamina": 3, "armor": {"lethal": 1}}, lethal=3)
    table.do("set_care", care="best")
    table.do(action, **fields)
    table.shows(care=care, worsening=care == "none")


@pytest.mark.parametrize(
    ("action", "kind", "amount", "hours"),
    [
        ("damage", "bashing", 1, 4 * DAY + 1),
        ("heal", "aggravated", 1, DAY),
        ("life_magick", "lethal", 1, DAY),
        ("damage", "bashing", 0, 4 * DAY - 10),
        ("heal", "bashing", 3, 4 * DAY - 10),
    ],
)
def test_adding_or_removing_a_mark_restarts_the_box_in_progress(action, kind, amount, hours):
    table = hurt(aggravated=1, lethal=1)
    table.do("advance", hours=10)
    table.do(action, kind=kind, amount=amount)
    table.shows(recovery_hours=hours)


def test_time_served_counts_toward_the_time_under_new_care():
    table = hurt(lethal=4)
    table.do("set_care", care="basic")
    table.do("advance", days=5)
    table.do("set_care", care="good")
    table.shows(track="XXXX...", recovery_hours=(2 + 3 + 1 + 1) * DAY)


def test_with_enough_time_served_better_care_heals_the_box_at_once_and_carries_nothing_over():
    table = hurt(lethal=4)
    table.do("stabilize", roll=ONE)
    table.do("advance", days=25)
    table.do("set_care", care="good")
    table.shows(track="XXX....", recovery_hours=(3 + 1 + 1) * DAY, impaired=False)


def test_without_rest_nothing_heals_and_the_box_keeps_its_time():
    table = hurt(bashing=1)
    table.do("advance", minutes=45)
    table.do("set_rest", resting=False)
    table.do("advance", days=9)
    table.shows(track="/......", recovery_hours=0.25)
    table.do("set_rest", resting=True)
    table.do("advance", minutes=15)
    table.shows(level="Unhurt")


@pytest.mark.parametrize(
    ("levels", "impaired"),
    [({"bashing": 3}, False), ({"bashing": 4}, True), ({"lethal": 2}, False), ({"aggravated": 3}, True)],
)
def test_a_serious_mark_that_heals_with_no_care_impairs_until_life_magick(levels, impaired):
    table = hurt(**levels)
    table.do("stabilize", roll=ONE)
    table.do("advance", years=1)
    table.shows(level="Unhurt", impaired=impaired)
    table.do("life_magick", kind="lethal", amount=0)
    table.shows(impaired=False)


def test_heal_removes_what_is_there_of_one_kind_and_impairs_nobody():
    table = hurt(lethal=4, bashing=1)
    table.do("heal", kind="lethal", amount=50)
    table.shows(track="/......", worsening=False, impaired=False)


@given(st.integers(0, 4), st.integers(0, 6), st.booleans(), st.lists(st.integers(0, 300), min_size=1, max_size=6))
def test_one_long_advance_gives_the_same_sheet_as_many_short_ones(lethal, bashing, stable, hours):
    long, short = tables = [hurt(lethal=lethal, bashing=bashing) for _ in range(2)]
    for table in tables:
        table.do("stabilize", roll={"successes": int(stable)})
    long.do("advance", hours=sum(hours))
    for part in hours:
        short.do("advance", hours=part)
    assert long.character().sheet == short.character().sheet


def test_a_healer_pays_one_quintessence_for_each_aggravated_level_actually_healed():
    table = Table("mage", {"aggravated": 2, "lethal": 2}, b={"life": 3, "quintessence": 3})
    table.do("life_magick", kind="lethal", amount=2, healer="b")
    table.do("life_magick", kind="aggravated", amount=6, healer="b")
    table.shows(level="Unhurt")
    table.shows("b", quintessence=1)


def test_a_mage_can_be_their_own_healer():
    table = Table("mage", {"aggravated": 2, "life": 3, "quintessence": 2})
    table.do("life_magick", by=table.player(), kind="aggravated", amount=2, healer="a")
    table.shows(level="Unhurt", quintessence=0)


@pytest.mark.parametrize("healer", [{"life": 2, "quintessence": 9}, {"life": 5, "quintessence": 1}])
def test_a_healer_short_of_life_or_quintessence_heals_nothing(healer):
    table = Table("mage", {"aggravated": 2}, b=healer)
    table.refuses("life_magick", kind="aggravated", amount=2, healer="b")
    table.shows(track="**.....")


def test_with_no_healer_named_nothing_is_checked_and_the_cost_is_stated():
    table = hurt(aggravated=2)
    told = table.told(table.do("life_magick", kind="aggravated", amount=4))
    assert "2 Quintessence" in told and "vulgar" in told
    table.shows(level="Unhurt", quintessence=0)


@pytest.mark.parametrize(("dice", "track"), [([8, 9, 7], "*X/...."), ([7, 7], "*XXX/.."), ([7, 1], "*XXXX/.")])
def test_each_patch_up_success_at_difficulty_8_removes_a_lethal_mark_and_a_botch_adds_one(dice, track):
    table = Table("mage", {"stamina": 3, "aggravated": 1, "lethal": 3, "bashing": 1}, b={"medicine": 3})
    table.do("patch_up", roll={"dice": dice}, healer="b")
    table.shows(track=track)


@pytest.mark.parametrize(
    ("patient", "medicine", "cause"),
    [
        ({"lethal": 1}, 2, "not skilled"),
        ({"aggravated": 1, "bashing": 1}, 3, "no lethal"),
        ({"lethal": 1, "stamina": 2}, 3, "Stamina 3"),
        ({"lethal": 1, "bashing": 5}, 3, "Crippled"),
    ],
)
def test_a_patch_up_needs_a_skilled_healer_and_a_patient_who_can_bear_it(patient, medicine, cause):
    table = Table("mage", {"stamina": 3} | patient, b={"medicine": medicine})
    assert cause in table.refuses("patch_up", roll=ONE, healer="b")


def test_attempts_run_out_at_stamina_and_only_the_end_of_the_story_brings_them_back():
    table = hurt({"stamina": 3}, lethal=1)
    for _ in range(3):
        table.do("patch_up", roll={"successes": 0})
    table.do("life_magick", kind="lethal", amount=0)
    table.refuses("patch_up", roll=ONE)
    table.do("end_story")
    table.shows(penalty=0, recovery_hours=DAY)
    table.do("patch_up", roll=ONE)
    table.shows(level="Unhurt")


def test_a_patch_up_leaves_a_penalty_of_at_least_one_and_offers_a_stamina_roll():
    table = patched()
    table.shows(level="Unhurt", penalty=-1, long_term_effects=True)
    assert "Stamina at difficulty 8" in table.questions()[0]
    patched(lethal=5).shows(penalty=-2)


@pytest.mark.parametrize(("times", "days"), [(1, 60), (2, 120), (3, 240), (4, 480)])
def test_convalescence_starts_when_the_story_ends_and_doubles_with_each_patch_up(times, days):
    table = patched(times)
    table.do("advance", years=2)
    table.shows(recovery_hours=days * DAY)
    table.do("end_story")
    table.do("advance", days=days - 1)
    table.shows(penalty=-1, recovery_hours=DAY)
    table.do("advance", days=1)
    table.shows(penalty=0, recovery_hours=0, long_term_effects=True)


def test_convalescence_runs_while_worsening_but_not_without_rest():
    table = patched(lethal=4)
    table.do("end_story")
    table.do("advance", days=2)
    table.do("heal", kind="lethal", amount=7)
    table.do("set_rest", resting=False)
    table.do("advance", days=100)
    table.shows(recovery_hours=58 * DAY)


@pytest.mark.parametrize(("waited", "left"), [(20, 100), (90, 60)])
def test_a_new_convalescence_replaces_the_old_only_if_longer(waited, left):
    table = patched(2)
    table.do("end_story")
    table.do("advance", days=waited)
    table.do("damage", kind="lethal", amount=1)
    table.do("patch_up", roll=ONE)
    table.do("end_story")
    table.shows(recovery_hours=left * DAY)


def test_life_magick_ends_a_convalescence_and_the_long_term_effects():
    table = patched()
    table.do("end_story")
    table.do("life_magick", kind="bashing", amount=0)
    table.shows(penalty=0, recovery_hours=0, long_term_effects=False)


def test_life_magick_resets_the_doubling():
    table = patched(2, lethal=3)
    table.do("life_magick", kind="lethal", amount=0)
    table.do("patch_up", roll=ONE)
    table.shows(recovery_hours=60 * DAY)


def seen(table):
    return Draft(table.campaign).look(table.character().id)


@pytest.mark.parametrize(
    ("stamina", "lethal", "note"),
    [(3, 2, "attempt 1 of 3"), (2, 2, "it takes Stamina 3"), (3, 6, "too badly hurt")],
)
def test_the_patch_up_form_says_before_the_roll_whether_it_can_work(stamina, lethal, note):
    table = hurt({"stamina": stamina}, lethal=lethal)
    action, look = RULES.action["patch_up"], seen(table)
    assert note in (action.hints(look, {})["roll"].note if action.offered(look) else action.why_not(look))


def test_a_convalescence_does_not_hide_what_care_would_save():
    table = patched(lethal=4)
    times = RULES.action["set_care"].hints(seen(table), {})["care"].examples
    assert times == {"none": "keeps worsening", "basic": "11 days", "good": "5 days", "best": "3 days"}
    told = table.told(table.do("set_care", care="good"))
    assert "heal in 5 days" in told
    assert "takes 60 days" in told


def test_a_penalty_that_no_box_gives_is_explained():
    table = patched(lethal=2)
    assert "is Unhurt (−1 die, from being patched up)" in table.told(table.do("heal", kind="lethal", amount=1))


def test_a_first_wound_after_full_recovery_does_not_speak_of_old_first_aid():
    table = Table("mage", {"lethal": 3})
    table.do("stabilize", roll={"successes": 1})
    table.do("heal", kind="lethal", amount=3)
    assert "ends" not in table.told(table.do("damage", kind="lethal", amount=1))

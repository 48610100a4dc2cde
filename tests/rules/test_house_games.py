import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign.draft import Draft
from healthweb.engine.errors import Refusal
from healthweb.engine.words import slug
from healthweb.rules.house_games import RULES
from healthweb.rules.house_games.card import face
from tests.table import Table


def hurt(*amounts, house=None, **sheet):
    table = Table("house-games", sheet, house=house)
    for amount in amounts:
        table.do("damage", amount=amount)
    return table


def treat(table, successes=1):
    return table.do("stabilize", roll={"successes": successes})


def look(table):
    return Draft(table.campaign).look(table.character().id)


# The ladder and damage


def test_a_new_character_is_unhurt():
    hurt().shows(status="active", level="Unhurt", penalty=0, recovery_days=0, willpower=3, permanent_willpower=3)


@pytest.mark.parametrize(
    ("amount", "level", "penalty", "none", "mediocre", "excellent"),
    [
        (1, "Bruised", 0, 1, 1, 1),
        (2, "Hurt", -1, 4, 2, 2),
        (3, "Injured", -1, 11, 5, 3),
        (4, "Wounded", -2, 25, 12, 6),
        (5, "Mauled", -2, 55, 26, 13),
        (6, "Crippled", -5, 145, 56, 27),
        (7, "Incapacitated", None, 295, 146, 57),
    ],
)
def test_each_level_has_its_name_dice_and_recovery(amount, level, penalty, none, mediocre, excellent):
    table = hurt(amount)
    table.shows(wound_level=amount, level=level, penalty=penalty, worsening=amount >= 5)
    for care, days in {"none": none, "mediocre": mediocre, "excellent": excellent}.items():
        table.do("set_care", care=care)
        table.shows(recovery_days=days)


def test_extra_levels_are_bruised_and_lost_ones_go_from_the_light_end():
    hurt(4, extra_levels=3).shows(level="Bruised", recovery_days=4)
    hurt(1, extra_levels=-1).shows(level="Hurt", recovery_days=3)
    hurt(3, extra_levels=-2).shows(level="Mauled", worsening=True)
    hurt(6, extra_levels=-2).shows(status="dead")


@pytest.mark.parametrize(("second", "level"), [(1, 4), (3, 4), (4, 4), (6, 6)])
def test_a_hit_moves_to_its_level_or_one_worse(second, level):
    hurt(3, second).shows(wound_level=level)


@pytest.mark.parametrize(("earlier", "last"), [((), 0), ((7,), 7), ((7, 1), 8)])
def test_a_hit_longer_than_the_ladder_kills_anyone_and_the_dead_keep_their_level(earlier, last):
    table = hurt(*earlier, 8)
    table.shows(level="Dead", wound_level=last, worsening=False, turns_left=None, recovery_days=None, care_cost=None)
    table.refuses("heal", amount=1)


def test_only_a_hit_that_reaches_wounded_by_itself_offers_a_scar():
    assert "scar" in hurt(4).questions()[0]
    assert hurt(6, extra_levels=2).questions()
    assert not hurt(3, 3, 3).questions() + hurt(5, extra_levels=2).questions() + hurt(8).questions()


@pytest.mark.parametrize("action", ["damage", "heal"])
def test_an_amount_of_nothing_changes_nothing(action):
    table = hurt(6)
    table.do("set_care", care="mediocre")
    table.do("advance", days=1)
    before = table.character().sheet
    table.do(action, amount=0)
    assert table.character().sheet == before


# Dying


@pytest.mark.parametrize(("steps", "turns"), [(1, 40), (2, 20), (3, 4)])
def test_each_hit_past_incapacitated_is_one_step_whatever_its_size(steps, turns):
    table = hurt(7, *[7] * steps, stamina=4)
    table.shows(level="Dying", wound_level=7 + steps, turns_left=turns, worsening=True, recovery_days=None)
    table.do("advance", turns=turns - 1)
    table.shows(turns_left=1)
    table.do("advance", turns=1)
    table.shows(status="dead")


def test_a_fourth_step_or_a_first_without_stamina_kills_at_once():
    hurt(7, 1, 1, 1, 1).shows(status="dead", wound_level=10)
    hurt(7, 1, stamina=0).shows(status="dead")
    hurt(wound_level=8, stamina=0).shows(status="dead")


def test_a_hit_never_lengthens_the_countdown():
    table = hurt(7, 1)
    table.do("advance", turns=13)
    assert "never grows" in table.told(table.do("damage", amount=1))
    table.shows(turns_left=7)


def test_successes_add_up_and_outlast_a_hit():
    table = hurt(7, 1)
    table.do("stabilize", roll={"dice": [6, 7, 10]})
    table.do("damage", amount=1)
    treat(table, 2)
    table.shows(status="dying", successes=4)
    treat(table)
    table.shows(status="incapacitated", wound_level=7, treated=True, successes=0, recovery_days=295)


def test_a_botch_loses_the_successes_and_a_failure_does_not():
    table = hurt(7, 1)
    treat(table, 4)
    table.do("stabilize", roll={"dice": [8, 8], "difficulty": 9})
    table.shows(successes=4)
    table.do("stabilize", roll={"dice": [1, 6]})
    table.shows(successes=0)


def test_healing_the_dying_keeps_their_countdown_until_they_are_out_of_it():
    table = hurt(7, 1, 1, 1)
    treat(table, 3)
    table.do("heal", amount=2)
    table.shows(wound_level=8, turns_left=2, successes=3)
    table.do("heal", amount=1)
    table.shows(status="incapacitated", turns_left=None, worsening=True, successes=0)
    table.do("heal", amount=1000)
    table.shows(level="Unhurt")


# Penalties


@pytest.mark.parametrize(
    ("amount", "relief", "on", "penalty"),
    [(6, 2, False, -3), (6, 2, True, -2), (2, 5, True, 0), (2, -2, True, -2), (1, -2, False, 0)],
)
def test_relief_and_painkillers_bring_a_penalty_toward_nothing(amount, relief, on, penalty):
    table = hurt(amount, penalty_relief=relief)
    table.do("painkillers", on=on)
    table.shows(penalty=penalty)


def test_willpower_buys_one_turn_without_a_penalty():
    table = hurt(4)
    table.do("ignore_pain")
    table.do("damage", amount=6)
    table.shows(penalty=0, willpower=2, permanent_willpower=3)
    table.do("advance", turns=1)
    table.shows(penalty=-5)


def test_ignoring_pain_takes_willpower_and_consciousness():
    assert "no Willpower" in hurt(4, willpower=0).refuses("ignore_pain")
    assert "unconscious" in hurt(7).refuses("ignore_pain")


# Treatment and recovery


def test_first_aid_takes_one_success_at_six_and_healing_starts_then():
    table = hurt(5)
    table.do("advance", hours=12)
    table.do("stabilize", roll={"dice": [5, 5]})
    table.shows(worsening=True, recovery_days=55)
    table.do("stabilize", roll={"dice": [6]})
    table.do("advance", hours=12)
    table.shows(worsening=False, recovery_days=54.5)


def test_a_hit_does_not_reset_the_day_of_someone_worsening():
    table = hurt(5)
    table.do("advance", hours=23)
    table.do("damage", amount=1)
    table.do("advance", hours=1)
    table.shows(level="Incapacitated")


def test_a_hit_ends_care_and_starts_a_fresh_day():
    table = hurt(5)
    table.do("advance", hours=23)
    table.do("set_care", care="excellent")
    table.do("damage", amount=1)
    table.do("advance", hours=23)
    table.shows(level="Crippled", care="none", care_cost=0, worsening=True)
    table.do("advance", hours=1)
    table.shows(level="Incapacitated")


def test_a_day_that_ends_during_the_countdown_is_another_step():
    table = hurt(7, stamina=4)
    table.do("advance", hours=23, minutes=59)
    table.do("damage", amount=1)
    table.do("advance", minutes=1)
    table.shows(wound_level=9, turns_left=20)


def test_no_care_is_not_treatment_but_going_back_to_it_keeps_treatment():
    table = hurt(5)
    for care, worsening in [("none", True), ("mediocre", False), ("none", False)]:
        table.do("set_care", care=care)
        table.shows(worsening=worsening)


@pytest.mark.parametrize("care", ["none", "mediocre", "excellent"])
def test_care_is_refused_for_the_dying(care):
    hurt(7, 1).refuses("set_care", care=care)


def test_excellent_care_is_charged_for_each_month_begun_of_what_is_left():
    table = hurt(7)
    table.do("set_care", care="excellent")
    for days, dollars in [(26, 100_000), (1, 50_000), (29, 50_000), (1, 0)]:
        table.do("advance", days=days)
        table.shows(care_cost=dollars)


@pytest.mark.parametrize(("served", "level", "left"), [(5, "Wounded", 7), (7, "Injured", 5), (13, "Injured", 5)])
def test_time_served_counts_under_new_care_with_nothing_carried_over(served, level, left):
    table = hurt(4)
    table.do("advance", days=served)
    table.do("set_care", care="mediocre")
    table.shows(level=level, recovery_days=left)


@pytest.mark.parametrize(("action", "days"), [("damage", 25), ("heal", 4)])
def test_a_hit_or_a_heal_restarts_the_level_in_progress(action, days):
    table = hurt(3)
    table.do("advance", days=2)
    table.do(action, amount=1)
    table.shows(recovery_days=days)


# Cheating death, and coming back


@pytest.mark.parametrize("hits", [(8,), (7, 1, 1, 1, 1)])
def test_a_listed_avenue_leaves_the_character_incapacitated_and_treated(hits):
    hurt(*hits, cheats_death=["BODILY"]).shows(status="incapacitated", wound_level=7, treated=True)


@pytest.mark.parametrize(("avenue", "status"), [("fire", "incapacitated"), ("bodily", "dead")])
@pytest.mark.parametrize("earlier", [(), (7,)])
def test_a_countdown_has_the_avenue_of_the_latest_hit(earlier, avenue, status):
    table = hurt(*earlier, cheats_death=["Fire"])
    table.do("damage", amount=7, avenue=avenue)
    table.do("advance", days=2)
    table.shows(status=status)


def test_a_killing_power_names_its_avenue_and_is_the_game_masters():
    table = hurt(cheats_death=["mental"])
    table.refuses("kill", "invalid")
    table.refuses("kill", "forbidden", by=table.player(), avenue="bodily")
    table.do("kill", avenue="mental")
    table.shows(status="incapacitated", worsening=False)
    table.do("kill", avenue="bodily")
    table.shows(status="dead")


def test_resurrection_takes_the_house_rule_a_corpse_and_the_game_master():
    assert "house rule" in hurt(8).refuses("resurrect")
    assert "not dead" in hurt(house={"resurrection": True}).refuses("resurrect")
    table = hurt(8, house={"resurrection": True})
    table.refuses("resurrect", "forbidden", by=table.player())


@pytest.mark.parametrize(("turns", "had", "willpower", "permanent"), [(19, 3, 3, 3), (20, 3, 1, 1), (20, 0, 0, 1)])
def test_seven_days_from_the_moment_of_death_cost_willpower(turns, had, willpower, permanent):
    table = hurt(7, 1, house={"resurrection": True}, willpower=had)
    table.do("advance", days=7, turns=turns)
    table.do("resurrect")
    table.shows(status="incapacitated", treated=True, willpower=willpower, permanent_willpower=permanent)
    assert "lost for good" in table.questions()[-1]


# Corrections by hand


def test_a_corrected_sheet_starts_and_stops_its_timers():
    table = hurt(6)
    table.do("set_care", care="excellent")
    table.do("edit_character", sheet={"wound_level": 9})
    table.shows(turns_left=10, treated=False, care="none")
    table.refuses("edit_character", "invalid", sheet={"treated": True})
    table.refuses("edit_character", "invalid", sheet={"wound_level": 11})
    table.do("edit_character", sheet={"dead": True})
    table.shows(turns_left=None)
    table.do("edit_character", sheet={"dead": False, "wound_level": 1})
    table.do("advance", days=1)
    table.shows(level="Unhurt")


@pytest.mark.parametrize(("hits", "extra", "level"), [((7,), -2, "Incapacitated"), ((7, 1), 3, "Dying")])
def test_changing_the_ladder_neither_starts_nor_ends_dying(hits, extra, level):
    table = hurt(*hits)
    table.do("edit_character", sheet={"extra_levels": extra})
    table.shows(level=level)


# What people see


def test_the_demo_character_is_dying_with_successes_gathered():
    demo = RULES.demo[0]
    table = hurt(**demo.sheet)
    for command in map(dict, demo.commands):
        table.do(command.pop("action"), **command)
    card = face(table.facts())
    assert (card.level, card.tone, card.aside_at) == ("Dying", "danger", table.campaign.clock + 60)
    assert card.chips[0].text == "2 of 5 successes to stabilise"


def test_the_player_is_told_the_time_and_cost_under_each_care():
    told = " ".join(one.text for one in RULES.advice(look(hurt(7, 1))))
    for way in ("No care: 295 days, free", "Mediocre care: 146 days, free", "Excellent care: 57 days, $100,000"):
        assert way in told


COMMANDS = st.one_of(
    st.tuples(st.sampled_from(["damage", "damage", "heal"]), st.fixed_dictionaries({"amount": st.integers(0, 8)})),
    st.tuples(st.just("stabilize"), st.fixed_dictionaries({"roll": st.just({"successes": 3})})),
    st.tuples(st.just("set_care"), st.fixed_dictionaries({"care": st.sampled_from(["none", "mediocre", "excellent"])})),
    st.tuples(st.sampled_from(["ignore_pain", "resurrect"]), st.just({})),
    st.tuples(st.just("advance"), st.dictionaries(st.sampled_from(["turns", "hours", "days"]), st.integers(1, 24))),
    st.sampled_from(
        [
            ("edit_character", {"sheet": {name: value}})
            for name, values in {
                "wound_level": (0, 8, 20),
                "extra_levels": (-2, 10),
                "stamina": (0, 100),
                "treated": (True, False),
                "dead": (True, False),
                "cheats_death": (["bodily"],),
            }.items()
            for value in values
        ]
    ),
)


@given(st.lists(COMMANDS, min_size=5, max_size=25))
def test_any_play_keeps_its_anchors_and_cards_and_time_can_be_cut_anywhere(commands):
    assert RULES.reference
    headings = re.findall(r"^## (.+)", RULES.reference.read_text(encoding="utf-8"), re.MULTILINE)
    anchors = {"", *(f"house-games-{slug(heading)}" for heading in headings)}
    whole, cut = (hurt(house={"resurrection": True}) for _ in range(2))
    for action, fields in commands:
        before, card = whole.character().sheet, face(whole.facts())
        try:
            step = whole.do(action, **fields)
        except Refusal:
            continue
        for part in [{unit: many} for unit, many in fields.items()] if action == "advance" else [fields]:
            cut.do(action, **part)
        sheet = whole.character().sheet
        assert sheet == cut.character().sheet == RULES.sheet.model_validate_json(sheet.model_dump_json())
        assert sheet != before or face(whole.facts()) == card
        assert {line.rule for line in step.lines} <= anchors
        assert all(event.at > whole.campaign.clock for event in RULES.coming(look(whole)))
        assert all(one.heading for one in RULES.advice(look(whole)))


def test_the_damage_buttons_say_what_each_hit_would_do_now():
    examples = RULES.action["damage"].hints(look(hurt(4)), {})["amount"].examples
    assert [examples[amount] for amount in "1458"] == ["One worse", "One worse", "Mauled", "Killing blow"]


def test_the_return_of_pain_is_coming_up():
    table = hurt(4)
    table.do("ignore_pain")
    soonest = min(RULES.coming(look(table)), key=lambda event: event.at)
    assert (soonest.what, soonest.in_turns) == ("feels the pain again", True)


def test_a_player_is_told_why_the_penalty_differs_from_the_ladder():
    table = hurt(6, penalty_relief=1)
    table.do("painkillers", on=True)
    assert any("−5 dice without your penalty relief and painkillers" in one.text for one in RULES.advice(look(table)))

"""Masquerade: Blood, dusk and torpor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign.draft import Draft
from healthweb.rules.masquerade import RULES
from tests.table import Table
from tests.views import view_of


def game(b=None, **sheet):
    return Table("masquerade", sheet, b=b)


def served(**sheet):
    table = game(torpor=True, **sheet)
    table.do("advance", days=7)
    return table


def test_feeding_stops_at_the_maximum_and_works_in_torpor():
    table = game(max_blood=13, blood=1, torpor=True)
    table.do("feed", amount=4)
    table.shows(blood=5, status="torpor")
    table.do("feed", amount=1000)
    table.shows(blood=13)


def test_a_mortal_has_no_blood_no_dusk_and_no_torpor():
    table = game(kindred=False, lethal=1)
    table.refuses("feed", amount=1)
    table.refuses("spend_blood", amount=1)
    table.refuses("blood_heal", kind="lethal")
    table.refuses("torpor")
    table.do("advance", years=1)
    table.shows(blood=0, track="X.......")


def test_too_little_blood_is_refused_and_none_costs_one_lethal_level():
    table = game(blood=3)
    table.refuses("spend_blood", amount=4)
    table.do("spend_blood", amount=3)
    table.shows(blood=0, track="........")
    table.do("spend_blood", amount=4)
    table.shows(blood=0, track="X.......")


def test_rising_costs_one_blood_at_six_in_the_evening():
    table = game()
    table.do("advance", hours=21, minutes=59)
    table.shows(blood=10)
    table.do("advance", minutes=1)
    table.shows(blood=9)


def test_starvation_starts_its_timers_at_the_dusk_that_brings_them():
    table = game(blood=2)
    table.do("advance", days=9, hours=22, minutes=1)
    table.shows(track="XXXXXXXX", status="incapacitated", out_seconds=540)
    table = game(blood=2)
    table.do("advance", days=12, hours=22)
    table.shows(status="torpor", torpor_days_left=5)


def test_feeding_waives_dusk_but_nights_still_pass():
    table = game(blood=6, aggravated=2, b={"blood": 0})
    table.do("blood_heal", kind="aggravated")
    table.do("advance", years=10_000, feeding=True)
    table.shows("b", blood=0, track="........")
    table.do("blood_heal", kind="aggravated")
    table.shows(blood=0, willpower=1, track="........")


def test_a_run_of_dusks_is_one_event():
    table = game(max_blood=1000, healthy=100, b={"kindred": False})
    step = table.do("advance", years=10_000)
    assert "spends 1,000 Blood to rise for 1,000 nights from this one" in table.told(step)
    assert len(step.lines) < 15
    table.shows(status="torpor", blood=0, torpor_days_left=0)


@given(
    sheet=st.fixed_dictionaries(
        {"blood": st.integers(0, 10), "aggravated": st.integers(0, 8), "torpor": st.booleans()}
    ),
    spans=st.lists(st.sampled_from([0, 1, 5, 10, 1315, 1320, 1440, 5000, 20_000]), min_size=1, max_size=12),
    feeding=st.booleans(),
)
def test_one_long_advance_is_many_short_ones(sheet, spans, feeding):
    long, short = game(**sheet), game(**sheet)
    long.do("advance", minutes=sum(spans), feeding=feeding)
    for minutes in spans:
        short.do("advance", minutes=minutes, feeding=feeding)
    kept = long.character().sheet
    assert kept == short.character().sheet == type(kept).model_validate_json(kept.model_dump_json())


@pytest.mark.parametrize(
    ("sheet", "wanted"),
    [({}, [("Dusk", False)]), ({"blood": 0}, [("", True)]), ({"kindred": False}, []), ({"dead": True}, [])],
)
def test_dusk_comes_to_everyone_unless_it_will_wound(sheet, wanted):
    table = game(**sheet)
    coming = RULES.coming(Draft(table.campaign).look(table.character().id))
    assert [(one.everyone, one.danger) for one in coming] == wanted


def test_one_blood_heals_a_lethal_level_or_two_bashing():
    table = game(lethal=2, bashing=3)
    for kind, track, blood in (("lethal", "X///....", 9), ("bashing", "X/......", 8), ("bashing", "X.......", 7)):
        table.do("blood_heal", kind=kind)
        table.shows(track=track, blood=blood, willpower=3)


def test_a_night_for_aggravated_healing_runs_from_dusk_to_dusk():
    table = game(aggravated=3)
    table.do("advance", hours=21)
    table.do("blood_heal", kind="aggravated")
    table.do("advance", minutes=59)
    table.refuses("blood_heal", kind="aggravated")
    table.do("advance", minutes=1)
    table.do("blood_heal", kind="aggravated")
    table.shows(track="*.......", blood=3, willpower=1)


@pytest.mark.parametrize(
    ("sheet", "kind"),
    [
        ({"lethal": 1, "torpor": True}, "lethal"),
        ({"lethal": 1, "blood": 0}, "lethal"),
        ({"lethal": 1}, "bashing"),
        ({"aggravated": 1, "blood": 2}, "aggravated"),
        ({"aggravated": 1, "willpower": 0}, "aggravated"),
    ],
)
def test_healing_with_blood_takes_wakefulness_the_means_and_a_mark(sheet, kind):
    game(**sheet).refuses("blood_heal", kind=kind)


@pytest.mark.parametrize(
    ("humanity", "days"), list(enumerate([365_000, 36_500, 36_500, 3650, 3650, 365, 365, 7, 7, 7, 2]))
)
def test_humanity_sets_the_length_of_torpor_and_choosing_it_halves_that(humanity, days):
    table = game(humanity=humanity, b={"humanity": humanity})
    table.do("torpor", voluntary=False)
    table.do("torpor", character="b")
    table.shows(torpor_days_left=days)
    table.shows("b", torpor_days_left=days / 2)
    table.refuses("torpor")


@pytest.mark.parametrize(
    ("throw", "mental", "status"),
    [("win", 0, "active"), ("tie", 4, "active"), ("tie", 3, "torpor"), ("lose", 20, "torpor")],
)
def test_waking_costs_a_blood_and_ignores_wounds_and_powers(throw, mental, status):
    table = served(mental=mental, lethal=7, tie_breaker=mental == 3)
    table.do("wake", throw=throw)
    table.shows(status=status, blood=9, track="XXXXXXX.")


def test_waking_takes_torpor_served_and_blood():
    game().refuses("wake", throw="win")
    game(torpor=True).refuses("wake", throw="win")
    served(blood=0).refuses("wake", throw="win")


def test_a_failure_to_wake_holds_until_dusk_and_the_woken_pay_to_rise_again():
    table = served()
    table.do("wake", throw="lose")
    table.do("advance", hours=21, minutes=59)
    table.refuses("wake", throw="win")
    table.do("advance", minutes=1)
    table.do("wake", throw="win")
    table.shows(blood=8, torpor_days_left=None)
    table.do("advance", days=1)
    table.shows(blood=7)


def test_only_the_storyteller_revives_and_only_a_sleeper():
    table = game(torpor=True, lethal=4)
    table.refuses("revive", "forbidden", by=table.player())
    table.do("revive")
    table.shows(status="active", track="XXXX....", blood=10)
    table.refuses("revive")


@pytest.mark.parametrize(("before", "after"), [(0, 1), (10, 10)])
def test_a_donor_passes_one_blood(before, after):
    table = game(torpor=True, blood=before)
    table.do("revive", donor="b")
    table.shows(status="active", blood=after)
    table.shows("b", blood=9)


@pytest.mark.parametrize("donor", [{"kindred": False}, {"blood": 0}, {"lethal": 8}, {"torpor": True}, {"dead": True}])
def test_a_donor_is_active_kindred_with_blood(donor):
    table = game(torpor=True, b=donor)
    table.refuses("revive", donor="b")
    table.refuses("revive", donor="a")


def test_the_demo_vampire_lies_in_torpor_low_on_blood():
    demo = RULES.demo[0]
    table = game(**demo.sheet)
    for command in map(dict, demo.commands):
        table.do(command.pop("action"), **command)
    table.shows(status="torpor", track="*XXXXX//", blood=2)


def test_waking_is_offered_only_while_it_can_be_tried():
    def is_offered():
        return RULES.action["wake"].offered(Draft(table.campaign).look(table.character().id))

    table = served(blood=0)
    assert not is_offered()
    table.do("feed", amount=2)
    assert is_offered()
    table.do("wake", throw="lose")
    assert not is_offered()
    table.do("advance", days=1)
    assert is_offered()


def test_a_sleeper_who_failed_to_wake_is_listed_for_dusk():
    table = Table("masquerade", {"torpor": True})
    table.do("advance", days=7)
    table.do("wake", throw="lose")
    coming = view_of(table).character(table.character().id).coming
    assert [one.at for one in coming if one.what == "may wake"] == [table.facts()["may_wake_at"]]

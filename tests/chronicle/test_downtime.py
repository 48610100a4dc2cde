import itertools
from random import Random

import pytest

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.calendar import as_typed, day_number
from healthweb.engine.time import DAY, START
from healthweb.ui.present.time_form import time_form
from healthweb.ui.tab_state import TabState
from tests import random_play
from tests.table import Table
from tests.views import view_of


def form(table, **answers):
    return time_form(view_of(table), TabState(dialog="time", answers=answers))


def risks(filled):
    rows = (row for row in filled.form.rows if row.name.startswith("remedy"))
    return {row.label: [option.label for option in row.options] for row in rows}


def test_a_calendar_names_the_present_day_and_moves_nothing():
    table = Table()
    table.do("advance", hours=5)
    table.do("set_calendar", date="1999-03-12")
    assert (table.view()["clock_text"], table.campaign.clock) == ("Fri 12 March 1999, 01:00", START + 5 * 3600)
    assert table.told(table.do("advance", date="2000-02-29")).endswith("to Tue 29 February 2000, 01:00.")
    table.do("advance", years=5000)
    table.do("advance", date="11999-12-31")
    table.do("advance", days=1)
    assert (table.view()["clock_text"], table.view()["date"]) == ("Sat 1 January 12000, 01:00", "12000-01-01")
    table.do("set_calendar", date=None)
    assert table.view()["clock_text"].startswith("Year 10,008")


def test_dates_survive_the_round_trip():
    assert all(day_number(as_typed(number)) == number for number in range(1, 4_000_000, 997))


@pytest.mark.parametrize("date", ["1999-02-29", "12/03/1999", "99-03-12", "0000-01-01", "1999-03", "١٩٩٩-03-12", 5])
def test_what_is_no_date_is_refused(date):
    Table().refuses("set_calendar", "invalid", date=date)


def test_time_goes_only_forward_to_a_date_and_only_with_a_calendar():
    table = Table()
    assert "no calendar" in table.refuses("advance", date="1999-03-13")
    table.do("set_calendar", date="1999-03-12")
    assert "after 12 March 1999" in table.refuses("advance", "invalid", date="1999-03-12")
    table.refuses("advance", "invalid", date="1999-03-13", days=1)
    table.refuses("advance", "invalid", date="99999-01-01")
    assert form(table, span="date", date="1999-03-15").command == {
        "action": "advance",
        "date": "1999-03-15",
        "feeding": False,
    }


def test_pass_time_leads_with_whoever_would_suffer_and_remedies_are_one_entry_with_it():
    table = Table(b={})
    table.do("add_character", name="v", system="masquerade", sheet={"blood": 1})
    table.do("add_character", name="h", system="house-games")
    table.do("damage", character="b", kind="lethal", amount=4)
    table.do("stabilize", character="b", roll={"successes": 1})
    table.do("damage", kind="lethal", amount=4)
    table.do("damage", character="h", amount=6)
    table.do("damage", character="h", amount=2)
    assert risks(form(table, span="year")) == {
        "a would die": ["Stabilise", "Give basic care", "Send off stage"],
        "h would die": ["Stabilise", "Give mediocre care", "Send off stage"],
        "b would be left impaired": ["Give basic care", "Send off stage"],
        "v would starve into torpor": ["Feed", "Send off stage"],
    }
    chosen = {"a": "stabilize", "h": "care", "b": "off_stage", "v": "feed"}
    filled = form(table, span="year", **{f"remedy.{table.character(who).id}": given for who, given in chosen.items()})
    notes = [row.note for row in filled.form.rows if row.name.startswith("remedy")]
    assert notes == ["With that, they would still be left impaired.", *["That prevents it."] * 3]

    before = table.view()["characters"]
    step = table.do(filled.command.pop("action"), **filled.command)
    assert len(step.written) == 1 and table.campaign.clock == START + 365 * DAY
    assert [table.facts(who)["status"] for who in chosen] == ["active"] * 4 and table.character("b").off_stage
    table.do("undo")
    assert table.view()["characters"] == before


def test_a_crowd_at_risk_shares_one_line_and_one_remedy():
    table = Table("masquerade")
    table.do("add_character", name="V", count=20)
    filled = form(table, span="month", remedy="feed")
    assert list(risks(filled))[-1].startswith("15 more would suffer") and len(filled.command["remedies"]) == 15


def test_a_remedy_that_would_do_nothing_is_refused_and_no_time_passes():
    table = Table()
    for remedy in ("stabilize", "feed"):
        assert "nothing for a" in table.refuses("advance", days=1, remedies=[{"character": "a", "remedy": remedy}])
    table.refuses("advance", "invalid", remedies=[])


def test_until_healed_says_whom_it_leaves_out_and_why():
    table = Table(b={}, c={})
    table.do("add_character", name="v", system="masquerade")
    table.do("damage", characters=["a", "c", "v"], kind="bashing", amount=1)
    table.do("damage", character="b", kind="lethal", amount=4)
    table.do("set_rest", character="c", resting=False)
    note = next(row.note for row in form(table).form.rows if row.name == "until")
    assert note == "Healed leaves out b (getting worse); c (not resting); v (healing takes Blood)."


def test_when_nobody_can_heal_the_form_says_why_it_offers_no_healed():
    until = form(Table("mage", {"lethal": 4})).form.rows[1]
    assert [option.label for option in until.options] == ["The next thing happens", "Treated and healed"]
    assert until.note == "Waiting will not heal a (getting worse)."


def test_treated_and_healed_gives_the_care_and_passes_the_time_as_one_entry():
    table = Table(b={}, c={})
    table.do("add_character", name="h", system="house-games")
    table.do("damage", characters=["a", "c"], kind="lethal", amount=1)
    table.do("set_rest", character="c", resting=False)
    table.do("damage", character="b", kind="lethal", amount=4)
    table.do("damage", character="h", amount=6)
    table.do("damage", character="h", amount=2)
    filled, before = form(table, span="treated"), table.view()["characters"]
    assert filled.form.rows[1].note == "Give basic care: b. Give mediocre care: h. Healed leaves out c (not resting)."

    step = table.do(filled.command.pop("action"), **filled.command)
    words = {character.name: character.word for character in view_of(table).characters.values()}
    assert (len(step.written), words) == (1, {"a": "Unhurt", "b": "Unhurt", "c": "Hurt", "h": "Unhurt"})
    assert form(table, span="treated").command is None
    table.do("undo")
    assert table.view()["characters"] == before


@pytest.mark.parametrize("game", Catalogue())
def test_whoever_is_treated_first_is_healed_by_the_end(game, seeds):
    checked = 0
    for seed in seeds:
        for table, *_ in itertools.islice(random_play.play(seed, game), 0, None, 6):
            if command := form(table, span="treated").command:
                after = Draft(act(table.campaign, GM, command, Random(0)).campaign)
                assert {after.word(given["character"]) for given in command["remedies"]} == {"Unhurt"}
                checked += 1
    assert checked or game != "mage"


def test_nobody_waits_for_a_foe_off_stage_to_heal():
    table = Table("mage", {"lethal": 2})

    def untils():
        return {option.label: option.example for option in form(table).form.rows[1].options}

    for_the_party = untils()
    table.do("add_character", name="Thug", side="foe", off_stage=True, sheet={"lethal": 6, "bashing": 1})
    assert untils() == for_the_party == {"The next thing happens": "3 days", "Healed": "4 days"}
    table.do("edit_character", off_stage=True)
    assert untils()["Healed"] == "4 days"

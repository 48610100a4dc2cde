"""Recovery and worsening, and the cost of a long advance."""

from types import SimpleNamespace

import pytest

from healthweb.campaign.draft import Draft
from healthweb.data_games import clock, facts
from tests.data_games.games import bleeding, boxes, playing, pool, slots

HOURLY = [{"every": {"hours": 1}, "amount": 1}]


@pytest.fixture
def deadlines(monkeypatch):
    met, run_due = [], clock.run_due
    monkeypatch.setattr(clock, "run_due", lambda body, now: met.append(now) or run_due(body, now))
    return met


@pytest.mark.parametrize(("on", "action"), [("scene", "end_scene"), ("downtime", "downtime"), ("story", "end_story")])
def test_an_ending_heals_only_its_own_lines_even_while_worsening(on, action):
    table = playing(pool(recovery=[{"on": on, "amount": 2}], **bleeding(hours=1)))
    table.do("damage", amount=5)
    for other in sorted({"end_scene", "downtime", "end_story"} - {action}):
        table.do(other)
    table.shows(hp=5)
    table.do(action)
    table.shows(hp=7, worsening=True)


def test_lines_run_side_by_side_and_healing_restarts_none():
    table = playing(pool(recovery=[*HOURLY, {"every": {"minutes": 90}, "amount": 2}]))
    table.do("damage", amount=9)
    table.do("advance", minutes=59)
    table.do("heal", amount=1)
    table.do("advance", minutes=1)
    table.shows(hp=3)
    table.do("advance", minutes=30)
    table.shows(hp=5)


def test_only_a_point_that_changes_the_track_starts_its_spans_afresh():
    table = playing(pool(size=2, recovery=HOURLY))
    table.do("damage", amount=2)
    table.do("advance", minutes=59)
    table.do("damage", amount=1)
    table.do("advance", minutes=1)
    table.shows(hp=1)
    table.do("advance", minutes=59)
    table.do("damage", amount=1)
    table.do("advance", minutes=59)
    table.shows(hp=0)


def test_worsening_adds_the_worst_mark_there_and_new_harm_does_not_restart_it():
    table = playing(boxes(size=6, recovery=[{"every": {"minutes": 1}, "amount": 1}], **bleeding(hours=1)))
    table.do("damage", amount=1)
    table.do("advance", minutes=59)
    table.do("damage", amount=1, mark="cut")
    table.do("advance", minutes=1)
    table.shows(body="XX/...", worsening=True)


def test_stabilising_covers_every_track_until_each_is_harmed_again():
    table = playing(pool(**bleeding(hours=1)), slots(worsening={"from": "Bad", "every": {"hours": 1}}))
    table.refuses("stabilize")
    table.do("damage", amount=1)
    table.do("damage", track="wounds", amount=3, name="Stab")
    table.do("stabilize")
    table.refuses("stabilize")
    table.do("damage", track="wounds", amount=1, name="Nick")
    table.do("advance", hours=1)
    table.shows(hp=9, wounds=[["Nick", "Injury"], [], ["Stab"]], worsening=True)


def test_nothing_worsens_off_stage():
    table = playing(pool(recovery=HOURLY, **bleeding(minutes=1)))
    table.do("damage", amount=5)
    table.do("edit_character", off_stage=True)
    table.do("advance", hours=2)
    table.shows(hp=7)


ENDLESS = {
    "changing nothing": [pool(**bleeding(turns=1))],
    "asking": [pool(overflow="ask", **bleeding(turns=1))],
    "twice, out of step": [pool(**bleeding(turns=9973)), boxes(**bleeding(turns=7))],
    "into what heals as fast": [
        pool(size=1, overflow="rest", **bleeding(turns=7)),
        pool("rest", recovery=[{"every": {"turns": 3}, "amount": 1}]),
    ],
    "into what empties": [pool(size=1, overflow="rest", **bleeding(turns=1)), pool("rest", when_full={})],
}


def hurt_everywhere(*tracks):
    table = playing(*tracks)
    for track in tracks:
        table.do("damage", track=track["name"], amount=1)
    return table


@pytest.mark.parametrize("tracks", ENDLESS.values(), ids=ENDLESS)
def test_endless_worsening_costs_no_more_for_ten_thousand_years(tracks, deadlines):
    table = hurt_everywhere(*tracks)
    table.do("advance", years=10_000)
    table.shows(worsening=True)
    assert 0 < len(deadlines) < 60


def test_a_death_stops_a_repeating_track_where_it_then_stood(monkeypatch):
    table = hurt_everywhere(*ENDLESS["into what empties"], boxes(overflow="dead", **bleeding(turns=31)))
    skipping = table.preview("advance", days=1).campaign.present[0].sheet
    monkeypatch.setattr(clock, "skip_repeats", lambda play, *_: play.sheet.timers)
    table.do("advance", days=1)
    assert skipping.dead and table.character().sheet == skipping


def test_a_track_that_begins_to_worsen_when_full_still_asks():
    table = playing(
        pool(size=1, overflow="rest", **bleeding(hours=1)), pool("rest", 1, overflow="ask", **bleeding(hours=1))
    )
    table.do("damage", amount=1)
    table.do("advance", days=1)
    assert len(table.questions()) == 1


def test_a_chain_of_fillings_too_long_to_follow_is_refused():
    chain = [
        pool(f"t{place}", 1, when_full={"harms": f"t{place + 1}", "amount": 1000, "carries": True})
        for place in range(3)
    ]
    assert "too many times" in playing(*chain, pool("t3")).refuses("damage", amount=1000)


def test_there_is_no_forecast_for_someone_whom_healing_would_kill():
    rows = [{"name": "Fatal", "slots": 1, "status": "dead"}, {"name": "Higher", "slots": 1}]
    table = playing(slots(rows=rows, recovery=HOURLY))
    table.do("damage", amount=2)
    character = table.character()
    assert character.rules.healed_at(Draft(table.campaign).look(character.id)) is None
    table.do("advance", hours=1)
    table.shows(status="dead")


@pytest.mark.parametrize(("amount", "what"), [(1, "some Guard"), ("all", "Guard")])
def test_a_recovery_that_is_coming_promises_no_more_than_it_heals(amount, what):
    table = playing(pool("guard", recovery=[{"every": {"hours": 1}, "amount": amount}]))
    table.do("damage", amount=3)
    look = SimpleNamespace(sheet=table.character("a").sheet)
    assert [event.what for event in facts.coming(look)] == [f"recovers {what}"]
    assert [said.heading for said in facts.advice(look)] == [f"You recover {what} in"]

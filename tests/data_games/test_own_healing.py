"""A healing clock, at a table where players ask before they heal themselves."""

import pytest

from healthweb.ui.present.forms import SEND
from healthweb.ui.present.panel import action_form
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


@pytest.fixture
def table():
    table = Table("blades")
    table.do("damage", amount=1, name="Bruised")
    table.do("set_table", own_healing="ask")
    return table


@pytest.mark.parametrize("action", ["tick", "damage"])
def test_a_player_asks_before_marking_their_healing_clock(table, action):
    marking = {"track": "healing", "amount": 4}
    table.refuses(action, "forbidden", by=table.player(), **marking)
    request = table.do("request", by=table.player(), command={"action": action, **marking}).result["request"]
    table.refuses("answer_request", "forbidden", by=table.player(), request=request, allow=True)
    table.do("answer_request", request=request, allow=True)
    table.shows(harm=[[], [], []])


def test_stress_and_harm_stay_the_players_own(table):
    table.do("tick", by=table.player(), track="stress", amount=2)
    table.do("damage", by=table.player(), amount=1)


@pytest.mark.parametrize("track", ["Healing", ["healing"], {}, 3])
def test_a_track_that_is_miswritten_is_no_way_round(table, track):
    table.refuses("tick", "invalid", by=table.player(), track=track, amount=4)


@pytest.mark.parametrize(("track", "is_sent"), [("healing", True), ("stress", False)])
def test_the_phone_sends_only_the_clock_as_a_request(table, track, is_sent):
    state = TabState(selected=(table.character("a").id,), action="tick", answers={"track": track, "amount": "1"})
    assert (action_form(view_of(table, table.player()), state).form.deed == SEND) == is_sent

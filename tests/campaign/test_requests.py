"""A player asks to act on someone else, and that player or the staff answer."""

import pytest

from healthweb.campaign.access import GM, TABLE, Viewer
from tests.table import Table

HIT = {"action": "damage", "character": "b", "kind": "lethal", "amount": 3}
MAGICK = {"action": "life_magick", "character": "b", "kind": "aggravated", "amount": 2}
STAFF = Viewer("gm", staff="s1", staff_name="Noor")


@pytest.fixture
def table():
    return Table("mage", {"life": 3, "quintessence": 5}, b={"stamina": 3}, c=None)


def ask(table, command, asker="a"):
    return table.do("request", by=table.player(asker), command=command).result["request"]


def open_to(table, viewer):
    return [request["id"] for request in table.view(viewer)["requests"]]


def sheet(table, name):
    return table.character(name).sheet


def test_asking_changes_nothing_and_is_seen_by_the_two_and_the_staff(table):
    before, log = table.campaign.characters, table.view(table.player("c"))["log"]
    request = ask(table, HIT | {"cause": "Knife"})
    assert table.campaign.characters == before
    shown = {"id": request, "from": table.character("a").id, "character": table.character("b").id}
    for viewer in (GM, STAFF, table.player("a"), table.player("b")):
        assert table.view(viewer)["requests"] == [shown | {"summary": "a asks to attack b: 3 lethal, with Knife."}]
    assert open_to(table, table.player("c")) == open_to(table, TABLE) == []
    assert table.view(table.player("c"))["log"] == log


@pytest.mark.parametrize("answerer", ["b", GM, STAFF])
def test_an_allowed_healing_is_one_entry_and_costs_the_asker(table, answerer):
    table.do("damage", character="b", kind="aggravated", amount=2)
    request = ask(table, MAGICK)
    by = table.player(answerer) if answerer == "b" else answerer
    step = table.do("answer_request", by=by, request=request, allow=True)
    assert (len(step.written), sheet(table, "b").aggravated, sheet(table, "a").quintessence) == (1, 0, 3)
    assert open_to(table, GM) == []
    assert "a's request about b is allowed." in table.told(step, table.player("a"))
    table.refuses("answer_request", "not_found", by=by, request=request, allow=True)

    table.do("undo", entry=step.entry)
    assert (sheet(table, "b").aggravated, sheet(table, "a").quintessence, open_to(table, GM)) == (2, 5, [request])


def test_one_that_the_rules_refuse_stays_open_and_a_player_is_not_told_of_the_askers_sheet(table):
    table.do("damage", character="b", kind="aggravated", amount=2)
    request = ask(table, MAGICK, "c")
    assert "Life 3" in table.refuses("answer_request", request=request, allow=True)
    assert "Life" not in table.refuses("answer_request", by=table.player("b"), request=request, allow=True)
    assert open_to(table, GM) == [request]


def test_turning_down_and_withdrawing_change_no_sheet(table):
    before, declined, withdrawn = table.campaign.characters, ask(table, HIT), ask(table, HIT)
    step = table.do("answer_request", by=table.player("b"), request=declined, allow=False)
    assert table.told(step, table.player("a")) == "a's request about b is turned down."
    table.refuses("withdraw_request", "forbidden", by=table.player("b"), request=withdrawn)
    table.do("withdraw_request", by=table.player("a"), request=withdrawn)
    assert (table.campaign.characters, open_to(table, GM)) == (before, [])


def test_only_the_target_and_the_staff_answer(table):
    request = ask(table, HIT)
    table.refuses("answer_request", "forbidden", by=table.player("a"), request=request, allow=True)
    table.refuses("answer_request", "not_found", by=table.player("c"), request=request, allow=True)


def test_what_is_the_game_masters_alone_is_for_staff_to_allow():
    table = Table("masquerade", b={"torpor": True, "blood": 0})
    request = ask(table, {"action": "revive", "character": "b"})
    table.refuses("answer_request", "forbidden", by=table.player("b"), request=request, allow=True)
    table.do("answer_request", by=STAFF, request=request, allow=True)
    table.shows("a", blood=9)
    table.shows("b", blood=1, status="active")


def test_the_asker_catches_when_that_is_asked_but_not_when_they_push():
    table = Table("kleptonomicon", b=None)
    unhurt = table.facts("a")
    pushed = ask(table, {"action": "fall", "character": "b", "distance": 5})
    assert "catcher" not in table.campaign.pending[f"request:{pushed}"].command
    table.do("start_encounter", order=["a", "b"])
    table.do("fall", character="b", distance=60)
    table.do("answer_request", request=ask(table, {"action": "catch", "character": "b"}), allow=True)
    assert table.facts("a")["health"] < unhurt["health"] and not table.facts("b")["airborne"]


def test_the_answerer_adds_a_soak_or_corrects_the_amount(table):
    answer = {"by": table.player("b"), "request": ask(table, HIT | {"kind": "bashing"}), "allow": True}
    changes = {"amount": 4, "soak": {"successes": 2}}
    assert table.preview("answer_request", **answer, changes=changes).result == {"soaked": 2}
    table.refuses("answer_request", "forbidden", **answer, changes={"kind": "lethal"})
    for field in ("character", "action", "by"):
        table.refuses("answer_request", "invalid", **answer, changes={field: "c"})
    table.do("answer_request", **answer, changes=changes)
    assert sheet(table, "b").bashing == 2


def test_nobody_is_made_to_pay_for_more_than_they_offered(table):
    table.do("damage", character="b", kind="aggravated", amount=5)
    answer = {"request": ask(table, MAGICK), "allow": True}
    for amount in (3, "1d4+1"):
        table.refuses("answer_request", "forbidden", by=table.player("b"), **answer, changes={"amount": amount})
    table.refuses("answer_request", "forbidden", **answer, changes={"healer": "c"})
    step = table.do("answer_request", by=table.player("b"), **answer, changes={"amount": 1})
    assert sheet(table, "a").quintessence == 4
    table.refuses("undo", "forbidden", by=table.player("b"), entry=step.entry)


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (HIT | {"by": "c"}, "forbidden"),
        (MAGICK | {"healer": "c"}, "forbidden"),
        (MAGICK | {"healer": 7}, "invalid"),
        (HIT | {"character": "nobody"}, "not_found"),
        (HIT | {"character": "a"}, "refused"),
        (HIT | {"amount": -1}, "invalid"),
        (HIT | {"characters": ["b", "c"]}, "invalid"),
        ({"action": "feed", "character": "b", "amount": 1}, "unknown_action"),
        ({"action": "edit_character", "character": "b", "notes": "Mine"}, "unknown_action"),
        ({"action": "request", "command": HIT}, "unknown_action"),
        ({"action": "add_condition", "character": "b", "name": "Dazed", "note": "x" * 3000}, "invalid"),
        ({}, "invalid"),
    ],
)
def test_a_bad_request_is_refused_as_it_is_asked(table, command, error):
    table.refuses("request", error, by=table.player("a"), command=command)


def test_a_seat_has_five_open_at_most(table):
    requests = [ask(table, HIT) for _ in range(4)]
    table.do("call_staff", by=table.player("a"), text="Help")
    assert "5 requests" in table.refuses("request", by=table.player("a"), command=HIT)
    table.refuses("call_staff", by=table.player("a"), text="Help")
    ask(table, HIT, "c")
    table.do("withdraw_request", by=table.player("a"), request=requests[0])
    ask(table, HIT)


def test_a_call_is_for_the_staff(table):
    call = table.do("call_staff", by=table.player("a"), text="Storyteller to the garden").result["request"]
    assert [(request["character"], request["summary"]) for request in table.view(STAFF)["requests"]] == [
        (None, "a calls for staff: “Storyteller to the garden”")
    ]
    assert open_to(table, table.player("b")) == []
    step = table.do("answer_request", by=STAFF, request=call, allow=True)
    assert table.told(step, table.player("a")) == "Staff have taken a's call."


def test_a_hidden_askers_request_is_unknown_to_its_target_and_plays_as_a_plain_hit(table):
    table.do("edit_character", character="a", visibility="hidden")
    request, target = ask(table, HIT), table.player("b")
    assert open_to(table, target) == []
    table.refuses("answer_request", "not_found", by=target, request=request, allow=True)
    plain = table.told(table.preview("damage", character="b", kind="lethal", amount=3), target)
    assert table.told(table.do("answer_request", request=request, allow=True), target) == plain
    assert table.view(target)["log"][-1]["action"] == "damage"


def test_a_request_to_someone_removed_goes_with_them_and_comes_back(table):
    request = ask(table, HIT)
    table.do("remove_character", character="b")
    assert open_to(table, GM) == []
    table.do("undo")
    assert open_to(table, GM) == [request]


def test_an_undone_answer_puts_its_request_back_in_its_place(table):
    requests = [ask(table, HIT), ask(table, HIT)]
    table.do("answer_request", request=requests[0], allow=False)
    table.do("undo")
    assert open_to(table, GM) == requests


def test_an_open_request_does_not_stop_time_being_undone(table):
    passed = table.do("advance", hours=1).entry
    request = ask(table, HIT)
    table.do("undo", entry=passed)
    assert open_to(table, GM) == [request]


@pytest.mark.parametrize(
    ("game", "hurt", "healing"),
    [
        ("mage", {"lethal": 2}, {"kind": "lethal"}),
        ("masquerade", {"lethal": 2}, {"kind": "lethal"}),
        ("scale", {"wounds": 2}, {}),
    ],
)
def test_where_own_healing_is_asked_for_only_staff_allow_it(game, hurt, healing):
    table, command = Table(game, hurt), {"amount": 1, **healing}
    table.do("set_table", own_healing="ask")
    table.refuses("heal", "forbidden", by=table.player(), **command)
    request = ask(table, {"action": "heal", **command})
    table.refuses("answer_request", "forbidden", by=table.player(), request=request, allow=True)
    table.do("answer_request", request=request, allow=True)
    assert getattr(sheet(table, "a"), next(iter(hurt))) == 1

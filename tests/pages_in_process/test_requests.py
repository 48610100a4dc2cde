"""A player asks from their phone, and staff or the target answers."""

import json

import pytest

from healthweb.ui.live import tab
from healthweb.ui.present.requests import FOR_STAFF, GONE, MOST_SHOWN, SENT
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.applying import CHANGED
from healthweb.ui.states.requesting import GRAVER, Requesting
from healthweb.ui.views.view import View
from tests.pages import hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio

PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": 3}


@pytest.fixture(autouse=True)
def no_double_taps(monkeypatch):
    monkeypatch.setattr(tab, "DOUBLE_TAP_SECONDS", 0)


def asks(page):
    return page.store.get("asks") or {}


async def tap(page, **answers):
    for name, value in answers.items():
        await page.call(Acting.tap, name=name, value=value)


async def apply(page):
    await page.call(Acting.apply, version=page.store["version"])


async def ask(phone, name, action, **answers):
    await phone.call(Requesting.pick, character=phone.game.id_of(name))
    await phone.call(Requesting.choose, action=action)
    await tap(phone, **answers)
    await apply(phone)


async def allow(page):
    first = asks(page)["incoming"][0]
    await page.call(Requesting.allow, request=first["id"], gravity=first.get("gravity", ""))


async def test_a_healing_is_asked_allowed_in_one_tap_and_paid_for(tmp_path):
    async with hosted_game(tmp_path, Table("mage", {"life": 3, "quintessence": 5}, b={"aggravated": 2})) as game:
        healer, patient, console = await game.phone("a"), await game.phone("b"), await game.console()
        await ask(healer, "b", "life_magick", amount="2")
        assert healer.notice == SENT and "Life magick: 2 aggravated" in asks(healer)["own"][0]["summary"]
        for page in (patient, console):
            preview = asks(page)["incoming"][0]["preview"]
            assert [outcome["card"]["name"] for outcome in preview["outcomes"]] == ["b", "a"]
            assert "is allowed" not in json.dumps(preview)
        await allow(patient)
        assert ((await game.facts("b"))["level"], (await game.facts("a"))["quintessence"]) == ("Unhurt", 3)
        assert not asks(patient) and not asks(console)
        assert list(asks(healer)) == ["news"] and asks(healer)["news"].endswith("is allowed.")
        await game.do("damage", character="a", kind="bashing", amount=1)
        assert not asks(healer)


async def test_a_saved_attack_is_one_tap_and_the_target_adds_the_soak(tmp_path):
    table = Table("mage", b={"armor": {"lethal": 2}})
    table.do("edit_character", attacks=[PISTOL])
    async with hosted_game(tmp_path, table) as game:
        attacker, target = await game.phone("a"), await game.phone("b")
        await attacker.call(Requesting.pick, character=game.id_of("b"))
        saved = asks(attacker)["other"]["attacks"][0]["value"]
        await attacker.call(Requesting.attack, saved=saved)
        await attacker.call(Requesting.attack, saved=saved)
        [asked] = asks(target)["incoming"]
        assert "Pistol" in asked["summary"] and asked["change"] == "Soak or correct"
        await target.call(Requesting.open_answer, request=asked["id"])
        await tap(target, soak="2")
        assert asks(target)["answering"]["form"]["outcomes"][0]["card"]["level"] == "Bruised"
        await apply(target)
        assert (await game.facts("b"))["track"] == "X......" and not target.store["tab"]["dialog"]


async def test_a_saved_attack_that_leaves_something_out_asks_only_for_that(tmp_path):
    table = Table("scale", {"scale": 2}, b={"scale": 2})
    table.do("edit_character", attacks=[{"name": "Ram", "action": "attack", "condition": "Pinned"}])
    async with hosted_game(tmp_path, table) as game:
        hero, console = await game.phone("a"), await game.console()
        await hero.call(Requesting.pick, character=game.id_of("b"))
        await hero.call(Requesting.attack, saved=asks(hero)["other"]["attacks"][0]["value"])
        assert asks(hero)["other"]["form"]["missing"] == "Still to choose: Margin."
        await tap(hero, margin="3")
        await apply(hero)
        await allow(console)
        assert (await game.facts("b"))["wounds"] == 1


@pytest.mark.parametrize("in_the_dialog", [False, True])
async def test_allow_does_nothing_graver_than_its_preview(tmp_path, in_the_dialog):
    async with hosted_game(tmp_path, Table("mage", b=None)) as game:
        attacker, console = await game.phone("a"), await game.console()
        await ask(attacker, "b", "damage", amount="4")
        if in_the_dialog:
            await console.call(Requesting.open_answer, request=asks(console)["incoming"][0]["id"])
        answer = apply if in_the_dialog else allow
        console.is_slow = True
        await game.do("damage", character="b", kind="lethal", amount=5)
        await answer(console)
        console.is_slow = False
        console.receive()
        assert console.notice == (CHANGED if in_the_dialog else GRAVER)
        assert (await game.facts("b"))["status"] == "active"
        assert "kills" in asks(console)["incoming"][0]["preview"]["fatal"]
        await answer(console)
        assert (await game.facts("b"))["status"] == "dead"


async def test_an_ordinary_hit_meanwhile_does_not_stop_allow(tmp_path):
    async with hosted_game(tmp_path, Table("mage", b=None)) as game:
        attacker, console = await game.phone("a"), await game.console()
        await ask(attacker, "b", "damage", amount="1")
        console.is_slow = True
        await game.do("damage", character="b", kind="lethal", amount=1)
        await allow(console)
        assert (await game.facts("b"))["track"] == "XX....."


async def test_a_refusal_is_shown_and_the_request_stays_open_until_it_is_turned_down(tmp_path):
    async with hosted_game(tmp_path, Table("mage", {"life": 3}, b={"aggravated": 1})) as game:
        healer, console = await game.phone("a"), await game.console()
        await ask(healer, "b", "life_magick", amount="1")
        await allow(console)
        [asked] = asks(console)["incoming"]
        assert "Quintessence" in console.notice and "Quintessence" in asked["preview"]["problem"]
        await console.call(Requesting.turn_down, request=asked["id"])
        assert not asks(console) and asks(healer)["news"].endswith("is turned down.")


async def test_a_withdrawn_request_leaves_an_open_answer_with_nothing_to_apply(tmp_path):
    async with hosted_game(tmp_path, Table("mage", b=None)) as game:
        attacker, console = await game.phone("a"), await game.console()
        await ask(attacker, "b", "damage", amount="1")
        request = asks(attacker)["own"][0]["id"]
        await console.call(Requesting.open_answer, request=request)
        await attacker.call(Requesting.withdraw, request=request)
        await apply(console)
        assert asks(console) == {"answering": {"summary": GONE}} and console.notice == GONE and not asks(attacker)


async def test_what_only_staff_may_answer_says_so(tmp_path):
    table = Table("masquerade", b=None)
    table.do("torpor", character="b")
    async with hosted_game(tmp_path, table) as game:
        donor, sleeper, console = await game.phone("a"), await game.phone("b"), await game.console()
        await ask(donor, "b", "revive")
        [asked] = asks(sleeper)["incoming"]
        assert asked["note"] == FOR_STAFF and not asked.keys() & {"allow", "preview"}
        await allow(console)
        assert (await game.facts("b"))["status"] == "active"


async def test_a_call_reaches_the_console_past_any_number_of_requests_of_which_few_are_previewed(tmp_path, monkeypatch):
    names = [f"n{number}" for number in range(20)]
    table = Table("mage", **dict.fromkeys(names))
    for name in names:
        blow = {"action": "damage", "character": "a", "kind": "bashing", "amount": 1}
        table.do("request", by=table.player(name), command=blow)
    previewed, preview = set(), View.preview
    monkeypatch.setattr(View, "preview", lambda view, sent: previewed.add(sent["request"]) or preview(view, sent))
    async with hosted_game(tmp_path, table) as game:
        caller, console = await game.phone("n0"), await game.console()
        await caller.call(Requesting.open_call)
        await caller.call(Requesting.call, sent={"text": " "})
        assert caller.store["notice"]["bad"] and caller.store["tab"]["dialog"] == "call"
        await caller.call(Requesting.call, sent={"text": "To the <b>garden</b>"})
        assert asks(console)["waiting"] == 21 and len(previewed) == MOST_SHOWN
        await console.call(Requesting.turn_to, page=99)
        call, *deeds = asks(console)["incoming"]
        assert "n19" in deeds[-1]["summary"] and "<b>garden</b>" in call["summary"] and "later" not in asks(console)
        await console.call(Requesting.allow, request=call["id"], gravity="")
        assert "have taken" in asks(caller)["news"]


async def test_own_healing_is_sent_as_a_request_where_the_table_asks_and_says_so_first(tmp_path):
    table = Table("mage", {"lethal": 2})
    table.do("set_table", own_healing="ask")
    async with hosted_game(tmp_path, table) as game:
        phone, console = await game.phone("a"), await game.console()
        await phone.call(Acting.choose, action="heal")
        assert "sent as a request" in phone.panel["form"]["rows"][0]["note"]
        await tap(phone, amount="2")
        assert phone.panel["form"]["deed"] == "Send the request"
        await apply(phone)
        assert (await game.facts("a"))["track"] == "XX....." and "incoming" not in asks(phone)
        await allow(console)
        assert (await game.facts("a"))["level"] == "Unhurt"


async def test_in_a_private_game_a_phone_is_sent_names_alone_and_nothing_of_what_others_ask(tmp_path):
    table = Table("masquerade", c={"lethal": 2}, b=None)
    table.do("set_table", privacy="private")
    async with hosted_game(tmp_path, table) as game:
        attacker, target, third = [await game.phone(name) for name in "abc"]
        assert third.store[f"c-{game.id_of('b')}"] == {"name": "b"}
        assert third.store["others"] == [game.id_of(name) for name in "abc"]
        third.is_slow = True
        await ask(attacker, "b", "damage", kind="aggravated", amount="20")
        await allow(target)
        assert (await game.facts("b"))["status"] == "final_death"
        assert third.in_flight == [] and asks(attacker)["news"].endswith("is answered.")


async def test_in_a_private_game_the_turn_order_reaches_only_those_in_it(tmp_path):
    table = Table("masquerade", b=None, c=None)
    table.do("set_table", privacy="private")
    table.do("start_encounter", order=["b", "a"])
    async with hosted_game(tmp_path, table) as game:
        fight = (await game.phone("a")).store["fight"]
        assert (fight["head"]["round"], fight["order"]) == (1, [game.id_of("b"), game.id_of("a")])
        assert (await game.phone("c")).store["fight"] is None


@pytest.mark.parametrize(
    ("system", "side", "attacks", "opens"),
    [
        ("mage", "foe", [], True),
        ("mage", "party", [], False),
        ("mage", "foe", [PISTOL], False),
        ("masquerade", "foe", [], False),
    ],
)
async def test_a_tap_on_a_foe_opens_the_attack_unless_something_else_is_as_likely(
    tmp_path, system, side, attacks, opens
):
    table = Table(system, b={})
    table.do("edit_character", attacks=attacks)
    table.do("edit_character", character="b", side=side)
    async with hosted_game(tmp_path, table) as game:
        phone = await game.phone("a")
        await phone.call(Requesting.pick, character=game.id_of("b"))
        assert bool(asks(phone)["other"].get("form")) == opens

"""A form never changes its meaning under the hand, and Apply does what its preview said, or nothing."""

import contextlib
import json
import re
from collections import Counter
from random import Random
from types import SimpleNamespace
from unittest import mock

import pytest

from healthweb.campaign.access import GM, Viewer
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.views import read_lines
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.engine.play import Play
from healthweb.rules import rule_sets
from healthweb.service import commands
from healthweb.ui.live import tab
from healthweb.ui.present.panel import action_form
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.applying import CHANGED
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import Keyboard
from healthweb.ui.states.order import Order
from healthweb.ui.states.roster import Roster
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.view import View
from tests import random_play
from tests.pages import hosted_game
from tests.table import Table

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def no_double_taps(monkeypatch):
    monkeypatch.setattr(tab, "DOUBLE_TAP_SECONDS", 0)


async def fill(page, action, **answers):
    await page.call(Acting.choose, action=action)
    for name, value in answers.items():
        await page.call(Acting.tap, name=name, value=value)


async def apply(page):
    await page.call(Acting.apply, version=page.store["version"])


async def pick(page, *names):
    for place, name in enumerate(names):
        await page.call(Roster.pick, character=page.game.id_of(name), adding=place > 0)


def row(page, name):
    return next(row for row in page.panel["form"]["rows"] if row["name"] == name)


def offered(page, name):
    return [option["label"] for option in row(page, name)["options"]]


async def test_a_feeding_that_someone_else_recorded_closes_the_form(tmp_path):
    async with hosted_game(tmp_path, Table("masquerade", {"blood": 6})) as game:
        phone = await game.phone("a")
        await fill(phone, "feed", amount="4")
        await game.do("feed", character="a", amount=4)
        assert "form" not in phone.panel
        assert phone.panel["closed"].startswith("“Feed” is closed.")
        await apply(phone)
        assert (await game.facts("a"))["track"] == "........"
        assert phone.notice == phone.panel["closed"]


async def test_healing_does_not_become_damage_for_someone_unhurt(tmp_path):
    async with hosted_game(tmp_path, Table("mage", {"lethal": 2}, b={})) as game:
        console = await game.console()
        await fill(console, "heal", amount="2")
        await pick(console, "b")
        revision = game.saved.revision
        await console.call(Keyboard.press, key="Enter", version=console.store["version"])
        assert ("form" in console.panel, game.saved.revision) == (False, revision)
        await console.call(Acting.choose, action="damage")
        assert console.panel["form"]["missing"] == "Still to choose: Levels."


async def test_a_death_does_not_open_another_action_in_place_of_the_first(tmp_path):
    async with hosted_game(tmp_path, Table("house-games", house={"resurrection": True})) as game:
        console = await game.console()
        await console.call(Acting.tap, name="amount", value="2")
        await game.do("kill", character="a", avenue="bodily")
        assert ("form" in console.panel, console.panel["closed"]) == (False, "“Damage” is closed. a is dead.")


async def test_an_action_that_has_done_its_work_gives_way_to_the_first_with_no_answers(tmp_path):
    async with hosted_game(tmp_path, Table("mage", {"lethal": 2})) as game:
        console = await game.console()
        await fill(console, "heal", amount="2")
        await apply(console)
        assert ("closed" in console.panel, console.panel["form"]["missing"]) == (False, "Still to choose: Levels.")


async def test_an_amount_goes_to_the_next_character_but_not_a_roll_nor_to_another_game(tmp_path):
    table = Table("mage", {"stamina": 4}, b={"stamina": 1})
    table.do("add_character", name="c", system="house-games")
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await fill(console, "damage", kind="bashing", amount="5", soak="4")
        await pick(console, "b")
        assert console.store["tab"]["answers"] == {"kind": "bashing", "amount": "5"}
        await pick(console, "c")
        assert console.store["tab"]["answers"] == {}


async def test_an_attack_on_a_group_asks_its_margin_if_it_matters_to_any(tmp_path):
    async with hosted_game(tmp_path, Table("scale", {"scale": 3}, b={"scale": 1})) as game:
        console = await game.console()
        await pick(console, "a", "b")
        await fill(console, "attack", scale="1")
        assert console.panel["form"]["missing"] == "Still to choose: Margin."
        assert "no difference" not in row(console, "margin")["note"]
        await console.call(Acting.tap, name="margin", value="3")
        await apply(console)
        assert [(await game.facts(name))["wounds"] for name in "ab"] == [0, 1]


async def test_life_magick_for_a_group_is_not_locked_by_someone_with_only_after_effects(tmp_path):
    async with hosted_game(tmp_path, Table("mage", {"impaired": True}, b={"lethal": 2})) as game:
        console = await game.console()
        await pick(console, "a", "b")
        await fill(console, "life_magick", amount="2")
        await apply(console)
        assert [(await game.facts("a"))["impaired"], (await game.facts("b"))["level"]] == [False, "Unhurt"]


async def test_a_group_can_clear_any_members_condition_and_is_told_who_is_left_out(tmp_path):
    table = Table(b={}, c={})
    table.do("add_condition", character="b", name="Dazed")
    table.do("add_condition", character="c", name="Prone")
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await pick(console, "a", "b", "c")
        await fill(console, "clear_condition", name="Prone")
        assert offered(console, "name") == ["Dazed", "Prone"]
        assert console.panel["form"]["left_out"].endswith("a and b.")
        await apply(console)
        assert [(await game.facts(name))["conditions"] for name in "bc"] == [["Dazed"], []]


async def test_apply_is_refused_if_its_preview_changed_on_the_way_and_not_if_someone_else_was_hit(tmp_path):
    async with hosted_game(tmp_path, Table(b={})) as game:
        phone = await game.phone("a")
        await fill(phone, "damage", amount="2")
        phone.is_slow = True
        await game.do("damage", character="a", kind="lethal", amount=6)
        await apply(phone)
        phone.receive()
        assert (phone.notice, (await game.facts("a"))["status"]) == (CHANGED, "active")
        await game.do("damage", character="b", kind="lethal", amount=1)
        await apply(phone)
        assert (await game.facts("a"))["status"] == "dead"


async def test_two_ordinary_hits_at_one_moment_both_count(tmp_path):
    async with hosted_game(tmp_path, Table()) as game:
        phone = await game.phone("a")
        await fill(phone, "damage", amount="1")
        phone.is_slow = True
        await game.do("damage", character="a", kind="lethal", amount=2)
        await apply(phone)
        assert (await game.facts("a"))["track"] == "XXX...."


async def test_keys_can_run_ahead_of_the_page(tmp_path):
    async with hosted_game(tmp_path, Table(b={})) as game:
        console = await game.console()
        console.is_slow = True
        for key in ("1", "Enter", "2", "Enter", "ArrowDown", "3", "Enter"):
            await console.call(Keyboard.press, key=key, version=console.store["version"])
        assert [(await game.facts(name))["track"] for name in "ab"] == ["XXX....", "XXX...."]


async def press(console, *keys):
    for key in keys:
        await console.call(Keyboard.press, key=key, version=console.store["version"])


async def test_digits_pass_over_a_number_that_cannot_be_changed(tmp_path):
    async with hosted_game(tmp_path, Table("scale", b={})) as game:
        await game.do("start_encounter", order=["b", "a"])
        console = await game.console()
        await press(console, "ArrowDown")
        assert console.panel["title"] == "a"
        await press(console, ",", "3", "Enter")
        assert (await game.facts("a"))["wounds"] == 1


async def test_one_letter_throws_a_switch_either_way(tmp_path):
    async with hosted_game(tmp_path, Table("fifth-edition")) as game:
        console = await game.console()
        await press(console, "4")
        [half] = [row for row in console.panel["form"]["rows"] if row["name"] == "half"]
        letter = half["options"][0]["key"]
        await press(console, letter, "Enter")
        assert (await game.facts("a"))["hp"] == 8
        await press(console, "4", letter, letter, "Enter")
        assert (await game.facts("a"))["hp"] == 4


async def test_a_save_is_failed_by_its_letter(tmp_path):
    async with hosted_game(tmp_path, Table("kleptonomicon")) as game:
        await game.do("trap", character="a", name="Darts", major="solid", minor="sharp", amount=5)
        console = await game.console()
        await press(console, "ArrowRight", "f", "Enter")
        assert (await game.facts("a"))["health"] == 7


async def test_the_running_clock_alone_refuses_nothing(tmp_path):
    async with hosted_game(tmp_path, Table("masquerade", {"lethal": 8}, b={})) as game:
        await game.do("set_clock", running=True)
        console = await game.console()
        await fill(console, "heal", amount="1")
        assert "cannot challenge for another" in str(console.panel["form"]["reasons"])
        console.is_slow, later = True, game.service.clock() + 7
        game.service.clock = lambda: later
        await game.do("feed", character="b", amount=1)
        await apply(console)
        assert (await game.facts("a"))["track"] == "XXXXXXX."


async def test_an_order_dialog_left_open_keeps_whoever_joined_and_drops_whoever_left(tmp_path):
    table = Table(b={}, c={})
    table.do("start_encounter", order=["a", "b", "c"])
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await console.call(Console.open, dialog="order")
        await console.call(Order.move, character=game.id_of("b"), where="up")
        await game.do("add_character", name="d", joins=True)
        await game.do("set_order", order=["a", "b", "d"])
        assert [character["name"] for character in console.store["inside"]] == ["b", "a", "d"]
        await console.call(Order.save)
        assert game.saved.campaign.settings.encounter.order == tuple(map(game.id_of, "bad"))


@pytest.mark.parametrize(("meanwhile", "said"), [("clear", "Put someone in the order"), ("end", "ended meanwhile")])
async def test_an_order_is_not_saved_empty_nor_for_an_encounter_that_has_ended(tmp_path, meanwhile, said):
    table = Table()
    table.do("start_encounter", order=["a"])
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        await console.call(Console.open, dialog="order")
        await (console.call(Order.clear) if meanwhile == "clear" else game.do("end_encounter"))
        revision = game.saved.revision
        await console.call(Order.save)
        assert said in console.notice and game.saved.revision == revision


def sent_form(page, **edits):
    sheet = page.store["sheet"]
    values = {box["name"]: box.get("value", "") for section in sheet["sections"] for box in section["inputs"]}
    return {"was": sheet.get("was", ""), "name": sheet.get("name", ""), **values, **edits}


async def test_saving_the_campaign_is_one_entry_or_nothing(tmp_path):
    async with hosted_game(tmp_path, Table("kleptonomicon")) as game:
        console, entries = await game.console(), game.saved.campaign.last_entry
        await console.call(Console.open, dialog="settings")
        await console.call(Roster.save, sent=sent_form(console, name="Renamed", beats_kept="9999"))
        assert console.store["notice"]["bad"] and (await game.view())["name"] == "Test"
        await console.call(Roster.save, sent=sent_form(console, name="Renamed", true_damage_stops="yes"))
        view = await game.view()
        assert (view["name"], view["house_rules"]) == ("Renamed", {"true_damage_stops": True})
        assert game.saved.campaign.last_entry == entries + 1


async def test_a_foe_who_joins_mid_fight_is_one_entry(tmp_path):
    table = Table()
    table.do("start_encounter", order=["a"])
    async with hosted_game(tmp_path, table) as game:
        console, before = await game.console(), await game.view()
        await console.call(Console.open, dialog="add")
        await console.call(Roster.save, sent=sent_form(console, name="Thug", count="2"))
        assert len((await game.view())["encounter"]["order"]) == 3
        await game.do("undo")
        after = await game.view()
        assert json.dumps([after["characters"], after["encounter"]]) == json.dumps(
            [before["characters"], before["encounter"]]
        )


@pytest.mark.parametrize("visibility", ["full", "vague"])
@pytest.mark.parametrize("npc", [True, False])
async def test_revealing_someone_shows_them_as_they_were_shown(tmp_path, npc, visibility):
    table = Table()
    table.do("edit_character", npc=npc, visibility=visibility)
    async with hosted_game(tmp_path, table) as game:
        console = await game.console()
        for hiding in (True, True, False):
            await console.call(Roster.hide, hiding=hiding)
        assert (await game.view())["characters"][0]["visibility"] == visibility


def test_a_rename_keeps_its_own_line():
    table = Table()
    table.do("edit_character", name="Ash")
    table.do("edit_character", character="Ash", name="Elm")
    assert [entry["lines"] for entry in table.view()["log"][1:]] == [
        ["a is now called Ash."],
        ["Ash is now called Elm."],
    ]


async def someone_else(game, rng):
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        action, fields = random_play.command(rng, SimpleNamespace(campaign=game.saved.campaign))
        with contextlib.suppress(Refusal):
            if action != "undo":
                await game.do(action, **fields)


async def hit_the_same_character(game, rng, character):
    action = game.saved.campaign.characters[character].rules.actions[0]
    with contextlib.suppress(Refusal):
        await game.do(action.about.name, character=character, **random_play.fields(rng, specs(action), 0))


async def tap_something(page, rng, viewer):
    """What the page shows, but for rolls by the server, which no preview can foretell."""
    rows = page.panel.get("form", {}).get("rows", ())
    open_rows = [row for row in rows if not any(option.get("on") for option in row.get("options", ()))] or rows
    options = [
        option for row in open_rows for option in row.get("options", ()) if option.get("value") not in ("roll", "faces")
    ]
    actions = [*page.panel.get("groups", ()), *page.panel.get("actions", ())]
    if viewer.is_gm and rng.random() < 0.2:
        await pick(page, *rng.sample(random_play.CAST, rng.choice([1, 1, 2])))
    elif actions and (not options or rng.random() < 0.2):
        await page.call(Acting.choose, action=rng.choice(actions)["value"])
    elif options:
        option = rng.choice(options)
        await page.call(Acting.tap, name=option["name"], value=option.get("value", ""))


@pytest.mark.parametrize("system", rule_sets())
async def test_apply_does_only_what_the_preview_on_that_page_said_or_nothing(tmp_path, system):
    outcomes = Counter()
    for seed in range(40):
        if seed >= 10 and outcomes["overtaken"]:  # in some games that is rare
            break
        rng = Random(f"{system} {seed}")
        async with hosted_game(tmp_path / str(seed), random_play.new_table(rng, system)) as game:
            pages = {GM: await game.console(), Viewer("player", game.id_of("a")): await game.phone("a")}
            for _ in range(12):
                viewer, page = rng.choice(list(pages.items()))
                for _ in range(rng.randint(2, 4)):
                    await tap_something(page, rng, viewer)
                    await someone_else(game, rng)
                page.is_slow, shown = True, game.saved
                await someone_else(game, rng)
                if rng.random() < 0.5:
                    await hit_the_same_character(game, rng, viewer.character or page.store["tab"]["selected"][0])
                outcomes[await apply_and_check(game, page, viewer, shown)] += 1
                page.is_slow = False
                page.receive()
    assert outcomes["applied"] >= 10 and outcomes["overtaken"] >= 1, outcomes


def felled(before, after):
    words = {key: (Draft(before).word(key), Draft(after).word(key)) for key in before.characters}
    return {key: now for key, (was, now) in words.items() if was != now and now in ("Down", "Dead")}


async def apply_and_check(game, page, viewer, shown):
    """`shown` is the revision that the page has heard of."""
    previewed = [reason["text"] for reason in page.panel.get("form", {}).get("reasons", ())]
    if not (viewer.is_gm or page.panel.get("form")):
        return "no form"
    before, filled = game.saved, action_form(View(Snapshot(shown), viewer), game.hub.tabs[page].state)
    with (
        mock.patch.object(commands, "command", wraps=commands.command) as given,
        mock.patch.object(Play, "throw", autospec=True, side_effect=Play.throw) as thrown,
    ):
        await apply(page)
    if game.saved.revision == before.revision:
        return "overtaken" if previewed else "not ready"
    assert previewed and given.call_args.args[1] | {"command_id": None} == filled.command | {"command_id": None}
    foretold = act(shown.campaign, viewer, filled.command, None).campaign
    assert felled(before.campaign, game.saved.campaign).items() <= felled(shown.campaign, foretold).items()
    entry = game.saved.recent[before.campaign.last_entry + 1]
    keeps_a_secret = not viewer.is_gm and entry.action == "challenge"  # who would win a tie
    if entry.action == "roll":  # its preview cannot know the dice
        page.is_slow = False
        page.receive()
        assert entry.idle and page.panel["form"]["result"]["lines"]
    elif thrown.called:  # nor can this one, so it says which die is to be rolled
        assert re.search(r"d\d|Once rolled", " ".join(previewed))
    elif before.revision == shown.revision and not keeps_a_secret:
        done = {line.text for line in read_lines(game.saved.campaign, viewer, entry.lines)}
        assert done >= set(previewed[:1]) and (len(done) > 12 or done <= set(previewed))
    return "applied"

"""Games that are data, in the console's dialogs and on the page of rules."""

import re
from dataclasses import replace
from html import unescape

import pytest

from healthweb.data_games.shipped import shipped
from healthweb.engine.fields import ask
from healthweb.engine.sheet import Sheet
from healthweb.rules import rule_sets
from healthweb.ui.present import foe_sheets, sheets
from healthweb.ui.present.reference import data_game_rules
from healthweb.ui.states.console import Console
from healthweb.ui.states.preparing import Preparing
from healthweb.ui.states.roster import Roster
from healthweb.ui.states.start import Start
from tests.awkward_game import AWKWARD_GAME, MARKUP, hits_for
from tests.pages import Page, hosted_game
from tests.pages_in_process.test_preparing import untouched
from tests.table import Table

pytestmark = pytest.mark.anyio

SYSTEMS = [*shipped(), "salt"]


@pytest.fixture
async def game(tmp_path):
    async with hosted_game(tmp_path, Table(games=(AWKWARD_GAME,))) as hosted:
        yield hosted


def unfolded_games(console):
    return [option["value"] for option in console.store["sheet"]["games"] if option["name"] == "game"]


async def test_a_character_of_each_game_is_added_and_corrected(game):
    console = await game.console()
    for system in SYSTEMS:
        await console.call(Console.open, dialog="add")
        await console.call(Roster.choose_game, game=system)
        await console.call(Roster.save, sent=untouched(console) | {"name": system})
        await game.do("damage", character=system, **hits_for(system)[-1])
        before = game.saved.campaign.characters[game.id_of(system)]
        await console.call(Console.open, dialog="edit")
        await console.call(Roster.save, sent=untouched(console) | {"sheet.dead": "yes"})
        after = game.saved.campaign.characters[before.id]
        assert (after.system, after.sheet.written()) == (system, before.sheet.written() | {"dead": True})


async def test_a_foe_of_each_game_is_kept_with_an_attack_and_opened_again(game):
    console = await game.console()
    await console.call(Preparing.show, section="prepare")
    for system in SYSTEMS:
        await console.call(Preparing.open_foe, name="", as_copy=False)
        await console.call(Roster.choose_game, game=system)
        attack = {"new_attack.0.name": "Knife", "new_attack.0.damage.amount": "2"}
        await console.call(Preparing.save_foe, sent=untouched(console) | attack | {"name": system})
        await console.call(Preparing.open_foe, name=system, as_copy=False)
        await console.call(Preparing.save_foe, sent=untouched(console) | {"alias": "Stranger"})
    foes = game.saved.campaign.settings.foes
    assert [(foe.system, foe.alias, foe.attacks[0].name) for foe in foes] == [
        (system, "Stranger", "Knife") for system in SYSTEMS
    ]
    assert all("Knife: 2" in row["about"] for row in console.store["prepare"]["library"]["foes"])


async def test_of_many_games_only_a_few_and_those_in_play_are_unfolded(game):
    for number in range(10):
        await game.do("set_game", game={"name": f"g{number}", "title": "Ours", "tracks": AWKWARD_GAME["tracks"][:1]})
    await game.do("add_character", name="Wren", system="g2")
    console = await game.console()
    await console.call(Console.open, dialog="add")
    assert unfolded_games(console) == [*rule_sets(), "g2", "g7", "g8", "g9"]
    labels = [option["label"] for option in console.store["sheet"]["games"]]
    assert len(set(labels)) == len(rule_sets()) + len(shipped()) + 11


@pytest.mark.parametrize("armored", [False, True])
def test_a_form_asks_only_for_what_its_game_uses(armored):
    track = {"name": "grit", "type": "pool", "size": 4, "armored": armored}
    rules = Table("ours", games=({"name": "ours", "tracks": [track]},)).character().rules
    form = sheets.new_sheet(rules, by_gm=True)
    assert ("sheet.armor" in sheets.opening_values(form)) == armored
    asked = [box.name for box in form.attacks.blank.actions[0].inputs]
    assert asked == (["damage.amount", "damage.ignore_armor"] if armored else ["damage.amount"])


@pytest.fixture
def with_monsters():
    mage = rule_sets()["mage"]

    class WithMonsters(Sheet):
        monster: bool = ask("A monster", False, on_for_foes=True)

    return replace(mage, sheet=WithMonsters)


def test_a_switch_for_foes_starts_on_for_a_foe_alone_and_can_be_unticked(with_monsters):
    opening = sheets.opening_values(sheets.new_sheet(with_monsters, by_gm=True))
    unticked = {name: text for name, text in opening.items() if name != "foe.sheet.monster"}
    sent = [opening, opening | {"side": "foe"}, unticked | {"side": "foe"}]
    assert [sheets.add_command(with_monsters, form)["sheet"]["monster"] for form in sent] == [False, True, False]


def test_a_switch_for_foes_starts_on_in_the_library_and_can_be_unticked(with_monsters):
    form = foe_sheets.new_foe(with_monsters)
    opening = sheets.opening_values(form) | {"was": form.was}
    unticked = {name: text for name, text in opening.items() if name != "sheet.monster"}
    saved = [foe_sheets.foe_fields(with_monsters, None, sent)["sheet"] for sent in (opening, unticked)]
    assert saved == [{"monster": True}, {"monster": False}]


async def test_anyone_with_the_code_reads_the_games_that_are_own_or_altered(game):
    altered, unaltered = list(shipped().values())[:2]
    await game.do("set_game", game=altered.written() | {"round_seconds": 77})
    await game.do("add_character", name="Wren", system=unaltered.name)
    reader = Page(game)
    await reader.call(Start.read_rules, code=game.gm.code)
    own = reader.store["own_games"]
    assert [part["name"] for part in own] == ["salt", altered.name]
    assert "77 seconds" in own[1]["html"]
    assert own[1]["credit"].startswith(altered.credit)


async def test_a_wrong_code_gets_no_rules(game):
    reader = Page(game)
    await reader.call(Start.read_rules, code="AAAAAA")
    assert "own_games" not in reader.store
    assert "campaign" in reader.store["problem"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rule_that_a_line_cites_is_a_heading(system):
    table = Table(system, games=(AWKWARD_GAME,))
    for hit in hits_for(system):
        table.do("damage", **hit)
    table.do("end_scene")
    cited = {line.rule for entry in table.entries.values() for line in entry.lines} - {""}
    assert cited
    assert cited <= set(re.findall('id="(.*?)"', data_game_rules(table.campaign.settings.game(system)).html))


def test_a_definitions_words_stay_text_on_its_page_of_rules():
    html = data_game_rules(Table(games=(AWKWARD_GAME,)).campaign.settings.game("salt")).html
    ours = {"p", "h3", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) <= ours
    assert MARKUP in map(unescape, re.findall("<td>(.*?)</td>", html))
    assert "<p># Not a heading</p>" in html

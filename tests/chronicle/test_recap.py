import re

import pytest
from markdown_it import MarkdownIt

from healthweb.campaign.access import TABLE
from healthweb.campaign.chronicle.markdown import ZERO_WIDTH_SPACE
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.errors import NotFound
from tests import random_play
from tests.story import Story
from tests.table import Table


def test_a_recap_tells_who_fell_each_hit_with_a_cause_the_healing_and_how_all_stand():
    table = Table(Lee={"life": 3})
    table.do("add_character", name="Voss", npc=True)
    table.do("begin_chapter", title="The dock")
    for _ in range(2):
        table.do("damage", kind="lethal", amount=5, by="Voss", cause="Pistol")
        table.do("life_magick", kind="lethal", amount=5, healer="Lee")
    table.do("damage", character="Lee", kind="bashing", amount=1)
    table.do("damage", character="Voss", kind="lethal", amount=9, by="a")
    table.do("add_scar", text="A limp")
    table.do("advance", days=2)
    assert Story(table).recap().splitlines() == [
        *("## Chapter 1: The dock", "", "Night 1 to Night 3", ""),
        "### The fallen and the badly hurt",
        "- **a** was badly hurt, struck by Voss with Pistol.",
        *("- **Voss** died, struck by a.", ""),
        *("### Hits on the party", "- **a** was hit twice by Voss with Pistol, and left at Mauled.", ""),
        *("### Healing", "- **Lee** healed a twice.", ""),
        *("### Lasting marks", "- **a** bears a lasting mark: “A limp”", ""),
        *("Besides: 2 other hits. Time passed: 2 days.", ""),
        *("### How everyone stands now", "- **a and Lee**: Unhurt."),
    ]
    assert "limp" in Story(table).recap(table.player()) and "limp" not in Story(table).recap(TABLE)


def test_bills_are_added_up_however_long_the_advance():
    table = Table("house-games")
    table.do("damage", amount=6)
    table.do("set_care", care="excellent")
    table.do("advance", years=1)
    assert table.facts()["care_paid"] >= 50_000
    assert f"**a** ran up ${table.facts()['care_paid']:,} in care." in Story(table).recap(TABLE)


def test_play_before_the_first_chapter_is_chapter_one_and_each_keeps_its_own_story():
    table = Table()
    table.do("damage", kind="bashing", amount=1, cause="A door")
    assert table.do("begin_chapter").result == {"chapter": 2}
    table.do("damage", kind="bashing", amount=1, cause="A wall")
    undone = table.do("damage", kind="bashing", amount=1, cause="A slip")
    table.do("undo", entry=undone.entry)
    first, second = (Story(table).recap(chapter=number) for number in (1, 2))
    assert "door" in first and "wall" not in first
    assert second == Story(table).recap() and "wall" in second and "door" not in second and "slip" not in second
    for number in (0, 3):
        with pytest.raises(NotFound):
            Story(table).recap(chapter=number)


def test_a_chapter_can_be_undone_and_its_number_tells_nothing_of_the_hidden():
    table = Table()
    table.do("add_character", name="Shade", visibility="hidden")
    table.do("damage", character="Shade", kind="lethal", amount=1)
    table.do("begin_chapter", title="One")
    assert [chapter["title"] for chapter in table.view()["chapters"]] == ["One"]
    table.do("undo")
    assert [chapter["title"] for chapter in table.view()["chapters"]] == [None]


def test_many_outsiders_who_fared_alike_share_a_line():
    table = Table()
    table.do("add_character", name="Ghoul", count=30, npc=True)
    table.do("damage", characters=[f"Ghoul {number}" for number in range(1, 31)], kind="lethal", amount=9)
    assert re.search(r"Ghoul 10 and 20 more\*\* died\.", Story(table).recap(TABLE))


@pytest.mark.parametrize(
    "text",
    [
        *("@everyone", "<@123456>", "<!channel>", "#general", "[x](http://evil.example)", "https://evil.example/a"),
        *("www.evil.com", "10.0.0.1", "**b** _i_ ~~s~~ `c` ||s||", "<b>x</b> &amp;", ":skull:", "a\\", "# h", "1. x"),
    ],
)
def test_no_name_cause_title_or_mark_becomes_formatting_a_link_or_a_mention(text):
    table = Table()
    table.do("add_character", name=text)
    table.do("begin_chapter", title=text)
    table.do("damage", character=text, kind="lethal", amount=5, cause=text, by=text)
    table.do("add_condition", character=text, name=text)
    table.do("add_scar", character=text, text=text)
    recap = Story(table).recap()
    blocks = MarkdownIt("commonmark").enable("strikethrough").parse(recap)
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "strong_open", "strong_close"}
    assert sum(token.type == "strong_open" for token in inline) == recap.count("\n- **")
    assert "".join(token.content for token in inline).replace(ZERO_WIDTH_SPACE, "").count(text) == 11
    assert not re.search(r"[@#]\w|://|\w\.[a-z]|\d\.\d+\.\d|:\w+:|\|\|", recap)


@pytest.mark.parametrize("game", Catalogue())
def test_a_recap_names_whoever_lies_dead_in_any_game(game, seeds):
    for seed in seeds:
        table = random_play.played(seed, game)
        recap = Story(table).recap()
        for character in table.campaign.present:
            if table.view()["characters"][character.position]["facts"]["status"] in ("dead", "final_death"):
                assert f"**{character.name}** died" in recap
        assert "\x02" not in recap and recap.count("### How everyone stands now") == 1


@pytest.mark.parametrize(
    ("system", "action", "fields", "standing"),
    [
        ("scale", "down_as", {"fate": "captured"}, "Down, Captured"),
        ("mage", "damage", {"kind": "lethal", "amount": 5}, "Mauled, −2 dice"),
    ],
)
def test_how_someone_stands_has_a_fate_or_penalty_that_the_table_may_know(system, action, fields, standing):
    table = Table(system)
    table.do(action, **fields)
    assert Story(table).recap(TABLE).endswith(f"- **a**: {standing}.\n")
    table.do("edit_character", visibility="vague")
    assert standing.split(", ")[1] not in Story(table).recap(TABLE)

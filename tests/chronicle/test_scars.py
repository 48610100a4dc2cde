from healthweb.campaign.access import TABLE
from healthweb.campaign.state import MOST_SCARS
from healthweb.engine.time import START
from tests.table import Table


def scars(table, viewer=None):
    return (table.view(viewer) if viewer else table.view())["characters"][0].get("scars")


def maul(table, who="a", **fields):
    return table.do("damage", character=who, kind="lethal", amount=5, **fields)


def test_a_mark_is_added_removed_and_undone_and_goes_only_with_the_sheet():
    table = Table(b={})
    table.do("add_scar", text="A limp", cause="A fall")
    limp = [{"text": "A limp", "clock": START, "cause": "A fall"}]
    assert scars(table) == scars(table, table.player()) == limp
    assert scars(table, TABLE) is None and scars(table, table.player("b")) is None
    table.refuses("remove_scar", "not_found", text="A squint")
    table.do("remove_scar", text="a LIMP")
    assert scars(table) == []
    table.do("undo")
    assert scars(table) == limp


def test_marks_have_a_limit():
    table = Table()
    for number in range(MOST_SCARS):
        table.do("add_scar", text=str(number))
    assert "the most" in table.refuses("add_scar", text="One more")


def test_an_answer_makes_a_mark_with_the_wounds_date_and_cause_and_still_writes_the_note():
    table = Table(Shade={})
    maul(table, by="Shade", cause="Claws")
    table.do("advance", hours=3)
    table.do("answer_prompt", prompt=table.view()["prompts"][0]["id"], text="Three furrows")
    assert scars(table)[0].items() >= {"text": "Three furrows", "clock": START, "cause": "Claws"}.items()
    assert table.character().notes == "Scar: Three furrows"
    table.do("edit_character", character="Shade", visibility="hidden")
    assert scars(table, table.player()) == [{"text": "Three furrows", "clock": START}]


def test_an_answer_that_is_about_no_mark_makes_none():
    table = Table("scale")
    while not table.questions():
        table.do("attack", scale=table.facts()["scale"], margin=9)
    table.do("answer_prompt", prompt=table.view()["prompts"][0]["id"], text="Thrown through a wall")
    assert scars(table) == [] and "wall" in table.character().notes


def test_players_questions_come_first_and_a_copy_raises_none():
    table = Table()
    table.do("add_character", name="Voss", npc=True)
    table.do("save_foe", name="Thug")
    table.do("add_character", foe="Thug")
    for who in ("Voss", "Thug", "a"):
        maul(table, who)
    assert [prompt["character"] for prompt in table.view()["prompts"]] == [
        table.character(who).id for who in ("a", "Voss")
    ]


def test_death_closes_a_question_and_undo_opens_it_again():
    table = Table(b={})
    maul(table)
    table.do("advance", days=9)
    assert not table.questions()
    table.do("undo")
    assert len(table.questions()) == 1
    table.do("damage", character="b", kind="lethal", amount=20)
    assert len(table.questions()) == 1

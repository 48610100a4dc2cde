"""What the shared screen and a phone make of a fight."""

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.rules import rule_sets
from healthweb.ui.present import cards, news, phone, screen
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def on_the_screen(table):
    return screen.shared(view_of(table, TABLE))


def on_the_phone(table, name="a"):
    return phone.seated_own(view_of(table, table.player(name)), TabState())


def named(shown, pages):
    return [shown.cards[key].name for page in pages for key in page]


def test_those_on_neither_side_have_cards_until_there_are_foes_to_be_listed_under():
    table = Table()
    table.do("add_character", name="Porter", npc=True)
    shown = on_the_screen(table)
    assert (named(shown, shown.pages), named(shown, shown.strip), shown.others) == (["a", "Porter"], ["a"], [])
    table.do("add_character", name="Thug", side="foe")
    shown = on_the_screen(table)
    assert [named(shown, pages) for pages in (shown.pages, shown.foes, shown.others)] == [["a"], ["Thug"], ["Porter"]]


def test_a_foe_who_is_down_folds_away_until_healed_and_one_of_the_party_never_does():
    table = Table()
    table.do("add_character", name="Thug", side="foe", visibility="vague")
    table.do("damage", characters=["a", "Thug"], kind="lethal", amount=7)
    shown = on_the_screen(table)
    assert (named(shown, shown.pages), shown.foes, named(shown, [shown.fallen])) == (["a"], [], ["Thug"])
    table.do("heal", character="Thug", kind="lethal", amount=1)
    shown = on_the_screen(table)
    assert (named(shown, shown.foes), shown.fallen) == (["Thug"], [])


@pytest.mark.parametrize(("name", "face"), [("Enforcer 12", "12"), ("Ilse Marrow", "IM"), ("Agent 1984", "A1")])
def test_a_numbered_copy_shows_its_number(name, face):
    table = Table()
    table.do("edit_character", character="a", name=name)
    assert cards.card(view_of(table).character(table.character(name).id)).initials == face


def test_the_news_passes_over_turns_and_initiative_and_gives_credit():
    table = Table(b={})
    table.do("start_encounter", characters=["a", "b"])
    table.do("set_initiative", character="a", value=-3)
    table.do("next_turn")
    assert on_the_screen(table).latest[-1] == "An encounter begins."
    table.commit(table.step("damage", {"kind": "lethal", "amount": 1, "by": "b", "cause": "Knife"}, GM, table.dice))
    table.do("next_turn")
    table.do("set_initiative", character="b")
    credit, happened = on_the_screen(table).latest[-1].split(news.AFTER_CREDIT)
    assert (credit, happened.startswith("a takes 1")) == ("b: Knife", True)


def test_round_0_waits_only_for_those_whose_numbers_the_table_would_see():
    table = Table(b={}, c={})
    table.do("edit_character", character="c", visibility="vague")
    table.do("start_encounter", characters=["a", "b", "c"])
    table.do("set_initiative", character="a", value=5)
    assert (on_the_screen(table).awaited, on_the_screen(table).following) == ("b", [])


def test_a_phone_asks_for_initiative_only_in_a_fight_that_goes_by_it():
    table = Table(b={})
    table.do("start_encounter", order=["a", "b"])
    assert not on_the_phone(table).me.turn.dice
    table.do("set_initiative", character="b", value=0)
    assert on_the_phone(table).me.turn.dice
    assert (on_the_phone(table, "b").me.turn.dice, on_the_phone(table, "b").me.turn.initiative) == ("", "0")


@pytest.mark.parametrize("game", rule_sets())
def test_nothing_presses_the_unhurt_and_harm_never_comes_first(game):
    table = Table(game)
    table.do("start_encounter", order=["a"])
    shown = on_the_phone(table)
    assert shown.me.pressing is None
    assert not rule_sets()[game].action[shown.panel.groups[0].value].about.harms


@pytest.mark.parametrize(
    ("game", "action", "fields", "pressing"),
    [
        ("kleptonomicon", "fall", {"distance": 12}, "steer_fall"),
        ("kleptonomicon", "trap", {"name": "Darts", "major": "solid", "minor": "sharp", "amount": 2}, "escape_trap"),
        (
            "kleptonomicon",
            "trap",
            {"name": "Darts", "major": "solid", "minor": "sharp", "amount": 2, "instant": True},
            "trap_save",
        ),
        ("kleptonomicon", "damage", {"major": "solid", "minor": "sharp", "amount": 12}, None),
        ("mage", "damage", {"kind": "lethal", "amount": 4}, None),
    ],
)
def test_the_way_out_of_a_plight_leads_and_is_not_offered_twice(game, action, fields, pressing):
    table = Table(game)
    table.do("start_encounter", order=["a"])
    table.do(action, **fields)
    shown = on_the_phone(table)
    assert (shown.me.pressing and shown.me.pressing.value) == pressing
    assert not pressing or shown.me.pressing.label not in [group.label for group in shown.panel.groups]


def test_the_dying_are_led_to_the_roll_that_saves_them():
    table = Table("house-games")
    table.do("damage", amount=7)
    assert on_the_phone(table).me.pressing is None
    table.do("damage", amount=2)
    assert on_the_phone(table).me.pressing.value == "stabilize"

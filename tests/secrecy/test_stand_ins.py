"""Where a line names two characters and one is hidden, the other's part is still told, as if they had acted alone."""

import pytest

from healthweb.campaign.access import TABLE
from healthweb.campaign.log import Entry
from healthweb.campaign.views import entry_view, read_lines
from tests.table import Table

BLADES = ("trap", {"name": "Blades", "major": "solid", "minor": "sharp", "amount": 3})


def with_hidden(game, sheet=None, hidden_sheet=None):
    table = Table(game, sheet, Shade=hidden_sheet)
    table.do("edit_character", character="Shade", visibility="hidden")
    return table


def seen(table, step, viewer=TABLE):
    entry = Entry.model_validate_json(table.entries[step.entry].model_dump_json())
    view = entry_view(table.campaign, viewer, entry)
    return view["action"], view["lines"], [line.rule for line in read_lines(table.campaign, viewer, entry.lines)]


@pytest.mark.parametrize("in_the_air", [False, True])
def test_a_hidden_catcher_looks_like_a_landing_in_armour(in_the_air):
    caught, armoured = with_hidden("kleptonomicon"), with_hidden("kleptonomicon", {"armor": 9})
    if in_the_air:
        caught.do("start_encounter", order=["Shade", "a"])
        caught.do("fall", distance=18)
    step = caught.do("catch", catcher="Shade") if in_the_air else caught.do("fall", distance=18, catcher="Shade")
    assert seen(caught, step) == seen(armoured, armoured.do("fall", distance=18))
    assert seen(caught, step, caught.player())[1] == ["a lands after 18 units and loses 9 Health."]

    caught.do("edit_character", character="Shade", visibility="full")
    assert seen(caught, step)[1][0] == "a is caught by Shade after 18 units and loses 9 Health."
    assert seen(caught, step)[0] == ("catch" if in_the_air else "fall")


def test_catching_someone_hidden_looks_like_any_hit():
    table = with_hidden("kleptonomicon")
    step = table.do("fall", character="Shade", distance=8, catcher="a")
    assert seen(table, step)[1:] == seen(table, table.do("damage", major="solid", minor="blunt", amount=4))[1:]


@pytest.mark.parametrize("how", [{"how": "escape"}, {"how": "push", "score": "mixed"}])
def test_a_hidden_helper_looks_like_an_escape(how):
    helped, alone = with_hidden("kleptonomicon"), with_hidden("kleptonomicon")
    for table in (helped, alone):
        table.do(BLADES[0], **BLADES[1])
    step = helped.do("help_trap", helper="Shade", saved=True, **how)
    assert seen(helped, step) == seen(alone, alone.do("escape_trap"))


def test_advantage_from_a_hidden_helper_is_told():
    table = with_hidden("kleptonomicon")
    table.do(BLADES[0], **BLADES[1])
    step = table.do("help_trap", helper="Shade", saved=True, how="advantage")
    assert seen(table, step)[:2] == ("change", ["a has advantage on the final Save."])


def test_giving_blood_to_someone_hidden_looks_like_spending_it():
    giving, spending = with_hidden("masquerade", None, {"torpor": True}), with_hidden("masquerade")
    step = giving.do("revive", character="Shade", donor="a")
    assert seen(giving, step)[1:] == seen(spending, spending.do("spend_blood", amount=1))[1:]


def test_someone_challenged_from_hiding_is_told_how_it_went_and_the_table_is_not():
    table = with_hidden("masquerade", None, {"social": 9})
    step = table.do("challenge", character="Shade", opponent="a", category="social", throw="tie")
    assert table.told(step, table.player()) == "a loses a Social challenge. On the tie, a counts 5 in Social Traits."
    assert table.told(step, TABLE) == ""


def test_someone_who_challenges_the_hidden_is_told_how_it_went():
    table = with_hidden("masquerade")
    step = table.do("challenge", opponent="Shade", category="social", throw="win")
    assert table.told(step, table.player()) == "a risks 1 Social Trait, and wins."

"""What a phone offers to do to someone else, and what it leaves to a request."""

import pytest

from healthweb.campaign.access import GM
from healthweb.ui.present import answers
from healthweb.ui.present.favours import other, request_form
from healthweb.ui.present.panel import action_form
from healthweb.ui.tab_state import TabState
from tests.rules.test_adding_a_game import install  # noqa: F401 (a fixture)
from tests.table import Table
from tests.views import view_of

TRAP = ("trap", {"name": "Darts", "major": "true", "amount": 4})
MEDIC = {"life": 3, "medicine": 3}


def choices(table, action="", **given):
    return TabState(dialog="other", other=table.character("b").id, editing=action, answers=given)


def shown(table, action="", **given):
    return other(view_of(table, table.player()), choices(table, action, **given))


def offered(table):
    return [favour.label for favour in shown(table).favours]


def send(table, action, **given):
    filled = request_form(view_of(table, table.player()), choices(table, action, **given))
    table.do("request", by=table.player(), command=filled.command["command"])
    return view_of(table).requests[-1]


def labels(form, field):
    return [option.label for row in form.rows if row.name == field for option in row.options]


def table_after(system, own, theirs, steps):
    table = Table(system, own, b=theirs)
    if system == "kleptonomicon":
        table.do("start_encounter", order=["a", "b"])
    for action, fields in steps:
        table.do(action, character="b", **fields)
    return table


SITUATIONS = [
    ("mage", MEDIC, None, [], {"Attack"}),
    ("mage", None, {"lethal": 3, "stamina": 3}, [], {"Attack", "Heal", "Stabilise", "Care for"}),
    ("mage", MEDIC, {"lethal": 1, "stamina": 3}, [], {"Attack", "Heal", "Life magick", "Care for", "Patch up"}),
    ("mage", MEDIC, {"impaired": True}, [], {"Attack", "Life magick"}),
    ("mage", MEDIC, {"dead": True}, [], set()),
    ("mage", {"dead": True}, None, [], set()),
    ("house-games", None, None, [], {"Attack"}),
    ("house-games", None, {"wound_level": 3}, [], {"Attack", "Heal", "Care for", "Painkillers"}),
    ("house-games", None, {"wound_level": 8}, [], {"Attack", "Heal", "Stabilise"}),
    ("kleptonomicon", None, None, [], {"Attack"}),
    ("kleptonomicon", None, None, [("damage", {"major": "true", "amount": 2})], {"Attack", "Heal"}),
    ("kleptonomicon", None, None, [("fall", {"distance": 6}), TRAP], {"Attack", "Catch", "Help"}),
    ("masquerade", None, {"lethal": 1}, [], {"Attack", "Heal"}),
    ("masquerade", None, None, [("torpor", {})], {"Attack", "Give Blood"}),
    ("masquerade", {"blood": 0}, None, [("torpor", {})], {"Attack"}),
    ("scale", None, None, [], {"Attack"}),
    ("scale", None, {"wounds": 1}, [], {"Attack", "Heal"}),
]


@pytest.mark.parametrize(("system", "own", "theirs", "steps", "wanted"), SITUATIONS)
def test_a_phone_offers_what_is_wanted_and_can_be_given_and_the_rules_allow_each(system, own, theirs, steps, wanted):
    assert set(offered(table_after(system, own, theirs, steps))) == wanted
    for favour in shown(table_after(system, own, theirs, steps)).favours:
        table = table_after(system, own, theirs, steps)
        care = "basic" if system == "mage" else "mediocre"
        request = send(table, favour.value, amount="1", roll="1", care=care, margin="1")
        before = table.character("b").sheet
        command = answers.allowing(view_of(table), request, {}).command
        table.commit(table.step("answer_request", command, GM, table.dice))
        assert table.character("b").sheet != before, favour.label


def test_a_game_that_names_no_favour_still_has_its_attack(install):  # noqa: F811
    install()
    table = Table("sixth", b=None)
    assert offered(table) == ["Gust"]
    request = send(table, "gust", strength="2")
    command = answers.allowing(view_of(table), request, {"strength": "3"}).command
    table.commit(table.step("answer_request", command, GM, table.dice))
    table.shows("b", glow=2)


@pytest.mark.parametrize(
    ("hiding", "twins"),
    [
        (("edit_character", {"character": "b", "visibility": "vague"}), ({"bashing": 1}, {"lethal": 3})),
        (("set_table", {"privacy": "private"}), (None, {"aggravated": 3, "dead": True})),
        (("set_table", {"privacy": "open"}), ({"lethal": 1}, {"lethal": 1, "stamina": 5, "armor": {"lethal": 3}})),
    ],
)
def test_the_form_is_the_same_for_two_targets_whom_the_asker_cannot_tell_apart(hiding, twins):
    seen = []
    for sheet in twins:
        table = Table("mage", MEDIC, b=sheet)
        table.do(hiding[0], **hiding[1])
        seen.append([shown(table, favour.value, amount="1", roll="1") for favour in shown(table).favours])
    assert seen[0] == seen[1] and len(seen[0]) >= 5


def test_someone_vague_and_unhurt_is_offered_no_treatment():
    table = Table("mage", MEDIC, b=None)
    table.do("edit_character", character="b", visibility="vague")
    assert offered(table) == ["Attack"]


def test_someone_of_another_game_is_offered_nothing_that_needs_a_helper_of_their_own():
    table = Table("scale")
    table.do("add_character", name="b", system="mage", sheet={"lethal": 1, "stamina": 3})
    assert offered(table) == ["Heal", "Care for", "Attack"]


def test_a_heros_attack_has_their_own_scale():
    table = Table("scale", {"scale": 3}, b={"scale": 1})
    assert send(table, "attack", margin="1", scale="5").command["scale"] == 3


def test_in_a_fight_an_attacks_condition_can_last_until_a_turn_and_staff_see_it_so():
    table = Table("scale", b=None)
    table.do("start_encounter", order=["a", "b"])
    request = send(table, "attack", margin="1", until="turn_end")
    assert request.command["until"] == {"turn_end": table.character("b").id}
    filled = answers.allowing(view_of(table), request, {"+more": "yes"})
    chosen = [option.label for row in filled.form.rows for option in row.options if option.on]
    assert chosen[-2:] == ["End of turn", "b"] and filled.command["changes"] == {}


def test_the_targets_form_tells_nothing_of_the_attackers_sheet():
    table = Table("scale", {"scale": 3}, b={"scale": 2})
    table.do("request", by=table.player(), command={"action": "attack", "character": "b", "scale": 1, "margin": 1})
    view = view_of(table, table.player("b"))
    rows = answers.allowing(view, view.requests[0], {}).form.rows
    assert [option.label for option in rows[0].options if option.on] == ["1"]


def test_a_player_is_offered_less_help_but_never_more():
    table = Table("mage", b={"lethal": 5})
    send(table, "heal", amount="3")
    view = view_of(table, table.player("b"))
    assert labels(answers.allowing(view, view.requests[0], {}).form, "amount") == ["1", "2", "3"]


def own_form(table, action, **given):
    return action_form(view_of(table, table.player()), TabState(action=action, answers=given))


def test_a_healer_who_would_pay_is_not_offered_on_the_patients_phone():
    table = Table("mage", {"aggravated": 1, "lethal": 1}, b=MEDIC)
    assert "b" in labels(own_form(table, "life_magick", kind="lethal").form, "healer")
    form = own_form(table, "life_magick", kind="aggravated").form
    assert labels(form, "healer") == ["Nobody", "a"] and "their own phone" in form.rows[2].note


def test_a_push_that_would_draw_the_helper_in_is_not_offered_on_the_victims_phone():
    table = Table("kleptonomicon", b=None)
    table.do(TRAP[0], **TRAP[1])
    filled = own_form(table, "help_trap", helper=table.character("b").id, how="push", score="mixed")
    assert labels(filled.form, "score") == ["High"] and "their own phone" in filled.form.rows[-2].note
    table.commit(table.step("help_trap", filled.command, table.player(), table.dice))
    table.shows(trap="none")


def test_in_a_private_game_a_form_offers_no_other_character():
    table = Table("mage", {"lethal": 1}, b=MEDIC)
    table.do("start_encounter", order=["b", "a"])
    table.do("set_table", privacy="private")
    for action in ("life_magick", "add_condition"):
        form = own_form(table, action, **{"+more": "yes", "until.others": "yes"}).form
        assert table.character().id in str(form) and table.character("b").id not in str(form)


def test_an_attack_comes_last_for_an_ally_and_first_for_a_foe():
    table = Table("house-games", b={"wound_level": 8})
    assert offered(table) == ["Stabilise", "Heal", "Attack"]
    table.do("edit_character", character="b", side="foe")
    assert offered(table) == ["Attack", "Stabilise", "Heal"]

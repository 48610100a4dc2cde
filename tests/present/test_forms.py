"""What forms start on, and what they warn of."""

import pytest

from healthweb.campaign.access import GM
from healthweb.ui.present.asking import MORE
from healthweb.ui.present.credit import BY, CAUSE
from healthweb.ui.present.panel import action_form, panel, traits
from healthweb.ui.present.time_form import time_form
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def choices(table, action="", who="a", remembered=None, **answers):
    return TabState(selected=(table.character(who).id,), action=action, answers=answers, remembered=remembered or {})


def examples(form, field):
    return {option.label: option.example for row in form.rows if row.name == field for option in row.options}


def test_the_attacker_is_whoever_has_the_turn_or_else_the_last_one_named():
    table = Table("scale", b={"scale": 2}, c={"scale": 0})
    first = action_form(view_of(table), choices(table, "attack", attacker=table.character("b").id, margin="1"))
    again = choices(table, "attack", remembered=first.remember, margin="1")
    assert action_form(view_of(table), again).command["scale"] == 2
    table.do("start_encounter", order=["c", "b", "a"])
    assert action_form(view_of(table), again).command["scale"] == 0
    nobody = again.changed(answers={"attacker": "", "margin": "1"})
    assert "attacker" not in action_form(view_of(table), nobody).command


def test_only_the_game_master_reads_a_healers_skill_on_the_form():
    table = Table("mage", {"stamina": 3, "lethal": 1}, b={"medicine": 4})
    chosen = choices(table, "patch_up")
    assert examples(action_form(view_of(table), chosen).form, "healer")["b"] == "Medicine 4"
    assert examples(action_form(view_of(table, table.player()), chosen).form, "healer")["b"] == ""


def test_a_group_opens_on_the_action_last_used_in_it():
    table = Table("masquerade", {"lethal": 1})
    spent = action_form(view_of(table), choices(table, "spend_blood")).remember
    for remembered, action in (({}, "blood_heal"), (spent, "spend_blood")):
        groups = panel(view_of(table), choices(table, remembered=remembered)).groups
        assert next(one.value for one in groups if one.label == "Blood") == action


def test_a_preview_warns_that_the_table_will_miss_a_vague_characters_unmasking():
    table = Table("scale")

    def warned():
        form = panel(view_of(table), choices(table, "down_as", fate="unmasked")).form
        return "will not see this moment" in form.reasons[-1].text

    assert not warned()
    table.do("edit_character", visibility="vague")
    assert warned()


def test_no_care_is_shown_with_what_it_costs():
    table = Table("mage", {"lethal": 3})

    def none():
        return examples(action_form(view_of(table), choices(table, "set_care")).form, "care")["None"]

    assert none() == "keeps worsening"
    assert "needs 11 days" not in table.told(table.preview("set_care", care="none"))
    assert "leaves them impaired" in table.told(table.do("stabilize", roll={"successes": 1}))
    assert none() == "11 days, then impaired"
    table.do("advance", days=11)
    table.shows(level="Unhurt", impaired=True)


def test_the_last_step_of_dying_labels_every_hit_as_death():
    table = Table("house-games", {"wound_level": 10, "cheats_death": ["mental"]})
    form = action_form(view_of(table), choices(table, "damage")).form
    assert set(examples(form, "amount").values()) == {"Death", "Killing blow"}
    assert examples(form, "avenue") == {"Bodily": "", "Mental": "cheats it"}
    assert traits(view_of(table).character(table.character().id)).endswith("Cheats death: mental")


def test_until_healed_names_those_who_will_get_worse_instead():
    table = Table("mage", {"bashing": 2}, b={"lethal": 3})
    form = time_form(view_of(table), TabState()).form
    assert examples(form, "until")["Healed"] == "2 hours"
    assert next(row.note for row in form.rows if row.name == "until").startswith("Healed leaves out b (")


def test_until_the_next_thing_skips_a_deadline_at_which_nothing_shows():
    table = Table("house-games", {"wound_level": 4})
    table.do("ignore_pain")
    table.do("damage", amount=7)
    table.do("damage", amount=1)
    assert time_form(view_of(table), TabState(answers={"span": "next"})).command["turns"] == 20
    table.do("add_condition", name="Dazed", until={"turns": 5})
    assert time_form(view_of(table), TabState(answers={"span": "next"})).command["turns"] == 5


PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}


def fight(system="mage", sheet=None, attacks=(PISTOL,)):
    """It is the turn of "b", who has the attacks."""
    table = Table(system, sheet, b=None, c=None)
    table.do("edit_character", character="b", attacks=list(attacks))
    table.do("start_encounter", order=["b", "a", "c"])
    return table


def form_of(table, action="", who="a", **answers):
    return panel(view_of(table), choices(table, action, who, **answers)).form


def command_of(table, action="", who="a", **answers):
    return action_form(view_of(table), choices(table, action, who, **answers)).command


def attacks(table, who="a"):
    """The answer that each saved attack's button gives, by its name and what is written under it."""
    offered = [option for row in form_of(table, who=who).rows if row.kind == "attack" for option in row.options]
    return {f"{option.label}: {option.example}": {option.name: option.value} for option in offered}


@pytest.mark.parametrize(
    ("system", "action", "answers", "deed"),
    [
        ("mage", "damage", {"amount": "3"}, "Deal 3 lethal to a"),
        ("mage", "damage", {"amount": "3", "kind": "bashing"}, "Deal 3 bashing to a, no soak"),
        ("mage", "damage", {"amount": "3", "kind": "bashing", "soak": "1"}, "Deal 3 bashing to a, soak 1"),
        ("mage", "damage", {"amount": "4 dice"}, "Deal 4 dice of lethal to a"),
        ("house-games", "damage", {"amount": "1d6+1"}, "Deal 1d6+1 to a"),
        ("kleptonomicon", "damage", {"amount": "2"}, "Deal 2 solid sharp to a"),
        ("scale", "attack", {"margin": "1"}, "Attack a at Scale 1, margin 1"),
        ("masquerade", "add_condition", {"name": "Frightened", "value": "2"}, "Mark a as Frightened 2"),
    ],
)
def test_apply_says_what_it_will_do(system, action, answers, deed):
    assert form_of(Table(system), action, **answers).deed == deed


@pytest.mark.parametrize(
    ("answers", "warning"),
    [
        ({"amount": "1d4"}, ""),
        ({"amount": "2d6+3"}, "This may kill a."),
        ({"amount": "9 dice"}, "This may kill a."),
        ({"amount": "2d6+20"}, "This kills a."),
        ({"amount": "9", "soak": "roll"}, "This may kill a."),
        ({"amount": "20", "soak": "roll"}, "This kills a."),
    ],
)
def test_a_death_that_the_dice_could_avert_is_only_possible(answers, warning):
    assert form_of(Table("mage", {"armor": {"lethal": 2}}), **answers).fatal == warning


@pytest.mark.parametrize(("typed", "sent"), [("2d", "2d"), ("999d999", "999d999"), ("0 dice", {"pool": 0})])
def test_bad_dice_get_the_refusals_words(typed, sent):
    table = Table()
    assert form_of(table, amount=typed).problem == table.refuses("damage", "invalid", kind="lethal", amount=sent)


def test_harm_is_from_whoever_has_the_turn_unless_that_is_the_target_or_it_is_changed():
    table = fight()
    b, c = table.character("b").id, table.character("c").id
    assert command_of(table, amount="1")["by"] == b
    assert command_of(table, amount="1", **{BY: c})["by"] == c
    assert "by" not in command_of(table, amount="1", **{BY: ""})
    assert "by" not in command_of(table, who="b", amount="1")
    assert "by" not in command_of(table, "add_condition", name="Dazed")


def test_a_saved_attack_overrides_earlier_answers_rolls_the_soak_and_stays_its_owners():
    table = fight(sheet={"armor": {"lethal": 2}})
    pistol = attacks(table)["Pistol: 4 dice, lethal"]
    table.do("next_turn")
    command = command_of(table, amount="1", kind="bashing", **pistol)
    assert (command["amount"], command["kind"], command["cause"]) == ({"pool": 4}, "lethal", "Pistol")
    assert command["by"] == table.character("b").id
    assert "Soak with armour" in table.told(table.commit(table.step("damage", command, GM, table.dice)))
    assert "soak" not in command_of(table, soak="", **pistol)


def test_an_attack_brings_its_own_action():
    table = fight("house-games", attacks=[{"name": "Ray", "action": "kill", "avenue": "mental"}])
    command = command_of(table, **attacks(table)["Ray: mental"])
    assert (command["action"], command["avenue"]) == ("kill", "mental")


def test_an_attack_from_another_game_is_offered_only_where_all_of_it_fits():
    table = fight(attacks=[PISTOL, {"name": "Dread", "action": "damage", "kind": "psychic"}])
    for system in ("masquerade", "house-games", "scale"):
        table.do("add_character", name=system, system=system)
    assert list(attacks(table, "masquerade")) == ["Pistol: 4 dice, lethal"]
    assert attacks(table, "house-games") == attacks(table, "scale") == {}


def test_an_actions_own_attacker_is_not_asked_twice():
    table = fight("scale", attacks=[{"name": "Ram", "action": "attack", "scale": 2, "margin": 3}])
    asked = [row.label for row in form_of(table, **{MORE: "yes"}).rows if row.kind == "character"]
    assert asked == ["Attacker"]
    command = command_of(table, **next(iter(attacks(table).values())))
    assert (command["by"], command["scale"], command["margin"]) == (command["attacker"], 2, 3)


def test_a_player_gives_a_cause_and_names_nobody_else():
    table = fight()
    state = choices(table, "damage", amount="1", **{MORE: "yes", CAUSE: "A fall", BY: table.character("b").id})
    filled = action_form(view_of(table, table.player()), state)
    assert filled.command["cause"] == "A fall" and "by" not in filled.command
    assert list(examples(filled.form, BY)) == ["Nobody", "a"] and "Pistol" not in str(filled.form)


def test_a_condition_in_a_fight_ends_with_each_targets_own_next_turn():
    table = fight()
    a, b, c = (table.character(name).id for name in "abc")
    assert list(examples(form_of(table, "add_condition"), "until.whose")) == ["a", "b"]
    assert command_of(table, "add_condition", name="Prone", until="turn_start", **{"until.whose": b})["until"] == {
        "turn_start": b
    }
    both = action_form(view_of(table), choices(table, "add_condition", name="Prone").changed(selected=(a, c)))
    assert [each["until"] for each in both.command["characters"]] == [{"turn_end": a}, {"turn_end": c}]
    table.do("end_encounter")
    assert "until" not in command_of(table, "add_condition", name="Prone")


def test_past_conditions_are_offered_again_and_the_counter_is_folded_away():
    table = Table(b=None)
    table.do("add_condition", character="b", name="Hexed")
    form = form_of(table, "add_condition")
    assert "Hexed" in examples(form, "name") and not examples(form, "value")
    assert examples(form_of(table, "add_condition", **{MORE: "yes"}), "value")


def test_time_passes_in_rounds_in_a_fight():
    filled = time_form(view_of(fight()), TabState(answers={"span": "round"}))
    assert filled.command["rounds"] == 1 and "1 turn" not in examples(filled.form, "span")

"""What forms start on, and what they warn of."""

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
    assert examples(time_form(view_of(table), TabState()).form, "until")["Healed"] == "2 hours, but not b"


def test_until_the_next_thing_skips_a_deadline_at_which_nothing_shows():
    table = Table("house-games", {"wound_level": 4})
    table.do("ignore_pain")
    table.do("damage", amount=7)
    table.do("damage", amount=1)
    assert time_form(view_of(table), TabState(answers={"span": "next"})).command["turns"] == 20
    table.do("add_condition", name="Dazed", until={"turns": 5})
    assert time_form(view_of(table), TabState(answers={"span": "next"})).command["turns"] == 5

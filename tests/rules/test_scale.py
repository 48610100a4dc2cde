"""Superheroes: attacks, gear, Conditions, going Down and recovery."""

import re

import pytest

from healthweb.campaign.access import TABLE
from healthweb.campaign.draft import Draft
from healthweb.engine.words import slug
from healthweb.rules.scale import RULES
from healthweb.rules.scale.card import face
from healthweb.ui.present.panel import action_form, offered, panel
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def hero(house=None, **sheet):
    return Table("scale", sheet, house=house)


def gear(**pieces):
    return [{"name": name, "scale": scale} for name, scale in pieces.items()]


def test_a_blank_sheet_is_scale_one_with_no_gear():
    table = hero()
    assert {"scale": 1, "gear": []}.items() <= table.view()["characters"][0]["sheet"].items()
    table.shows(status="active", wounds=0, fate="none", intact_gear=[], conditions=[])


@pytest.mark.parametrize("scale", [-1, 11])
def test_scale_runs_from_zero_to_ten(scale):
    hero().refuses("edit_character", "invalid", character="a", sheet={"scale": scale})
    hero().refuses("attack", "invalid", scale=scale, margin=1)


@pytest.mark.parametrize(
    ("gap", "row"),
    [
        (-5, ["ignored"] * 3),
        (-2, ["ignored"] * 3),
        (-1, ["miss", 0, 1]),
        (0, ["miss", 0, 1]),
        (1, ["miss", 1, 2]),
        (2, ["overwhelmed"] * 3),
        (5, ["overwhelmed"] * 3),
    ],
)
def test_the_gap_and_the_margin_decide_an_attack(gap, row):
    for margins, wanted in zip([(-4, 0), (1, 2), (3, 20)], row, strict=True):
        for margin in margins:
            table = hero(scale=5)
            before = table.character().sheet
            outcome = table.do("attack", scale=5 + gap, margin=margin).result["outcome"]
            if isinstance(wanted, str):
                assert (outcome, table.character().sheet) == (wanted, before)
            else:
                assert outcome == "hit"
                table.shows(wounds=wanted, conditions=["Rattled"])
            assert bool(table.questions()) == (outcome == "overwhelmed")


@pytest.mark.parametrize(("margin", "wounds"), [(1, 0), (2, 0), (3, 2)])
def test_by_house_rule_the_higher_scale_wounds_only_from_a_margin_of_three(margin, wounds):
    table = hero({"scale_bonus_needs_three": True})
    table.do("attack", scale=2, margin=margin, condition="On fire")
    table.shows(wounds=wounds, conditions=["On fire"])


def test_picking_an_attacker_fixes_the_scale_and_keeps_it_from_the_player():
    table = Table("scale", {"scale": 6}, b={"scale": 7})
    answers = {"attacker": table.character("b").id, "scale": "1", "margin": "1"}
    filled = action_form(view_of(table), TabState(selected=(table.character().id,), answers=answers))
    assert filled and filled.command and filled.command["scale"] == 7
    step = table.do("attack", attacker="b", scale=7, margin=1)
    assert "Scale 7" in table.told(step)
    assert "7" not in table.told(step, table.player())


def test_a_player_learns_nothing_by_naming_an_attacker():
    table = hero()
    table.do("add_character", name="Titan", npc=True, sheet={"scale": 9})
    table.do("add_character", name="Witch", npc=True, system="mage")
    table.do("add_character", name="Lurker", npc=True, visibility="hidden")
    me = table.player()
    steps = [
        table.preview("attack", by=me, attacker=name, scale=1, margin=3) for name in ("Titan", "Witch", "Lurker", "No")
    ]
    assert len({(table.told(step, me), step.result["outcome"]) for step in steps}) == 1
    filled = action_form(view_of(table, me), TabState(answers={"attacker": table.character("Titan").id, "margin": "1"}))
    assert filled and filled.command and filled.command["scale"] == 1
    assert "attacker" not in [row.name for row in filled.form.rows]


@pytest.mark.parametrize(
    "answers", [{}, {"attacker": "nobody"}, {"scale": "x"}, {"scale": 99}, {"scale": 1, "margin": "x"}]
)
def test_hints_bear_unfinished_answers(answers):
    table = hero()
    for action in RULES.actions:
        action.hints(Draft(table.campaign).look(table.character().id), answers)


def test_the_weakest_piece_that_can_stand_up_to_an_attack_is_ruined_first():
    table = hero(scale=3, gear=gear(Field=9, Vest=1, Plate=2, Shield=2))
    for intact in (["Field", "Vest", "Shield"], ["Field", "Vest"], ["Vest"]):
        table.do("attack", scale=3, margin=3)
        table.shows(wounds=0, intact_gear=intact, conditions=["Rattled"])
    table.do("attack", scale=3, margin=3)
    table.shows(wounds=1, intact_gear=["Vest"])


def test_gear_cancels_only_one_wound_of_an_attack():
    table = hero(gear=gear(Vest=1, Helmet=1))
    table.do("attack", scale=2, margin=3)
    table.shows(wounds=1, intact_gear=["Helmet"])


@pytest.mark.parametrize(("scale", "margin", "wounds"), [(3, 0, 0), (3, 2, 0), (1, 5, 0), (5, 5, 0), (3, 3, 4)])
def test_gear_that_does_nothing_stays_whole(scale, margin, wounds):
    table = hero(scale=3, wounds=wounds, gear=gear(Field=9))
    table.do("attack", scale=scale, margin=margin)
    table.shows(wounds=wounds, intact_gear=["Field"])


def test_pieces_of_one_name_are_ruined_and_repaired_one_at_a_time():
    table = hero(gear=gear(Plate=1) * 2)
    for _ in range(2):
        table.do("attack", scale=1, margin=3)
    table.shows(wounds=0, intact_gear=[])
    for whole in (1, 2, 2):
        table.do("repair", name="PLATE")
        table.shows(intact_gear=["Plate"] * whole)
    table.refuses("repair", name="Cape")


def test_ruined_gear_stays_ruined_through_a_correction_until_it_leaves_the_sheet():
    table = hero(gear=gear(Vest=1))
    table.do("attack", scale=1, margin=3)
    table.do("edit_character", character="a", sheet={"gear": gear(Cape=1, vest=2)})
    table.shows(intact_gear=["Cape"], ruined_gear=["vest"])
    table.do("edit_character", character="a", sheet={"gear": gear(Cape=1)})
    table.shows(intact_gear=["Cape"], ruined_gear=[])
    table.refuses("edit_character", "invalid", character="a", sheet={"ruined": gear(Hat=1)})


def test_an_attacks_condition_outlasts_the_scene_until_it_is_cleared():
    table = hero()
    for name in ("Exposed", "Pinned"):
        table.do("add_condition", name=name, until="scene")
    table.do("attack", scale=1, margin=1, condition="Pinned")
    table.do("end_scene")
    table.shows(conditions=["Pinned"])
    table.do("clear_condition", name="Pinned")
    table.shows(conditions=[])


@pytest.mark.parametrize(
    ("dice", "applies", "left"),
    [(6, [], 6), (6, ["Pinned"], 4), (6, ["pinned", "Pinned"], 4), (6, ["Pinned", "Blinded"], 2), (1, ["Pinned"], 0)],
)
def test_a_pool_loses_two_dice_for_each_condition_that_applies_and_none_for_wounds(dice, applies, left):
    table = hero(wounds=3)
    for name in ("Pinned", "Blinded"):
        table.do("add_condition", name=name)
    step = table.do("pool", by=table.player(), dice=dice, applies=applies)
    assert step.result == {"dice": left}
    assert not step.characters
    assert table.told(step).startswith(f"a rolls {left or 'no'} dice.")


def test_a_pool_cannot_name_a_condition_that_is_not_carried():
    assert "Pinned" in hero().refuses("pool", dice=5, applies=["Pinned"])


@pytest.mark.parametrize(("wounds", "wanted"), [(0, {"pool"}), (4, {"pool", "tell_story"})])
def test_the_pool_is_under_the_thumb_and_so_is_the_story_once_down(wounds, wanted):
    table = hero(wounds=wounds)
    shown = panel(view_of(table, table.player()), TabState())
    assert shown and wanted <= {group.value for group in shown.groups[:3]}


def test_the_fourth_wound_is_down_and_more_never_kill():
    table = hero(wounds=3)
    for _ in range(2):
        table.do("attack", scale=2, margin=3)
        table.shows(wounds=4, status="down", fate="none")


def test_a_fate_fills_the_track_and_replaces_the_one_before():
    table = hero()
    step = table.do("down_as", fate="captured", story="The floor gave way.")
    table.shows(wounds=4, status="down", fate="captured", story="The floor gave way.")
    assert "The floor gave way." in table.told(step, TABLE)
    table.do("down_as", fate="dying")
    table.shows(fate="dying", story=None)
    table.do("clear_fate")
    table.shows(fate="none", status="down")
    table.refuses("down_as", "invalid", fate="none")


def test_the_player_can_write_how_it_happened_before_or_after_the_fate_is_chosen():
    table = hero(wounds=3)
    table.refuses("tell_story", by=table.player(), story="Too soon.")
    table.do("attack", scale=1, margin=3)
    table.do("tell_story", by=table.player(), story="I held the bridge.")
    table.do("down_as", fate="captured")
    table.shows(story="I held the bridge.")
    table.do("tell_story", by=table.player(), story="I let them take me.")
    table.shows(fate="captured", story="I let them take me.")


@pytest.mark.parametrize(("scale", "left"), [(0, 2), (2, 2), (3, 0), (10, 0)])
def test_downtime_heals_one_wound_or_all_from_scale_three_and_time_heals_none(scale, left):
    table = hero(scale=scale, wounds=3)
    table.do("advance", years=1)
    table.shows(wounds=3)
    table.do("downtime")
    table.shows(wounds=left)


@pytest.mark.parametrize(("fate", "after"), [("dying", "none"), ("captured", "captured"), ("unmasked", "unmasked")])
def test_healing_a_box_ends_down_and_dying_but_no_other_fate(fate, after):
    table = hero()
    table.do("down_as", fate=fate)
    assert not table.do("heal", amount=0).characters
    table.do("heal", amount=1)
    table.shows(wounds=3, status="active", fate=after)
    table.do("heal", amount=1000)
    table.shows(wounds=0, fate=after)
    table.do("clear_fate")
    table.shows(fate="none")


def test_a_sheet_corrected_by_hand_is_dying_only_while_down():
    table = hero(fate="dying")
    table.shows(wounds=4, fate="dying")
    table.do("edit_character", character="a", sheet={"wounds": 2})
    table.shows(wounds=2, fate="none")


def test_a_sheet_round_trips_through_json():
    table = hero(gear=gear(Vest=1))
    table.do("attack", scale=1, margin=3)
    table.do("down_as", fate="unmasked", story="On live television.")
    sheet = table.character().sheet
    assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet


@pytest.mark.parametrize(("fate", "moment"), [("unmasked", "is unmasked"), ("dying", ""), ("captured", "")])
def test_anyone_down_is_in_danger_and_only_unmasking_is_a_moment(fate, moment):
    card = face(hero(wounds=4, fate=fate).facts())
    assert (card.moment, card.tone) == (moment, "danger")


def test_the_demo_hero_has_two_wounds_and_every_line_cites_the_reference():
    demo = RULES.demo[0]
    table = hero(**demo.sheet)
    for command in demo.commands:
        table.do(command["action"], **{name: value for name, value in command.items() if name != "action"})
    table.shows(scale=3, wounds=2, conditions=["Pinned", "Rattled"])

    table.do("attack", scale=5, margin=0)
    table.do("pool", dice=5, applies=[])
    table.do("down_as", fate="dying")
    table.do("attack", scale=3, margin=3)
    table.do("downtime")
    assert RULES.reference
    headings = re.findall(r"^## (.*)", RULES.reference.read_text(encoding="utf-8"), re.MULTILINE)
    cited = {line.rule for entry in table.entries.values() for line in entry.lines if line.rule}
    assert cited <= {f"scale-{slug(heading)}" for heading in headings}


def test_a_phone_tells_the_story_but_leaves_the_fate_to_the_console():
    table = Table("scale", {"wounds": 4, "fate": "captured"})
    view = view_of(table, table.player())
    names = {action.about.name for action in offered(view, [view.character(view.own_id)])}
    assert "tell_story" in names
    assert names.isdisjoint({"down_as", "clear_fate"})


@pytest.mark.parametrize(
    ("scale", "answer"),
    [
        (1, {"action": "down_as", "fate": "dying"}),
        (1, {"action": "heal", "amount": 1}),
        (3, {"action": "down_as", "fate": "captured"}),
    ],
)
def test_going_down_or_being_overwhelmed_asks_a_question_that_play_can_answer(scale, answer):
    table = hero(wounds=3)
    table.do("attack", scale=scale, margin=3)
    (question,) = table.questions()
    table.do(answer["action"], **{name: value for name, value in answer.items() if name != "action"})
    assert table.questions() == []
    table.do("undo")
    assert table.questions() == [question]

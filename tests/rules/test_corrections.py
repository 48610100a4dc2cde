"""A correction does what it says, or is refused."""

import pytest

from healthweb.rules import rule_sets
from healthweb.ui.present.sheets import character_sheet, corrections
from tests.table import Table
from tests.views import view_of


def correct(table, **sheet):
    return table.told(table.do("edit_character", sheet=sheet))


def chips(table):
    return [chip.text for chip in table.character().rules.face(table.facts()).chips]


@pytest.mark.parametrize(
    ("sheet", "typed", "facts"),
    [
        ({"max_health": 6}, {"max_health": 20}, {"health": 20}),
        ({"max_health": 6, "health": 2}, {"max_health": 20}, {"health": 16}),
        ({"max_health": 6}, {"max_health": 20, "health": 6}, {"health": 6}),
        ({"health": 9}, {"max_health": 8}, {"health": 5}),
        ({"health": 2}, {"max_health": 8}, {"health": 0}),
        ({"vitality": 3}, {"max_vitality": 6}, {"vitality": 5}),
        ({"vitality": 1}, {"max_vitality": 2}, {"vitality": 1, "status": "active"}),
        ({"vitality": 0}, {"max_vitality": 6}, {"vitality": 0, "status": "dead"}),
    ],
)
def test_a_changed_maximum_keeps_the_harm_taken_and_neither_kills_nor_revives(sheet, typed, facts):
    table = Table("kleptonomicon", sheet)
    correct(table, **typed)
    table.shows(**facts)


@pytest.mark.parametrize(("blood", "typed", "after"), [(10, {}, 15), (6, {}, 11), (6, {"blood": 6}, 6)])
def test_a_raised_maximum_keeps_the_blood_spent(blood, typed, after):
    table = Table("masquerade", {"blood": blood})
    correct(table, max_blood=15, **typed)
    table.shows(blood=after)


@pytest.mark.parametrize(("pool", "most"), [("health", 12), ("vitality", 4)])
def test_a_pool_above_its_maximum_is_refused_and_the_maximum_named(pool, most):
    table = Table("kleptonomicon")
    assert f"maximum is {most}." in table.refuses("edit_character", "invalid", sheet={pool: 13})
    assert f"maximum is {most}." in table.refuses("add_character", "invalid", name="b", sheet={pool: 13})


@pytest.mark.parametrize(
    ("game", "sheet", "typed"),
    [
        ("masquerade", {"kindred": False}, {"blood": 3}),
        ("masquerade", {"dead": True}, {"torpor": True}),
        ("house-games", {"wound_level": 2}, {"successes": 3}),
        ("house-games", {"dead": True}, {"treated": True}),
        ("house-games", {"wound_level": 2}, {"turns_left": 3}),
        ("scale", {}, {"fate": "dying", "wounds": 2}),
    ],
)
def test_a_value_that_the_rules_would_overrule_is_refused(game, sheet, typed):
    Table(game, sheet).refuses("edit_character", "invalid", sheet=typed)


@pytest.mark.parametrize(
    ("game", "typed"), [("mage", {"extra_boxes": -3}), ("masquerade", {"bruised": 0, "wounded": 1})]
)
def test_a_shortened_track_says_what_it_loses(game, typed):
    assert "loses the lightest 2 marks" in correct(Table(game, {"bashing": 6}), **typed)


@pytest.mark.parametrize(
    ("wrong", "left", "right"),
    [
        ({"stamina": 1}, 5, {"stamina": 2}),
        ({"stamina": 4}, 35, {"stamina": 2}),
        ({"stamina": 0}, 1, {"stamina": 2}),
        ({"wound_level": 10}, 2, {"wound_level": 8}),
    ],
)
def test_a_countdown_is_worked_out_again_and_comes_back(wrong, left, right):
    table = Table("house-games", {"wound_level": 8})
    table.do("advance", turns=5)
    assert f"has {left} turn" in correct(table, **wrong)
    table.shows(turns_left=left)
    correct(table, **right)
    table.shows(turns_left=15)


def test_each_step_of_dying_counts_from_when_it_was_reached():
    table = Table("house-games", {"wound_level": 8})
    table.do("advance", turns=17)
    table.do("damage", amount=1)
    table.shows(turns_left=3)
    correct(table, stamina=4)
    table.shows(turns_left=20)


def test_a_countdown_stored_with_only_its_deadline_is_worked_out_again():
    table = Table("house-games", {"wound_level": 9})
    table.do("advance", turns=4)
    stored = table.character()
    table.campaign = table.campaign.holding([stored.but(sheet=stored.sheet.but(steps_reached=()))])
    correct(table, wound_level=8)
    table.shows(turns_left=16)


def test_a_countdown_can_be_typed_and_only_a_deeper_step_then_cuts_it():
    table = Table("house-games", {"wound_level": 9})
    assert "has 50 turns to live" in correct(table, turns_left=50)
    correct(table, willpower=1)
    table.do("heal", amount=1)
    table.do("advance", turns=1)
    table.shows(turns_left=49)
    correct(table, turns_left=50)
    table.shows(turns_left=50)
    table.do("damage", amount=1)
    table.shows(turns_left=10)


@pytest.mark.parametrize(
    ("game", "wounds", "care"), [("mage", {"lethal": 3}, "good"), ("house-games", {"wound_level": 5}, "excellent")]
)
def test_wounds_typed_onto_a_healed_sheet_are_new_damage(game, wounds, care):
    table = Table(game, wounds)
    table.do("set_care", care=care)
    assert f"{care.capitalize()} care" in chips(table)
    table.do("advance", days=100)
    table.shows(level="Unhurt")
    assert not [chip for chip in chips(table) if "care" in chip or chip in ("Stable", "Treated")]
    correct(table, **wounds)
    table.shows(care="none", worsening=True)


def test_a_lighter_wound_keeps_its_care_and_a_worse_one_can_be_typed_as_treated():
    table = Table("house-games", {"wound_level": 6})
    table.do("set_care", care="mediocre")
    correct(table, wound_level=5)
    table.shows(care="mediocre")
    assert "ends a's care" in correct(table, wound_level=6, treated=True)
    table.shows(care="none", treated=True)


@pytest.mark.parametrize("game", rule_sets())
def test_a_condition_whose_end_is_replaced_says_so(game):
    table = Table(game)
    table.do("add_condition", name="Blinded")
    assert "already" not in table.told(table.do("add_condition", name="Blinded"))
    assert table.told(table.do("add_condition", name="Blinded", until={"turns": 1})) == (
        "a is Blinded for 1 turn. a was already Blinded until it is cleared. It now lasts for 1 turn instead."
    )


def test_an_attack_that_shortens_a_condition_says_so():
    table = Table("scale")
    table.do("add_condition", name="Rattled")
    assert "already Rattled until it is cleared" in table.told(table.do("attack", scale=1, margin=1, until="scene"))


def test_the_sheets_form_sets_a_countdown_only_if_one_is_typed():
    table = Table("house-games", {"wound_level": 8})
    character = view_of(table).character(table.character().id)
    form = character_sheet(character)
    sent = {box.name: box.value for section in form.sections for box in section.inputs} | {"name": "a", "was": form.was}
    assert corrections(character, sent) == {}
    table.do("edit_character", **corrections(character, sent | {"sheet.turns_left": "7"}))
    table.shows(turns_left=7)

"""The twin campaigns, for what fights add: aliases, the stage, the library, who did it, and initiative."""

import pytest

from healthweb.campaign import views
from healthweb.campaign.access import TABLE
from healthweb.rules import rule_sets
from tests import random_fights
from tests.random_play import CAST
from tests.secrecy.test_twins import act_on_the_hidden_too, add_the_hidden, play_openly, trouble_the_hidden
from tests.secrecy.twins import HIDDEN, Twins, answer, attempt

COMMANDS = 30


@pytest.fixture(
    params=[(game, seed) for game in rule_sets() for seed in range(2)], ids=lambda pair: f"{pair[0]}-{pair[1]}"
)
def twins(request):
    twins = Twins(*request.param)
    yield twins
    assert len(twins.entries) >= 5, "Too little happened for this to show anything."


def fight_openly(twins):
    """A fight's command about the three, but for those that would unmask, restage or copy anyone."""
    while True:
        action, given = random_fights.command(twins.rng, twins.plain.campaign, CAST)
        if action not in ("edit_character", "save_foe", "add_character", "save_encounter") and "prepared" not in given:
            own = action in ("end_turn", "set_initiative") and given["character"] == "a"
            return twins.both(action, given, **({"by": twins.player} if own else {}))


def test_a_true_name_behind_an_alias(twins):
    """In one campaign "b" is just that. In the other it is the alias of someone with a name among the hidden."""
    twins.both("add_condition", {"character": "b", "name": "Dazed"})
    twins.secret.do("edit_character", character="b", name=HIDDEN[0], alias="b", tags=["Traitor"])
    for _ in range(COMMANDS):
        play_openly(twins)
        fight_openly(twins)
        twins.look(CAST + HIDDEN)
        twins.try_undoing()


def test_those_off_stage_and_all_that_is_done_to_them(twins):
    for name in HIDDEN:
        twins.secret.do("add_character", name=name, npc=name == HIDDEN[0], visibility="full", off_stage=True)
    for _ in range(COMMANDS):
        trouble_the_hidden(twins)
        play_openly(twins)
        act_on_the_hidden_too(twins)
        twins.look(CAST + HIDDEN)
        twins.try_undoing()
    assert twins.secrets >= 3


def test_the_library_and_prepared_encounters(twins):
    for number in range(COMMANDS):
        name = twins.rng.choice(HIDDEN)
        twins.secretly("save_foe", {"name": name, "character": twins.rng.choice(CAST)})
        twins.secretly("save_encounter", {"name": f"Ambush {number % 2}", "foes": [{"foe": name}], "characters": ["a"]})
        twins.secretly(
            twins.rng.choice(["delete_foe", "delete_encounter"]), {"name": twins.rng.choice([name, "Ambush 1"])}
        )
        twins.secretly("edit_character", {"character": "b", "tags": [str(number)], "attacks": []})
        play_openly(twins)
        twins.look(CAST + HIDDEN)
        twins.try_undoing()
    assert twins.secrets >= COMMANDS


def test_who_did_it_when_they_cannot_be_seen(twins):
    add_the_hidden(twins)
    twins.secret.do("add_character", name="Offstage", off_stage=True)
    for _ in range(COMMANDS):
        who = twins.rng.choice(CAST)
        action, given = random_fights.harm(twins.rng, twins.plain.character(who).rules)
        credit = {"by": twins.rng.choice([*HIDDEN, "Offstage"]), "cause": "A silver knife"}
        twins.both(action, given | {"character": who}, given | {"character": who} | credit)
        play_openly(twins)
        twins.look(CAST + HIDDEN)
        tried = given | {"character": "a"} | credit
        plain, secret = (answer(attempt(table, action, tried, twins.player), twins.player) for table in twins.tables)
        assert plain == secret


def test_the_initiative_of_the_hidden_and_the_vague(twins):
    """Rows are dragged too, which must not let a hidden one's place decide where a new number puts someone seen."""
    add_the_hidden(twins)
    twins.both("start_encounter", {"characters": list(CAST)}, {"characters": [*CAST, *HIDDEN]})
    for _ in range(COMMANDS):
        rng = twins.rng
        twins.secretly("set_initiative", {"character": rng.choice(HIDDEN), "value": rng.choice([None, 10, 20, 30])})
        number = rng.choice([10, 20, 30])
        twins.both("set_initiative", {"character": "a", "value": number}, by=twins.player)
        twins.both("set_initiative", {"character": "b", "value": rng.choice([10, 20, 30])})
        number = rng.choice([5, 15, 25])
        twins.both("set_initiative", {"character": "c", "value": number}, {"character": "c", "value": number + 1})
        if rng.random() < 0.4:
            order = rng.sample([*CAST, *HIDDEN], 5)
            twins.both("set_order", {"order": [name for name in order if name in CAST]}, {"order": order})
        twins.look(CAST + HIDDEN)
    assert len(views.encounter_view(twins.secret.campaign, TABLE)["initiative"]) == 2

"""Two campaigns that differ only in their secrets look the same to a player and to the table.

What the rules themselves give away is kept out of the play, each where it arises.
"""

import pytest

from healthweb.campaign import views
from healthweb.campaign.access import TABLE
from healthweb.engine.fields import specs
from healthweb.rules import rule_sets
from tests import random_play
from tests.random_play import CAST
from tests.secrecy.twins import HIDDEN, Twins, random_action, random_correction

COMMANDS = 40


@pytest.fixture(
    params=[(game, seed) for game in rule_sets() for seed in range(3)], ids=lambda one: f"{one[0]}-{one[1]}"
)
def twins(request):
    twins = Twins(*request.param)
    yield twins
    assert twins.secrets >= 3 and len(twins.entries) >= 5, "Too little happened for this to show anything."


def add_the_hidden(twins, visibility="hidden"):
    for name, game in zip(HIDDEN, (None, twins.rng.choice([*rule_sets()])), strict=True):
        twins.secret.do("add_character", name=name, system=game, visibility=visibility, npc=name == HIDDEN[0])


def trouble_the_hidden(twins):
    rng, who = twins.rng, twins.rng.choice(HIDDEN)
    twins.secretly(*random_action(rng, twins.secret, who, HIDDEN))
    if rng.random() < 0.3:
        twins.secretly(*random_correction(rng, twins.secret, who))


def play_openly(twins, unless=None, seconds=CAST):
    """One command: the game master's, the player's or an undo."""
    chance = twins.rng.random()
    if chance < 0.1:
        twins.undo(unless)
    elif chance < 0.3:
        twins.both(*random_action(twins.rng, twins.plain, "a", seconds), by=twins.player, unless=unless)
    else:
        twins.both(*twins.open_command(), unless=unless)


def act_on_the_hidden_too(twins):
    action, given = random_action(twins.rng, twins.plain, twins.rng.choice(CAST), CAST)
    # A hidden target's dice would use up those that the twin rolls for the one in sight.
    rolls = action in ("roll", "short_rest") or any(
        one.kind == "roll" and one.name in given for one in _declared(twins, action)
    )
    if not rolls and not any(one.kind == "character" and one.name in given for one in _declared(twins, action)):
        who = given.pop("character")
        twins.both(action, given | {"characters": [who]}, given | {"characters": [HIDDEN[0], who]})


def _declared(twins, action):
    return specs(twins.plain.character().rules.action[action])


def test_hidden_characters_and_all_that_is_done_to_them(twins):
    add_the_hidden(twins)
    for _ in range(COMMANDS):
        trouble_the_hidden(twins)
        play_openly(twins)
        if twins.rng.random() < 0.3:
            act_on_the_hidden_too(twins)
        twins.look(CAST + HIDDEN)
        twins.try_undoing()
    twins.secretly("remove_character", {"character": HIDDEN[0]})
    twins.look(CAST + HIDDEN)


def test_the_past_of_a_character_who_is_hidden_afterwards(twins):
    add_the_hidden(twins, twins.rng.choice(["full", "vague"]))
    for _ in range(COMMANDS):
        trouble_the_hidden(twins)
        twins.both(*twins.open_command())
        act_on_the_hidden_too(twins)
    twins.secret.do("edit_character", characters=list(HIDDEN), visibility="hidden")
    twins.look(CAST + HIDDEN)


def with_the_hidden(order):
    """Neither opens the order: until someone seen has had a turn, the marker has nowhere to stay."""
    following = {"a": [HIDDEN[0]], "b": [HIDDEN[1]]}
    return [one for name in order for one in (name, *following.get(name, ()))]


def line_by_line(seen):
    """A hidden turn splits in two what happens as one turn ends and the next begins, so entries are not compared."""
    for log in ("table's log", "player's log"):
        seen[log] = sorted((line, entry["undone"]) for entry in seen[log] for line in entry["lines"])
    del seen["pushed"], seen["pages"][2]["latest"], seen["phone"]["log"], seen["phone"]["entries"]
    return seen


def pass_over_hidden_turns(twins, marker):
    secret = twins.secret
    while (encounter := secret.campaign.settings.encounter) and encounter.turn:
        if TABLE.knows_of(secret.campaign.characters[encounter.turn]):
            return
        shown = views.encounter_view(secret.campaign, TABLE)
        assert shown["round"] == marker["round"]
        assert shown["turn"] == (marker["turn"] if marker["turn"] in shown["order"] else None)
        if twins.rng.random() < 0.2:
            secret.do("remove_character", character=(name := secret.campaign.characters[encounter.turn].name))
            secret.do("add_character", name=name, visibility="hidden")
        else:
            secret.do("next_turn")
        assert {entry["action"] for entry in secret.view(TABLE)["log"]}.isdisjoint({"remove_character", "set_order"})


def nobody_seen_can_act(plain, _secret):
    encounter = plain.campaign.settings.encounter
    return encounter and not encounter.turn


def test_hidden_turns(twins):
    add_the_hidden(twins)
    twins.both("start_encounter", {"order": list(CAST)}, {"order": with_the_hidden(CAST)})
    for _ in range(COMMANDS):
        action, given = ("next_turn", {}) if twins.rng.random() < 0.4 else twins.open_command()
        if action in ("start_encounter", "end_encounter"):
            continue
        trouble_the_hidden(twins)
        marker = views.encounter_view(twins.secret.campaign, TABLE)
        secretly = given | {"order": with_the_hidden(given["order"])} if "order" in given else None
        twins.both(action, given, secretly, unless=nobody_seen_can_act)
        pass_over_hidden_turns(twins, marker)
        twins.look(CAST + HIDDEN, line_by_line)


def cards_differ(one, other):
    return views.characters_view(one.campaign, TABLE) != views.characters_view(other.campaign, TABLE)


def the_rules_tell(plain, secret):
    """A secret decided something in the open: how much a blow did, who won a tie, who stood a horror."""
    return cards_differ(plain, secret) or plain.result != secret.result


def test_a_vague_characters_numbers_within_one_word(twins):
    # Whether a second character is fit to heal or to be challenged shows in the refusal, so "c" is never asked.
    for _ in range(COMMANDS):
        twins.secretly(*random_action(twins.rng, twins.secret, "c", ["c"]), unless=cards_differ)
        twins.secretly(*random_correction(twins.rng, twins.secret, "c"), unless=cards_differ)
        twins.look(["a", "b"])
        play_openly(twins, the_rules_tell, ["a", "b"])
        twins.look(["a", "b"])


def test_what_no_fact_shows_of_anothers_sheet(twins):
    # A healer's skill shows in the refusal, so the secret "b" keeps the same side of that threshold.
    for _ in range(2 * COMMANDS):  # most of a hero's sheet shows in the facts, so few edits stay secret
        spec = twins.rng.choice([one for one in specs(twins.plain.character().rules.sheet) if not one.style.section])
        value = random_play.value(twins.rng, spec)
        if spec.name not in ("medicine", "life") or (value < 3) == (
            getattr(twins.plain.character("b").sheet, spec.name) < 3
        ):
            twins.secretly("edit_character", {"character": "b", "sheet": {spec.name: value}}, unless=cards_differ)
        play_openly(twins, the_rules_tell)
        twins.look()


def test_notes_and_the_game_masters_notes(twins):
    for number in range(COMMANDS):
        notes = {twins.rng.choice(["notes", "gm_notes"]): f"Secret {number}"}
        twins.secretly("edit_character", {"character": twins.rng.choice("bc"), **notes})
        for prompt in views.prompts_view(twins.secret.campaign):
            if prompt["character"] != twins.player.character:
                twins.secretly("answer_prompt", {"prompt": prompt["id"], "text": f"Secret {number}"})
        action, given = random_correction(twins.rng, twins.plain, "a") if number % 5 == 0 else twins.open_command()
        correcting = action == "edit_character"
        twins.both(action, given, given | {"gm_notes": f"Secret {number}"} if correcting else None)
        twins.look()

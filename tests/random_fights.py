"""Seeded random fights: the library, initiative, dice, aliases, the stage, and conditions that end with a turn."""

from random import Random

from healthweb.campaign.access import GM
from healthweb.campaign.cast import harming_actions
from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from tests import random_play
from tests.random_play import CAST

FOES = ("Thug", "Hound")
AMOUNTS = ("1d3", "2d4-3", "1d6+1", {"pool": 3}, 1, 2)


def harm(rng, rules):
    """A harming action's name and fields, with dice where it takes them."""
    action = rng.choice([*harming_actions(rules).values()])
    given = random_play.fields(rng, [spec for spec in specs(action) if spec.kind != "character"], 0.3)
    return action.about.name, given | ({"amount": rng.choice(AMOUNTS)} if action.rolls_amount() else {})


def command(rng, campaign, names=None):
    """An action's name and its fields, about any of `names` or of those present. Many will be refused."""
    names = names or [character.name for character in campaign.present]
    who, other = rng.choice(names), rng.choice(names)
    rules = next(character.rules for character in campaign.characters.values() if character.name == who)
    action, given = harm(rng, rules)
    until = rng.choice([{"rounds": rng.randint(1, 2)}, {"turn_start": other}, {"turn_end": other}])
    condition = {"character": who, "name": rng.choice(["Dazed", "Burning"])}
    traits = {"initiative": rng.choice(["1d2", "1d20+3"]), "attacks": [{**given, "name": "Claw", "action": action}]}
    some = rng.sample(names, rng.randint(1, len(names)))
    return rng.choice(
        [
            *[("next_turn", {})] * 8,
            *[(action, {**given, "character": who, "by": other, "cause": "A blow"})] * 3,
            *[("add_condition", condition | {"until": until, "value": 2, "note": "Mind it"})] * 4,
            *[("set_initiative", {"character": who, "value": rng.choice([None, 1, 5, 5, 30])})] * 3,
            *[("start_encounter", rng.choice([{"prepared": "Docks"}, {"characters": some}]))] * 3,
            ("end_turn", {"character": who}),
            ("adjust_condition", condition | {"change": rng.choice([-1, 1])}),
            ("clear_condition", condition),
            ("roll_initiative", {}),
            ("set_order", {"order": some}),
            ("end_encounter", {"clear": rng.random() < 0.5}),
            ("edit_character", {"character": who, "off_stage": rng.random() < 0.5}),
            ("edit_character", {"character": who, "alias": rng.choice(["", "A grey suit"]), "tags": ["x"], **traits}),
            ("edit_character", {"character": who, "side": rng.choice(["party", "foe", "other"])}),
            ("save_foe", {"name": rng.choice(FOES), "character": who}),
            ("delete_foe", {"name": rng.choice(FOES)}),
            ("add_character", {"foe": rng.choice(FOES), "count": rng.randint(1, 2), "joins": rng.random() < 0.8}),
            ("save_encounter", {"name": "Docks", "foes": [{"foe": rng.choice(FOES)}], "characters": [who]}),
            ("delete_encounter", {"name": rng.choice(["Docks", "Docks", "Roof"])}),
        ]
    )


def new_table(rng, *games):
    table = random_play.new_table(rng, *games)
    for name in FOES:
        table.do("save_foe", name=name)
    table.do("save_encounter", name="Docks", foes=[{"foe": FOES[0], "count": 2}])
    table.first_entry = table.campaign.last_entry
    return table


def play(seed, *games, commands=80):
    """As `random_play.play`, with its commands mixed in. Players end their own turns and give their own numbers."""
    rng = Random(f"{seed} {games} fights")
    table = new_table(rng, *games)
    for _ in range(commands):
        before = table.campaign
        action, given = command(rng, before) if rng.random() < 0.8 else random_play.command(rng, table)
        if action == "undo" and not any(table.standing(after=table.first_entry)):
            continue
        own = action in ("end_turn", "set_initiative") and given["character"] in CAST and rng.random() < 0.7
        try:
            viewer = table.player(given["character"]) if own else GM
            step = table.commit(table.step(action, given, viewer, table.dice))
        except Refusal as refusal:
            assert refusal.message.endswith((".", "?")), refusal.message
            step = None
        yield table, before, action, step
        if not table.campaign.present:
            return


def played(seed, *games, commands=80):
    *_, (table, *_) = play(seed, *games, commands=commands)
    return table

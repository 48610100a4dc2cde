"""Seeded random commands for any rule set, made from what it declares."""

import contextlib
from random import Random

from healthweb.engine.errors import Refusal
from healthweb.engine.fields import specs
from healthweb.rules import rule_sets
from tests.table import Table

CAST = ("a", "b", "c")
WORDS = ("fire", "solid", "fluid/fire", "bodily", "mental", "Pinned", "Vest")


def value(rng, spec):
    match spec.kind:
        case "amount":
            least, most = spec.least if spec.least is not None else -3, spec.most if spec.most is not None else 1000
            return rng.choice(
                [rng.randint(least, min(most, least + 4))] * 6
                + [rng.randint(least, min(most, 12))] * 3
                + [rng.randint(least, most)]
            )
        case "switch":
            return rng.random() < 0.5
        case "choice" | "text":
            return rng.choice([*spec.choices] or [*spec.style.suggest, *WORDS])
        case "character":
            return rng.choice(CAST)
        case "words":
            return rng.sample(WORDS, rng.randint(0, 2))
        case "pairs" if spec.parts:
            return [
                {spec.parts[0].name: name, spec.parts[1].name: value(rng, spec.parts[1])}
                for name in rng.sample(WORDS, 2)
            ]
        case "pairs":
            return {rng.choice(WORDS): rng.randint(0, 5)}
        case "group":
            return fields(rng, spec.parts)
        case "until":
            return rng.choice(["scene", {"turns": rng.randint(1, 4)}, {"hours": rng.randint(1, 50)}])
        case "roll":
            faces = [rng.randint(1, 10) for _ in range(rng.randint(1, 8))]
            return rng.choice([{}, {"pool": 6}, {"botch": True}, {"successes": rng.randint(0, 5)}, {"dice": faces}])
    raise AssertionError(spec.kind)


def fields(rng, declared, chance=0.5):
    return {spec.name: value(rng, spec) for spec in declared if spec.required or rng.random() < chance}


def span(rng):
    unit, most = rng.choice([("turns", 30), ("minutes", 20), ("hours", 30), ("hours", 30), ("days", 10), ("days", 200)])
    return {unit: rng.randint(1, most)}


def command(rng, table):
    """An action's name and its fields. Many will be refused."""
    who = rng.choice(CAST)
    rules = next(one.rules for one in table.campaign.characters.values() if one.name == who)
    order = rng.sample(CAST, rng.randint(1, 3))
    if rng.random() < 0.62:
        action = rng.choice([*rules.action.values(), rules.actions[0]])
        return action.about.name, {"character": who, **fields(rng, specs(action))}
    return rng.choice(
        [
            *[("advance", span(rng) | {"feeding": rng.random() < 0.5}), ("next_turn", {})] * 4,
            *[("start_encounter", {"order": order}), ("undo", {})] * 2,
            ("set_order", {"order": order}),
            (rng.choice(["end_encounter", "end_scene", "downtime", "end_story"]), {}),
            ("edit_character", {"character": who, "sheet": fields(rng, specs(rules.sheet), 0.15)}),
            ("set_house_rules", {"house_rules": fields(rng, specs(rules.house))}),
            ("undo", {"entry": rng.randint(4, max(4, table.campaign.last_entry))}),
            ("redo", {}),
        ]
    )


def new_table(rng, *games):
    """Three characters with random sheets, of the games given or of any."""
    games = games or tuple(rule_sets())
    table = Table(rng.choice(games), seed=rng.random())
    for name in CAST[1:]:
        table.do("add_character", name=name, system=rng.choice(games))
    for name in CAST:
        for spec in specs(table.character(name).rules.sheet):
            if not spec.style.section and rng.random() < 0.4:
                with contextlib.suppress(Refusal):
                    table.do("edit_character", character=name, sheet={spec.name: value(rng, spec)})
    table.first_entry = table.campaign.last_entry
    return table


def play(seed, *games, commands=60):
    rng = Random(f"{seed} {games}")
    return play_on(new_table(rng, *games), rng, command, commands)


def play_on(table, rng, next_command, commands):
    """After each command: the table, the campaign before, the action, and its step (None if it was refused)."""
    for _ in range(commands):
        action, given = next_command(rng, table)
        if action == "undo" and not any(table.standing(after=table.first_entry)):
            continue
        before = table.campaign
        try:
            step = table.do(action, **given)
        except Refusal as refusal:
            assert refusal.message.endswith((".", "?")), refusal.message
            step = None
        yield table, before, action, step


def played(seed, *games, commands=60):
    """The table at the end."""
    *_, (table, *_) = play(seed, *games, commands=commands)
    return table

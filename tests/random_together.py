"""Seeded random requests and challenges, each with the viewer who gives it."""

from healthweb.campaign.access import GM, Viewer
from healthweb.campaign.pending import Challenge, Request
from healthweb.engine.fields import specs
from tests import random_play

HANDS = ("rock", "paper", "scissors")


def command(rng, campaign, ids):
    """Among the characters `ids`: a viewer, an action's name and its fields. Some will be refused."""
    pending = [waiting for waiting in campaign.pending.values() if set(waiting.parties) <= set(ids)]
    if pending and rng.random() < 0.72:
        waiting = rng.choice(pending)
        return _answer(rng, waiting) if isinstance(waiting, Request) else _move(rng, waiting)
    own, other = rng.sample(ids, 2)
    player, rules = Viewer("player", own), campaign.characters[other].rules
    if rng.random() < 0.1:
        return player, "call_staff", {"text": "To the garden"}
    if rules.contest and rng.random() < 0.6:
        stakes = rng.choice([None, *[random_play.fields(rng, specs(rules.contest.stakes))] * 3])
        category = rng.choice([*rules.contest.categories])
        return player, "offer_challenge", {"opponent": other, "category": category, "stakes": stakes}
    action = rng.choice([action for action in rules.action.values() if action.about.as_favour or rng.random() < 0.2])
    fields = random_play.fields(rng, [spec for spec in specs(action) if spec.kind != "character"])
    return player, "request", {"command": {"action": action.about.name, "character": other, **fields}}


def _answer(rng, request: Request):
    if rng.random() < 0.1:
        return Viewer("player", request.asker), "withdraw_request", {"request": request.id}
    answerer = rng.choice([GM, Viewer("player", request.parties[-1])])
    return answerer, "answer_request", {"request": request.id, "allow": rng.random() < 0.8}


def _move(rng, challenge: Challenge):
    fields = {"challenge": challenge.id}
    if challenge.state == "decided":
        mover = challenge.loser.character if challenge.loser else rng.choice(challenge.parties)
        return rng.choice([GM, *[Viewer("player", mover)] * 3]), rng.choice(["retest", "overbid", "accept"]), fields
    player = Viewer("player", rng.choice(challenge.parties))
    if rng.random() < 0.15:
        return player, rng.choice(["relent", "withdraw_challenge"]), fields
    return player, "throw", fields | {"hand": rng.choice(HANDS)}

"""Two private games that differ only in what happened to others look the same to a player and to the table."""

import json
import re
from contextlib import ExitStack

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.engine.errors import Refusal
from healthweb.rules import rule_sets
from tests import random_together
from tests.random_play import CAST
from tests.secrecy.roles import Game
from tests.secrecy.twins import Twins, answer, attempt, random_action, random_correction

OTHERS = ("b", "c")


def among_the_others(twins):
    rng, secret = twins.rng, twins.secret
    who, chance = rng.choice(OTHERS), rng.random()
    if chance < 0.4:
        viewer, action, fields = random_together.command(
            rng, secret.campaign, [secret.character(name).id for name in OTHERS]
        )
        if not isinstance(step := attempt(secret, action, fields, viewer, rng.random()), Refusal):
            secret.commit(step)
    elif chance < 0.7:
        twins.secretly(*random_action(rng, secret, who, OTHERS))
    elif chance < 0.8:
        twins.secretly(*random_correction(rng, secret, who))
    else:
        traits = {"side": rng.choice(["party", "foe"]), "visibility": rng.choice(["full", "vague"])}
        twins.secretly(
            *rng.choice(
                [
                    ("edit_character", {"character": who, **traits}),
                    ("edit_character", {"character": who, "sheet": {"dead": rng.random() < 0.6}}),
                    ("start_encounter", {"order": list(OTHERS)}),
                    ("set_initiative", {"character": who}),
                    ("end_encounter", {}),
                ]
            ),
            unless=lambda table, step: step.campaign.clock != table.campaign.clock,  # a round's seconds are public
        )


def try_reaching_the_others(twins):
    """Assert that the player is answered the same, whatever they try on someone else. Some of it is then done."""
    rng, ids = twins.rng, [twins.plain.character(name).id for name in CAST]
    while (tried := random_together.command(rng, twins.plain.campaign, ids))[0] != twins.player:
        pass
    fight = [("set_initiative", {"value": 3}), ("end_turn", {})]
    fight += [("add_condition", {"name": "Dazed", "until": until}) for until in ({"rounds": 1}, {"turn_end": "b"})]
    for action, fields in (tried[1:], rng.choice(fight)):
        plain, secret = (
            answer(attempt(table, action, fields, twins.player, 1), twins.player) for table in twins.tables
        )
        assert plain == secret, (action, fields)
    twins.both(*tried[1:], by=twins.player)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", rule_sets())
def test_whatever_happens_among_the_others(game, seed):
    twins = Twins(game, seed)
    twins.both("set_table", {"privacy": "private"})
    for _ in range(30):
        for _ in range(3):
            among_the_others(twins)
        twins.both(*random_action(twins.rng, twins.plain, "a", ["a"]), by=twins.rng.choice([GM, twins.player]))
        if twins.rng.random() < 0.2:
            twins.both("advance", {"hours": twins.rng.randint(1, 40)})
        try_reaching_the_others(twins)
        twins.look(CAST)
        twins.try_undoing()
    assert twins.secrets >= 10 and len(twins.entries) >= 10, "Too little happened for this to show anything."
    for viewer in (TABLE, twins.player):
        others = [shown for shown in twins.secret.view(viewer)["characters"] if shown["name"] in OTHERS]
        assert [shown.keys() for shown in others] == [{"id", "name", "system", "npc"}] * 2


@pytest.mark.parametrize("game", rule_sets())
def test_a_fight_does_not_tell_those_in_it_who_has_died(game):
    twins = Twins(game, 0)
    twins.both("set_table", {"privacy": "private"})
    twins.both("start_encounter", {"characters": list(CAST)})
    for _ in range(12):
        twins.secretly(*random_action(twins.rng, twins.secret, "b", ["b"]))
        twins.secretly("edit_character", {"character": "c", "sheet": {"dead": True}})
        assert twins.both(twins.rng.choice(["next_turn"] * 4 + ["roll_initiative"]), {})
        twins.look(CAST)
    assert len(twins.secret.view(twins.player)["encounter"]["order"]) == 3
    assert twins.secret.view(TABLE)["encounter"] is None


def test_making_a_game_private_hides_its_past_too():
    twins = Twins("masquerade", 0)
    for _ in range(40):
        twins.secretly(*random_action(twins.rng, twins.secret, "b", OTHERS))
    twins.both("set_table", {"privacy": "private"})
    twins.look(CAST)
    twins.both("set_table", {"privacy": "open"})
    with pytest.raises(AssertionError):
        twins.look(CAST)


class Night(Game):
    """A private game on a real server, watched by the player of "Own" and by the shared screen."""

    def __init__(self, server, stack):
        super().__init__(server, "masquerade")
        self.do("set_table", privacy="private")
        self.seats = {name: self.seat(name) for name in self.ids}
        self.pages = [
            stack.enter_context(self.page("play", self.seats["Own"])),
            stack.enter_context(self.page("screen")),
        ]
        self.marks = [len(page.frames) for page in self.pages]

    def murder(self):
        killer, victim = self.seats["Other"], self.seats["Free"]
        stakes = {"kind": "aggravated", "amount": 9}
        challenge = self.do("offer_challenge", killer, opponent="Free", category="physical", stakes=stakes)["result"]
        self.do("throw", killer, hand="rock", **challenge)
        self.do("throw", victim, hand="scissors", **challenge)
        self.do("accept", victim, **challenge)
        self.do("spend_blood", killer, amount=4)
        self.do("call_staff", killer, text="A body in the garden")
        self.do("start_encounter", order=["Other", "Free"])
        assert self.facts("Free")["status"] == "final_death"

    def sent(self):
        """To the open pages since the last call, but for the answers by which the test waits."""
        frames = [page.settle().frames[mark:] for page, mark in zip(self.pages, self.marks, strict=True)]
        self.marks = [len(page.frames) for page in self.pages]
        return [[frame for frame in new if '"heard"' not in frame and '"problem"' not in frame] for new in frames]

    def alike(self, seen):
        """With names for ids, and without what may count on."""
        text = json.dumps(seen, sort_keys=True)
        for name, character in (self.ids | {"CODE": self.code}).items():
            text = text.replace(character, name)
        text = re.sub(
            r'"(revision|entry|id)": \d+|"e-\d+"|"log": \[[\d, ]*\]|"(id|challenge|request)": "[0-9a-f]{12}"', "", text
        )
        return sorted(re.split(r"[,{}]", text))

    def seen(self):
        own, tries = self.seats["Own"], []
        for other in ("Other", "Free"):
            hit = {"action": "damage", "character": other, "kind": "lethal", "amount": 1}
            tries += [
                self.send("request", own, command=hit),
                self.send("offer_challenge", own, opponent=other, category="social"),
                self.send("challenge", own, opponent=other, category="social", throw="tie"),
                self.call("POST", "/preview", own, json=hit),
                self.call("POST", "/seats", None, json={"character": other}),
            ]
        views = [
            self.call("GET", path, key).json()
            for path in ("", "/log", "/log?search=a", "/characters/Own/history")
            for key in (own, None)
        ]
        views += [self.call("GET", "/recap", key).text for key in (own, None)]
        with self.page("play", own) as phone, self.page("screen") as screen, self.page("play") as lobby:
            pages = [
                {
                    key: value
                    for key, value in page.store.items()
                    if key not in ("tab", "notice", "version", "now", "join")
                }
                for page in (phone, screen, lobby)
            ]
        return self.alike([views, pages, [(tried.status_code, tried.json()) for tried in tries]])


def test_a_murder_through_the_api_and_the_socket(server):
    with ExitStack() as stack:
        quiet, bloody = Night(server, stack), Night(server, stack)
        bloody.murder()
        assert bloody.sent() == [[], []]
        assert quiet.seen() == bloody.seen()

        bloody.sent()
        bloody.do("announce", text="Elysium is closed")
        assert all("Elysium is closed" in "".join(frames) for frames in bloody.sent())

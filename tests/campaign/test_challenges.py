"""A challenge between two phones."""

import itertools

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.views import characters_view
from tests.random_together import HANDS
from tests.table import Table

STAKES = {"kind": "lethal", "amount": 2}


class Duel(Table):
    """ "a" has challenged "b"."""

    def __init__(self, a=None, b=None, stakes=STAKES, **house):
        super().__init__("masquerade", a, b=b, c=None, house=house)
        self.id = self.offer(stakes).result["challenge"]

    def offer(self, stakes=STAKES):
        return self.do("offer_challenge", by=self.player(), opponent="b", category="physical", stakes=stakes)

    def move(self, who, action, **fields):
        return self.do(action, by=self.player(who) if who else GM, challenge=self.id, **fields)

    def cannot(self, who, action, error="refused", **fields):
        return self.refuses(action, error, by=self.player(who) if who else GM, challenge=self.id, **fields)

    def throw(self, a, b):
        self.move("a", "throw", hand=a)
        return self.move("b", "throw", hand=b)

    @property
    def standing_now(self):
        """Its state and its winner's name, or None once it has closed."""
        names = {character.id: character.name for character in self.campaign.present}
        return next(((shown["state"], names.get(shown["winner"])) for shown in self.view()["challenges"]), None)

    @property
    def costs(self):
        """The Traits that each has lost, and the defender's marks."""
        a, b = (self.character(name).sheet for name in "ab")
        return a.lost_physical, b.lost_physical, b.lethal


@pytest.mark.parametrize(("a", "b"), [*itertools.permutations(HANDS, 2)])
def test_the_better_hand_wins_and_the_loser_pays_on_accepting(a, b):
    duel, a_wins = Duel(), (a, b) in {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}
    duel.throw(a, b)
    winner, loser = "ab" if a_wins else "ba"
    assert (duel.standing_now, duel.costs) == (("decided", winner), (0, 0, 0))
    duel.cannot(winner, "accept", "forbidden")
    assert len(duel.move(loser, "accept").written) == 1
    assert (duel.standing_now, duel.costs) == (None, (0, 1, 2) if a_wins else (1, 0, 0))


def test_it_is_in_the_view_of_the_two_and_the_staff_alone():
    duel = Duel()
    ids = {"challenger": duel.character("a").id, "opponent": duel.character("b").id}
    shown = {"id": duel.id, **ids, "category": "physical", "stakes": STAKES, "state": "open", "winner": None}
    assert [duel.view(viewer)["challenges"] for viewer in (GM, *map(duel.player, "ab"))] == [[shown]] * 3
    assert [duel.view(viewer)["challenges"] for viewer in (TABLE, duel.player("c"))] == [[], []]
    duel.cannot("c", "throw", "not_found", hand="rock")


def test_a_waiting_hand_leaves_no_trace_and_cannot_be_changed():
    duels = [Duel() for _ in HANDS]
    steps = [duel.move("a", "throw", hand=hand) for duel, hand in zip(duels, HANDS, strict=True)]
    assert steps[0].written == steps[1].written == steps[2].written
    assert duels[0].view() == duels[1].view() == duels[2].view()
    duels[0].cannot("a", "throw", hand="paper")


@pytest.mark.parametrize("by_staff", [False, True])
def test_a_preview_of_a_throw_or_an_overbid_tells_no_outcome(by_staff):
    def told(duel, action, **fields):
        viewer = GM if by_staff else duel.player("b")
        step = duel.preview(action, by=viewer, challenge=duel.id, character="b", **fields)
        return duel.told(step, viewer), step.result, step.characters

    duel = Duel()
    duel.move("a", "throw", hand="rock")
    assert told(duel, "throw", hand="paper") == told(duel, "throw", hand="scissors")
    weak, strong = Duel({"physical": 2}), Duel({"physical": 9})
    for duel in (weak, strong):
        duel.throw("rock", "scissors")
    assert told(weak, "overbid") == told(strong, "overbid")


@pytest.mark.parametrize(
    ("a", "b", "house", "winner"),
    [
        ({"physical": 6}, {}, {}, "a"),
        ({"physical": 6, "lost_physical": 2}, {}, {}, "b"),
        ({"physical": 6, "lost_social": 2}, {}, {}, "a"),
        ({"physical": 6, "bashing": 3}, {}, {}, None),
        ({"physical": 9, "bashing": 6}, {}, {}, "b"),
        ({"physical": 1, "tie_breaker": True}, {}, {}, "a"),
        ({}, {}, {}, None),
        ({}, {}, {"defender_wins_equal": True}, "b"),
    ],
)
def test_a_tie_goes_by_the_traits_left(a, b, house, winner):
    duel = Duel(a, b, **house)
    duel.throw("rock", "rock")
    assert duel.standing_now == ("decided", winner)


def test_neither_learns_the_others_traits():
    duel = Duel({"physical": 17}, {"physical": 23})
    step = duel.throw("rock", "rock")
    told = {name: duel.told(step, duel.player(name)) for name in "abc"}
    assert ("17" in told["a"], "23" in told["a"], "17" in told["b"], "23" in told["b"]) == (True, False, False, True)
    assert told["c"] == ""


@pytest.mark.parametrize("who", ["a", "b", None])
def test_when_neither_wins_either_closes_it_and_nothing_is_lost(who):
    duel = Duel()
    duel.throw("paper", "paper")
    duel.cannot("a", "retest")
    duel.cannot("a", "overbid")
    duel.move(who, "accept")
    assert (duel.standing_now, duel.costs) == (None, (0, 0, 0))


def test_relenting_lands_the_stakes_and_costs_no_trait():
    duel = Duel()
    duel.cannot("a", "relent", "forbidden")
    duel.move("b", "relent")
    assert (duel.standing_now, duel.costs) == (None, (0, 0, 2))


def test_each_side_retests_once_and_nobody_slips_out_meanwhile():
    duel = Duel()
    duel.throw("rock", "scissors")
    duel.cannot("a", "retest", "forbidden")
    duel.move("b", "retest")
    assert duel.standing_now == ("open", None)
    duel.cannot("b", "relent")
    duel.cannot("a", "withdraw_challenge")
    duel.throw("rock", "paper")
    duel.move("a", "retest")
    duel.throw("rock", "scissors")
    duel.cannot("b", "retest")
    duel.move("b", "accept")
    assert duel.costs == (0, 1, 2)


@pytest.mark.parametrize(("traits", "lost", "holds"), [(10, 0, True), (9, 0, False), (10, 1, False)])
def test_an_overbid_takes_twice_the_others_traits_left(traits, lost, holds):
    duel = Duel(b={"physical": traits, "lost_physical": lost})
    duel.throw("rock", "scissors")
    duel.move("b", "overbid")
    if holds:
        duel.throw("rock", "scissors")
        duel.cannot("b", "overbid")
        duel.move("b", "accept")
    assert (duel.standing_now, duel.costs) == (None, (0, lost + 2, 2))


def test_the_wounded_risk_two_and_one_more_to_overbid():
    duel = Duel({"bashing": 6})
    duel.throw("rock", "paper")
    duel.move("a", "overbid")
    assert duel.costs == (3, 0, 0)


@pytest.mark.parametrize(
    "sheet", [{"torpor": True}, {"bashing": 8}, {"lost_physical": 5}, {"bashing": 6, "physical": 1}]
)
def test_a_challenger_needs_the_strength_and_the_traits(sheet):
    table = Table("masquerade", sheet, b=None)
    table.refuses("offer_challenge", by=table.player(), opponent="b", category="physical")


@pytest.mark.parametrize("sheet", [{"torpor": True}, {"dead": True}])
def test_an_offer_to_someone_who_cannot_answer_waits(sheet):
    duel = Duel(b=sheet)
    duel.move("a", "throw", hand="rock")
    duel.cannot("b", "throw", hand="paper")
    assert duel.standing_now == ("open", None)
    duel.cannot("b", "withdraw_challenge", "forbidden")
    duel.move("a", "withdraw_challenge")
    assert (duel.standing_now, duel.campaign.hands) == (None, {})


def test_staff_throw_for_a_character_whom_they_name_and_withdraw_at_any_time():
    duel = Duel()
    duel.cannot(None, "throw", "invalid", hand="rock")
    duel.cannot(None, "throw", hand="rock", character="c")
    duel.cannot("a", "throw", "forbidden", hand="rock", character="b")
    duel.move(None, "throw", hand="scissors", character="b")
    duel.move("a", "throw", hand="rock")
    duel.move(None, "withdraw_challenge")
    assert (duel.standing_now, duel.costs) == (None, (0, 0, 0))


def test_only_staff_undo_its_moves():
    duel = Duel()
    duel.refuses("undo", "forbidden", by=duel.player("a"))
    before, thrown = characters_view(duel.campaign, GM), duel.throw("rock", "scissors").entry
    duel.refuses("undo", "forbidden", by=duel.player("b"), entry=thrown)
    duel.move("b", "accept")
    duel.refuses("undo", "forbidden", by=duel.player("b"))
    duel.refuses("undo", "undo_conflict", entry=thrown)
    duel.do("undo")
    assert (duel.standing_now, characters_view(duel.campaign, GM)) == (("decided", "a"), before)
    duel.do("undo")
    duel.throw("rock", "paper")
    assert duel.standing_now == ("decided", "b")


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"opponent": "a"}, "refused"),
        ({"opponent": "Mage"}, "refused"),
        ({"opponent": "nobody"}, "not_found"),
        ({"category": "musical"}, "invalid"),
        ({"stakes": {"kind": "fatal", "amount": 1}}, "invalid"),
        ({"stakes": STAKES | {"character": "c"}}, "invalid"),
        ({"character": "c"}, "forbidden"),
    ],
)
def test_a_bad_offer_is_refused(fields, error):
    duel = Duel()
    duel.do("add_character", name="Mage", system="mage")
    duel.refuses("offer_challenge", error, by=duel.player(), **{"opponent": "b", "category": "social"} | fields)


def test_a_challenger_has_five_open_at_most():
    duel = Duel()
    for _ in range(4):
        duel.offer()
    assert "5 challenges" in duel.refuses("offer_challenge", by=duel.player(), opponent="c", category="mental")

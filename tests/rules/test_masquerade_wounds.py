"""Masquerade: the sheet, the track, challenges, and what the pages are given."""

from typing import Any

import pytest

from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.rules.masquerade import RULES
from healthweb.rules.masquerade.card import face
from healthweb.ui.present.log import logged
from tests.table import Table
from tests.views import view_of


def game(house=None, b=None, **sheet):
    return Table("masquerade", sheet, house=house, b=b)


def hit(table, kind, amount, character="a"):
    return table.do("damage", character=character, kind=kind, amount=amount)


def look(table):
    return Draft(table.campaign).look(table.character().id)


def challenge(throw="tie", category="physical") -> dict[str, Any]:
    return {"opponent": "b", "category": category, "throw": throw}


def test_a_blank_sheet_is_a_well_fed_vampire():
    table = game()
    wanted = {"kindred": True, "humanity": 7, "max_blood": 10, "blood": 10, "willpower": 3, "tie_breaker": False}
    wanted |= {"physical": 5, "social": 5, "mental": 5, "healthy": 2, "bruised": 3, "wounded": 2}
    assert wanted.items() <= table.character().sheet.written().items()
    table.shows(status="active", track="........", level="Healthy", blood=10, willpower=3)
    table.shows(out_seconds=0, can_challenge=True, torpor_days_left=None)


@pytest.mark.parametrize(
    ("house", "sheet", "initials"),
    [
        (None, {}, "HHBBBWWI"),
        ({"early_penalties": True}, {}, "HBBBWWI"),
        ({"early_penalties": True}, {"healthy": 0}, "BBBWWI"),
        (None, {"healthy": 1, "bruised": 0, "wounded": 3}, "HWWWI"),
    ],
)
def test_the_lowest_marked_box_sets_the_level(house, sheet, initials):
    table = game(house, **sheet)
    table.shows(level="Healthy", track="." * len(initials))
    for initial in initials:
        hit(table, "aggravated", 1)
        assert table.facts()["level"][0] == initial
    table.shows(status="incapacitated", out_seconds=600, can_challenge=False)


def test_the_worst_marks_stand_first():
    table = game()
    for kind in ("bashing", "aggravated", "lethal"):
        hit(table, kind, 2)
    table.shows(track="**XX//..")


@pytest.mark.parametrize(
    ("kindred", "kind", "status", "level", "out"),
    [
        (True, "bashing", "incapacitated", "Incapacitated", 600),
        (True, "lethal", "torpor", "Torpor", 0),
        (True, "aggravated", "final_death", "Final Death", 0),
        (False, "bashing", "incapacitated", "Incapacitated", 600),
        (False, "lethal", "dead", "Dead", 0),
        (False, "aggravated", "dead", "Dead", 0),
    ],
)
def test_damage_on_a_full_track_leaves_the_marks_and_goes_by_its_kind(kindred, kind, status, level, out):
    table = game(kindred=kindred, bashing=8)
    table.do("advance", minutes=7)
    hit(table, kind, 5)
    table.shows(track="////////", status=status, level=level, out_seconds=out)


def test_a_sleeper_is_marked_and_then_fears_only_aggravated_damage():
    table = game()
    table.do("torpor")
    hit(table, "lethal", 20)
    table.shows(track="XXXXXXXX", torpor_days_left=3.5)
    table.do("advance", minutes=1)
    before = table.character().sheet
    hit(table, "bashing", 1)
    hit(table, "lethal", 1)
    assert table.character().sheet == before
    hit(table, "aggravated", 1)
    table.shows(status="final_death", torpor_days_left=None)
    table.refuses("feed", amount=1)
    assert table.character().due is None


@pytest.mark.parametrize(
    ("kindred", "kind", "amount", "marks"),
    [
        (True, "bashing", 0, 0),
        (True, "bashing", 1, 1),
        (True, "bashing", 5, 2),
        (True, "lethal", 5, 5),
        (False, "bashing", 5, 5),
    ],
)
def test_by_house_rule_kindred_halve_bashing(kindred, kind, amount, marks):
    table = game({"halve_bashing": True}, kindred=kindred)
    hit(table, kind, amount)
    assert len(table.facts()["track"].rstrip(".")) == marks


def test_healing_gets_the_incapacitated_up_but_the_minutes_run_on():
    table = game(lethal=8)
    table.do("advance", minutes=3)
    table.do("heal", kind="lethal", amount=1)
    table.shows(status="active", out_seconds=420, can_challenge=False)
    table.do("advance", minutes=7)
    table.shows(out_seconds=0, can_challenge=True)


def test_the_minutes_alone_do_not_allow_a_challenge():
    table = game(lethal=8)
    table.do("advance", minutes=10)
    table.shows(status="incapacitated", out_seconds=0, can_challenge=False)


def test_the_minutes_run_on_through_torpor_and_healing_wakes_no_one():
    table = game()
    hit(table, "lethal", 9)
    table.do("advance", minutes=4)
    table.do("heal", kind="lethal", amount=100)
    table.shows(status="torpor", track="........", out_seconds=0)
    table.do("revive")
    table.shows(status="active", out_seconds=360, can_challenge=False)


@pytest.mark.parametrize("action", ["damage", "heal", "feed", "spend_blood"])
def test_an_amount_of_nothing_changes_nothing(action):
    table = game(bashing=8, blood=0)
    table.do("advance", minutes=1)
    kind: dict[str, Any] = {"kind": "bashing"} if action in ("damage", "heal") else {}
    assert not table.do(action, amount=0, **kind).characters


def test_a_track_shortened_to_its_marks_incapacitates():
    table = game(lethal=7)
    table.do("set_house_rules", house_rules={"early_penalties": True})
    table.shows(track="XXXXXXX", status="incapacitated", out_seconds=600)


def test_corrections_by_hand_start_and_stop_torpor_and_fit_the_blood():
    table = game()
    table.do("edit_character", sheet={"torpor": True, "max_blood": 4})
    table.shows(torpor_days_left=7, blood=4)
    table.refuses("edit_character", "invalid", sheet={"blood": 5})
    table.do("edit_character", sheet={"kindred": False})
    table.shows(status="active", blood=0, torpor_days_left=None)
    table.refuses("edit_character", "invalid", sheet={"torpor": True})
    assert table.character().due is None


POWER, BRUISED, WOUNDED = {"tie_breaker": True}, {"lethal": 3}, {"lethal": 6}


@pytest.mark.parametrize(
    ("mine", "theirs", "winner"),
    [
        ({}, {}, "neither"),
        ({"social": 6}, {"physical": 9}, "self"),
        (BRUISED | {"social": 6}, {}, "neither"),
        (POWER | BRUISED, {"social": 20}, "self"),
        (POWER | {"social": 6}, POWER, "self"),
        (POWER | BRUISED, POWER, "opponent"),
        (WOUNDED | {"social": 20}, {}, "opponent"),
        (WOUNDED | {"social": 6}, WOUNDED, "self"),
        (WOUNDED | POWER | {"social": 6}, {}, "neither"),
        (WOUNDED | POWER, WOUNDED | {"social": 20}, "self"),
        (WOUNDED | POWER | {"social": 20}, POWER, "opponent"),
    ],
)
def test_powers_wounds_and_traits_decide_a_tie_from_either_side(mine, theirs, winner):
    assert game(b=theirs, **mine).do("challenge", **challenge(category="social")).result["winner"] == winner
    mirrored = {"self": "opponent", "opponent": "self"}.get(winner, winner)
    assert game(b=mine, **theirs).do("challenge", **challenge(category="social")).result["winner"] == mirrored


def test_by_house_rule_the_defender_wins_equal_traits():
    assert game({"defender_wins_equal": True}).do("challenge", **challenge()).result["winner"] == "opponent"


def test_a_won_or_lost_throw_stands_and_the_wounded_risk_two_traits():
    won = game(b=POWER, **WOUNDED).do("challenge", **challenge("win"))
    assert won.result == {"winner": "self", "traits_risked": 2}
    assert not won.characters
    lost = game(**POWER, **BRUISED).do("challenge", **challenge("lose"))
    assert lost.result == {"winner": "opponent", "traits_risked": 1}


@pytest.mark.parametrize("unfit", [{"bashing": 8}, {"torpor": True}, {"dead": True}])
def test_a_challenge_needs_two_who_can_take_part(unfit):
    game(**unfit).refuses("challenge", **challenge("win"))
    game(b=unfit).refuses("challenge", **challenge("win"))
    game().refuses("challenge", opponent="a", category="social", throw="win")


@pytest.mark.parametrize("throw", ["win", "lose", "tie"])
def test_a_players_preview_is_the_same_whoever_would_win(throw):
    told = set()
    for theirs in ({"physical": 1}, {}, {"physical": 9}, POWER):
        table = game(b=theirs)
        step = table.preview("challenge", by=table.player(), **challenge(throw))
        assert step.result == {"traits_risked": 1}
        told.add(table.told(step))
    [text] = told
    assert not any(word in text for word in ("win", "lose"))
    assert "winner" in game().preview("challenge", **challenge(throw)).result


def test_a_challenger_does_not_read_why_the_opponent_won():
    told = set()
    for theirs in ({"physical": 5}, POWER, {"physical": 37}):
        table = game({"defender_wins_equal": True}, b=theirs)
        step = table.do("challenge", by=table.player(), **challenge())
        told.add(tuple(table.told(step, viewer) for viewer in (table.player(), Viewer("table"))))
    [(mine, public)] = told
    assert "5 in Physical" in mine
    assert "5" not in public
    assert "37" in table.told(step)


def test_the_opponents_phone_tells_of_a_challenge_but_not_of_the_challengers_sheet():
    told = set()
    for mine in ({"physical": 6}, POWER, {"physical": 37}):
        table = game(**mine)
        step = table.do("challenge", by=table.player(), **challenge())
        item = logged(*view_of(table, table.player("b")).entries((table.entries[step.entry],)))
        assert item and not item.can_undo
        assert item.headline.text == "b loses a Physical challenge from a."
        told.add(table.told(step, table.player("b")))
    [text] = told
    assert "b counts 5 in Physical" in text


def test_the_opponent_of_a_hidden_challenger_is_told_how_it_went_but_not_who_it_was():
    table = game()
    table.do("edit_character", visibility="hidden")
    step = table.do("challenge", **challenge())
    assert table.told(step, table.player("b")) == (
        "b neither wins nor loses a Physical challenge. On the tie, b counts 5 in Physical Traits."
    )
    assert not table.told(step, Viewer("table"))


@pytest.mark.parametrize(
    ("sheet", "heading", "risks"),
    [
        ({}, "On a tie you compare Traits", "1 Trait."),
        (BRUISED, "On a tie you compare one Trait down", "1 Trait."),
        (WOUNDED, "You lose ties", "2 Traits."),
        (POWER, "You win ties", "1 Trait."),
        (WOUNDED | POWER, "On a tie you compare one Trait down", "2 Traits."),
    ],
)
def test_the_phone_says_how_ties_go_and_what_a_challenge_risks(sheet, heading, risks):
    [advice] = RULES.advice(look(game(**sheet)))
    assert advice.heading == heading
    assert risks in advice.text


def test_facts_keep_traits_and_powers_secret():
    assert game(physical=9, social=1, mental=2, humanity=1, **POWER).facts() == game().facts()


def test_the_card_shows_bands_and_blood_and_holds_still_while_time_passes():
    table = game(blood=2, lethal=8)
    card = face(table.facts())
    assert (card.gauges[0].breaks, card.gauges[1].marks) == ("10100101", "oo........")
    table.do("advance", minutes=9)
    assert face(table.facts()) == card
    assert len(face(game(kindred=False).facts()).gauges) == 1


@pytest.mark.parametrize(
    ("sheet", "word", "filters"),
    [
        ({}, "Unhurt", []),
        ({"lethal": 1, "kindred": False}, "Hurt", []),
        (WOUNDED | {"blood": 0}, "Badly hurt", ["Out of Blood"]),
        ({"lethal": 8}, "Down", ["Out of play"]),
        ({"torpor": True, "blood": 0}, "Down", ["In torpor", "Out of Blood"]),
        ({"dead": True, "blood": 0}, "Dead", []),
    ],
)
def test_a_word_and_filters_sum_a_character_up(sheet, word, filters):
    seen = look(game(**sheet))
    assert (RULES.word(seen), RULES.filters(seen)) == (word, filters)

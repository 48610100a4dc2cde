"""Sides, aliases, tags, saved attacks, the stage, and who did it with what."""

import json

import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.commands.roster import AddCharacter, add_own_character
from healthweb.campaign.dispatch import work
from healthweb.engine.errors import NameTaken
from tests.table import Table

HIT = {"kind": "lethal", "amount": 1}
PISTOL = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}


@pytest.fixture
def table():
    return Table(Voss=None, b=None)


def card(table, name, viewer=GM):
    wanted = table.character(name).id
    return next((shown for shown in table.view(viewer)["characters"] if shown["id"] == wanted), None)


def lines(table, viewer):
    return [line for entry in table.view(viewer)["log"] for line in entry["lines"]]


def test_a_side_follows_from_who_plays_them_until_one_is_chosen(table):
    table.do("add_character", name="Barman", npc=True)
    table.do("add_character", name="Thug", npc=True, side="foe")
    assert [card(table, name, TABLE)["side"] for name in ("a", "Barman", "Thug")] == ["party", "other", "foe"]
    table.do("edit_character", npc=True, side="party")
    assert card(table, "a")["side"] == "party"


def test_an_alias_hides_the_true_name_backwards_and_an_empty_one_reveals_it(table):
    table.do("damage", character="Voss", **HIT)
    table.do("edit_character", character="Voss", alias="A grey suit", tags=["Ventrue", "ventrue"])
    for viewer in (TABLE, table.player()):
        assert "Voss" not in json.dumps(table.view(viewer)) and "Ventrue" not in json.dumps(table.view(viewer))
        assert any(line.startswith("A grey suit takes 1 lethal") for line in lines(table, viewer))
    assert (card(table, "Voss")["alias"], card(table, "Voss")["tags"]) == ("A grey suit", ["Ventrue"])
    table.refuses("damage", "not_found", by=table.player(), character="Voss", **HIT)
    assert "A grey suit is not yours" in table.refuses("damage", "forbidden", table.player(), character="a grey suit")
    table.do("edit_character", character="A grey suit", alias="")
    assert card(table, "Voss", TABLE)["name"] == "Voss"


@pytest.mark.parametrize("secret", [{"alias": "A grey suit"}, {"off_stage": True}, {"visibility": "hidden"}])
def test_a_new_player_may_take_a_name_that_is_a_secret(table, secret):
    def make(name):
        return work(table.campaign, TABLE, "add", lambda draft: add_own_character(draft, AddCharacter(name=name)), None)

    table.do("edit_character", character="Voss", **secret)
    table.do("edit_character", character="b", alias="Masked")
    assert {character.name for character in make("Voss").campaign.present} == {"a", "b", "Voss", "Voss 2"}
    with pytest.raises(NameTaken):
        make("masked")


def test_off_stage_is_in_no_public_view_or_order_and_earlier_lines_stay(table):
    table.do("damage", character="Voss", **HIT)
    table.do("start_encounter", order=["a", "Voss"])
    earlier = lines(table, TABLE)
    table.do("edit_character", character="Voss", off_stage=True)
    table.do("damage", character="Voss", kind="lethal", amount=2)
    assert card(table, "Voss", TABLE) is None and lines(table, TABLE) == earlier
    assert table.view()["encounter"]["order"] == [table.character().id]
    assert card(table, "Voss", table.player("Voss"))["facts"]["track"] == "XXX...."
    table.do("edit_character", character="Voss", off_stage=False)
    assert card(table, "Voss", TABLE)["facts"]["track"] == "XXX...." and lines(table, TABLE) == earlier


def test_a_player_off_stage_still_reads_what_they_do_themselves(table):
    table.do("edit_character", off_stage=True)
    step = table.do("damage", by=table.player(), **HIT)
    assert "takes 1 lethal" in table.told(step, table.player()) and not table.told(step, TABLE)


def test_naming_someone_off_stage_in_a_turn_order_brings_them_on(table):
    table.do("edit_character", character="Voss", off_stage=True)
    assert "off stage" in table.refuses("life_magick", healer="Voss", **HIT)
    table.do("start_encounter", order=["Voss"])
    assert not card(table, "Voss")["off_stage"]


def test_attacks_and_initiative_are_for_their_player_and_the_game_master(table):
    assert card(table, "a")["initiative"] == table.character().rules.initiative
    table.do("edit_character", attacks=[PISTOL], initiative=" d10 + 5")
    own = card(table, "a", table.player())
    assert (own["attacks"], own["initiative"]) == ([PISTOL], "1d10+5")
    assert card(table, "a", TABLE).keys().isdisjoint({"attacks", "initiative"})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"initiative": "2d"}, "Initiative must be dice written like 2d6+3"),
        ({"initiative": "999d999"}, "1 to 100 dice"),
        ({"side": "theirs"}, "Side must be"),
        ({"alias": "x" * 61}, "60 characters"),
        ({"tags": [str(number) for number in range(31)]}, "30 at most"),
        ({"attacks": [PISTOL, PISTOL]}, "twice"),
        ({"attacks": [PISTOL | {"action": "heal"}]}, "an attack is “damage”"),
        ({"attacks": [PISTOL | {"kind": "rude"}]}, "“Pistol”: Kind must be"),
        ({"attacks": [PISTOL | {"amount": "2d"}]}, "like 2d6+3"),
        ({"attacks": [PISTOL | {"amount": 1001}]}, "from 0 to 1,000"),
        ({"attacks": [PISTOL | {"kind": "\ud800"}]}, ""),
        ({"attacks": [PISTOL | {"\ud800": 1}]}, ""),
        ({"attacks": [PISTOL | {"range": 3}]}, "no field “range”"),
    ],
)
def test_a_wrong_trait_is_refused_by_name_wherever_it_is_given(table, fields, cause):
    for action, name in (("add_character", "New"), ("edit_character", "a"), ("save_foe", "New")):
        assert cause in table.refuses(action, "invalid", name=name, **fields)


def hit_by(table, attacker, target="a"):
    fields = {"character": target, "by": attacker, "cause": "Pistol", "kind": "lethal", "amount": 2}
    return table.commit(table.step("damage", fields, GM, table.dice))


def test_a_hit_says_who_did_it_and_with_what_to_whoever_may_see_them(table):
    step = hit_by(table, "Voss")
    assert table.told(step, TABLE).startswith("a takes 2 lethal and is Hurt (−1 die). (Voss: Pistol)")
    table.do("edit_character", character="Voss", alias="A grey suit", visibility="vague")
    assert "a takes 2 lethal and is Hurt (−1 die). (A grey suit: Pistol)" in lines(table, TABLE)
    table.do("edit_character", character="Voss", visibility="hidden")
    assert "a takes 2 lethal and is Hurt (−1 die)." in lines(table, TABLE)


def test_a_hit_from_off_stage_is_never_credited_in_public(table):
    table.do("edit_character", character="Voss", off_stage=True)
    hit_by(table, "Voss")
    table.do("edit_character", character="Voss", off_stage=False)
    assert "Pistol" in " ".join(lines(table, GM)) and "Pistol" not in " ".join(lines(table, TABLE))


def test_a_vague_targets_word_is_credited_too(table):
    table.do("edit_character", character="Voss", visibility="vague")
    assert table.told(hit_by(table, "a", "Voss"), TABLE) == "Voss is now hurt. (a: Pistol)"


def test_a_player_names_nobody_else_as_having_done_it(table):
    def attempt(named):
        return table.step("damage", HIT | {"by": named, "cause": "A fall"}, table.player(), table.dice)

    assert "(a: A fall)" in table.told(attempt("a"))
    with pytest.raises(Exception, match="cannot say that someone else did it"):
        attempt("Voss")
    assert "60 characters" in table.refuses("damage", "invalid", cause="x" * 61, **HIT)

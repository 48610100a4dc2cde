"""Foundry VTT and Grapevine."""

import json
from pathlib import Path

import pytest

from healthweb.campaign.access import GM
from healthweb.campaign.views import campaign_view
from tests.rosters.files import FIXTURES, characters, gives, imported, refusal, warnings

MAGE = (FIXTURES / "mage.json").read_text(encoding="utf-8")
GAME = (FIXTURES / "game.gex").read_text(encoding="utf-8")
SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def actor(kind, items=(), **system):
    return json.dumps({"name": "a", "type": kind, "system": system, "items": items})


def item(kind, name, **values):
    return {"type": kind, "system": {"id": name, **values}}


def test_a_foundry_mage():
    gives(MAGE, "Zoë Marrow", awakened=True, stamina=3, willpower=6, medicine=2, life=3, quintessence=4)
    gives(MAGE, "Zoë Marrow", extra_boxes=1, bashing=2, lethal=1, aggravated=0)


def test_a_sparse_mortal_gets_our_defaults():
    gives(actor("Mortal"), "a", awakened=False, stamina=2, willpower=5)


@pytest.mark.parametrize(
    ("version", "willpower", "medicine"), [("2.1.0", 3, 1), ("2.2", 8, 1), ("3.1.0", 8, 4), ("10.0", 8, 4)]
)
def test_the_version_says_which_of_two_places_is_stale(version, willpower, medicine):
    both = actor(
        "Mage",
        settings={"version": version},
        willpower={"permanent": "3"},
        advantages={"willpower": {"permanent": 8}},
        abilities={"medicine": {"value": 4}, "knowledge": {"medicine": {"value": 1}}},
    )
    gives(both, "a", willpower=willpower, medicine=medicine)


def test_a_pc_keeps_its_values_in_items():
    items = [
        item("Advantage", "willpower", permanent=7),
        item("Sphere", "life", value=2),
        item("Ability", "medicine", value=1),
    ]
    items += [item("Advantage", "path", permanent=4), item("Advantage", "bloodpool", temporary=9, max=15)]
    gives(actor("PC", items, settings={"splat": "mage"}), "a", awakened=True, willpower=7, life=2, medicine=1)
    vampire = actor("PC", items, settings={"splat": "vampire"})
    gives(vampire, "a", willpower=7, humanity=4, blood=9, max_blood=15)
    assert "no Trait counts" in warnings(vampire)


def test_what_our_track_cannot_hold_is_a_warning():
    hardy = actor("Mage", health={"hurt": {"value": 3}, "damage": {"lethal": 5, "bashing": 4}})
    gives(hardy, "a", extra_boxes=0, lethal=5, bashing=2)
    assert "extra boxes below Bruised" in warnings(hardy)
    assert "more damage than our track" in warnings(hardy)


def test_another_kind_is_refused_by_name_or_skipped_among_others():
    assert "“Werewolf”" in refusal(actor("Werewolf"))
    assert "“Changeling”" in refusal(actor("PC", settings={"splat": "changeling"}))
    several = f"{MAGE}\n{actor('Werewolf')}"
    assert list(characters(several)) == ["Zoë Marrow"]
    assert "“Werewolf”" in warnings(several)


def test_a_wrong_value_in_an_actor_is_named():
    assert "“a”, attributes.stamina.value" in refusal(actor("Mage", attributes={"stamina": {"value": "lots"}}))
    assert "“a”, advantages.path.permanent" in refusal(actor("Vampire", advantages={"path": {"permanent": 11}}))
    assert "line 7" in refusal(MAGE[:150])


def test_a_grapevine_game():
    gives(GAME, "Zoë Vane", npc=True, max_blood=20, blood=14, willpower=6, humanity=4, physical=2, social=10, mental=5)
    gives(GAME, "Zoë Vane", healthy=3, bruised=3, wounded=1)
    gives(GAME, "Odile", kindred=False, humanity=8, willpower=2, blood=0)
    gives(GAME, "Ravi", willpower=4, quintessence=2, medicine=3, life=2, extra_boxes=0)
    assert "doubled" in warnings(GAME)
    assert "Skipped 1 character of other game lines" in warnings(GAME)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [GAME, MAGE], ids=["Grapevine", "Foundry"])
def test_any_usual_encoding(text, encoding):
    assert characters(text.replace("\n", "\r\n").encode(encoding)) == characters(text)


def test_xml_that_is_refused():
    entities = '<!DOCTYPE grapevine [<!ENTITY a "aaaa">]><grapevine><mage name="&a;"/></grapevine>'
    assert "entities" in refusal(entities)
    assert "cut short" in refusal(GAME[:400])
    assert "not Grapevine's" in refusal("<html><body/></html>")
    assert "save it from Grapevine as XML" in refusal(b"\x04\x00GVBG\x00\x00")
    assert "The vampire “Zoë Vane”, Social, “elegant”" in refusal(GAME.replace('val="9"', 'val="9 or 10"'))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="These real files are under the GPL, so they are not kept here.")
def test_real_files():
    def sample(name):
        return (SAMPLES / name).read_bytes()

    gives(
        sample("foundry-vampire.json"),
        "Example Vampire the Masquerade",
        humanity=7,
        blood=10,
        max_blood=10,
        willpower=6,
    )
    gives(sample("foundry-blank-pc.json"), "PC Tour", awakened=False, stamina=1)
    everything = sample("value_for_everything.gex")
    gives(everything, "ValueForEverything", npc=True, blood=9, max_blood=12, willpower=7, humanity=6)
    gives(everything, "ValueForEverything", physical=5, social=5, mental=6)
    campaign, said = imported(sample("one_of_each.gex"))
    assert [one.name for one in campaign.present] == ["Mage", "Mortal", "Vampire"]
    assert sum("Skipped 9" in one for one in said) == 1
    assert "as XML" in refusal(sample("one_of_each.bin.gex"))


def test_worn_armour_adds_up_and_the_rest_is_named():
    data = (FIXTURES / "foundry-worn-armour.json").read_text(encoding="utf-8")
    gives(data, "Night Porter", armor={"bashing": 2, "lethal": 2, "aggravated": 0})
    porter = json.loads(data)
    coat = porter["items"][0]
    porter["items"] += [coat, coat | {"name": "Plate", "system": coat["system"] | {"isequipped": False}}]
    gives(json.dumps(porter), "Night Porter", armor={"bashing": 4, "lethal": 4, "aggravated": 0})
    assert "not worn, and was left out: “Plate”" in warnings(json.dumps(porter))
    assert "no place for: “Padded coat”" in warnings(json.dumps(porter | {"type": "Vampire"}))


@pytest.mark.parametrize(("variant", "warned"), [("ghoul", True), ("kinfolk", True), ("general", False), ("", False)])
def test_a_variant_is_named(variant, warned):
    said = warnings(json.dumps({"name": "Renn", "type": "Mortal", "system": {"settings": {"variant": variant}}}))
    assert (f"variant “{variant}”" in said) == warned


def test_grapevines_status():
    data = (FIXTURES / "grapevine-status.gex").read_text(encoding="utf-8")
    campaign, _ = imported(data)
    statuses = [character["facts"]["status"] for character in campaign_view(campaign, GM)["characters"]]
    assert statuses == ["torpor", "final_death", "dead"]
    assert "“Retired” has no meaning here" in warnings(data.replace("Torpor", "Retired"))


def test_grapevines_two_auras():
    data = (FIXTURES / "grapevine-two-auras.gex").read_text(encoding="utf-8")
    assert list(characters(data)) == ["Brother Anselm", "Nell Garrow"]
    gives(data.replace("Brother Anselm", "His aura='x' > all"), "His aura='x' > all", max_blood=12)

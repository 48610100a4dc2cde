"""Each secret is a string that occurs nowhere else, and is looked for in all that each role is ever sent."""

import contextlib
import json
import re

import pytest

from healthweb.ui.views.own_logs import OWN_ENTRIES
from tests.hosted import picture
from tests.secrecy.roles import ROLES, Game

PAGES = ("gm", "play", "screen", "overlay", "cards")
OWNERS = {"own seat": {"own notes"}, "other seat": {"other's notes", "other's sheet", "prompt's answer"}}
"""The secrets that are a player's to read. The game master reads them all."""


def keep_secrets(game):
    """Play a scene full of them, and return them by what they are."""
    hidden = game.add("Zq-lurker", npc=True, visibility="hidden", sheet={"resistances": ["zq-hide"]})
    game.add("Ogre", npc=True, sheet={"max_health": 977})
    game.call("PUT", f"/characters/{hidden}/portrait", content=picture("green"))
    game.do("edit_character", character="Own", notes="Zq-own-note", gm_notes="Zq-on-own")
    game.do("edit_character", character="Other", notes="Zq-other-note", sheet={"immunities": ["zq-immune"]})
    game.do("add_condition", character="Ogre", name="Zq-vague-state")
    game.do("add_condition", character=hidden, name="Zq-hidden-state")
    game.do("start_encounter", order=["Own", hidden, "Other", "Ogre"])
    game.do("next_turn")
    game.do("damage", characters=[hidden, "Other", "Ogre"], major="fluid", minor="fire", amount=1)
    game.do("damage", character="Other", major="vital", amount=1)
    game.do("answer_prompt", prompt=f"{game.ids['Other']}-lasting-condition", text="Zq-answer")
    game.do("trap", character="Own", name="Pit", major="true", amount=1)
    game.do("help_trap", character="Own", helper=hidden, how="advantage")
    game.do("undo")
    game.do("redo")
    return {
        "hidden name": "Zq-lurker",
        "hidden id": hidden,
        "hidden sheet": "zq-hide",
        "hidden condition": "Zq-hidden-state",
        "hidden portrait": game.character(hidden)["portrait"],
        "vague number": r"(?<![\w.-])977(?![\w.-])",
        "vague condition": "Zq-vague-state",
        "own notes": "Zq-own-note",
        "game master's notes": "Zq-on-own",
        "other's notes": "Zq-other-note",
        "other's sheet": "zq-immune",
        "prompt's answer": "Zq-answer",
    }


def ask_the_api(game, key):
    """All that can be asked without knowing a secret."""
    answers = [
        game.call("GET", path, key) for path in ("", "?after=0", "/log", "/log?before=9", "/export", "/export.gz")
    ]
    bodies = [{"action": "undo", "entry": entry} for entry in range(25)] + [{"action": "undo"}, {"action": "redo"}]
    for name in ("Own", "Other", "Ogre"):
        bodies.append({"action": "damage", "character": name, "major": "true", "amount": 1})
        bodies.append({"action": "help_trap", "character": "Own", "helper": name, "how": "escape"})
    answers += [game.call("POST", "/preview", key, json=body) for body in bodies]
    return [f"{answer.headers} {answer.text}" for answer in answers]


def use_the_phone(phone, game):
    phone.call("Acting.choose", action="help_trap").call("Acting.type_in", name="helper.find", text="")
    for one in game.view(None)["characters"]:
        phone.call("Acting.tap", name="helper", value=one["id"])
    for entry in range(25):
        phone.call("Acting.undo", entry=entry)


@pytest.fixture(scope="module")
def scene(server):
    """The secrets, and all that each role got: on pages open throughout, on pages opened later, and from the API."""
    game = Game(server, "kleptonomicon")
    got = {role: [] for role in ROLES}
    with contextlib.ExitStack() as stack:

        def open_pages():
            # An invitation on a phone would take the seat.
            kinds = [(role, kind) for role in ROLES for kind in PAGES[:3] if (role, kind) != ("invitation", "play")]
            return [(role, kind, stack.enter_context(game.page(kind, game.keys[role]))) for role, kind in kinds]

        pages = open_pages()
        secrets = keep_secrets(game)
        for _, _, page in pages:
            page.settle()
        for role, kind, page in pages + open_pages():
            if page.mode == "seated" and role == "own seat":
                use_the_phone(page, game)
            got[role if kind == "gm" or role != "gm" else "no key"] += page.settle().frames
    for role in ROLES:
        got[role] += ask_the_api(game, game.keys[role])
    got["no key"] += [game.http.get(f"{server.url}/{kind}/{game.code}", follow_redirects=True).text for kind in PAGES]
    return game, secrets, {role: "\n".join(texts) for role, texts in got.items()}


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_its_own_secrets_and_no_others(scene, role):
    _, secrets, got = scene
    found = {what for what, canary in secrets.items() if re.search(canary, got[role])}
    assert found == (secrets.keys() if role == "gm" else OWNERS.get(role, set()))


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_nobody_elses_key(scene, role):
    game, _, got = scene
    assert [other for other, key in game.keys.items() if key and other != role and key in got[role]] == []


def test_a_portrait_is_out_of_reach_while_its_wearer_is_hidden(server):
    game = Game(server)
    game.call("PUT", "/characters/Other/portrait", content=picture("green"))
    path = f"/portraits/{game.character('Other', None)['portrait']}"
    keys = (None, game.seat("Own"), game.seat("Other"), game.key)
    assert [game.call("GET", path, key).status_code for key in keys] == [200] * 4
    game.do("edit_character", character="Other", visibility="hidden")
    assert [game.call("GET", path, key).status_code for key in keys] == [404, 404, 200, 200]
    assert game.call("GET", path, None).text == game.call("GET", f"/portraits/{'0' * 32}", None).text


def test_hiding_a_character_takes_them_off_open_pages_past_entries_and_all(server):
    game = Game(server, "masquerade")
    game.do("start_encounter", order=["Other", "Own"])
    game.do("challenge", character="Own", opponent="Other", category="social", throw="tie")
    with game.page("screen") as screen, game.page("play") as lobby, game.page("play", game.seat("Own")) as phone:
        phone.call("Acting.choose", action="challenge")
        pages = (screen, lobby, phone)
        assert all("Other" in str(page.store) for page in pages)
        game.do("edit_character", character="Other", visibility="hidden")
        for page in pages:
            shown = json.dumps([value for value in page.settle().store.values() if value])
            assert "Other" not in shown and game.ids["Other"] not in shown


def test_entries_about_the_hidden_leave_no_gaps_in_a_phones_log(server):
    game = Game(server, "masquerade")
    key = game.seat("Own")
    for opponent in ["Free"] * OWN_ENTRIES + ["Other"] * 3:
        game.do("challenge", character="Own", opponent=opponent, category="social", throw="win")
    with game.page("play", key) as early:
        early.settle()
        game.do("edit_character", character="Other", visibility="hidden")
        game.do("challenge", character="Own", opponent="Other", category="social", throw="win")
        with game.page("play", key) as late:
            assert [len(phone.settle().store["log"]) for phone in (early, late)] == [OWN_ENTRIES] * 2


def test_taking_a_hidden_characters_name_looks_like_taking_any_other(server):
    logs = []
    for hidden in ("Ash", "Elm"):
        game = Game(server)
        game.add(hidden, visibility="hidden")
        game.do("set_joining", mode="create")
        assert game.call("POST", "/seats", None, json={"name": "Ash"}).status_code == 201
        logs.append(game.view(None)["log"])
    assert logs[0] == logs[1]

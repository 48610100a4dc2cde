"""Every route, action and socket handler, against every role."""

import pytest
from reflex_base.registry import RegistrationContext

import healthweb.ui.pages  # noqa: F401 (it defines every state)
from healthweb.api.routes import ROUTERS
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, CHARACTER_COMMANDS, LOG_COMMANDS
from healthweb.rules import rule_sets
from healthweb.ui.states.guard import ALLOWED
from tests.hosted import picture
from tests.rules.folders import who_may
from tests.secrecy.roles import ROLES, Game
from tests.socket_page import SocketPage, event_name

# Routes

ONE = "/api/campaigns/{code}"
PORTRAIT = ONE + "/characters/{character}/portrait"
ROUTES = {
    # no key, wrong key, invitation, request, other seat, own seat, gm
    ("GET", "/api/health"): (200, 200, 200, 200, 200, 200, 200),
    ("GET", "/api/openapi.json"): (200, 200, 200, 200, 200, 200, 200),
    ("GET", "/api/games"): (200, 200, 200, 200, 200, 200, 200),
    ("POST", "/api/campaigns"): (201, 201, 201, 201, 201, 201, 201),
    ("POST", "/api/campaigns/restore"): (201, 201, 201, 201, 201, 201, 201),
    ("GET", ONE): (200, 401, 401, 401, 200, 200, 200),
    ("GET", ONE + "/log"): (200, 401, 401, 401, 200, 200, 200),
    ("GET", ONE + "/recap"): (200, 401, 401, 401, 200, 200, 200),
    ("GET", ONE + "/characters/{character:path}/history"): (200, 401, 401, 401, 200, 200, 200),
    ("GET", ONE + "/portraits/{portrait}"): (200, 401, 401, 401, 200, 200, 200),
    ("GET", ONE + "/export"): (403, 401, 401, 401, 403, 403, 200),
    ("GET", ONE + "/export.gz"): (403, 401, 401, 401, 403, 403, 200),
    ("GET", "/api/templates/{system}.{format}"): (200, 200, 200, 200, 200, 200, 200),
    ("GET", ONE + "/roster.{format}"): (403, 401, 401, 401, 403, 403, 200),
    ("POST", ONE + "/import"): (403, 401, 401, 401, 403, 403, 200),
    ("POST", ONE + "/commands"): (403, 401, 401, 401, 403, 200, 200),
    ("POST", ONE + "/preview"): (403, 401, 401, 401, 403, 200, 200),
    ("POST", ONE + "/seats"): (409, 401, 401, 401, 409, 409, 201),
    ("PUT", PORTRAIT): (403, 401, 401, 401, 403, 403, 200),
    ("DELETE", PORTRAIT): (403, 401, 401, 401, 403, 403, 200),
    ("DELETE", ONE): (403, 401, 401, 401, 403, 403, 204),
    ("POST", ONE + "/staff"): (403, 401, 401, 401, 403, 403, 201),
    ("DELETE", ONE + "/staff/{member}"): (403, 401, 401, 401, 403, 403, 204),
}
NOT_FOR_STAFF = {("DELETE", ONE), ("POST", ONE + "/staff"), ("DELETE", ONE + "/staff/{member}")}
"""In every other row of every table, staff are answered as the game master is."""
MASTERS = ("gm", "staff")


def body_for(game, route):
    blow = {"json": {"action": "damage", "character": "Own", "kind": "bashing", "amount": 1}}
    return {
        ("POST", "/api/campaigns"): {"json": {"name": "Another", "system": "mage"}},
        ("POST", "/api/campaigns/restore"): {"content": game.call("GET", "/export").content},
        ("POST", ONE + "/commands"): blow,
        ("POST", ONE + "/preview"): blow,
        ("POST", ONE + "/seats"): {"json": {"character": "Own"}},
        ("POST", ONE + "/import"): {"content": b"name\nNew"},
        ("POST", ONE + "/staff"): {"json": {"name": "Wim"}},
        ("PUT", PORTRAIT): {"content": picture("blue")},
    }.get(route, {})


def test_every_route_is_in_the_table():
    assert {
        (method, route.path) for one in ROUTERS for route in one.routes for method in route.methods
    } == ROUTES.keys()


@pytest.mark.parametrize("route", ROUTES, ids=" ".join)
def test_who_may_use_a_route(server, route):
    game, (method, path) = Game(server), route
    staff = game.hire("Noor")
    game.call("PUT", "/characters/Own/portrait", content=picture("red"))
    url = server.url + path.replace(":path", "").format(
        member=staff["id"],
        system="mage",
        format="csv",
        code=game.code,
        character="Own",
        portrait=game.character("Own")["portrait"],
    )
    body = body_for(game, route)
    *others, gm = zip(ROLES, ROUTES[route], strict=True)
    if route == ("POST", ONE + "/import"):
        body = {"content": b"name\nNew", "params": {"preview": "true"}}  # or the second would find the name taken
    for role, status in [*others, ("staff", 403 if route in NOT_FOR_STAFF else gm[1]), gm]:
        key, revision = (game.keys | {"staff": staff["staff_key"]})[role], game.revision()
        answer = game.http.request(method, url, headers={"Authorization": f"Bearer {key}"} if key else {}, **body)
        assert answer.status_code == status, role
        assert answer.is_success or game.revision() == revision, role


# Actions

YES, NO, KEY = "admitted", "forbidden", "bad_key"
# no key, wrong key, invitation, request, other seat, own seat, gm
OWNER = (NO, KEY, KEY, KEY, NO, YES, YES)
MASTER = (NO, KEY, KEY, KEY, NO, NO, YES)

LEVEL = {"kind": "lethal", "amount": 1}
CONDITIONS = {
    "add_condition": (OWNER, {"name": "Dazed"}),
    "adjust_condition": (OWNER, {"name": "Dazed", "change": 1}),
    "clear_condition": (OWNER, {"name": "Dazed"}),
    "clear_all_conditions": (OWNER, {}),
}


def actions_of(system):
    allowed = {"owner": OWNER, "gm": MASTER}
    return CONDITIONS | {action: (allowed[row["who"]], row["fields"]) for action, row in who_may(system).items()}


OWN = {"character": "Own"}
CAMPAIGN_ACTIONS = {
    "undo": (OWNER, {}),
    "redo": (MASTER, {}),
    "add_character": (MASTER, {"name": "New"}),
    "edit_character": (MASTER, OWN | {"notes": "Rich"}),
    "answer_prompt": (MASTER, {"prompt": "{Own}-scar"}),
    "rename_campaign": (MASTER, {"name": "Renamed"}),
    "set_house_rules": (MASTER, {"house_rules": {"cinematic_damage": True}}),
    "edit_campaign": (MASTER, {"name": "Edited"}),
    "set_joining": (MASTER, {"mode": "create"}),
    "advance": (MASTER, {"turns": 1}),
    "set_clock": (MASTER, {"running": False}),
    "start_encounter": (MASTER, {"order": ["Own"]}),
    "set_order": (MASTER, {"order": ["Own", "Other"]}),
    "set_initiative": (OWNER, OWN | {"value": 3}),
    "roll_initiative": (MASTER, {}),
    "end_turn": (OWNER, OWN),
    "next_turn": (MASTER, {}),
    "save_foe": (MASTER, {"name": "Thug"}),
    "save_encounter": (MASTER, {"name": "Docks", "characters": ["Own"]}),
    "delete_encounter": (MASTER, {"name": "Docks"}),
    "delete_foe": (MASTER, {"name": "Thug"}),
    "end_encounter": (MASTER, {}),
    "end_scene": (MASTER, {}),
    "downtime": (MASTER, {}),
    "end_story": (MASTER, {}),
    "set_table": (MASTER, {"own_healing": "free"}),
    "set_game": (MASTER, {"game": {"name": "own", "tracks": [{"name": "luck", "type": "pool", "size": 3}]}}),
    "remove_game": (MASTER, {"name": "own"}),
    "announce": (MASTER, {"text": "Dawn"}),
    "begin_chapter": (MASTER, {"title": "Two"}),
    "set_calendar": (MASTER, {"date": "1999-03-12"}),
    "add_scar": (MASTER, OWN | {"text": "A limp"}),
    "remove_scar": (MASTER, OWN | {"text": "A limp"}),
    "remove_character": (MASTER, {"character": "Free"}),
    "release_seat": (MASTER, OWN),
}


SEATED = (NO, KEY, KEY, KEY, YES, YES, YES)
UNKNOWN = "not_found"
PARTY = (NO, KEY, KEY, KEY, UNKNOWN, YES, YES)
OTHER_PARTY = (NO, KEY, KEY, KEY, UNKNOWN, NO, YES)
BETWEEN_PLAYERS = {
    # Own has challenged Free and lost the throw, and has been asked for something by Free.
    "request": (SEATED, {"command": {"action": "damage", "character": "Free", **LEVEL}}),
    "call_staff": (SEATED, {"text": "Help"}),
    "answer_request": (PARTY, {"request": "{request}", "allow": True}),
    "withdraw_request": (OTHER_PARTY, {"request": "{request}"}),
    "offer_challenge": (OWNER, OWN | {"opponent": "Free", "category": "social"}),
    "throw": (PARTY, OWN | {"challenge": "{challenge}", "hand": "rock"}),
    "relent": (OTHER_PARTY, {"challenge": "{challenge}"}),
    **dict.fromkeys(["retest", "overbid", "accept", "withdraw_challenge"], (PARTY, {"challenge": "{challenge}"})),
}


def standings(game, body):
    """Of each role, for a preview and then for the command. The rules' own refusal comes only to the admitted."""
    found = {}
    for path in ("/preview", "/commands"):
        for role in ROLES:
            answer = game.call("POST", path, game.keys[role], json=body)
            error = answer.json().get("error")
            found.setdefault(path, []).append(YES if error in (None, "refused") else error)
    assert found["/preview"] == found["/commands"], body
    return tuple(found["/commands"])


def test_every_action_is_in_the_table():
    assert CAMPAIGN_ACTIONS.keys() | BETWEEN_PLAYERS.keys() == {*CAMPAIGN_COMMANDS, *CHARACTER_COMMANDS, *LOG_COMMANDS}
    listed = {game: set(actions_of(game)) for game in rule_sets()}
    assert listed == {game: set(rules.action) for game, rules in rule_sets().items()}


@pytest.mark.parametrize(("system", "master"), [*((system, "gm") for system in rule_sets()), ("masquerade", "staff")])
def test_who_may_take_a_games_actions(server, system, master):
    game = Game(server, system, master)
    for action, (expected, fields) in actions_of(system).items():
        assert standings(game, {"action": action, **OWN, **fields}) == expected, action


@pytest.mark.parametrize("master", MASTERS)
def test_who_may_take_part_in_requests_and_challenges(server, master):
    game = Game(server, "masquerade", master)
    own, free = game.keys["own seat"], game.seat("Free")
    for action, (expected, fields) in BETWEEN_PLAYERS.items():
        found = []
        for role in ROLES:
            ids = game.do("request", free, command={"action": "damage", **OWN, "kind": "bashing", "amount": 0})[
                "result"
            ]
            ids |= game.do("offer_challenge", own, opponent="Free", category="mental")["result"]
            game.do("throw", own, challenge=ids["challenge"], hand="rock")
            game.do("throw", free, challenge=ids["challenge"], hand="paper")
            given = {name: one.format(**ids) if isinstance(one, str) else one for name, one in fields.items()}
            error = game.send(action, game.keys[role], **given).json().get("error")
            found.append(YES if error in (None, "refused") else error)
            game.do("edit_character", character="Own", sheet={"lost_mental": 0})
            for challenge in game.view()["challenges"]:
                game.do("withdraw_challenge", challenge=challenge["id"])
            for request in game.view()["requests"]:
                game.do("withdraw_request", request=request["id"])
        assert tuple(found) == expected, action


@pytest.mark.parametrize("master", MASTERS)
def test_who_may_take_the_campaigns_actions(server, master):
    game = Game(server, master=master)
    game.hit("Own", 5)
    game.hit("Own", 1, "bashing", key=game.keys["own seat"])
    game.do("damage", character="Other", kind="bashing", amount=1)
    for action, (expected, fields) in CAMPAIGN_ACTIONS.items():
        given = {name: one.format(**game.ids) if isinstance(one, str) else one for name, one in fields.items()}
        assert standings(game, {"action": action, **given}) == expected, action


def test_a_player_cannot_undo_anothers_entry_or_change_anyone_else(server):
    game = Game(server)
    game.do("edit_character", character="Other", sheet={"life": 3, "quintessence": 5})
    entry = game.hit("Own", kind="aggravated", key=game.keys["own seat"])["entry"]
    healing = {"action": "life_magick", **OWN, "kind": "aggravated", "amount": 1, "healer": "Other"}
    assert game.send("undo", game.keys["other seat"], entry=entry).json()["error"] == NO
    assert standings(game, healing) == MASTER
    assert standings(game, {"action": "damage", "characters": ["Own"], **LEVEL}) == MASTER


# Socket handlers

MODES = {
    # no key, wrong key, invitation, request, other seat, own seat, gm
    "gm": ("locked", "locked", "locked", "locked", "locked", "locked", "console"),
    "play": ("lobby", "lobby", "seated", "waiting", "seated", "seated", "lobby"),
    "screen": ("watching",) * 7,
    "overlay": ("watching",) * 7,
    "story": ("reading",) * 7,
}
ANYONE = ("console", "seated", "lobby", "waiting", "watching", "reading", "locked")
READING = ("console", "reading")
CONSOLE, ACTING, SEAT, LOBBY = ("console",), ("console", "seated"), ("seated",), ("lobby",)
HANDLERS = {
    "Joining.greet": (ANYONE, {}),
    "Joining.join": (ANYONE, {"hello": {}}),
    "Start.create": (ANYONE, {"name": "", "game": "none", "creator_key": ""}),
    "Start.create_live": (ANYONE, {"name": "", "game": "none", "creator_key": ""}),
    "Start.welcome": (ANYONE, {}),
    "Start.try_demo": (ANYONE, {"creator_key": ""}),
    "Start.go": (ANYONE, {"sent": {"code": ""}, "page": "play"}),
    "Start.read_rules": (ANYONE, {"code": ""}),
    "Building.welcome": (ANYONE, {}),
    "Building.show": (ANYONE, {"sketch": {"answers": {}}}),
    "Building.start_from": (ANYONE, {"name": ""}),
    "Building.open_file": (ANYONE, {"encoded": ""}),
    "Building.download": (ANYONE, {"sketch": {"answers": {}}}),
    "Building.create": (ANYONE, {"sketch": {}, "creator_key": ""}),
    "Building.start_from_own": (CONSOLE, {"name": "none", "as_new": False}),
    "Building.save": (CONSOLE, {"sketch": {}, "seen": ""}),
    "Building.remove": (CONSOLE, {"name": "none"}),
    "Acting.choose": (ACTING, {"action": "damage"}),
    "Acting.tap": (ACTING, {"name": "kind", "value": "lethal"}),
    "Acting.type_in": (ACTING, {"name": "amount", "text": "1"}),
    "Acting.tap_box": (ACTING, {"place": 2}),
    "Acting.adjust": (ACTING, {"character": "Own", "condition": "Dazed", "change": 1}),
    "Acting.stage": (CONSOLE, {"off_stage": False}),
    "TurnTaking.roll_initiative": (SEAT, {}),
    "TurnTaking.give_initiative": (SEAT, {"sent": {"thrown": "7"}}),
    "TurnTaking.end_turn": (SEAT, {}),
    "Acting.apply": (ACTING, {"version": 0}),
    "Acting.undo": (ACTING, {"entry": 3}),
    "Acting.toggle_lines": (ACTING, {"entry": 3}),
    "Acting.close": ((*ACTING, "lobby"), {}),
    "Challenging.begin": (ACTING, {}),
    "Challenging.list_all": (CONSOLE, {}),
    "Challenging.offer": (ACTING, {}),
    "Challenging.move": (ACTING, {"challenge": "none", "step": "", "character": "Own", "move": "rock"}),
    "Challenging.put_away": (SEAT, {"entry": 3}),
    "Requesting.pick": (SEAT, {"character": "Other"}),
    "Requesting.choose": (SEAT, {"action": "damage"}),
    "Requesting.attack": (SEAT, {"saved": "none"}),
    "Requesting.open_call": (SEAT, {}),
    "Requesting.call": (SEAT, {"sent": {"text": "Help"}}),
    "Requesting.withdraw": (SEAT, {"request": "none"}),
    "Requesting.allow": (ACTING, {"request": "none", "gravity": ""}),
    "Requesting.turn_down": (ACTING, {"request": "none"}),
    "Requesting.open_answer": (ACTING, {"request": "none"}),
    "Requesting.turn_to": (ACTING, {"page": 0}),
    "Chronicling.refresh": (READING, {}),
    "Chronicling.pick": (READING, {"character": "Own"}),
    "Chronicling.plot": (READING, {"stretch": 0}),
    "Chronicling.open_chapter": (READING, {"number": 1}),
    "Chronicling.search": (READING, {"text": "takes"}),
    "Chronicling.narrow": (READING, {"only_theirs": True}),
    "Chronicling.look_before": (READING, {"entry": 3}),
    "Chronicling.add_scar": (CONSOLE, {"sent": {"character": "Own", "text": "A limp"}}),
    "Chronicling.remove_scar": (CONSOLE, {"character": "Own", "text": "A limp"}),
    "Chronicling.begin_chapter": (CONSOLE, {"sent": {"title": "Two"}}),
    "Chronicling.decline_chapter": (CONSOLE, {}),
    "Chronicling.set_calendar": (CONSOLE, {"sent": {"date": "1999-03-12"}}),
    "Chronicling.drop_calendar": (CONSOLE, {}),
    "Printing.show_tracks": (CONSOLE, {"wanted": True, "then_print": False}),
    "Console.announce": (CONSOLE, {"sent": {"text": "Dawn"}}),
    "Console.take_down": (CONSOLE, {}),
    "Console.whole_log": (CONSOLE, {}),
    "Sharing.add_staff": (CONSOLE, {"sent": {"name": "Wim"}}),
    "Sharing.end_staff": (CONSOLE, {"member": "none"}),
    "Keyboard.press": (CONSOLE, {"key": "z", "version": 0}),
    "Roster.pick": (CONSOLE, {"character": "Own", "adding": False}),
    "Roster.pick_several": (CONSOLE, {"several": True}),
    "Roster.pick_all": (CONSOLE, {}),
    "Roster.search": (CONSOLE, {"text": "O"}),
    "Roster.filter": (CONSOLE, {"heading": "Worsening"}),
    "Roster.choose_game": (CONSOLE, {"game": "scale"}),
    "Roster.save": (CONSOLE, {"sent": {"name": "New"}}),
    "Roster.add_attack": (CONSOLE, {}),
    "Roster.add_copies": (CONSOLE, {"sent": {"foe": "Thug"}}),
    "Roster.keep": (CONSOLE, {}),
    "Preparing.show": (CONSOLE, {"section": "table"}),
    "Preparing.search": (CONSOLE, {"text": "T"}),
    "Preparing.list_all": (CONSOLE, {}),
    "Preparing.open_files": (CONSOLE, {}),
    "Preparing.open_foe": (CONSOLE, {"name": "Thug", "as_copy": False}),
    "Preparing.save_foe": (CONSOLE, {"sent": {"name": "Thug"}}),
    "Preparing.delete_foe": (CONSOLE, {"name": "Thug"}),
    "Preparing.open_encounter": (CONSOLE, {"name": "Docks"}),
    "Preparing.plan_foe": (CONSOLE, {"name": "Thug"}),
    "Preparing.plan_step": (CONSOLE, {"place": 0, "step": 1}),
    "Preparing.plan_count": (CONSOLE, {"place": 0, "text": "2"}),
    "Preparing.plan_visibility": (CONSOLE, {"place": 0, "visibility": "hidden"}),
    "Preparing.plan_character": (CONSOLE, {"character": "Own"}),
    "Preparing.save_encounter": (CONSOLE, {"sent": {"name": "Docks"}}),
    "Preparing.delete_encounter": (CONSOLE, {"name": "Docks"}),
    "Roster.hide": (CONSOLE, {"hiding": True}),
    "Console.open": (CONSOLE, {"dialog": "share"}),
    "Console.command": (CONSOLE, {"action": "end_scene"}),
    "Console.set_clock": (CONSOLE, {"running": False, "count_gap": False}),
    "Console.answer_prompt": (CONSOLE, {"sent": {"prompt": "none", "text": "No"}}),
    "Console.wave_off": (CONSOLE, {"prompt": "none"}),
    "Console.undo_all": (CONSOLE, {}),
    "Console.look_back": (CONSOLE, {}),
    "Order.move": (CONSOLE, {"character": "Own", "where": "in"}),
    "Order.clear": (CONSOLE, {}),
    "Order.save": (CONSOLE, {}),
    "Order.start_prepared": (CONSOLE, {"name": "Docks"}),
    "Order.start_by_initiative": (CONSOLE, {}),
    "Order.set_initiative": (CONSOLE, {"character": "Own", "typed": "7"}),
    "Order.drop": (CONSOLE, {"character": "Own", "beside": "Other", "after": True}),
    "Order.enrol": (CONSOLE, {"character": "Own", "joining": True}),
    "Order.ask_to_end": (CONSOLE, {}),
    "Order.end": (CONSOLE, {"clear": True}),
    "Sharing.choose_origin": (CONSOLE, {"origin": "http://localhost"}),
    "Sharing.set_joining": (CONSOLE, {"mode": "closed"}),
    "Sharing.reissue": (CONSOLE, {"character": "Own"}),
    "Sharing.release": (CONSOLE, {"character": "Other"}),
    "Sharing.revoke": (CONSOLE, {"role": "seat"}),
    "Sharing.answer_request": (CONSOLE, {"character": "Own", "number": "0000", "approve": True}),
    "Sharing.show_console_link": (CONSOLE, {}),
    "Printing.make_cards": (CONSOLE, {}),
    "Sharing.new_gm_key": (CONSOLE, {}),
    "Sharing.revoke_older_keys": (CONSOLE, {}),
    "Roster.remove": (CONSOLE, {}),
    "Lobby.begin_own": (LOBBY, {}),
    "Lobby.make_own": (LOBBY, {"sent": {"name": "New"}}),
    "Lobby.take_freed": (("waiting",), {}),
    # Each of these ends the standing that it needs, so they come last.
    "Lobby.take": (LOBBY, {"character": "Free"}),
    "Lobby.give_up": (("waiting", "seated"), {}),
    "Console.delete": (CONSOLE, {"sent": {"name": "Test"}}),
}


def test_every_handler_is_guarded_and_in_the_table():
    ours = {
        name: found.handler.fn.__qualname__
        for name, found in RegistrationContext.get().event_handlers.items()
        if found.states[0].__module__.startswith("healthweb.") and not name.endswith(".setvar")
    }
    assert ours == {event_name(handler): handler for handler in HANDLERS}
    assert {handler: modes or ANYONE for handler, modes in ALLOWED.items()} == {
        handler: modes for handler, (modes, _) in HANDLERS.items()
    }


@pytest.fixture(scope="module")
def untouched(server):
    """A campaign for tests that change nothing."""
    return Game(server)


@pytest.mark.parametrize("kind", MODES)
@pytest.mark.parametrize("role", ROLES)
def test_a_page_cannot_use_a_handler_above_its_standing(untouched, kind, role):
    game = Game(untouched.server) if (kind, role) == ("play", "invitation") else untouched
    with game.page(kind, game.keys[role]) as page:
        assert page.mode == MODES[kind][ROLES.index(role)]
        revision = game.revision()
        barred = {handler: given for handler, (modes, given) in HANDLERS.items() if page.mode not in modes}
        heard = page.heard
        for handler, given in barred.items():
            page.send(handler, **given)
        assert page.settle().heard == heard + 1, [one for one in barred if page.is_heard(one, **barred[one])]
        assert game.revision() == revision


PAGES = {
    "console": ("gm", "gm"),
    "seated": ("play", "own seat"),
    "lobby": ("play", "no key"),
    "waiting": ("play", "request"),
    "watching": ("screen", "no key"),
    "reading": ("story", "own seat"),
    "locked": ("gm", "wrong key"),
}


def open_in(game, mode):
    kind, role = PAGES[mode]
    return game.page(kind, game.keys[role])


OWNERS_HANDLERS = (
    "Sharing.revoke",
    "Sharing.add_staff",
    "Sharing.new_gm_key",
    "Sharing.revoke_older_keys",
    "Console.delete",
)


def test_a_staff_console_manages_no_keys_and_cannot_delete(server):
    game = Game(server, master="staff")
    with open_in(game, "console") as page:
        revision = game.revision()
        for handler in OWNERS_HANDLERS:
            page.call(handler, **HANDLERS[handler][1])
            assert game.revision() == revision, handler
        assert game.key not in "".join(page.frames)


@pytest.mark.parametrize("mode", PAGES)
def test_a_page_can_use_every_handler_of_its_standing(server, mode):
    with open_in(Game(server), mode) as page:
        for handler, (modes, given) in HANDLERS.items():
            if mode in modes:
                assert page.mode == mode and page.is_heard(handler, **given), handler


def test_a_socket_that_has_not_joined_can_do_nothing_to_a_campaign(untouched):
    revision = untouched.revision()
    with SocketPage(untouched.server, f"/gm/{untouched.code}") as page:
        for handler, (modes, given) in HANDLERS.items():
            if modes != ANYONE:
                page.send(handler, **given)
        assert page.settle().store.keys() <= {"placeholder_rx_state_", "problem", "attempt"}
    assert untouched.revision() == revision


ODD = (None, True, 7, 1.5, "seven", "\ud800", [], [["x"]], {"x": 1}, {"__reflex_form_data__": 7})


@pytest.mark.parametrize("mode", ["console", "seated", "lobby"])
def test_arguments_of_the_wrong_type_change_nothing_and_break_nothing(untouched, mode):
    with open_in(untouched, mode) as page:
        before = untouched.revision(), untouched.server.output(), page.store["tab"] | {"heard": None}
        for handler, (modes, given) in HANDLERS.items():
            for name, right in given.items() if mode in modes else ():
                page.send(handler, **{other: given[other] for other in given if other != name})
                for wrong in ODD:
                    if type(wrong) is not type(right) or isinstance(wrong, dict):
                        page.send(handler, **given | {name: wrong})
            page.settle()
        assert (untouched.revision(), untouched.server.output(), page.store["tab"] | {"heard": None}) == before
        assert page.mode == mode and page.is_heard("Acting.close")

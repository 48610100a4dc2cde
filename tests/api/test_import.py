from tests.client import Campaign
from tests.rosters.files import FIXTURES
from tests.rosters.test_improved_initiative import EXPORT

ROSTER = (FIXTURES / "roster.csv").read_bytes()
NAMES = ["Ilse Marrow", "Zoë Vane", "Wren", "Tobias Quill"]


def test_an_import_is_previewed_then_one_entry_and_twice_adds_nothing(server):
    game = Campaign(server)
    assert game.call("POST", "/import?preview=true", content=ROSTER).json()["added"] == NAMES
    assert game.view()["characters"] == []
    first, second = (game.call("POST", "/import", content=ROSTER).json() for _ in range(2))
    assert (first["added"], first["warnings"], second["added"], len(second["warnings"])) == (NAMES, [], [], 1)
    assert [entry["id"] for entry in game.view()["log"]] == [first["entry"]]
    game.do("undo")
    assert game.view()["characters"] == []


def test_one_wrong_row_adds_nobody(server):
    game = Campaign(server)
    answer = game.call("POST", "/import", content=ROSTER + b"Late,mage,no,lots\n")
    assert (answer.status_code, answer.json()["error"], game.view()["characters"]) == (422, "invalid", [])
    assert game.call("POST", "/import", content=b"a" * (10 * 1024 * 1024 + 1)).status_code == 413


def test_the_roster_export_imports_into_another_campaign(server):
    game, other = Campaign(server, name='A "name"\\ with: ünïcode'), Campaign(server, "scale")
    game.call("POST", "/import", content=ROSTER)
    saved = game.call("GET", "/roster.xlsx")
    assert saved.headers["content-disposition"].isascii()
    assert other.call("POST", "/import", content=saved.content).json()["added"] == NAMES
    assert game.call("GET", "/roster.pdf").status_code == game.http.get("/templates/chess.csv").status_code == 404


def test_the_preview_isolates_right_to_left_text_in_a_sheet(server):
    game = Campaign(server, "house-games")
    answer = game.call("POST", "/import?preview=true", content="name,cheats death\nIlse,אש\n".encode())
    assert "\u2068אש\u2069" in answer.json()["understood"][0]


def test_the_library_goes_out_and_comes_in_previewed_as_one_entry(server):
    game, other = Campaign(server), Campaign(server, "scale")
    pistol = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}
    game.do("save_foe", name="Enforcer", initiative="1d10+5", attacks=[pistol])
    game.do("save_foe", name="Hound")
    as_csv, as_xlsx = (game.call("GET", f"/roster.{kind}?from=library").content for kind in ("csv", "xlsx"))
    preview = other.call("POST", "/import?into=library&preview=true", content=as_csv).json()
    assert "Pistol: pool 4, lethal" in preview["understood"][0]
    assert (preview["added"], other.view()["foes"]) == (["Enforcer", "Hound"], [])
    first = other.call("POST", "/import?into=library", content=as_xlsx).json()
    assert (other.view()["foes"], other.view()["characters"]) == (game.view()["foes"], [])
    assert [entry["id"] for entry in other.view()["log"]] == [first["entry"]]
    assert "Replaced" in other.call("POST", "/import?into=library&preview=true", content=as_csv).json()["warnings"][0]
    other.do("undo")
    assert other.view()["foes"] == []


def test_the_library_file_is_the_game_masters_and_a_wrong_place_is_refused(server):
    game = Campaign(server)
    seat = game.seat(game.add("Ilse"))
    assert game.call("GET", "/roster.csv?from=library", seat).status_code == 403
    assert game.call("POST", "/import?into=library", seat, content=ROSTER).status_code == 403
    assert game.call("GET", "/roster.csv?from=attic").json()["field"] == "from"
    assert game.call("POST", "/import?into=attic", content=ROSTER).json()["field"] == "into"


def test_columns_are_chosen_and_a_refused_preview_still_says_how_the_file_was_taken(server):
    game, rows = Campaign(server), b"Odile,3\nBram,2"
    refused = game.call("POST", "/import?preview=true", content=rows)
    assert refused.status_code == 422
    assert [(one["header"], one["field"]) for one in refused.json()["reading"]["columns"]] == [
        ("Odile", "skip"),
        ("3", "skip"),
    ]
    chosen = {"header": "false", "columns": '{"name": 1, "stamina": 2}'}
    answer = game.call("POST", "/import", params=chosen, content=rows).json()
    assert (answer["added"], answer["warnings"]) == (["Odile", "Bram"], [])
    assert game.character("Odile")["sheet"]["stamina"] == 3
    for name, value in {"columns": "{", "header": "maybe", "encoding": "klingon", "joins": "1"}.items():
        assert game.call("POST", "/import", params={name: value}, content=rows).json()["field"] == name


def test_the_preview_says_who_sees_each_and_what_their_player_reads(server):
    rows = b"name,visibility,player notes,gm notes\nIlse,vague,Owes Sam,A traitor"
    (understood,) = Campaign(server).call("POST", "/import?preview=true", content=rows).json()["understood"]
    assert "Visibility: vague" in understood
    assert understood.endswith("\nThe player reads: Owes Sam\nOnly you read: A traitor")


def test_creatures_and_encounters_are_one_entry_and_can_be_fought(server):
    game = Campaign(server, "fifth-edition")
    answer = game.call("POST", "/import", json=EXPORT).json()
    assert (answer["added"], len(answer["foes"]), answer["prepared"][0]["name"]) == (["Odile"], 3, "The crypt")
    game.do("start_encounter", prepared="The crypt")
    seen = game.call("GET", key=None).json()["characters"]
    assert sorted(one["name"] for one in seen) == ["Odile", "The abbot", "Wight 1", "Wight 2"]
    game.do("undo")
    game.do("undo")
    assert [game.view()[part] for part in ("characters", "foes", "prepared")] == [[], [], []]


def test_a_campaign_with_carried_timers_exports_and_restores(server):
    game, other = Campaign(server), Campaign(server)
    game.do("add_character", name="Ilse", sheet={"lethal": 6})
    game.do("stabilize", character="Ilse", roll={"successes": 1})
    game.do("advance", days=40)
    other.call("POST", "/import", content=game.call("GET", "/roster.csv").content).raise_for_status()
    assert other.http.post("/campaigns/restore", content=other.call("GET", "/export").content).status_code == 201
    forecast = other.call("GET", "/characters/Ilse/history").json()["forecast"]
    assert (forecast[0]["clock"] - other.view()["clock"], forecast[-1]["harm"]) == (50 * 86_400, 0)
